//! A write as a fresh load looks for it, and what that finds.

use waymark_protocol::WriteState;

use super::deed::Deed;
use super::drafts::Draft;

#[derive(Clone)]
pub struct Sought {
    pub(super) deed: Deed,
    pub(super) drafts: Vec<Draft>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub state: WriteState,
    /// For each entry that the page shows: what it holds, and how it stands.
    pub(super) values: Vec<Option<(String, WriteState)>>,
    pub(super) is_removal: bool,
}
