//! Whether a list is all there.

use waymark_protocol::{Fact, Way};

use super::{List, MOST_BYTES, MOST_ROWS};
use crate::lists::facts::ListGap;
use crate::lists::page::Page;

impl List {
    pub(super) fn gap(&self) -> Option<Fact> {
        let stop = self.flaw.as_ref().or(self.halt.as_ref()).cloned();
        stop.or_else(|| self.unread().map(Fact::from)).or_else(|| self.unopened.clone())
    }

    fn unread(&self) -> Option<ListGap> {
        let end = self.pages.last()?.after.map(|way| match way {
            Way::Page => ListGap::LaterPages,
            Way::LoadMore => ListGap::MoreToLoad,
            Way::Scroll | Way::Virtual => ListGap::Unscrolled,
        });
        let miscount = self.total.filter(|total| *total as usize != self.length);
        self.unread_before_end().or(end).or(miscount.map(|total| ListGap::Miscount { total }))
    }

    fn unread_before_end(&self) -> Option<ListGap> {
        let is_within = |way: Option<Way>| way.is_some_and(|way| way != Way::Page);
        let follows = |pair: &[Page]| {
            pair[0].number.is_some_and(|number| pair[1].number == Some(number + 1))
                && !is_within(pair[0].after)
                && !is_within(pair[1].before)
        };
        let is_unbroken = self.pages.windows(2).all(follows) && self.pages.iter().all(|page| !page.has_hole);
        if self.pages.iter().any(|page| page.truncated) {
            Some(ListGap::Truncated)
        } else if self.pages[0].number != Some(1) || is_within(self.pages[0].before) {
            Some(ListGap::EarlierRows)
        } else {
            (!is_unbroken && !self.is_counted()).then_some(ListGap::Skipped)
        }
    }

    /// Its rows are the site's first ones, with none left out.
    pub fn has_its_start(&self) -> bool {
        self.flaw.is_none() && self.unread_before_end().is_none()
    }

    pub(super) fn is_full(&self) -> bool {
        self.flaw.is_some() && (self.length >= MOST_ROWS || self.bytes > MOST_BYTES)
    }

    pub(super) fn is_counted(&self) -> bool {
        self.total.is_some_and(|total| total as usize == self.length)
    }

    /// All that comes before the page that is shown has been read, and still holds.
    pub fn can_go_on(&self) -> bool {
        let is_at_end = self.cursor + 1 == self.pages.len() || self.unread().is_none();
        !self.is_stale && self.flaw.is_none() && self.unread_before_end().is_none() && is_at_end
    }

    pub(in crate::lists) fn doubt_the_unseen(&mut self) {
        self.is_stale |= self.pages.len() > 1 || self.is_virtual;
    }

    pub fn is_on_first_page(&self) -> bool {
        self.pages[self.cursor].number == Some(1)
    }

    /// There is no point in moving on from the page that is shown.
    pub fn has_ended(&self) -> bool {
        self.pages[self.cursor].is_closed || (self.cursor + 1 < self.pages.len() && self.unread().is_none())
    }

    /// Only scrolling to its end would tell that nothing more comes.
    pub fn only_wants_scrolling(&self) -> bool {
        self.can_go_on() && self.halt.is_none() && self.pages[self.cursor].after == Some(Way::Scroll)
    }
}
