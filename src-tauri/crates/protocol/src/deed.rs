//! What the browser knows of one action: where it was done, what it sent, and what the page then said.

use serde::Deserialize;

use crate::{Dispatch, Element, Fact};

/// Where an action was done, as the page was before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// The name of the control that took the input, if one did.
    pub control: String,
    /// It is a button, or is drawn as one.
    pub is_command: bool,
    pub row: Vec<String>,
    /// The text of the dialog around it.
    pub dialog: String,
    pub heading: String,
    /// The same for the controls of one form or dialog, or of a page outside any, also when that is loaded anew.
    pub form: String,
    pub frame_url: String,
    /// Those of that form.
    pub fields: Vec<Element>,
}

impl Place {
    /// The words that best tell what was acted on.
    pub fn record(&self) -> String {
        let texts = [self.row.join(" | "), self.dialog.clone(), self.heading.clone()];
        texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
    }
}

/// One thing that left a page, as it stands now.
#[derive(Clone, Debug, PartialEq)]
pub struct Outgoing {
    /// The same each time that it is told of.
    pub id: u32,
    /// The action that it follows from, which may have ended long ago.
    pub deed: u32,
    /// A GET is a form's, or one that a command made: old sites write that way.
    pub dispatch: Dispatch,
    pub fate: Fate,
    /// Where redirects led.
    pub landed: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Pending,
    Answered,
    /// It left, and no answer will come.
    Lost,
    /// It cannot have reached the site.
    Undelivered(Fact),
    /// It was held, and never let go.
    Declined,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Notice {
    /// An invalid field may have none.
    pub text: String,
    pub tone: Tone,
    /// The label of the invalid field that it is about.
    pub field: Option<String>,
}

/// How a notice is marked, by its role, its class or its colour. Its words are not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Error,
    /// It asks for attention, with no sign of whether things went well.
    Alert,
    Success,
    Plain,
}
