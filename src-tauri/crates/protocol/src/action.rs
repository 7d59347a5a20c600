//! What the browser can be asked to do, and what came of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::registry::Risk;
use crate::{Element, ElementId, Fact, MadeFile, Passage, Point, ToolDetail};

/// The browser tools. The doc comments are the descriptions that a model reads, and the tool
/// registry derives names, schemas and validation from this one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// Open a web address in the current tab.
    Navigate { url: String },
    /// Go back one page.
    Back {},
    /// Look at the page again. Every action already ends with a fresh observation.
    Observe {},
    /// Click an element.
    Click { id: ElementId },
    /// Move the pointer over an element, to open its menu or tip.
    Hover { id: ElementId },
    /// Replace a field's content by typing. If suggestions appear, click the right one next.
    Type {
        id: ElementId,
        text: String,
        /// Press Enter afterwards.
        #[serde(default)]
        submit: bool,
    },
    /// Choose an option of a dropdown, native or custom.
    Select {
        id: ElementId,
        /// The option's label.
        option: String,
    },
    /// Pick a day in any date field or picker: opens it, turns months, picks, and reads the result back.
    SetDate {
        /// The date field.
        id: ElementId,
        /// YYYY-MM-DD.
        date: String,
    },
    /// Press a key on whatever has the focus.
    Press {
        /// Such as Enter, Escape, ArrowDown or Control+a.
        key: String,
        /// For an arrow key, as on a slider: up to 200 presses.
        #[serde(default)]
        times: Option<u32>,
    },
    /// Drag one element onto another.
    Drag {
        id: ElementId,
        to: ElementId,
        /// Drop near that edge of it, to land before or after it in a list.
        #[serde(default)]
        side: Option<Direction>,
    },
    /// Highlight words, to copy or format them.
    SelectText {
        text: String,
        /// The field or text that holds them.
        #[serde(default)]
        id: Option<ElementId>,
    },
    /// Scroll by most of a screen.
    Scroll {
        direction: Direction,
        /// A scrolling box, or anything inside one. Without it the page scrolls.
        #[serde(default)]
        id: Option<ElementId>,
    },
    /// Give a file to a file field, to the button that opens one, or to a drop zone.
    Upload {
        id: ElementId,
        /// A file inside the workspace.
        path: String,
    },
    /// Answer the open alert, confirm or prompt box.
    Dialog {
        accept: bool,
        /// What to enter in a prompt.
        #[serde(default)]
        text: Option<String>,
    },
    /// Go to another tab.
    SwitchTab {
        /// Counted from 1.
        tab: u32,
    },
    /// Close a tab.
    CloseTab {
        /// Counted from 1.
        tab: u32,
    },
    /// Search the whole page, in view or not. Matches come with ids that other tools accept.
    Find { text: String },
    /// Read the whole page as Markdown, a part at a time.
    Read {
        /// Where to go on from, as the last part says.
        #[serde(default)]
        offset: Option<u32>,
        /// With the whole addresses of links and pictures.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        links: bool,
    },
    /// Wait until a text shows, or with no text until the page changes.
    Wait {
        #[serde(default)]
        text: Option<String>,
        /// The longest wait: 10 by default, 60 at most.
        #[serde(default)]
        seconds: Option<f64>,
    },
}

impl Action {
    /// The element that it is aimed at.
    pub fn element(&self) -> Option<ElementId> {
        use Action::*;
        match self {
            Click { id }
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
