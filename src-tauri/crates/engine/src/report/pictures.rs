//! Screenshots with their markers. Each is embedded once, however many steps show it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use waymark_protocol::{BlobHash, Gesture, Point, Rect, Target, Viewport};
use waymark_store::Look;

use super::html::{Html, html};
use super::words::Words;
use crate::sources::PageId;

pub struct Pictures<'a> {
    stored: &'a HashMap<BlobHash, Vec<u8>>,
    shown: BTreeMap<&'a str, Viewport>,
    /// The anchors that records can link to.
    anchored: BTreeSet<String>,
    words: Words,
}

impl<'a> Pictures<'a> {
    pub fn new(stored: &'a HashMap<BlobHash, Vec<u8>>, words: Words) -> Self {
        Self { stored, shown: BTreeMap::new(), anchored: BTreeSet::new(), words }
    }

    /// The page, under its address.
    pub fn figure(&mut self, look: Option<Look>, markers: Html) -> Option<Html> {
        self.figure_from(None, look, markers)
    }

    /// As [`Self::figure`], for a page that an earlier turn may have seen.
    pub fn figure_from(&mut self, earlier_run: Option<&str>, look: Option<Look>, markers: Html) -> Option<Html> {
        let Look { observation, screenshot } = look?;
        let Viewport { width, height, .. } = observation.viewport;
        let absent = |reason: &str| html!(r#"<p class="absent">{}</p>"#, reason);
        let picture = match screenshot.map(|hash| self.stored.get_key_value(hash)) {
            Some(Some((hash, _))) => {
                self.shown.entry(hash).or_insert(observation.viewport);
                html!(
                    r##"<svg viewBox="0 0 {} {}" role="img" aria-label="{}"><use href="#picture-{}"/>{}</svg>"##,
                    width,
                    height,
                    observation.title,
                    hash,
                    markers,
                )
            }
            Some(None) => absent(self.words.say("This screenshot is no longer stored.", "这张截图已不再保存。")),
            None => absent(self.words.say("No screenshot could be taken.", "当时无法截图。")),
        };
        let name = anchor_name(PageId { earlier_run, observation: observation.id });
        let anchor = self.anchored.insert(name.clone()).then(|| html!(r#" id="{}""#, name));
        Some(html!("<figure{}><figcaption>{}</figcaption>{}</figure>", anchor, readable(&observation.url), picture))
    }

    /// None for a page that is not shown.
    pub fn anchor(&self, page: PageId) -> Option<String> {
        self.anchored.get(&anchor_name(page)).cloned()
    }

    /// What the figures so far refer to.
    pub fn definitions(&self) -> Html {
        let image = |(hash, viewport): (&&str, &Viewport)| {
            html!(
                "<image id=\"picture-{}\" width=\"{}\" height=\"{}\" href=\"data:image/jpeg;base64,{}\"/>\n",
                *hash,
                viewport.width,
                viewport.height,
                Html::trusted(BASE64_STANDARD.encode(&self.stored[*hash])),
            )
        };
        let images: Html = self.shown.iter().map(image).collect();
        html!(r#"<svg class="pictures" width="0" height="0" aria-hidden="true"><defs>{}</defs></svg>"#, images)
    }
}

fn anchor_name(PageId { earlier_run, observation }: PageId) -> String {
    earlier_run.map_or_else(|| format!("page-{observation}"), |run| format!("page-{run}-{observation}"))
}

/// The target's box, with a ring where it was clicked or a diamond where a step by sight landed.
pub fn markers(target: Option<&Target>, gesture: Option<&Gesture>) -> Html {
    let frame = target.map(|target| frame(target.element.rect));
    let mark = match gesture {
        Some(Gesture::Drag { from, to }) => {
            Some(html!(r#"<path d="M{} {}L{} {}"/>{}"#, from.x, from.y, to.x, to.y, diamond(*from)))
        }
        Some(gesture) => gesture.point().map(diamond),
        None => target.and_then(|target| target.point).map(ring),
    };
    if frame.is_none() && mark.is_none() {
        return Html::default();
    }
    let kind = if gesture.is_some() { "sight" } else { "element" };
    haloed(html!("{}{}", frame, mark), kind)
}

/// The box of a piece of evidence.
pub fn outline(rect: Rect) -> Html {
    haloed(frame(rect), "element")
}

fn haloed(shapes: Html, kind: &str) -> Html {
    html!(r#"<g class="halo">{0}</g><g class="marker {1}">{0}</g>"#, shapes, kind)
}

fn frame(Rect { x, y, width, height }: Rect) -> Html {
    html!(r#"<rect x="{}" y="{}" width="{}" height="{}" rx="4"/>"#, x, y, width, height)
}

fn ring(Point { x, y }: Point) -> Html {
    html!(r#"<circle cx="{0}" cy="{1}" r="15"/><circle cx="{0}" cy="{1}" r="2"/>"#, x, y)
}

fn diamond(Point { x, y }: Point) -> Html {
    html!(r#"<path d="M{0} {1}m0 -19l19 19l-19 19l-19 -19z"/><circle cx="{0}" cy="{1}" r="2"/>"#, x, y)
}

fn readable(url: &str) -> String {
    waymark_text::excerpt(&percent_encoding::percent_decode_str(url).decode_utf8_lossy(), 300)
}
