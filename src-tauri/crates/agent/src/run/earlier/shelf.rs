//! The lists that a run leaves to later turns, kept as one blob that its result names.

use std::cmp::Reverse;

use url::Url;
use waymark_proof::lists::{List, ListGap, Lists};
use waymark_protocol::{BlobHash, Ending, Problem, Receipt, RunResult, ShelvedList};
use waymark_store::Store;

use super::may_have_changed;
use crate::run::Session;
use crate::secrets::scrubbed;

/// Of one run's shelf, and of all that a turn takes down.
const MOST_LISTS: usize = 8;
const MOST_ROWS: usize = 200_000;
/// Of the lists that a run only passed by.
const MOST_ROWS_UNUSED: usize = 2_000;

impl Session {
    /// A file's table is left out, since the file stays.
    pub(in crate::run) async fn shelve(&self, ending: &Ending) -> Result<Option<BlobHash>, Problem> {
        let all = Vec::from_iter(self.lists().iter());
        let is_used = |list: &List| {
            self.reading.latest.as_deref() == Some(list.name()) || ending.lists.iter().any(|it| it.name == list.name())
        };
        let is_known = |list: &List| all.iter().any(|old| old.earlier().is_some() && list.adds_nothing_to(old));
        let mut own: Vec<_> =
            all.iter().rev().filter(|list| list.earlier().is_none() && !list.url().is_empty()).collect();
        own.retain(|list| list.row_count() > 0 && (is_used(list) || !list.is_aside()) && !is_known(list));
        own.sort_by_key(|list| Reverse((is_used(list), list.summary().pages > 1)));
        let mut room = MOST_ROWS;
        own.retain(|list| {
            let is_wanted = is_used(list) || list.summary().pages > 1 || list.row_count() <= MOST_ROWS_UNUSED;
            is_wanted && room.checked_sub(list.row_count()).map(|left| room = left).is_some()
        });
        let shelf: Vec<_> = own.iter().take(MOST_LISTS).map(|list| list.shelved()).collect();
        if shelf.is_empty() {
            return Ok(None);
        }
        let bytes = serde_json::to_vec(&scrubbed(&self.journal.secrets, shelf)?).unwrap_or_default();
        self.journal.keep(bytes).await.map(Some)
    }
}

/// The newest lists. Those that a result was drawn from, or that took several pages, go before those passed by.
pub async fn take_down(turns: &[RunResult], store: &Store, lists: &mut Lists) {
    let mut found = Vec::new();
    for (at, run) in turns.iter().enumerate().rev() {
        let Some(hash) = &run.shelf else { continue };
        let bytes = store.blob(hash).await.unwrap_or_default();
        for mut list in serde_json::from_slice::<Vec<ShelvedList>>(&bytes).unwrap_or_default() {
            lists.reserve(&list.summary.name);
            let since = run.writes.iter().filter(|it| it.source.observation >= list.last_seen_in);
            if since.chain(turns[at + 1..].iter().flat_map(|later| &later.writes)).any(|it| outdates(it, &list)) {
                list.summary.gap = Some(ListGap::Outdated.into());
            }
            let is_drawn_on = turns[at..].iter().flat_map(|it| &it.lists).any(|it| it.name == list.summary.name);
            found.push((is_drawn_on || list.summary.pages > 1 || at + 1 == turns.len(), at, list));
        }
        found.sort_by_key(|(is_wanted, at, _)| Reverse((*is_wanted, *at)));
        found.truncate(MOST_LISTS);
    }
    found.sort_by_key(|(_, at, _)| *at);
    found.into_iter().for_each(|(_, at, list)| lists.inherit(list, turns[at].id.clone()));
}

fn outdates(receipt: &Receipt, list: &ShelvedList) -> bool {
    let origin = |address: &str| Url::parse(address).ok().map(|url| url.origin());
    may_have_changed(receipt) && list.pages.first().is_some_and(|(url, _)| origin(url) == origin(&receipt.url))
}
