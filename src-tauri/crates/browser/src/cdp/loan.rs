//! How frames are set up while a person has the page.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Command, State};

const RECORDER: &str = include_str!("../../js/dist/record.js");
/// The function that the recorder reports through. Only Waymark's own world has it.
const BINDING: &str = "waymarkEdited";

#[derive(Clone, Copy)]
pub(crate) struct Loan {
    /// The browser has a window in which a file chooser can show.
    pub opens_choosers: bool,
}

impl Loan {
    pub fn opening(self) -> Vec<(&'static str, Value)> {
        let script = json!({ "source": RECORDER, "worldName": "waymark", "runImmediately": true });
        vec![
            // New documents get a binding only while this domain is on.
            ("Runtime.enable", json!({})),
            ("Runtime.addBinding", json!({ "name": BINDING, "executionContextName": "waymark" })),
            ("Page.addScriptToEvaluateOnNewDocument", script),
            ("Page.setInterceptFileChooserDialog", json!({ "enabled": !self.opens_choosers })),
        ]
    }

    pub fn closing() -> Vec<(&'static str, Value)> {
        vec![("Page.setInterceptFileChooserDialog", json!({ "enabled": true })), ("Runtime.disable", json!({}))]
    }
}

impl State {
    /// Hides what the person enters in a field or a prompt. Returns the calls that the event asks for.
    pub(super) fn mind_loan(&mut self, session: &str, method: &str, event: &Value) -> Vec<Command> {
        let Some(loan) = self.loan else { return Vec::new() };
        let text = |name: &str| event[name].as_str().unwrap_or_default();
        match method {
            "Runtime.bindingCalled" if text("name") == BINDING => {
                Arc::make_mut(&mut self.mask).note_edit(text("payload"));
            }
            "Page.javascriptDialogClosed" => Arc::make_mut(&mut self.mask).hide(text("userInput")),
            // A page that comes back from the cache is no new document, and may lack the recorder.
            "Page.frameNavigated" if text("type") == "BackForwardCacheRestore" => {
                let command = |(method, params)| Command { session: Some(session.into()), method, params, reply: None };
                return loan.opening().into_iter().map(command).collect();
            }
            _ => {}
        }
        Vec::new()
    }
}
