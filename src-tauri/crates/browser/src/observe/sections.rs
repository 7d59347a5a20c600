//! The closed parts of a page that a control opens, for `find` to search.

use serde::Deserialize;
use serde_json::json;

use super::{Control, Look};
use crate::page::Page;

/// See `js/src/see/sections.ts`.
#[derive(Deserialize)]
pub(crate) struct Section {
    opener: u32,
    /// The page says that the control opens it. Otherwise its text may never show, and is not passed on.
    pub is_declared: bool,
    pub blocks: Vec<String>,
}

/// Each with its control. A frame that has gone meanwhile has none.
pub(crate) async fn closed_sections<'a>(page: &Page, look: &'a Look) -> Vec<(&'a Control, Section)> {
    let mut all = Vec::new();
    for frame in &look.frames {
        let controls = || look.controls().filter(|(node, _)| node.frame.document == frame.document).map(|(_, it)| it);
        let keys: Vec<_> = controls().filter(|it| it.element.value.is_none()).map(|it| it.key).collect();
        let sections: Vec<Section> = page.run(frame, "closedSections", json!([keys])).await.unwrap_or_default();
        let mask = page.cdp.mask();
        for mut section in sections {
            mask.secrets.scrub_across(&mut section.blocks);
            mask.texts(&mut section.blocks);
            all.extend(controls().find(|it| it.key == section.opener).map(|opener| (opener, section)));
        }
    }
    all
}
