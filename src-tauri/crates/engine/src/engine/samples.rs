//! The sample tasks: bundled routines on the practice site, which also play with no model.

use std::collections::BTreeMap;

use jiff::ZonedDateTime;
use waymark_protocol::{Language, Problem, ProblemCode, RunId, Sample, Task};

use super::Engine;
use crate::routines::Routine;
use crate::{PracticeSite, RunOptions};

const BUNDLED: [(&str, &str); 1] =
    [("flight-search", include_str!("../../../../../assets/routines/flight-search.toml"))];

impl Engine {
    /// Ready-made tasks, each with its start address and checks. It starts the practice site.
    pub async fn samples(&self, language: Language) -> Result<Vec<Sample>, Problem> {
        let mut samples = Vec::new();
        for (id, _) in BUNDLED {
            let (_, task) = self.sample(id, BTreeMap::new(), language).await?;
            samples.push(Sample { id: id.into(), task, inputs: Vec::new() });
        }
        Ok(samples)
    }

    /// Plays a sample's routine, with no model. The answer is in `language`.
    pub async fn play_sample(&self, id: &str, language: Language, options: RunOptions) -> Result<RunId, Problem> {
        self.play_sample_with(id, BTreeMap::new(), language, options).await
    }

    /// As [`Engine::play_sample`], with other values for some of the routine's inputs.
    pub async fn play_sample_with(
        &self,
        id: &str,
        inputs: BTreeMap<String, String>,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let (routine, task) = self.sample(id, inputs, language).await?;
        self.launch(task, Box::new(routine), options).await
    }

    async fn sample(
        &self,
        id: &str,
        inputs: BTreeMap<String, String>,
        language: Language,
    ) -> Result<(Routine, Task), Problem> {
        let missing = || Problem::new(ProblemCode::NotFound, format!("There is no sample \"{id}\"."));
        let (_, source) = BUNDLED.iter().find(|(name, _)| *name == id).ok_or_else(missing)?;
        let routine = Routine::load(source, inputs, language, ZonedDateTime::now().date())?;
        let site = self.practice.get_or_try_init(PracticeSite::start).await.map_err(|error| {
            Problem::new(ProblemCode::StartPageFailed, format!("Cannot serve the practice site on loopback: {error}."))
        })?;
        let task = routine.task(&site.url());
        Ok((routine, task))
    }
}
