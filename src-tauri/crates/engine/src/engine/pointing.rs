//! The list that was pointed at in a recording.

use waymark_agent::lists::shape;
use waymark_protocol::{ListShape, Problem, ShapedList};

use super::Engine;

impl Engine {
    /// With no shape, as the page has it. None if the recording returns no list.
    pub async fn shaped_list(&self, id: &str, shape: Option<ListShape>) -> Result<Option<ShapedList>, Problem> {
        let events = self.events(id).await?;
        let previewed = tokio::task::spawn_blocking(move || shape::preview(&events, shape)).await;
        previewed.unwrap_or_else(|broken| std::panic::resume_unwind(broken.into_panic()))
    }
}
