//! The words that the model is given.

use std::sync::LazyLock;

use jiff::ZonedDateTime;
use regex::Regex;
use waymark_protocol::Task;

use crate::checks::describe_check;

pub const REMINDER: &str = "Your reply called no tool, so nothing happened. \
    Make a native tool call now: act on the page, or call finish if the task is done or cannot be done.";

pub const SKIPPED: &str = "refused: not run, because an earlier call in the same reply was refused";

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
    let mut text = format!("Task: {}", task.text);
    if !task.checks.is_empty() {
        text.push_str("\n\nThe task's checks, which must all hold when you finish:");
        text.extend(task.checks.iter().map(|check| format!("\n- {}", describe_check(check))));
    }
    text
}

/// Labels a page's text as data, in a way that the page cannot close.
pub fn page_data(text: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)<(\s*/?\s*page_data)").expect("a valid pattern"));
    format!("<page_data>\n{}\n</page_data>", TAG.replace_all(text.trim_end(), "&lt;$1"))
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
