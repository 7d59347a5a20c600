//! What a run has beside its browser.

use waymark_protocol::Approve;

pub struct Kit {
    pub approve: Approve,
}
