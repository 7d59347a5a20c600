//! Site notes, for a run and for a person who asks.

use jiff::ZonedDateTime;
use waymark_protocol::{Observation, Problem, ProblemCode, Recall};

use super::Engine;
use crate::knowledge::{self, Embedder, Librarian};
use crate::text::excerpt;

impl Engine {
    /// What a run with this task would be told on a page at `url`. No page is opened, so landmarks
    /// are not looked for.
    pub async fn search_notes(&self, query: &str, url: Option<&str>) -> Result<Recall, Problem> {
        let bad = |message: String| Problem::new(ProblemCode::BadInput, message);
        if query.trim().is_empty() {
            return Err(bad("The query is empty. Say what you want to do, or on which site.".into()));
        }
        let url = url.unwrap_or("about:blank").trim();
        let url = knowledge::address(url).ok_or_else(|| bad(format!("\"{}\" is not an address.", excerpt(url, 80))))?;
        let page = Observation { url: url.into(), ..Observation::default() };
        Ok(self.librarian()?.recall(query, &page).await.unwrap_or_default())
    }

    /// One for each run. It reads no note until it is asked.
    pub(crate) fn librarian(&self) -> Result<Librarian, Problem> {
        let settings = match &self.config.embeddings {
            Some(settings) => Some(settings.clone()),
            None => self.files.load()?.embeddings,
        };
        let embedder = settings.filter(|settings| !settings.base_url.trim().is_empty()).map(|settings| {
            // WAYMARK_API_KEY belongs to the model's provider, which may be another one.
            let key = match &self.config.embeddings_api_key {
                Some(key) => Some(key.clone()),
                None => self.files.key(&settings.base_url)?,
            };
            Embedder::new(&settings, key)
        });
        let embedder =
            embedder.transpose().map_err(|problem| format!("The embeddings endpoint is not used. {problem}"));
        Ok(Librarian::new(&self.config.home, embedder, ZonedDateTime::now().date()))
    }
}
