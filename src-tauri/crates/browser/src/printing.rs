//! Makes a PDF of what a page printed. A copy is drawn in a tab behind, so the page is never kept waiting or altered.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide_cdp::cdp::browser_protocol::page::PrintToPdfParams;
use serde_json::json;

use crate::background::{BackgroundTab, LOAD_LIMIT};
use crate::cdp::{Cdp, Framed, Printout, State};
use crate::fault::{Fault, Result};

/// A frame that runs no scripts never answers.
const FRAME_LIMIT: Duration = Duration::from_secs(3);

/// With hidden values left out.
pub(crate) async fn pdf(cdp: &Cdp, printout: &Printout, title: &str) -> Result<Vec<u8>> {
    let frames = frames_of(cdp, printout).await;
    let tab = BackgroundTab::showing(cdp, &printout.address, &printout.html).await?;
    let page = &tab.page;
    page.run::<()>(&*page.top_frame().await?, "prepareToPrint", json!([*cdp.mask(), title, frames])).await?;
    let print = PrintToPdfParams::builder().print_background(true).prefer_css_page_size(true).build();
    let printed = page.answer(page.send(print), LOAD_LIMIT).await?;
    let data = printed["data"].as_str().unwrap_or_default();
    BASE64_STANDARD.decode(data).map_err(|error| Fault::Protocol { message: error.to_string() })
}

async fn frames_of(cdp: &Cdp, printout: &Printout) -> Vec<Framed> {
    let is_its = |framed: &Framed| printout.frames.contains(&framed.token);
    let have_answered = |state: &State| state.framed.iter().filter(|it| is_its(it)).count() >= printout.frames.len();
    cdp.within(FRAME_LIMIT.saturating_sub(printout.asked.elapsed()), have_answered).await;
    let mut frames = Vec::new();
    cdp.update(|state| frames = state.framed.extract_if(.., |it| is_its(it)).collect());
    frames
}
