//! The files that a person gives a page, which a later run must find in its workspace.

use std::sync::Arc;

use crate::Browser;
use crate::page::{Frame, Page};

impl Browser {
    /// Their paths in the workspace. One that cannot be copied there goes by its name.
    pub(super) async fn keep_files(
        &self,
        page: &Page,
        frame: &Arc<Frame>,
        first: usize,
        names: &[String],
    ) -> Vec<String> {
        let mut paths = Vec::new();
        for (at, name) in (first..).zip(names) {
            let source = page.path_of_given(frame, at).await.ok();
            paths.push(source.and_then(|source| self.workspace.take_in(&source).ok()).unwrap_or_else(|| name.clone()));
        }
        paths
    }
}
