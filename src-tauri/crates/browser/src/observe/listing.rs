//! Writes a look out as the text that a model reads, within a fixed size.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write as _;

use waymark_protocol::{Element, ElementState, Observation, Rect, Shown, Tab};
use waymark_text::{readable_address, shorten};

use super::{Control, Ids, Line, Look};

/// With the longest header, notes and first line, a whole reply stays within 12,000 characters.
const BUDGET: usize = 11_000;
/// A larger group is shown in part rather than not at all.
const LARGEST_GROUP: usize = 4_000;
const LONGEST_LINE: usize = 1_000;
pub(super) const LONGEST_VALUE: usize = 300;
const LONGEST_NAME: usize = 300;
const MOST_TABS: usize = 12;
const TWINS_NOTE: &str = "(A link that several rows share is listed under the first.)";

/// Page text in quotes, on one line, so that it cannot pass for part of the listing.
fn quote(text: &str, most: usize) -> String {
    serde_json::Value::from(shorten(text, most)).to_string()
}

fn labelled(element: &Element) -> String {
    let Element { id, role, name, .. } = element;
    if name.is_empty() { format!("[{id}] {role}") } else { format!("[{id}] {role} {}", quote(name, LONGEST_NAME)) }
}

pub(super) fn line_of(element: &Element) -> String {
    line_holding(element, |value| shorten(value, LONGEST_VALUE))
}

/// An element's line, with the part of its value that `shown` picks.
pub(super) fn line_holding(element: &Element, shown: impl Fn(&str) -> String) -> String {
    labelled(element) + &particulars(element, shown)
}

/// All that its line says of it, but for its id and its role.
pub(super) fn said_of(element: &Element) -> String {
    let name = if element.name.is_empty() { String::new() } else { quote(&element.name, LONGEST_NAME) };
    name + &particulars(element, str::to_owned)
}

fn particulars(element: &Element, shown: impl Fn(&str) -> String) -> String {
    let mut line = String::new();
    if let Some(value) = element.value.as_deref().filter(|value| !value.is_empty()) {
        let _ = write!(line, " value={}", quote(&shown(value), usize::MAX));
    }
    if let Some(date) = &element.date {
        let _ = write!(line, " date={date}");
    }
    if !element.detail.is_empty() {
        let _ = write!(line, " {}", element.detail);
    }
    for state in element.states.iter().filter(|state| **state != ElementState::Focused) {
        let _ = write!(line, " {}", format!("{state:?}").to_lowercase());
    }
    line
}

/// The longest name of a row's link, which its other controls often quote, as in "More options for …".
fn title_among(lines: &[Line]) -> Option<&str> {
    let (row, controls) = lines.split_first().filter(|(first, _)| first.row)?;
    let links = controls.iter().filter_map(|line| line.control.as_ref()).filter(|it| it.element.role == "link");
    let names = links.map(|it| &it.element.name).filter(|name| row.cells.contains(name));
    names.max_by_key(|name| name.len()).map(String::as_str)
}

fn without_quoted(name: &str, title: &str) -> Option<String> {
    let (before, after) = name.split_once(title)?;
    let (before, after) = (before.strip_suffix(['"', '\'', '“'])?, after.strip_prefix(['"', '\'', '”'])?);
    (!before.is_empty()).then(|| format!("{before}…{after}"))
}

fn render(line: &Line, title: Option<&str>) -> String {
    let indent = "  ".repeat(line.depth.min(6));
    let Some(Control { element, .. }) = &line.control else { return indent + &as_page_text(&line.text()) };
    if line.row {
        // One cell stands for a row of clickable cells.
        let Element { id, role, .. } = element;
        let text = quote(&line.wording(), LONGEST_LINE);
        return format!("{indent}[{id}] {role} {text}{}", particulars(element, str::to_owned));
    }
    if let Some(name) = title.and_then(|title| without_quoted(&element.name, title)) {
        return indent + &line_of(&Element { name, ..element.clone() });
    }
    match line.more {
        0 => indent + &line_of(element),
        more => format!("{indent}{} and {more} more shapes, which `find` lists by name or look", line_of(element)),
    }
}

/// Page text must not pass for an element's line.
pub(super) fn as_page_text(text: &str) -> String {
    let (marker, words) = text.split_at(text.len() - text.trim_start_matches(['-', '#', ' ']).len());
    let escape = if words.starts_with('[') { "\\" } else { "" };
    format!("{marker}{escape}{}", shorten(words, LONGEST_LINE))
}

/// Fills in `seen`, which already holds what the browser itself knows of the tab.
pub(crate) fn observation(look: &Look, ids: &mut Ids, mut seen: Observation) -> Observation {
    // Chromium's own error page has an address of its own.
    if !look.url.starts_with("chrome-error:") {
        seen.url.clone_from(&look.url);
    }
    (seen.title, seen.viewport) = (look.title.clone(), look.viewport);
    let mut text = header(&seen);
    let _ = writeln!(text, "Scroll: {}", scroll_position(look));
    let mut kept = fit(look, BUDGET.saturating_sub(text.chars().count()));
    let (fitting, mut twins) = (kept.len(), HashSet::new());
    kept.retain(|(line, _)| line.twin.is_none_or(|twin| twins.insert((line.frame_number, twin))));

    let mut passages = BTreeSet::new();
    let mut number = text.lines().count();
    for (line, rendered) in &kept {
        let _ = writeln!(text, "{rendered}");
        passages.extend(line.passage);
        seen.pictures.extend(line.picture.clone());
        if let Some(control) = &line.control {
            ids.mark_shown(control);
            seen.elements.push(Element { line: Some(number as u32), ..control.element.clone() });
        }
        number += rendered.split('\n').count();
    }
    seen.passages = passages.into_iter().filter_map(|at| look.passages.get(at).cloned()).collect();
    if kept.len() < fitting {
        let _ = writeln!(text, "{TWINS_NOTE}");
    }
    let left_out = left_out(look, fitting);
    let note;
    (seen.shown, note) = match (look.veiled, left_out.as_str()) {
        (true, _) => {
            (Shown::Overlay, "(An overlay blocks the rest of the page, which is left out until it is closed.)".into())
        }
        (false, "") if kept.is_empty() => (Shown::Blank, "(The page is blank.)".into()),
        (false, "") => (Shown::Page, String::new()),
        (false, _) => (Shown::Page, format!("(Left out: {left_out}. `scroll`, `find` and `read` reach the rest.)")),
    };
    seen.text = text + &note;
    seen.text.truncate(seen.text.trim_end().len());
    seen
}

