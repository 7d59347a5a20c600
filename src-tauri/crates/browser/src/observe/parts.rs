//! The latest snapshot of each frame, from which a whole look is made when only one frame has a newer one.

use std::collections::HashMap;
use std::sync::Arc;

use super::frames::{capture_parts, splice};
use super::{Changes, Ids, Look, named};
use crate::fault::Result;
use crate::page::{Frame, Page};

/// By their documents.
#[derive(Default)]
pub(crate) struct Parts(HashMap<String, (Arc<Frame>, Look)>);

/// A look whose controls have no ids yet, so that it can be dropped without a trace.
pub(crate) struct Unnamed(Look);

impl Unnamed {
    pub fn named(self, page: &Page, ids: &mut Ids) -> Look {
        named(page, ids, self.0)
    }
}

impl Parts {
    pub async fn look(&mut self, page: &Page) -> Result<Unnamed> {
        let (look, parts) = capture_parts(page).await?;
        self.0.retain(|_, (frame, _)| frame.top().id != page.id || Some(&*frame.top().document) == look.document());
        parts.into_iter().for_each(|(frame, snapshot)| self.keep(frame, snapshot));
        Ok(Unnamed(look))
    }

    pub fn frame(&self, document: &str) -> Option<Arc<Frame>> {
        self.0.get(document).map(|(frame, _)| frame.clone())
    }

    /// The whole page around a frame, with this as that frame's snapshot.
    pub fn around(&mut self, frame: Arc<Frame>, snapshot: Look) -> Unnamed {
        self.0.insert(frame.document.clone(), (frame.clone(), snapshot.clone()));
        let whole = self.whole(&frame.top().document, &frame.document);
        self.keep(frame.clone(), snapshot.clone());
        Unnamed(whole.unwrap_or_else(|| splice(frame, snapshot, Vec::new())))
    }

    /// What has changed is told only once.
    fn keep(&mut self, frame: Arc<Frame>, snapshot: Look) {
        let snapshot = Look { changes: Changes::default(), gone_keys: Vec::new(), ..snapshot };
        self.0.insert(frame.document.clone(), (frame, snapshot));
    }

    /// Of several documents that an `<iframe>` has shown, it takes the one `preferred`, or else the latest.
    fn whole(&self, document: &str, preferred: &str) -> Option<Look> {
        let (frame, snapshot) = self.0.get(document)?;
        let child = |key| {
            let is_shown =
                |it: &&Arc<Frame>| it.owner.as_ref().is_some_and(|it| it.identity() == (document.into(), key));
            let shown = self.0.values().map(|(frame, _)| frame).filter(is_shown);
            self.whole(&shown.max_by_key(|it| (it.document == preferred, it.generation))?.document, preferred)
        };
        let children = snapshot.lines.iter().filter_map(|line| line.frame_key).map(child).collect();
        Some(splice(frame.clone(), snapshot.clone(), children))
    }
}
