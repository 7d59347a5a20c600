//! What a table's cell holds, and what it shows.

use std::fmt::{self, Display};

use jiff::civil::{DateTime, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub content: Content,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// Empty for a blank cell.
    Text(String),
    Number(f64),
    Date(DateTime),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Look {
    /// It has no format, or one that each computer shows in its own way.
    Plain,
    Formatted(Box<str>),
    /// It has a format, and there is no telling what that shows.
    Unknown,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { content: Content::Text(text.into()), look: Look::Plain }
    }

    /// A number only if nothing is lost by that, so `007` and `1.50` stay text.
    pub(super) fn written(text: &str) -> Self {
        let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e15).map(Content::Number);
        match number.filter(|number| number.to_string() == text) {
            Some(content) => Self { content, look: Look::Plain },
            None => Self::text(text),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Text(text) if text.trim().is_empty())
    }

    /// As a spreadsheet shows it, if that is known.
    pub fn shown(&self) -> Option<String> {
        match (&self.look, &self.content) {
            (Look::Unknown, _) => None,
            (Look::Formatted(shown), _) => Some(shown.to_string()),
            (Look::Plain, Content::Text(text)) => Some(super::csv::unguarded(text)),
            (Look::Plain, content) => Some(content.to_string()),
        }
    }
}

/// Its content, which is what sums need. A code such as `000123` keeps its format, since that loses nothing.
impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_a_code = |shown: &str, number: f64| {
            let digits: String = shown.chars().filter(char::is_ascii_digit).collect();
            !shown.contains(['.', ',']) && digits.parse() == Ok(number)
        };
        match (&self.look, &self.content) {
            (Look::Formatted(shown), Content::Number(number)) if is_a_code(shown, *number) => out.write_str(shown),
            (_, content) => content.fmt(out),
        }
    }
}

impl Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            // To the 15 digits that spreadsheets keep.
            Self::Number(number) => write!(out, "{}", format!("{number:.14e}").parse().unwrap_or(*number)),
            Self::Date(at) if at.time() == Time::MIN => write!(out, "{}", at.date()),
            Self::Date(at) => write!(out, "{} {}", at.date(), at.time()),
        }
    }
}
