//! Makes a PDF of what a page printed. A copy is drawn in a tab behind, so the page is never kept waiting or altered.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide_cdp::cdp::browser_protocol::page::PrintToPdfParams;
use serde_json::json;

use crate::background::{BackgroundTab, LOAD_LIMIT};
use crate::cdp::{Cdp, Printout};
use crate::fault::{Fault, Result};

/// With hidden values left out.
pub(crate) async fn pdf(cdp: &Cdp, printout: &Printout, title: &str) -> Result<Vec<u8>> {
    let tab = BackgroundTab::showing(cdp, &printout.address, &printout.html).await?;
    let page = &tab.page;
    page.run::<()>(&*page.top_frame().await?, "prepareToPrint", json!([*cdp.mask(), title])).await?;
    let print = PrintToPdfParams::builder().print_background(true).prefer_css_page_size(true).build();
    let printed = page.answer(page.send(print), LOAD_LIMIT).await?;
    let data = printed["data"].as_str().unwrap_or_default();
    BASE64_STANDARD.decode(data).map_err(|error| Fault::Protocol { message: error.to_string() })
}
