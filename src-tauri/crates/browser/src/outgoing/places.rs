//! Where the latest actions were done. It is noted beforehand, since a page cannot be read while its form is held.

use std::collections::BTreeMap;

use waymark_protocol::{Element, Place};

use super::note::Scene;
use crate::mask::Mask;

const MOST_DEEDS: usize = 30;

/// A control's document and key, and how it stood.
type Control = ((String, u32), Element);

#[derive(Default)]
pub(crate) struct Places(BTreeMap<u32, (Vec<Control>, Option<Scene>)>);

impl Places {
    pub fn note_controls(&mut self, deed: u32, controls: Vec<Control>) {
        self.0.entry(deed).or_default().0 = controls;
        if self.0.len() > MOST_DEEDS {
            self.0.pop_first();
        }
    }

    pub(super) fn note_scene(&mut self, scene: Scene) {
        let known = &mut self.0.entry(scene.deed).or_default().1;
        known.get_or_insert(scene);
    }

    pub fn scene(&self, deed: u32) -> Option<&Scene> {
        self.0.get(&deed)?.1.as_ref()
    }

    pub fn of(&self, deed: u32, mask: &Mask) -> Option<Place> {
        let ((controls, _), scene) = (self.0.get(&deed)?, self.scene(deed)?);
        let is_in_form =
            |((document, key), _): &&Control| *document == scene.document && scene.field_keys.contains(key);
        let mut row = scene.row.clone();
        mask.secrets.scrub_across(&mut row);
        mask.texts(&mut row);
        Some(Place {
            control: mask.masked(&scene.control),
            is_command: scene.is_command,
            row,
            dialog: mask.masked(&scene.dialog),
            heading: mask.masked(&scene.heading),
            form: mask.masked(&scene.form),
            frame_url: mask.masked(&scene.frame_url),
            fields: controls.iter().filter(is_in_form).map(|(_, element)| element.clone()).collect(),
        })
    }
}
