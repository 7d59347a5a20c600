//! Pictures of a tab's viewport.

mod blank;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use base64::Engine as _;
use chromiumoxide_cdp::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams};
use serde_json::json;
use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::mask::Mask;
use crate::page::Page;

pub(crate) const JPEG_QUALITY: u8 = 80;
/// The run's own screenshot waits no longer than this for a live picture.
const LIVE_LIMIT: Duration = Duration::from_millis(1_500);

/// Takes one picture at a time, since Chromium adjusts the tab for each.
#[derive(Clone, Default)]
pub(crate) struct Camera {
    last_live: Arc<Mutex<Option<Vec<u8>>>>,
    minds_the_bar: Arc<AtomicBool>,
}

impl Camera {
    /// From now on a page may show the recording bar, which is no part of a picture that is kept.
    pub fn mind_the_bar(&self) {
        self.minds_the_bar.store(true, Ordering::Relaxed);
    }

    async fn veil_bar(&self, page: &Page, is_veiled: bool) {
        if self.minds_the_bar.load(Ordering::Relaxed)
            && let Ok(frame) = page.top_frame().await
        {
            page.run::<()>(&frame, "veilBar", json!([is_veiled])).await.ok();
        }
    }

    /// With hidden values blanked. If they cannot be located, there is no picture.
    pub async fn masked(&self, page: &Page, format: CaptureScreenshotParams) -> Option<Vec<u8>> {
        let _turn = self.last_live.lock().await;
        self.veil_bar(page, true).await;
        let picture = capture_masked(page, &page.cdp.mask(), format).await;
        self.veil_bar(page, false).await;
        picture
    }

    /// As the person would see it, but for secrets. A page that cannot be pictured now shows as it last did.
    pub async fn live(&self, page: &Page) -> Option<Vec<u8>> {
        let mut last = timeout(LIVE_LIMIT, self.last_live.lock()).await.ok()?;
        let format = CaptureScreenshotParams::builder()
            .format(CaptureScreenshotFormat::Jpeg)
            .quality(70)
            .optimize_for_speed(true)
            .build();
        let mask = page.cdp.mask().of_secrets();
        if let Ok(Some(picture)) = timeout(LIVE_LIMIT, capture_masked(page, &mask, format)).await {
            *last = Some(picture);
        }
        last.clone()
    }
}

async fn capture_masked(page: &Page, mask: &Mask, format: CaptureScreenshotParams) -> Option<Vec<u8>> {
    if mask.is_empty() {
        return capture(page, format).await;
    }
    // The page may move while it is pictured, so both places are blanked.
    let before = blank::boxes(page, mask).await.ok()?;
    let picture = capture(page, format).await?;
    let mut boxes = blank::boxes(page, mask).await.ok()?;
    boxes.rects.extend(before.rects);
    tokio::task::spawn_blocking(move || blank::blanked(picture, &boxes)).await.ok()?
}

async fn capture(page: &Page, format: CaptureScreenshotParams) -> Option<Vec<u8>> {
    let shot = page.call(format).await.ok()?;
    base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str()?).ok()
}
