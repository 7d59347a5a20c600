//! Site notes, for a run and for a person who asks.

#[cfg(test)]
mod tests;

use jiff::ZonedDateTime;
use waymark_agent::knowledge::{self, Embedder, Librarian, Notebook};
use waymark_protocol::{ModelSettings, NoteSummary, Observation, Problem, Recall};

use super::{Engine, in_background};
use crate::facts::{RequestFault, SetupRemark};

impl Engine {
    /// What a run with this task would be told on a page at `url`. No page is opened, so landmarks
    /// are not looked for.
    pub async fn search_notes(&self, query: &str, url: Option<&str>) -> Result<Recall, Problem> {
        if query.trim().is_empty() {
            return Err(RequestFault::EmptyQuery.into());
        }
        let url = url.unwrap_or("about:blank").trim();
        let url = knowledge::address(url).ok_or_else(|| RequestFault::NoAddress { text: url.into() })?;
        let page = Observation { url: url.into(), ..Observation::default() };
        Ok(self.librarian()?.recall(query, &page).await.unwrap_or_default())
    }

    /// Every note, the person's own first. One that cannot be read comes with its fault.
    pub async fn notes(&self) -> Result<Vec<NoteSummary>, Problem> {
        let notebook = self.notebook();
        in_background(move || notebook.list(ZonedDateTime::now().date())).await
    }

    /// A note as it is written, front matter included.
    pub fn note_text(&self, name: &str) -> Result<String, Problem> {
        self.notebook().text(name)
    }

    /// Refuses text that is no valid note. Under a bundled note's name, it replaces that note.
    pub fn save_note(&self, name: &str, text: &str) -> Result<(), Problem> {
        self.notebook().save(name, text)
    }

    /// Deletes one of the person's own notes. A bundled note that it replaced is used again.
    pub fn delete_note(&self, name: &str) -> Result<(), Problem> {
        self.notebook().delete(name)
    }

    /// Adds a Markdown or text file as a new note, and gives the note's name.
    pub fn import_note(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        self.notebook().import(file_name, bytes)
    }

    /// One for each run. It reads no note until it is asked.
    pub(crate) fn librarian(&self) -> Result<Librarian, Problem> {
        let embedder = self.embeddings_settings()?.map(|settings| self.embedder(&settings));
        let embedder =
            embedder.transpose().map_err(|problem| SetupRemark::EmbeddingsUnused { cause: problem.into() }.into());
        Ok(Librarian::new(&self.config.home, embedder, ZonedDateTime::now().date()))
    }

    pub(super) fn embeddings_settings(&self) -> Result<Option<ModelSettings>, Problem> {
        let settings = match &self.config.embeddings {
            Some(settings) => Some(settings.clone()),
            None => self.files.load()?.embeddings,
        };
        Ok(settings.filter(|settings| !settings.base_url.trim().is_empty()))
    }

    pub(super) fn embedder(&self, settings: &ModelSettings) -> Result<Embedder, Problem> {
        // WAYMARK_API_KEY belongs to the model's provider, which may be another one.
        Embedder::new(settings, self.key_for(&settings.base_url, self.config.embeddings_api_key.as_deref())?)
    }

    fn notebook(&self) -> Notebook {
        Notebook::new(&self.config.home)
    }
}
