//! What an input would activate, found out without sending it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use waymark_protocol::{Activation, ElementId, Fact, Point};
use waymark_text::fold_tight;

use crate::Browser;
use crate::act::{Key, NativeOption};
use crate::fault::Fault;
use crate::observe::{self, Moment, Scope};
use crate::page::{Node, Page};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Touch {
    Click,
    Enter,
    Space,
    Delete,
}

impl Touch {
    /// None for a key that activates nothing.
    pub fn of_key(chord: &str) -> Option<Self> {
        match Key::parse(chord)?.code.as_str() {
            "Enter" => Some(Self::Enter),
            "Space" => Some(Self::Space),
            "Delete" => Some(Self::Delete),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Element(ElementId),
    Point(Point),
    Focus,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Finding {
    Control {
        key: u32,
        #[serde(flatten)]
        activation: Activation,
    },
    Frame {
        key: u32,
        fraction: Option<Point>,
    },
    Gone,
    Nothing,
}

impl Browser {
    /// None if nothing would be activated. The error says why the page could not be asked.
    pub async fn foresee(&mut self, touch: Touch, spot: Spot) -> Result<Option<Activation>, Fact> {
        let mut found = self.find_activation(touch, spot).await;
        // The page may have been drawn anew, and a replacement inherits the id.
        if matches!(found, Err(Fault::Left)) {
            found = async {
                observe::look(&self.tabs.current()?, &mut self.ids, Scope::Whole, Moment::During).await?;
                self.find_activation(touch, spot).await
            }
            .await;
        }
        match found {
            // No input gets through either, and the action itself says why.
            Err(Fault::Dialog | Fault::Closed | Fault::Crashed | Fault::Left) => Ok(None),
            found => found.map_err(|fault| self.cdp.mask().fact(fault.said())),
        }
    }

    /// The labels of a native dropdown that `wanted` may stand for. Any other element has none.
    pub async fn options_like(&mut self, id: ElementId, wanted: &str) -> Vec<String> {
        let (Ok(page), Some(entry)) = (self.tabs.current(), self.ids.get(id)) else { return Vec::new() };
        let options: Vec<NativeOption> = page.ask(&entry.node, "options").await.unwrap_or_default();
        let folded = fold_tight(wanted);
        let has_exact = options.iter().any(|option| fold_tight(&option.label) == folded);
        let fits = |option: &NativeOption| match fold_tight(&option.label) {
            label if has_exact => label == folded,
            label => label.contains(&folded) || folded.contains(&label) || option.value == wanted,
        };
        options.into_iter().filter(fits).map(|option| option.label).collect()
    }

    /// Whether a click on it would follow a link to another document in its own frame or tab.
    pub async fn leads_away(&mut self, id: ElementId) -> bool {
        let (Ok(page), Some(entry)) = (self.tabs.current(), self.ids.get(id)) else { return false };
        page.ask(&entry.node, "leadsAway").await.unwrap_or_default()
    }

    /// Scrolls an element to the middle of the viewport.
    pub async fn reveal(&mut self, id: ElementId) {
        if let (Ok(page), Some(entry)) = (self.tabs.current(), self.ids.get(id)) {
            let _ = page.ask::<bool>(&entry.node, "reveal").await;
        }
    }

    async fn find_activation(&mut self, touch: Touch, spot: Spot) -> Result<Option<Activation>, Fault> {
        let page = self.tabs.current()?;
        let (mut frame, mut place) = match spot {
            Spot::Element(id) => match self.ids.get(id).filter(|entry| entry.tab == page.id) {
                Some(entry) => (entry.node.frame.clone(), json!(entry.node.key)),
                None => return Ok(None),
            },
            Spot::Point(point) => (page.top_frame().await?, fraction_of(&page, point).await?),
            Spot::Focus => (page.top_frame().await?, Value::Null),
        };
        loop {
            match page.run(&frame, "foresee", json!([touch, place])).await? {
                Finding::Frame { key, fraction } => {
                    (frame, place) = (page.frame(Some(&Node { frame, key })).await?, json!(fraction));
                }
                Finding::Control { key, mut activation } => {
                    activation.id = self.ids.of_node(&Node { frame, key });
                    let mask = self.cdp.mask();
                    activation.labels.iter_mut().for_each(|label| mask.text(label));
                    mask.text(&mut activation.surroundings);
                    return Ok(Some(activation));
                }
                Finding::Gone => return Err(Fault::Left),
                Finding::Nothing => return Ok(None),
            }
        }
    }
}

async fn fraction_of(page: &Page, point: Point) -> Result<Value, Fault> {
    let size: Point = page.run(&*page.top_frame().await?, "size", json!([])).await?;
    Ok(json!(Point { x: point.x / size.x, y: point.y / size.y }))
}