/// The observation of a page that cannot be looked at.
pub(crate) fn unreadable(mut seen: Observation, reason: &str) -> Observation {
    let body = match &seen.dialog {
        Some(dialog) => {
            format!("Dialog ({}): {}\nAnswer it with `dialog`.", dialog.kind, quote(&dialog.message, 2_000))
        }
        None => format!("(The page cannot be read: {reason}.)"),
    };
    (seen.shown, seen.text) = (Shown::Unreadable, header(&seen) + &body);
    seen
}

fn header(seen: &Observation) -> String {
    let status =
        seen.status.filter(|status| *status >= 400).map(|status| format!(" (HTTP {status})")).unwrap_or_default();
    let describe = |(at, tab): (usize, &Tab)| match tab.active {
        true => format!("{} (current)", at + 1),
        false => format!("{} {}", at + 1, quote(if tab.title.is_empty() { &tab.url } else { &tab.title }, 40)),
    };
    let listed = seen.tabs.iter().enumerate().filter(|(at, tab)| tab.active || at + MOST_TABS >= seen.tabs.len());
    let tabs = listed.map(describe).collect::<Vec<_>>().join(", ");
    let title = shorten(&seen.title.replace(char::is_control, " "), 150);
    format!("URL: {}{status}\nTitle: {title}\nTabs: {tabs}\n", shorten(&readable_address(&seen.url), 600))
}

fn scroll_position(look: &Look) -> String {
    let view = &look.viewport;
    let room = [
        (view.scroll_y, "above"),
        (view.page_height - view.height - view.scroll_y, "below"),
        (view.scroll_x, "left"),
        (view.page_width - view.width - view.scroll_x, "right"),
    ];
    let sides: Vec<_> =
        room.iter().filter(|(px, _)| *px >= 2.0).map(|(px, side)| format!("{px:.0} px {side}")).collect();
    match sides.is_empty() {
        true if look.elements().any(|element| element.role == "scrollbox") => "only inside scrollboxes".to_owned(),
        true => "the whole page is in view".to_owned(),
        false => sides.join(", "),
    }
}

/// The lines that fit, in reading order. Popups come first, then the viewport, then what is nearest to it.
fn fit(look: &Look, mut room: usize) -> Vec<(&Line, String)> {
    let distance = |rect: &Rect| {
        let beside = (rect.x - look.viewport.width).max(-rect.x - rect.width);
        // What lies above has more likely been read already.
        (rect.y - look.viewport.height).max(-2.0 * (rect.y + rect.height)).max(beside).max(0.0) as u32
    };
    let mut groups: Vec<_> = look.groups().enumerate().collect();
    groups.sort_by_key(|(_, lines)| (lines.iter().map(|line| distance(&line.rect)).min(), !lines[0].floating));

    let mut kept = Vec::new();
    for (order, lines) in groups {
        let (title, listed) = (title_among(lines), lines.iter().filter(|line| !line.folded));
        let mut rendered: Vec<_> = listed.map(|line| (line, render(line, title))).collect();
        rendered.truncate(lines_within(rendered.iter().map(|(_, text)| text), LARGEST_GROUP.max(room)));
        let size: usize = rendered.iter().map(|(_, text)| text.chars().count() + 1).sum();
        if size <= room {
            room -= size;
            kept.push((order, rendered));
        } else if distance(&lines[0].rect) > 0 {
            break;
        }
    }
    kept.sort_by_key(|(order, _)| *order);
    kept.into_iter().flat_map(|(_, rendered)| rendered).collect()
}

/// How many of the lines fit in `room` characters.
pub(super) fn lines_within<'a>(lines: impl Iterator<Item = &'a String>, room: usize) -> usize {
    let mut used = 0;
    let fits = |line: &&String| {
        used += line.chars().count() + 1;
        used <= room
    };
    lines.take_while(fits).count()
}

fn left_out(look: &Look, kept: usize) -> String {
    let Look { viewport: view, reach, .. } = look;
    let mut left_out = Vec::new();
    let listed = look.lines.iter().filter(|line| !line.folded).count();
    if kept < listed {
        left_out.push(format!("{} nearby lines", listed - kept));
    }
    let beyond = [
        (view.scroll_y + reach.y, "above"),
        (view.page_height - view.scroll_y - reach.y - reach.height, "below"),
        (view.page_width - view.scroll_x - reach.x - reach.width, "to the right"),
    ];
    left_out.extend(beyond.iter().filter(|(px, _)| *px >= 10.0).map(|(px, side)| format!("{px:.0} px further {side}")));
    if look.truncated {
        left_out.push("parts that are too large or too deeply nested".to_owned());
    }
    left_out.join(", ")
}
