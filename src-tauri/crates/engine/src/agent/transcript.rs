//! The conversation so far. It keeps only the first line of each result; the page is added to the
//! last message of each request, so a request holds one observation however long the run.

use waymark_protocol::{Observation, Report};

use super::prompt;
use crate::model::{Completion, Message};

pub struct Transcript {
    entries: Vec<Entry>,
}

struct Entry {
    message: Message,
    /// What a reading tool returned. It is shown until the model has replied to it.
    output: Option<String>,
}

impl Transcript {
    pub fn new(task: String) -> Self {
        let mut transcript = Self { entries: Vec::new() };
        transcript.tell(task);
        transcript
    }

    pub fn tell(&mut self, text: String) {
        self.entries.push(Entry { message: Message::User { text }, output: None });
    }

    pub fn reply(&mut self, completion: Completion) {
        self.entries.iter_mut().for_each(|entry| entry.output = None);
        self.entries.push(Entry { message: Message::Assistant(completion), output: None });
    }

    pub fn result(&mut self, call_id: &str, report: &Report) {
        let text = Some(report.headline()).filter(|line| !line.is_empty()).unwrap_or("looked at the page".into());
        let message = Message::ToolResult { call_id: call_id.into(), text };
        self.entries.push(Entry { message, output: report.output.clone() });
    }

    /// Providers insist on a result for every call, also one that was not run.
    pub fn skipped(&mut self, call_id: &str) {
        let message = Message::ToolResult { call_id: call_id.into(), text: prompt::SKIPPED.into() };
        self.entries.push(Entry { message, output: None });
    }

    pub fn messages(&self, page: &Observation) -> Vec<Message> {
        let render = |(index, entry): (usize, &Entry)| {
            let mut message = entry.message.clone();
            if let Message::User { text } | Message::ToolResult { text, .. } = &mut message {
                let newest = (index + 1 == self.entries.len()).then_some(&page.text);
                for data in entry.output.iter().chain(newest) {
                    text.push_str("\n\n");
                    text.push_str(&prompt::page_data(data));
                }
            }
            message
        };
        self.entries.iter().enumerate().map(render).collect()
    }
}
