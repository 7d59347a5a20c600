//! What a run has beside its browser.

use waymark_protocol::Approve;

use crate::outside::Outside;
use crate::sandbox::Python;
use crate::search::Searcher;

pub struct Kit {
    pub approve: Approve,
    pub searcher: Searcher,
    pub python: Python,
    pub outside: Outside,
}
