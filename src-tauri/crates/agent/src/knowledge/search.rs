//! The first stage of retrieval: the few notes, among any number, that might fit a task.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use waymark_protocol::Fact;
use waymark_store::{IndexError, NoteIndex};

use super::embeddings::{BATCH, Embedder};
use super::facts::RecallFault;
use super::note::Note;
use super::query::Query;
use super::shelf::Shelf;
use super::site::Site;

/// A large folder is embedded over several searches, so that none waits long.
const EMBEDDING_TIME: Duration = Duration::from_secs(5);
const MOST_EMBEDDED_AT_ONCE: u32 = 1_000;
const NEAREST: usize = 5;

/// By their keys in the index.
type Notes = BTreeMap<String, Note>;

pub struct Candidate {
    pub note: Arc<Note>,
    /// How far its meaning stands out: 0 for the average note, 1 for the task's own words.
    pub nearness: f32,
}

pub struct Search {
    home: PathBuf,
    embedder: Option<Embedder>,
    /// A task's nearest notes do not depend on the page, so the endpoint is asked once.
    nearest: Option<HashMap<String, f32>>,
}

impl Search {
    pub fn new(home: &Path, embedder: Option<Embedder>) -> Self {
        Self { home: home.into(), embedder, nearest: None }
    }

    pub async fn candidates(
        &mut self,
        query: &Query,
        page: Option<&Site>,
        warnings: &mut Vec<Fact>,
    ) -> Result<Vec<Candidate>, Fact> {
        let (home, task, page) = (self.home.clone(), query.clone(), page.cloned());
        let (index, mut notes, faults) = blocking(move || {
            with_index(&home, |mut index| {
                let shelf = Shelf::new(&home);
                let faults = shelf.sync(&mut index)?;
                let notes = by_words(&shelf, &index, &task, page.as_ref())?;
                Ok((index, notes, faults))
            })
        })
        .await?;
        warnings.extend(faults);
        if let (Some(embedder), None) = (&self.embedder, &self.nearest) {
            self.nearest = Some(nearest(embedder, index, &query.text).await.unwrap_or_else(|cause| {
                warnings.push(RecallFault::Embedding { cause }.into());
                HashMap::new()
            }));
        }
        let (shelf, nearest) = (Shelf::new(&self.home), self.nearest.clone().unwrap_or_default());
        blocking(move || {
            add(&shelf, &mut notes, nearest.keys().cloned());
            let nearness = |key: &String| nearest.get(key).copied().unwrap_or(0.0);
            Ok(notes.into_iter().map(|(key, note)| Candidate { note: note.into(), nearness: nearness(&key) }).collect())
        })
        .await
    }
}

/// The notes that share words with the task, and those on a site that it names or that the page is on.
fn by_words(shelf: &Shelf, index: &NoteIndex, query: &Query, page: Option<&Site>) -> Result<Notes, IndexError> {
    let mut notes = Notes::new();
    add(shelf, &mut notes, index.with_terms(&query.terms)?);
    let named = notes.values().filter(|note| note.names().iter().any(|name| query.words.holds(name)));
    let sites = named.flat_map(|note| &note.sites).chain(&query.sites).chain(page);
    let hosts = sites.flat_map(Site::hosts).map(String::from).collect();
    add(shelf, &mut notes, index.on_hosts(&hosts, &query.terms)?);
    Ok(notes)
}

fn add(shelf: &Shelf, notes: &mut Notes, keys: impl IntoIterator<Item = String>) {
    for key in keys {
        if !notes.contains_key(&key) {
            notes.extend(shelf.read(&key).ok().map(|note| (key, note)));
        }
    }
}

/// A damaged index is built anew, and one that cannot be written is built in memory.
fn with_index<T>(home: &Path, job: impl Fn(NoteIndex) -> Result<T, IndexError>) -> Result<T, IndexError> {
    let on_disk = || NoteIndex::open(home).and_then(&job);
    on_disk()
        .or_else(|error| if NoteIndex::discard_if_damaged(home, &error) { on_disk() } else { Err(error) })
        .or_else(|_| NoteIndex::in_memory().and_then(&job))
}

async fn nearest(embedder: &Embedder, index: NoteIndex, task: &str) -> Result<HashMap<String, f32>, Fact> {
    let vector = embedder.embed(&[task]).await?.concat();
    let model = embedder.identity.clone();
    let (mut index, waiting) = blocking(move || {
        let waiting = index.without_vector(&model, MOST_EMBEDDED_AT_ONCE)?;
        Ok((index, waiting))
    })
    .await?;
    let started = Instant::now();
    for batch in waiting.chunks(BATCH) {
        let gists: Vec<_> = batch.iter().map(|(_, gist)| gist.as_str()).collect();
        let vectors = embedder.embed(&gists).await?;
        let (model, batch) = (embedder.identity.clone(), batch.to_vec());
        index = blocking(move || {
            batch.iter().zip(vectors).try_for_each(|((id, _), vector)| index.save_vector(*id, &model, &vector))?;
            Ok(index)
        })
        .await?;
        if started.elapsed() > EMBEDDING_TIME {
            break;
        }
    }
    let model = embedder.identity.clone();
    blocking(move || index.similarities(&model, &vector).map(standing_out)).await
}

/// Models differ in how alike they find unrelated texts, so likeness is measured from the average.
fn standing_out(mut likeness: Vec<(String, f32)>) -> HashMap<String, f32> {
    let mean = likeness.iter().map(|(_, cosine)| cosine).sum::<f32>() / likeness.len().max(1) as f32;
    likeness.sort_by(|a, b| b.1.total_cmp(&a.1));
    likeness.into_iter().take(NEAREST).map(|(key, cosine)| (key, (cosine - mean) / (1.0 - mean).max(0.01))).collect()
}

async fn blocking<T: Send + 'static>(job: impl FnOnce() -> Result<T, IndexError> + Send + 'static) -> Result<T, Fact> {
    tokio::task::spawn_blocking(job).await.map_err(Fact::verbatim)?.map_err(Fact::verbatim)
}
