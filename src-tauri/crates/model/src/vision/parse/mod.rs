//! Reading a reply in any dialect. Each is reduced to a call, and one reader gives calls their meaning.

mod call;
mod json;
#[cfg(test)]
mod tests;
mod ui_tars;

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::VisionAction;
use waymark_text::regex;

use crate::facts::Misreading;

const MAX_REPLY_BYTES: usize = 256 << 10;

static THINKING: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)<think>(.*?)(?:</think>|\z)"));

pub struct Reading {
    pub thought: String,
    /// The reply's first action, in the model's coordinates.
    pub action: Result<VisionAction, Misreading>,
}

pub fn read(reply: &str) -> Reading {
    if reply.len() > MAX_REPLY_BYTES {
        return Reading { thought: String::new(), action: Err(Misreading::TooLarge) };
    }
    let spoken = THINKING.replace_all(reply, "");
    // Some chat templates open the thinking themselves, so that only its end shows.
    let (unopened, spoken) = spoken.rsplit_once("</think>").unwrap_or(("", &spoken));
    let found = match spoken.split_once("<tool_call>") {
        Some((before, block)) => json::find(block).map(|(_, call)| (before, call)),
        None => ui_tars::find(spoken).or_else(|| json::find(spoken)),
    };
    let thinking = THINKING.captures(reply).and_then(|found| found.get(1)).map_or(unopened, |inner| inner.as_str());
    let Some((before, call)) = found else {
        return Reading { thought: thinking.trim().into(), action: Err(Misreading::NoAction) };
    };
    let thoughts = [thinking.trim(), unlabelled(before), call.text(&["thought"]).unwrap_or_default()];
    let thought = thoughts.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join("\n");
    Reading { thought, action: call.action() }
}

fn unlabelled(words: &str) -> &str {
    let words = words.split("```").next().unwrap_or_default().trim().trim_end_matches('[');
    words.trim_start_matches("Thought:").trim_start_matches("Action:").trim()
}
