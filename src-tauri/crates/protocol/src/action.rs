//! What the browser can be asked to do, and what came of it.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::registry::Risk;
use crate::{Element, ElementId, Fact, MadeFile, Passage, Point, ToolDetail};

/// The browser tools. The doc comments are the descriptions that a model reads, and the tool
/// registry derives names, schemas and validation from this one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// Open an address.
    Navigate { url: String },
    /// Go back.
    Back {},
    /// Look again.
    Observe {},
    /// Click.
    Click {
        id: ElementId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        button: Option<Button>,
        /// 2: double.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count: Option<u32>,
        /// Repeat it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        times: Option<u32>,
    },
    /// Hover.
    Hover { id: ElementId },
    /// Replace a field's content.
    Type {
        id: ElementId,
        text: String,
        /// Then Enter.
        #[serde(default)]
        submit: bool,
        /// Only this part of it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replace: Option<String>,
    },
    /// Choose in any dropdown by label. A list is the whole choice.
    Select { id: ElementId, option: Choice },
    /// Set any date field or picker to YYYY-MM-DD.
    SetDate { id: ElementId, date: String },
    /// Press a key, as Enter or Control+a.
    Press {
        key: String,
        /// For arrows.
        #[serde(default)]
        times: Option<u32>,
    },
    /// Drag onto another, or to a side of it.
    Drag {
        id: ElementId,
        to: ElementId,
        #[serde(default)]
        side: Option<Direction>,
    },
    /// Highlight words.
    SelectText {
        text: String,
        #[serde(default)]
        id: Option<ElementId>,
    },
    /// Scroll the page, or the box around id.
    Scroll {
        direction: Direction,
        #[serde(default)]
        id: Option<ElementId>,
    },
    /// Give workspace files to a field, button or drop zone.
    Upload {
        id: ElementId,
        #[serde(deserialize_with = "one_or_several")]
        #[schemars(with = "Choice")]
        path: Vec<String>,
    },
    /// Answer an alert or prompt. For HTTP sign-in, text is user:password.
    Dialog {
        accept: bool,
        #[serde(default)]
        text: Option<String>,
    },
    /// Tabs count from 1.
    SwitchTab { tab: u32 },
    /// Close a tab.
    CloseTab { tab: u32 },
    /// Search the whole page, with ids.
    Find { text: String },
    /// The page as Markdown, in parts.
    Read {
        #[serde(default)]
        offset: Option<u32>,
        /// With addresses.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        links: bool,
    },
    /// Wait for text, or any change.
    Wait {
        #[serde(default)]
        text: Option<String>,
        #[serde(default)]
        seconds: Option<f64>,
    },
}

// A doc comment here would be sent with each request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Choice {
    // Where several may be chosen, it joins those that are.
    One(String),
    Whole(Vec<String>),
}

fn one_or_several<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<String>, D::Error> {
    Ok(Choice::deserialize(given)?.labels().to_vec())
}

impl Choice {
    pub fn labels(&self) -> &[String] {
        match self {
            Self::One(label) => std::slice::from_ref(label),
            Self::Whole(labels) => labels,
        }
    }
}

impl Action {
    /// One click of the left button.
    pub fn click(id: ElementId) -> Self {
        Self::Click { id, button: None, count: None, times: None }
    }

    /// The element that it is aimed at.
    pub fn element(&self) -> Option<ElementId> {
        use Action::*;
        match self {
            Click { id, .. }
            | Hover { id }
            | Type { id, .. }
            | Select { id, .. }
            | SetDate { id, .. }
            | Drag { id, .. }
            | Upload { id, .. } => Some(*id),
            SelectText { id, .. } | Scroll { id, .. } => *id,
            Navigate { .. }
            | Back {}
            | Observe {}
            | Press { .. }
            | Dialog { .. }
            | SwitchTab { .. }
            | CloseTab { .. }
            | Find { .. }
            | Read { .. }
            | Wait { .. } => None,
        }
    }

