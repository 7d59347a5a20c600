//! Reads a row's own page in a tab behind the list's.

use std::time::Instant;

use serde_json::json;
use waymark_protocol::{Cell, Fact};

use crate::Browser;
use crate::background::{BackgroundTab, LOAD_LIMIT};
use crate::fault::{Fault, Result, refuse};

impl Browser {
    /// The labelled values on a page, which is opened and closed behind the current one.
    pub async fn particulars(&mut self, url: &str) -> std::result::Result<Vec<(String, Cell)>, Fact> {
        let mask = self.cdp.mask();
        let mut values = self.read_behind(url).await.map_err(|fault| mask.fact(fault.said()))?;
        mask.texts(values.iter_mut().map(|(label, _)| label));
        mask.cells(values.iter_mut().map(|(_, cell)| cell).collect());
        Ok(values)
    }

    async fn read_behind(&mut self, url: &str) -> Result<Vec<(String, Cell)>> {
        let tab = BackgroundTab::open(&self.cdp, url, None).await?;
        let deadline = Instant::now() + LOAD_LIMIT;
        loop {
            match read_at_rest(&tab).await {
                Ok(Some(values)) => return Ok(values),
                Ok(None) | Err(Fault::Left) if Instant::now() < deadline => tab.page.check()?,
                Ok(None) => refuse!(NoAnswer { url: url.into(), seconds: LOAD_LIMIT.as_secs() }),
                Err(fault) => return Err(fault),
            }
        }
    }
}

/// None while the page is still fetching what it shows.
async fn read_at_rest(tab: &BackgroundTab) -> Result<Option<Vec<(String, Cell)>>> {
    if !tab.comes_to_rest().await? {
        return Ok(None);
    }
    let (page, frame) = (&tab.page, tab.page.top_frame().await?);
    page.run(&frame, "particulars", json!([*page.cdp.mask()])).await.map(Some)
}
