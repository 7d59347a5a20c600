//! Looks for a write in a fresh load.

use std::time::Duration;

use waymark_browser::Browser;
use waymark_proof::writes::{Found, ReadBack, may_load_with};
use waymark_protocol::{Survey, WriteState};

/// Only a page that is still filling in takes so long.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn look_for(browser: &mut Browser, wanted: &ReadBack) -> Option<Found> {
    let mut against = None;
    for url in &wanted.addresses {
        let (sought, address) = (wanted.sought.clone(), url.clone());
        let ready = move |page: &Survey| sought.is_settled_by(&address, page);
        let Ok(page) = browser.fresh_load(url, ready, may_load_with, PATIENCE).await else { continue };
        match wanted.sought.find(url, &page) {
            // The form may only be back at its defaults, with the record on the next page.
            Some(found) if found.state == WriteState::Refused => against = against.or(Some(found)),
            Some(found) => return Some(found),
            None => {}
        }
    }
    against
}
