//! What a run that gave up had searched for and read, so that the person can tell how far to trust that.

use percent_encoding::percent_decode_str;
use waymark_protocol::registry::Finish;
use waymark_protocol::{Fact, Problem, ProblemCode};
use waymark_text::excerpt;

use super::facts::Ruling;
use super::{Case, Judge};
use crate::checks::Plain;
use crate::evidence::Exhibit;
use crate::lists::{List, extent};

const MOST_NAMED: usize = 6;

impl Judge {
    pub(super) fn impossible(&self, claim: &Finish, case: &Case) -> Problem {
        let texts = self.searches(case);
        let searched = (!texts.is_empty()).then(|| Fact::from(Ruling::Searched { texts }));
        let lists = latest(case.lists.iter().filter(|list| !list.is_aside()).map(|list| self.list_read(list)));
        let pages = latest(self.pieces.pages().map(|page| excerpt(Exhibit::Piece(page).title(), 60)));
        let read = if lists.is_empty() {
            (!pages.is_empty()).then(|| Fact::from(Ruling::LookedAt { pages }))
        } else {
            Some(Fact::from(Ruling::ListsRead { lists }))
        };
        Problem::new(ProblemCode::GaveUp, Ruling::Impossible { answer: excerpt(&claim.answer, 300), searched, read })
    }

    /// What was typed and then stood in a list's filters or an address's query, as a name to sign in with does not.
    fn searches(&self, case: &Case) -> Vec<String> {
        let addresses = self.pieces.pages().filter_map(|page| page.url()).chain(case.lists.iter().map(List::url));
        let queries = addresses.filter_map(|address| address.split_once('?'));
        let queries =
            queries.map(|(_, query)| percent_decode_str(&query.replace('+', " ")).decode_utf8_lossy().into_owned());
        let filters = case.lists.iter().flat_map(|list| list.summary().filters);
        let in_force = Plain::new(&queries.chain(filters).collect::<Vec<_>>().join(" | "));
        let typed = case.typed.iter().filter(|text| !Plain::is_blank(text) && in_force.holds(&Plain::new(text)));
        latest(typed.map(|text| excerpt(text, 60)))
    }

    /// One with no title goes by its page's.
    fn list_read(&self, list: &List) -> Fact {
        let page = self.pieces.pages().rfind(|page| page.was_open_in(list.last_seen_in()));
        let title = match page {
            Some(page) if list.title().is_empty() => Exhibit::Piece(page).title(),
            _ => list.title(),
        };
        Ruling::ListRead { title: title.into(), extent: extent(&list.summary()) }.into()
    }
}

/// The last few different ones, in order.
fn latest<T: PartialEq>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in all {
        kept.retain(|known| *known != item);
        kept.push(item);
    }
    kept.split_off(kept.len().saturating_sub(MOST_NAMED))
}
