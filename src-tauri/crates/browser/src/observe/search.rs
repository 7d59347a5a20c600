//! `find` and `read`, which reach what an observation leaves out.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use waymark_protocol::{Element, Fact, Report, Verdict};
use waymark_text::{fold_tight, readable_address, regex, shorten};

use super::listing::{LONGEST_VALUE, as_page_text, line_holding, line_of, lines_within, said_of};
use super::sections::Section;
use super::{Control, Ids, Line, Look};
use crate::facts::PageAnswer;
use crate::fault::{Result, refuse};

const MOST_MATCHES: usize = 40;
/// A larger group, such as a paragraph of links, is cut down to the lines that match.
const MOST_LINES_OF_MATCH: usize = 20;
const MOST_CLOSED: usize = 10;
const PART: usize = 10_000;
/// How much of a long paragraph is shown on each side of a match.
const EXCERPT: usize = 120;

pub(crate) fn find(
    look: &Look,
    closed: &[(&Control, Section)],
    ids: &mut Ids,
    tab: &str,
    text: &str,
) -> Result<Report> {
    let wanted = fold_tight(text);
    if wanted.is_empty() {
        refuse!(NothingToFind);
    }
    let says = |line: &Line| match &line.control {
        Some(control) => fold_tight(&said_of(&control.element)).contains(&wanted),
        None => fold_tight(&line.cells.concat()).contains(&wanted),
    };
    let groups: Vec<_> = look.groups().filter(|lines| lines.iter().any(says)).collect();

    let (mut output, mut shown) = (String::new(), Vec::new());
    for lines in groups.iter().take(MOST_MATCHES) {
        let has_control = lines.iter().any(|line| line.control.is_some());
        let is_short = lines.len() <= MOST_LINES_OF_MATCH;
        let lines: Vec<_> = lines.iter().filter(|line| is_short || says(line)).take(MOST_LINES_OF_MATCH).collect();
        let write = |line: &&Line| match (&line.node, &line.control) {
            (_, Some(control)) => {
                ids.mark_shown(control);
                let around_match = |value: &str| shorten(&excerpt(value, text), LONGEST_VALUE);
                "  ".repeat(line.depth) + &line_holding(&control.element, around_match)
            }
            (Some(node), None) if !has_control => {
                let name = excerpt(&line.wording(), text);
                let element = Element { role: "text".to_owned(), name, rect: line.rect, ..Element::default() };
                line_of(&ids.for_text(node, element, &line.opening, tab, look.document().unwrap_or_default()))
            }
            (_, None) => "  ".repeat(line.depth) + &as_page_text(&excerpt(&line.text(), text)),
        };
        let written: Vec<_> = lines.iter().map(write).collect();
        let fitting = lines_within(written.iter(), PART - output.chars().count());
        if fitting < written.len() && !shown.is_empty() {
            break;
        }
        output.extend(written[..fitting].iter().flat_map(|line| [line.as_str(), "\n"]));
        shown.push(lines);
    }

    let holding = closed.iter().filter_map(|(opener, section)| {
        let block = section.blocks.iter().find(|block| fold_tight(block).contains(&wanted))?;
        Some((opener, Some(block).filter(|_| section.is_declared)))
    });
    let holding: Vec<_> = holding.collect();
    for (opener, block) in holding.iter().take(MOST_CLOSED) {
        ids.mark_shown(opener);
        let words = block.map(|block| format!(": {}", shorten(&excerpt(block, text), 3 * EXCERPT))).unwrap_or_default();
        output += &format!("{}\n  (closed; a match is inside){words}\n", line_of(&opener.element));
    }

    let text = text.to_owned();
    let inside = (!holding.is_empty()).then(|| PageAnswer::ClosedMatches { count: holding.len(), text: text.clone() });
    let summary = match groups.len() {
        0 if look.truncated => PageAnswer::NoMatchInPart { text },
        0 if look.elements().any(|element| element.role == "scrollbox") => PageAnswer::NoMatchYet { text },
        0 => PageAnswer::NoMatch { text },
        1 => PageAnswer::OneMatch { text },
        count if count > shown.len() => PageAnswer::FirstMatches { count, text, shown: shown.len() },
        count => PageAnswer::Matches { count, text },
    };
    let summary = match inside {
        Some(inside) if groups.is_empty() => inside.into(),
        Some(inside) => Fact::clauses([summary, inside]),
        None => summary.into(),
    };
    Ok(answer(look, summary, output, shown.into_iter().flatten()))
}

fn excerpt(line: &str, wanted: &str) -> String {
    let lowered = line.to_lowercase();
    let at = lowered.find(&wanted.to_lowercase()).map_or(0, |byte| lowered[..byte].chars().count());
    match at.checked_sub(EXCERPT).filter(|_| line.chars().count() > 2 * EXCERPT) {
        Some(skipped) => format!("…{}", line.chars().skip(skipped).collect::<String>()),
        None => line.to_owned(),
    }
}

/// Offsets count characters. A part ends at the end of a line unless that line alone is too long.
pub(crate) fn read(look: &Look, offset: usize, has_links: bool) -> Result<Report> {
    let text = |line: &Line| if has_links { with_readable_links(&line.text()) } else { line.text() };
    let spell = |line: &Line| match &line.control {
        Some(control) => format!("{}{}\n", "  ".repeat(line.depth), line_holding(&control.element, str::to_owned)),
        None if starts_like_an_id(&line.text()) => format!("\\{}\n", text(line)),
        None => format!("{}{}\n", "  ".repeat(line.depth), text(line)),
    };
    let lines: Vec<_> = look.lines.iter().map(|line| (line, spell(line))).collect();
    let total: usize = lines.iter().map(|(_, text)| text.chars().count()).sum();
    if offset > 0 && offset >= total {
        refuse!(PastTheEnd { offset, total });
    }

    let (mut output, mut shown, mut start, mut end) = (String::new(), Vec::new(), 0, offset);
    for (line, text) in &lines {
        let length = text.chars().count();
        let skipped = offset.saturating_sub(start);
        start += length;
        if skipped >= length {
            continue;
        }
        if end > offset && start - offset > PART {
            break;
        }
        output.extend(text.chars().skip(skipped).take(PART));
        end += (length - skipped).min(PART);
        shown.push(*line);
    }
    let part = match (end < total, look.truncated) {
        (true, _) => PageAnswer::Part { offset, end, total },
        (false, true) => PageAnswer::LastPartRead { offset, end },
        (false, false) => PageAnswer::LastPart { offset, end, total },
    };
    Ok(answer(look, part, output, shown))
}

fn with_readable_links(markdown: &str) -> String {
    static TARGET: LazyLock<Regex> = LazyLock::new(|| regex(r"\]\(https?://[!-~]+"));
    TARGET.replace_all(markdown, |target: &Captures| readable_address(&target[0]).into_owned()).into_owned()
}

/// A Markdown link starts with a bracket too, and is left as it is.
fn starts_like_an_id(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

fn answer<'a>(
    look: &Look,
    summary: impl Into<Fact>,
    output: String,
    shown: impl IntoIterator<Item = &'a Line>,
) -> Report {
    let passages: BTreeSet<_> = shown.into_iter().filter_map(|line| line.passage).collect();
    Report {
        output: Some(output.trim_end().to_owned()),
        passages: passages.into_iter().filter_map(|at| look.passages.get(at).cloned()).collect(),
        ..Report::new(Verdict::Answered, summary)
    }
}
