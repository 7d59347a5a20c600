//! Picks the few of a page's words that tell how an action went. The observation has the rest.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::Tone;

use super::effect::{Account, Deed};
use super::turn::Turn;
use crate::facts::{Effect, Mention, some_of};
use crate::observe::{Changes, Look};

/// More new pieces than this are a new view, of which a sample will do.
const MOST_TOLD_IN_FULL: usize = 8;
/// A page with no more text and controls than these is a message, and is quoted whole.
const LONGEST_QUOTED_PAGE: usize = 160;
const MOST_CONTROLS_OF_MESSAGE: usize = 3;

/// What came, went and moved within one document.
pub(super) fn tell(account: &mut Account, turn: &Turn, deed: &Deed, before: &Look, after: &Look) {
    let Changes { added, removed, reordered, elsewhere, passing, .. } = &after.changes;
    let is_hover = turn.is_passive && before.url == after.url;
    let (mut came, went) = (without_timings(added, removed), without_timings(removed, added));
    if is_hover && came.is_empty() {
        let known: HashSet<_> = before.elements().map(|element| element.id).collect();
        let revealed = after.elements().filter(|it| !known.contains(&it.id) && !it.name.is_empty());
        came.extend(revealed.map(|element| &element.name));
    }
    let came = messages_first(came, after);
    let is_new_view = came.len() > MOST_TOLD_IN_FULL;
    let mut tell = |effect: fn(Mention) -> Effect, texts: &[&String], matters: bool, room| {
        if matters && !texts.is_empty() {
            account.effect(effect(some_of(texts, room)));
        }
    };
    let is_uncovering = before.veiled && !after.veiled;
    tell(|texts| Effect::Appeared { texts }, &came, !is_uncovering, if is_new_view { 80 } else { 240 });
    let room_for_gone = if came.is_empty() && went.len() <= MOST_TOLD_IN_FULL { 160 } else { 40 };
    tell(|texts| Effect::Gone { texts }, &went, before.veiled == after.veiled && !is_new_view, room_for_gone);
    let [reordered, elsewhere, passing] = [reordered, elsewhere, passing].map(Vec::from_iter);
    tell(|texts| Effect::Reordered { texts }, &reordered, !is_hover && added.len() + removed.len() <= 2, 160);
    tell(|texts| Effect::AppearedOutOfView { texts }, &elsewhere, true, 100);
    tell(|texts| Effect::ShowedBriefly { texts }, &passing, added.is_empty() && matches!(deed, Deed::Input), 100);
}

/// A form that is answered with its own page says how it went only by what is new there.
pub(super) fn of_reload(before: &Look, after: &Look) -> Effect {
    let new = messages_first(after.cells_not_in(before, |cell| untimed(cell).into_owned()), after);
    match new.len() {
        0 => Effect::Reloaded,
        count => Effect::ReloadedSaying { texts: some_of(&new, if count > MOST_TOLD_IN_FULL { 120 } else { 240 }) },
    }
}

/// What a new document has to say for itself, since the next call may leave it unseen.
pub(super) fn of_arrival(page: &Look, earlier_title: &str) -> Option<Effect> {
    let is_message = |tone| tone != Tone::Plain;
    let mut posted: Vec<_> = page.notices.iter().filter(|it| !it.is_faint).map(|it| &it.notice).collect();
    posted.retain(|notice| is_message(notice.tone) && !notice.text.is_empty());
    posted.sort_by_key(|notice| notice.tone);
    let mut said: Vec<_> = posted.into_iter().map(|notice| &notice.text).collect();
    let cells = || page.passages.iter().flat_map(|passage| &passage.cells).filter(|cell| !cell.is_empty());
    let is_short = || cells().flat_map(|cell| cell.chars()).nth(LONGEST_QUOTED_PAGE).is_none();
    if said.is_empty() && page.elements().count() <= MOST_CONTROLS_OF_MESSAGE && is_short() {
        said.extend(cells());
    }
    if !said.is_empty() {
        return Some(Effect::PageThenSaid { texts: some_of(&said, 100) });
    }
    let headed = |marker| page.lines.iter().filter(|it| !it.row).find_map(|it| it.cells.first()?.strip_prefix(marker));
    match headed("# ").or_else(|| headed("## ")) {
        Some(heading) => Some(Effect::Headed { heading: heading.to_owned() }),
        None => {
            (!page.title.is_empty()).then(|| Effect::TitledAs { title: own_part(&page.title, earlier_title).into() })
        }
    }
}

/// A title without the site's name, which is the end that it shares with the title before it.
fn own_part<'a>(title: &'a str, earlier: &str) -> &'a str {
    let without_site = |mark: &str| {
        let ((own, last), (first, rest)) = (title.rsplit_once(mark)?, title.split_once(mark)?);
        if earlier.rsplit(mark).next() == Some(last) {
            return Some(own);
        }
        (earlier.split(mark).next() == Some(first)).then_some(rest)
    };
    [" | ", " - ", " – ", " — ", " · "].into_iter().find_map(without_site).unwrap_or(title)
}

/// Each text once, and those of the page's alerts and status lines before the others.
fn messages_first<'a>(mut texts: Vec<&'a String>, page: &Look) -> Vec<&'a String> {
    let mut known = HashSet::new();
    let is_worded = |text: &str| text.contains(char::is_alphanumeric);
    // A new view's dashes and closing crosses tell nothing.
    let is_many = texts.len() > MOST_TOLD_IN_FULL && texts.iter().any(|text| is_worded(text));
    texts.retain(|text| known.insert(*text) && (!is_many || is_worded(text)));
    texts.sort_by_cached_key(|text| !page.notices.iter().any(|it| it.notice.text.contains(text.trim_end_matches('…'))));
    texts
}

/// Without those that differ from one of `others` only in how long something took, unless that is all.
fn without_timings<'a>(texts: &'a [String], others: &[String]) -> Vec<&'a String> {
    let others: HashSet<_> = others.iter().map(|text| untimed(text)).collect();
    let news: Vec<_> = texts.iter().filter(|text| !others.contains(&untimed(text))).collect();
    if news.is_empty() { texts.iter().collect() } else { news }
}

fn untimed(text: &str) -> Cow<'_, str> {
    static TIMING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[0-9.]+ ?(?:[mµ]s(?-u:\b)|毫秒)|[0-9]+\.[0-9]{2,} ?(?:s(?:ec(?:ond)?s?)?(?-u:\b)|秒)").unwrap()
    });
    TIMING.replace_all(text, "")
}

#[test]
fn a_title_loses_only_the_name_of_its_site() {
    for (title, earlier, own) in [
        ("Orders | Acme", "Acme", "Orders"),
        ("Acme - Gone", "Acme - Orders", "Gone"),
        ("Orders | Acme", "", "Orders | Acme"),
    ] {
        assert_eq!(own_part(title, earlier), own);
    }
}
