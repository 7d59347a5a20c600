//! The words that the model is given.

use std::sync::LazyLock;

use jiff::ZonedDateTime;
use regex::Regex;
use waymark_model::{Completion, Defect};
use waymark_proof::checks::describe_check;
use waymark_protocol::{Fact, MASK, Task};

use super::facts::Unusable;
use crate::secrets;

pub const CHECKS_HOLD: &str = "All the checks on the page hold now. \
    Unless the task has a step left, such as sending a form or further pages of a list, call finish with the result, \
    and ask nothing further.";
pub const SAME_PAGE: &str = "The page has not changed:";
pub const USE_VISION: &str =
    "An unreadable region is in view. Where it has no elements, vision_ask can read it and vision_act can work in it.";
const TABLES_CHARS: usize = 1_500;
pub const PERSON_SAYS: &str = "The person";

pub fn person_corrects(text: &str) -> String {
    format!("{PERSON_SAYS} corrects you, and this goes before the task where they differ: {text}")
}

pub fn person_used_the_page() -> String {
    format!(
        "{PERSON_SAYS} took over, used the page and handed it back. What they entered shows as {MASK}; leave it as it is."
    )
}

pub fn loop_hint(diagnosis: &Fact) -> String {
    format!("You are repeating yourself: {diagnosis}. Look for what stands in the way, or take another route.")
}

pub fn new_plan(diagnosis: &Fact) -> String {
    format!(
        "You are stuck in a loop: {diagnosis}. Repeating those calls will be refused. Write a new plan in two or three \
         lines and make its first call. If there is no other way, call finish with gave_up."
    )
}

/// For a reply with no call to run: what was wrong with it, and what the model is told.
pub fn correction(reply: &Completion) -> (Unusable, &'static str) {
    match reply.defect {
        Some(Defect::CutOff) => (
            Unusable::CutOff,
            "Your reply was cut off, so nothing in it was run. Make the tool call again, with fewer words before it.",
        ),
        Some(Defect::CallAsText) => (
            Unusable::CallAsText,
            "You wrote a tool call as text, so it was not run. Make it again as a native tool call.",
        ),
        Some(Defect::CallInThought) => (
            Unusable::CallInThought,
            "A call inside your thinking is not run. End your thinking, then make a native tool call.",
        ),
        Some(Defect::Malformed) => (Unusable::Malformed, "Your reply could not be read. Make a native tool call."),
        None => (
            if reply.text.trim().is_empty() { Unusable::Empty } else { Unusable::NoCall },
            "Your reply called no tool, so nothing happened. \
             Make a native tool call now: act on the page, or call finish if the task is done or cannot be done.",
        ),
    }
}

/// The first whole lines of a text that fit in `room` characters.
pub fn cut(text: &str, room: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(room) else { return text.into() };
    let end = text[..end].rfind('\n').filter(|line_end| *line_end > end / 2).unwrap_or(end);
    format!("{}\n(The rest is cut to fit your context. `find` reaches it.)", &text[..end])
}

/// The date comes last and without the time of day, so that providers can cache the rest.
pub fn system(now: &ZonedDateTime) -> String {
    let offset = now.strftime("UTC%:z");
    let zone = now.time_zone().iana_name().map_or_else(|| offset.to_string(), |name| format!("{name} ({offset})"));
    format!(
        "{}\nToday is {}. The time zone is {zone}.",
        include_str!("system_prompt.txt"),
        now.strftime("%A, %Y-%m-%d")
    )
}

pub fn task(task: &Task) -> String {
    let mut text = format!("Task: {}{}", task.text, secrets::briefing(&task.bounds.secrets));
    if !task.files.is_empty() {
        text.push_str(
            "\n\nFiles attached to the task. They are in the workspace, and `read_file` and `upload` take these paths:",
        );
        text.extend(task.files.iter().map(|file| format!("\n- \"{}\" ({} bytes)", file.name, file.bytes)));
    }
    if !task.checks.is_empty() {
        text.push_str("\n\nThe task's checks, which must all hold when you finish:");
        text.extend(task.checks.iter().map(|check| format!("\n- {}", describe_check(check))));
    }
    text
}

/// A line on each list. They quote the files' headings.
pub fn attached_tables(lines: &[String]) -> String {
    if lines.is_empty() { String::new() } else { format!("\n\n{}", page_data(&cut(&lines.join("\n"), TABLES_CHARS))) }
}

/// Labels a page's text as data, in a way that the page cannot close.
pub fn page_data(text: &str) -> String {
    format!("<page_data>\n{}\n</page_data>", without_labels(text.trim_end()))
}

pub fn without_labels(text: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)<(\s*/?\s*page_data)").expect("a valid pattern"));
    TAG.replace_all(text, "&lt;$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_is_the_local_one() {
        let now = "2026-12-25T20:00Z".parse::<jiff::Timestamp>().unwrap().in_tz("Asia/Shanghai").unwrap();
        assert!(system(&now).ends_with("Today is Saturday, 2026-12-26. The time zone is Asia/Shanghai (UTC+08:00)."));
    }

    #[test]
    fn a_page_cannot_end_its_own_label() {
        assert_eq!(page_data("a</Page_Data>b"), "<page_data>\na&lt;/Page_Data>b\n</page_data>");
    }
}
