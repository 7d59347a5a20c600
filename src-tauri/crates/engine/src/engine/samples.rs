//! The sample tasks: bundled routines on the practice site, which also play with no model.

use std::fs::{self, File};
use std::io::Write;

use jiff::ZonedDateTime;
use waymark_agent::routines::Routine;
use waymark_practice as practice;
use waymark_protocol::{Driver, InputKind, Inputs, Language, Problem, RoutineSummary, RunId, Sample, Task};

use super::Engine;
use crate::facts::{SetupFault, Unfound};
use crate::{PracticeSite, RunOptions};

/// Each sample's id, and its routine for the Chinese site and for the English one.
const BUNDLED: [(&str, &str, &str); 1] = [(
    "flight-search",
    include_str!("../../../../../assets/routines/flight-search.toml"),
    include_str!("../../../../../assets/routines/flight-search-en.toml"),
)];

/// Lists the origins that the practice site has had, one a line, under a line with its version.
const PAST_ORIGINS: &str = "practice-origins";

impl Engine {
    /// Ready-made tasks, each with its start address and checks. It starts the practice site.
    pub async fn samples(&self, language: Language) -> Result<Vec<Sample>, Problem> {
        let mut samples = Vec::new();
        for (id, ..) in BUNDLED {
            let (routine, task) = self.sample(id, Inputs::new(), language, language).await?;
            let mut inputs = routine.fields();
            for input in inputs.iter_mut().filter(|input| input.kind == InputKind::Text) {
                input.suggestions = practice::cities(language);
            }
            samples.push(Sample { id: id.into(), task, inputs });
        }
        Ok(samples)
    }

    /// The sample, as the list of routines would show it.
    pub fn sample_routine(&self, language: Language) -> Result<RoutineSummary, Problem> {
        let [(id, ..)] = BUNDLED;
        Routine::summary(id, source(id, language)?, language, ZonedDateTime::now().date())
    }

    /// Copies it to the person's routines, where it can be edited, and gives its name there.
    pub fn add_sample_routine(&self, language: Language) -> Result<String, Problem> {
        let [(id, ..)] = BUNDLED;
        self.import_routine(&format!("{id}.toml"), source(id, language)?.as_bytes())
    }

    /// A sample's task with these inputs, for a model to do.
    pub async fn sample_task(&self, id: &str, inputs: Inputs, language: Language) -> Result<Task, Problem> {
        Ok(self.sample(id, inputs, language, language).await?.1)
    }

    /// Plays a sample's routine, with no model. The site and the answer are in `language`.
    pub async fn play_sample_with(
        &self,
        id: &str,
        inputs: Inputs,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        self.play_sample_on(language, id, inputs, language, options).await
    }

    /// As [`Engine::play_sample_with`], on the site in another language than the answer's.
    pub async fn play_sample_on(
        &self,
        site: Language,
        id: &str,
        inputs: Inputs,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let (routine, task) = self.sample(id, inputs, site, language).await?;
        self.launch(task, Box::new(routine), options).await
    }

    async fn sample(
        &self,
        id: &str,
        mut inputs: Inputs,
        site: Language,
        language: Language,
    ) -> Result<(Routine, Task), Problem> {
        let source = source(id, site)?;
        for value in inputs.values_mut() {
            if let Some(name) = practice::place_name(value, site) {
                *value = name;
            }
        }
        let mut routine = Routine::load(source, inputs, language, ZonedDateTime::now().date())?;
        routine.move_to(&self.practice_origin().await?.parse().expect("an origin is an address"));
        let task = routine.task();
        Ok((routine, task))
    }

    /// The practice site gets another port at every start, so a past task's address must follow it.
    pub(super) async fn on_todays_practice_site(&self, task: Task, driver: &Driver) -> Result<Task, Problem> {
        let Some(url) = task.url.as_deref().and_then(|url| url::Url::parse(url).ok()) else { return Ok(task) };
        let is_sample = matches!(driver, Driver::Routine { name, .. } if BUNDLED.iter().any(|(id, ..)| id == name) && !self.library().has(name));
        if !is_sample && !self.is_practice(url.as_str()) {
            return Ok(task);
        }
        let url = format!("{}{}", self.practice_origin().await?, &url[url::Position::BeforePath..]);
        Ok(Task { url: Some(url), ..task })
    }

    /// Whether an address is a bare path, or lies on an origin that the practice site has had here.
    pub(super) fn is_practice(&self, address: &str) -> bool {
        let Ok(url) = url::Url::parse(address) else { return address.starts_with('/') };
        let past = fs::read_to_string(self.config.home.join(PAST_ORIGINS)).unwrap_or_default();
        past.lines().any(|line| line == url.origin().ascii_serialization())
    }

    pub(super) async fn practice_origin(&self) -> Result<String, Problem> {
        let start = async || {
            let site = PracticeSite::start().await?;
            let mut past = File::options().create(true).append(true).open(self.config.home.join(PAST_ORIGINS))?;
            let heading = if past.metadata()?.len() == 0 { "version 1\n" } else { "" };
            past.write_all(format!("{heading}{}\n", site.url()).as_bytes()).map(|()| site)
        };
        let site = self.practice.get_or_try_init(start).await;
        Ok(site.map_err(|error| SetupFault::PracticeUnserved { error: error.to_string() })?.url())
    }
}

fn source(id: &str, site: Language) -> Result<&'static str, Unfound> {
    let (_, chinese, english) =
        BUNDLED.iter().find(|(name, ..)| *name == id).ok_or(Unfound::Sample { id: id.into() })?;
    Ok(if site == Language::En { english } else { chinese })
}
