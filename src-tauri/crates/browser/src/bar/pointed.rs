//! What a person's click pointed at.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Aim, ElementId, ListView};

use crate::Browser;
use crate::page::Node;

pub struct Pointed {
    pub aim: Aim,
    pub(super) tab: String,
    pub(super) node: Node,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct PointedValue {
    /// What the page calls it, or nothing.
    pub label: String,
    pub label_follows: bool,
    pub text: String,
    /// Which of the rows in view it stands in, if it is in a list of records.
    pub row: Option<usize>,
}

impl Browser {
    /// The number of its tab, unless that is the current one.
    pub fn other_tab_of(&self, pointed: &Pointed) -> Option<usize> {
        self.tabs.current().ok().filter(|page| page.id != pointed.tab).map(|_| self.tabs.number_of(&pointed.tab))
    }

    /// `views` are the lists as they were last read.
    pub async fn pointed_list<'a>(&mut self, pointed: &Pointed, views: &'a [ListView]) -> Option<&'a ListView> {
        let handle = self.list_around(&pointed.node, views).await.ok()??;
        views.iter().find(|view| view.handle == handle)
    }

    pub async fn pointed_value(&mut self, Pointed { node, .. }: &Pointed) -> Option<PointedValue> {
        let (page, mask) = (self.tabs.current().ok()?, self.cdp.mask());
        let value: Option<PointedValue> = page.run(&node.frame, "pointedValue", json!([node.key, *mask])).await.ok()?;
        let mut value = value?;
        mask.texts([&mut value.label, &mut value.text]);
        Some(value)
    }

    /// The observed elements that it may stand for, the nearest first.
    pub async fn pointed_elements(&mut self, Pointed { node, .. }: &Pointed) -> Vec<ElementId> {
        let Ok(page) = self.tabs.current() else { return Vec::new() };
        let keys: Vec<u32> = page.ask(node, "controlsAround").await.unwrap_or_default();
        keys.into_iter().filter_map(|key| self.ids.of_node(&Node { frame: node.frame.clone(), key })).collect()
    }
}