    pub fn risk(&self) -> Risk {
        use Action::*;
        match self {
            Observe {} | Find { .. } | Read { .. } | Wait { .. } => Risk::Looks,
            Navigate { .. } | Back {} | Scroll { .. } | Hover { .. } | SelectText { .. } | SwitchTab { .. } => {
                Risk::Moves
            }
            Click { .. }
            | Type { .. }
            | Select { .. }
            | SetDate { .. }
            | Press { .. }
            | Drag { .. }
            | Upload { .. }
            | Dialog { .. }
            | CloseTab { .. } => Risk::Commits,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Changed,
    NoEffect,
    Refused,
    /// The tool only looks or answers, so there is no effect to judge.
    Answered,
}

/// The element that an action was aimed at, as the observation before the action shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Target {
    pub element: Element,
    /// Where the pointer went, in the coordinates of that observation.
    pub point: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FailedRequest {
    pub method: String,
    pub url: String,
    /// The status code, or the network error.
    pub reason: String,
}

/// A file that a page sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Download {
    /// Once it is saved, this is its path in the workspace.
    pub name: String,
    /// How many have come.
    pub bytes: u64,
    #[serde(flatten)]
    pub state: DownloadState,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum DownloadState {
    Running,
    Saved,
    /// It left no file.
    Failed {
        cause: String,
        #[serde(default)]
        fact: Option<Fact>,
    },
}

impl DownloadState {
    pub fn failed(cause: impl Into<Fact>) -> Self {
        let fact = cause.into();
        Self::Failed { cause: fact.to_string(), fact: Some(fact) }
    }
}

impl Download {
    pub fn has_failed(&self) -> bool {
        matches!(self.state, DownloadState::Failed { .. })
    }

    /// Why it left no file.
    pub fn failure(&self) -> Option<Fact> {
        let DownloadState::Failed { cause, fact } = &self.state else { return None };
        Some(fact.clone().unwrap_or_else(|| Fact::verbatim(cause)))
    }
}

/// What a tool call really did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Report {
    pub verdict: Verdict,
    /// The fact in English, on one line.
    pub summary: String,
    /// What changed, or why nothing did. Older histories have only the summary.
    #[serde(default)]
    pub fact: Option<Fact>,
    #[serde(default)]
    pub target: Option<Target>,
    /// Pieces of text and controls that the action brought.
    #[serde(default)]
    pub added: Vec<String>,
    /// Those that it took away.
    #[serde(default)]
    pub removed: Vec<String>,
    #[serde(default)]
    pub failed_requests: Vec<FailedRequest>,
    /// The text that a reading tool returns. It stands in for the observation in the reply.
    #[serde(default)]
    pub output: Option<String>,
    /// The rows and prose that `output` shows.
    #[serde(default)]
    pub passages: Vec<Passage>,
    #[serde(default)]
    pub detail: Option<ToolDetail>,
    /// The files that the call wrote or downloaded.
    #[serde(default)]
    pub files: Vec<MadeFile>,
    /// Those that have ended since the call before, and those under way.
    #[serde(default)]
    pub downloads: Vec<Download>,
    /// What the examiner or the routine said that the action is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intent: Option<crate::Intent>,
    /// A field does not hold what was asked, or repeated clicks stopped early, so the calls behind this one are not run.
    #[serde(skip)]
    pub fell_short: bool,
}

impl Report {
    pub fn new(verdict: Verdict, fact: impl Into<Fact>) -> Self {
        let fact = fact.into();
        Self {
            verdict,
            summary: fact.to_string(),
            fact: Some(fact),
            target: None,
            added: Vec::new(),
            removed: Vec::new(),
            failed_requests: Vec::new(),
            output: None,
            passages: Vec::new(),
            detail: None,
            files: Vec::new(),
            downloads: Vec::new(),
            intent: None,
            fell_short: false,
        }
    }

    pub fn refused(reason: impl Into<Fact>) -> Self {
        Self::new(Verdict::Refused, reason)
    }

    pub fn said(&self) -> Fact {
        self.fact.clone().unwrap_or_else(|| Fact::verbatim(&self.summary))
    }

    pub fn restate(&mut self, fact: impl Into<Fact>) {
        let fact = fact.into();
        (self.summary, self.fact) = (fact.to_string(), Some(fact));
    }

    /// The first line of the reply. It is empty for a plain `observe`.
    pub fn headline(&self) -> String {
        let prefix = match self.verdict {
            Verdict::Changed => "changed: ",
            Verdict::NoEffect => "no effect: ",
            Verdict::Refused => "refused: ",
            Verdict::Answered => "",
        };
        format!("{prefix}{}", self.summary)
    }
}
