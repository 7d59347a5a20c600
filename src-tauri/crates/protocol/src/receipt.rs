//! What a run changed on a site, as far as code could see.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{EvidenceName, Fact, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WriteState {
    /// A fresh load finds the record with the new values, or the list without what was removed.
    Saved,
    /// The site took it and said nothing against it, and no fresh load found the record.
    Accepted,
    /// The record now holds something else than what was entered.
    Different,
    Refused,
    /// It was sent, and no answer came.
    Unknown,
    /// The person said no, and it was not sent.
    Declined,
    /// Values were entered, and nothing has carried them.
    Unsent,
}

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Look,
    Edit,
    Commit,
}

/// A value that was entered or picked, under its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Entry {
    pub label: String,
    pub before: Option<String>,
    pub entered: String,
    /// What a fresh load found.
    pub after: Option<String>,
    pub state: WriteState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Carrier {
    Form,
    Request,
    Socket,
    Storage,
}

/// One thing that left a page, and what came back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Dispatch {
    pub carrier: Carrier,
    pub method: String,
    /// For storage, its name.
    pub url: String,
    /// A remote call's or GraphQL operation's name.
    pub operation: Option<String>,
    /// The start of each body, masked.
    pub sent: String,
    pub answer: Option<String>,
    pub status: Option<u16>,
}

/// All that one action wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub name: EvidenceName,
    pub state: WriteState,
    /// The fact in English.
    pub summary: String,
    /// How it stands, and why.
    pub fact: Fact,
    pub control: String,
    /// The row, form or page heading that the control stood in.
    pub record: String,
    pub url: String,
    pub values: Vec<Entry>,
    pub dispatches: Vec<Dispatch>,
    /// What the page then said.
    pub said: Vec<String>,
    pub intent: Option<Intent>,
    /// The later write that mended or undid it.
    pub superseded_by: Option<EvidenceName>,
    /// No requirement asked for it.
    pub side_effect: bool,
    /// Why the examiner holds that side effect to be harmless.
    pub harmless: Option<String>,
    pub source: Source,
}

impl Receipt {
    /// It takes back the earlier receipt of its name: that was only a search, or its entries have since been sent.
    pub fn is_withdrawn(&self) -> bool {
        let is_spent = self.superseded_by.is_some() || self.values.is_empty();
        self.intent == Some(Intent::Look) || (self.state == WriteState::Unsent && is_spent)
    }
}
