//! What a run has beside its browser.

use waymark_protocol::Approve;

use crate::search::Searcher;

use crate::outside::Outside;

pub struct Kit {
    pub outside: Outside,
    pub approve: Approve,
    pub searcher: Searcher,
}
