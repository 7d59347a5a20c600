//! What a page says of an action: alerts, toasts, status lines and invalid fields.

use std::collections::HashSet;

use serde::Deserialize;
use waymark_protocol::Notice;

const MOST_REMEMBERED: usize = 2_000;

/// A notice as a look finds it. See `js/src/watch/notices.ts`.
#[derive(Clone, Deserialize)]
pub(crate) struct Posted {
    #[serde(flatten)]
    pub notice: Notice,
    /// At most its colour marks it.
    #[serde(default)]
    pub is_faint: bool,
    /// It has been drawn anew since the look before the action.
    pub is_fresh: bool,
}

/// Tells a message that comes again from a banner that is always there.
#[derive(Default)]
pub(crate) struct NoticeMemory {
    /// Whatever has been on a page.
    familiar: HashSet<Notice>,
    /// Those that came in answer to an action.
    provoked: HashSet<Notice>,
    /// The document that the last reply ended on, and its notices then.
    last: (String, Vec<Notice>),
}

impl NoticeMemory {
    /// Returns those that the same document did not have at the last reply.
    pub fn catch_up(&mut self, document: &str, now: &[Posted]) -> Vec<Notice> {
        let notices = now.iter().map(|posted| posted.notice.clone()).collect();
        let (last_document, known) = std::mem::replace(&mut self.last, (document.to_owned(), notices));
        let is_late = |posted: &&Posted| last_document == document && !known.contains(&posted.notice);
        now.iter().filter(is_late).map(|posted| posted.notice.clone()).collect()
    }

    /// `is_answer` is false where the action only led to another page.
    pub fn news<'a>(
        &mut self,
        before: &[Posted],
        after: impl Iterator<Item = &'a Posted>,
        has_moved: bool,
        is_answer: bool,
    ) -> Vec<Notice> {
        if self.familiar.len() > MOST_REMEMBERED {
            self.familiar.clear();
            self.provoked.clear();
        }
        self.familiar.extend(before.iter().map(|posted| posted.notice.clone()));
        let is_new = |Posted { notice, is_fresh, .. }: &&Posted| {
            let was_there = before.iter().any(|posted| posted.notice == *notice);
            match self.provoked.contains(notice) {
                true => *is_fresh || !was_there,
                false => !(was_there || (has_moved && self.familiar.contains(notice))),
            }
        };
        let news: Vec<_> = after.filter(is_new).map(|posted| posted.notice.clone()).collect();
        if is_answer {
            self.provoked.extend(news.iter().cloned());
        }
        news
    }
}
