//! Running and keeping evaluations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::{StreamExt, stream};
use jiff::{Timestamp, ZonedDateTime};
use tokio_util::sync::CancellationToken;
use waymark_files as files;
use waymark_protocol::{
    EvalRequest, Evaluation, Outcome, Problem, ProblemCode, Progress, Strategy, Suite, Task, Trial,
};

use super::Engine;
use crate::RunOptions;
use crate::eval::{self, EvalFault, Exercise, Site, Stage, Suites, miniwob};
use crate::facts::{SetupFault, Unfound};

const VERSION: u32 = 1;
const MOST_TRIALS: usize = 2_000;

struct Attempt {
    exercise: Arc<Exercise>,
    model: String,
    strategy: Strategy,
    repeat: u32,
}

impl Engine {
    pub fn suites(&self) -> Result<Vec<Suite>, Problem> {
        let miniwob = Suite { name: miniwob::NAME.into(), title: "MiniWoB++".into(), ..Suite::default() };
        Ok([Suites::new(&self.config.home).list(ZonedDateTime::now().date()), vec![miniwob]].concat())
    }

    /// Gives the name that it got.
    pub fn import_suite(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        Suites::new(&self.config.home).import(file_name, bytes, ZonedDateTime::now().date())
    }

    /// Starts an evaluation in the background, and gives its id. `added` brings each run's limits and bounds.
    pub async fn start_eval(&self, request: EvalRequest, added: Task, options: RunOptions) -> Result<String, Problem> {
        let attempts = self.attempts(&request, &options).await?;
        let id = format!("{:012x}", fastrand::u64(..1 << 48));
        let (path, (stop, job)) = (self.eval_path(&id)?, self.jobs.enter(&id));
        let (started_at, planned) = (Timestamp::now().as_millisecond(), attempts.len() as u32);
        let (progress, scores, trials) = (Progress::Running, Vec::new(), Vec::new());
        let evaluation =
            Evaluation { id: id.clone(), request, started_at, progress, planned, scores, trials, problem: None };
        files::write_versioned(&path, VERSION, &evaluation)?;
        let (engine, claim) = (self.clone(), files::claim(&path.with_extension("lock")));
        tokio::spawn(async move {
            engine.evaluate(evaluation, attempts, &added, &options, &stop, &path).await;
            drop((claim, job));
        });
        Ok(id)
    }

    /// Trials under way are dropped.
    pub fn stop_eval(&self, id: &str) {
        self.jobs.stop(id);
    }

    /// Newest first, and without their trials.
    pub async fn evaluations(&self) -> Result<Vec<Evaluation>, Problem> {
        let mut all = Vec::new();
        for file in std::fs::read_dir(self.config.home.join("evals")).into_iter().flatten().flatten() {
            if let Some(id) = file.file_name().to_str().and_then(|name| name.strip_suffix(".json")) {
                all.extend(self.evaluation(id).await.map(|it| Evaluation { trials: Vec::new(), ..it }));
            }
        }
        all.sort_by_key(|evaluation| -evaluation.started_at);
        Ok(all)
    }

    pub async fn evaluation(&self, id: &str) -> Result<Evaluation, Problem> {
        let path = self.eval_path(id)?;
        let is_claimed = files::is_claimed(&path.with_extension("lock"));
        let mut evaluation: Evaluation = files::read_large_versioned(&path, VERSION)?.ok_or_else(|| missing(id))?;
        if evaluation.progress == Progress::Running && !is_claimed {
            evaluation.progress = Progress::Stopped;
        }
        Ok(Evaluation { scores: eval::scores(&evaluation.trials), ..evaluation })
    }

    /// Its runs stay in the history, where retention no longer spares them.
    pub async fn delete_evaluation(&self, id: &str) -> Result<(), Problem> {
        if self.evaluation(id).await?.progress == Progress::Running {
            return Err(EvalFault::StillRunning.into());
        }
        let path = self.eval_path(id)?;
        let _ = std::fs::remove_file(path.with_extension("lock"));
        std::fs::remove_file(&path).map_err(|error| files::unwritable(&path, error))
    }

    async fn attempts(&self, request: &EvalRequest, options: &RunOptions) -> Result<Vec<Attempt>, Problem> {
        let (usual_model, home) = (self.chosen_model(options)?.model, &self.config.home);
        let exercises = match request.suite.as_str() {
            miniwob::NAME => miniwob::exercises(&miniwob::pages(home, self.config.package_index.as_deref()).await?),
            name => Suites::new(home).read(name, ZonedDateTime::now().date())?.1,
        };
        let models = if request.models.is_empty() { vec![usual_model] } else { request.models.clone() };
        let mut strategies = request.strategies.clone();
        if strategies.is_empty() {
            strategies.push(self.usual_strategy(options)?);
        }
        if strategies.contains(&Strategy::Vision) && self.eye(options)?.is_none() {
            return Err(SetupFault::VisionStrategy.into());
        }
        let (exercises, repeats): (Vec<_>, _) =
            (eval::draw(exercises, request)?.into_iter().map(Arc::new).collect(), request.repeats.max(1));
        if exercises.len() * models.len() * strategies.len() * repeats as usize > MOST_TRIALS {
            return Err(EvalFault::ManyTrials { most: MOST_TRIALS }.into());
        }
        let mut attempts = Vec::new();
        // Models and strategies take turns, so that one that is stopped early still compares them fairly.
        for (repeat, exercise) in (1..=repeats).flat_map(|repeat| exercises.iter().map(move |it| (repeat, it))) {
            for (model, &strategy) in models.iter().flat_map(|model| strategies.iter().map(move |it| (model, it))) {
                attempts.push(Attempt { exercise: exercise.clone(), model: model.clone(), strategy, repeat });
            }
        }
        Ok(attempts)
    }

    async fn evaluate(
        &self,
        mut evaluation: Evaluation,
        attempts: Vec<Attempt>,
        added: &Task,
        options: &RunOptions,
        stop: &CancellationToken,
        path: &Path,
    ) {
        let EvalRequest { seed, parallel, .. } = evaluation.request;
        // Trials on the person's own site share its record.
        let share_a_site = attempts.iter().any(|it| matches!(it.exercise.site, Site::Own { .. }));
        let at_once = if share_a_site { 1 } else { parallel.clamp(1, 16) };
        let tried = stream::iter(attempts).map(|attempt| self.trial(attempt, seed, added, options, stop));
        let mut trials = tried.buffer_unordered(at_once as usize);
        while let Some(trial) = trials.next().await {
            let kept = trial.map(|trial| evaluation.trials.extend(trial));
            if let Err(problem) = kept.and_then(|()| files::write_versioned(path, VERSION, &evaluation)) {
                evaluation.problem.get_or_insert(problem);
                stop.cancel();
            }
        }
        let is_whole = evaluation.trials.len() as u32 == evaluation.planned;
        evaluation.progress = if is_whole { Progress::Finished } else { Progress::Stopped };
        if let Err(problem) = files::write_versioned(path, VERSION, &evaluation) {
            tracing::error!("the end of the evaluation was not stored: {problem}");
        }
    }

    /// None if it was stopped. An error is a fault that would spoil every trial.
    async fn trial(
        &self,
        attempt: Attempt,
        seed: u64,
        added: &Task,
        options: &RunOptions,
        stop: &CancellationToken,
    ) -> Result<Option<Trial>, Problem> {
        if stop.is_cancelled() {
            return Ok(None);
        }
        let Attempt { exercise, model, strategy, repeat } = attempt;
        let options = RunOptions { model: Some(model.clone()), attended: false, workspace: None, ..options.clone() };
        let scout =
            self.launch_options(self.settings()?.browser, RunOptions { headless: true, ..options.clone() }, "scout");
        let (stage, task) = Stage::set(&exercise, &format!("{seed}:{}:{repeat}", exercise.id), scout, added).await?;
        let engine = self.unqueued().with_secrets(&exercise.secrets);
        let run = engine.start(Task { strategy, ..task }, options).await?;
        if stop.run_until_cancelled(self.ended(&run)).await.is_none() {
            self.stop(&run);
        }
        let result = self.ended(&run).await?;
        if let Some(problem) = result.problem.clone().filter(|problem| spoils_every_trial(problem.code)) {
            return Err(problem);
        }
        let (ruling, usage) = (stage.rule(&exercise, &result).await?, result.usage);
        Ok((!result.outcome.is_cut_off()).then(|| Trial {
            task: exercise.id.clone(),
            text: result.task,
            tags: exercise.tags.clone(),
            model,
            strategy,
            repeat,
            run,
            outcome: result.outcome,
            success: ruling.failure.is_none(),
            false_verified: result.outcome == Outcome::Verified && ruling.failure.is_some(),
            failure: ruling.failure,
            finding: ruling.finding.to_string(),
            fact: Some(ruling.finding),
            final_url: result.final_url,
            steps: result.steps,
            tokens: usage.input_tokens + usage.output_tokens,
            duration_ms: result.duration_ms,
        }))
    }

    fn eval_path(&self, id: &str) -> Result<PathBuf, Problem> {
        let is_an_id = id.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_an_id.then(|| self.config.home.join("evals").join(format!("{id}.json"))).ok_or_else(|| missing(id))
    }
}

fn spoils_every_trial(code: ProblemCode) -> bool {
    use ProblemCode::{BadKey, BrowserMissing, ModelUnreachable, NoCredit};
    matches!(code, BadKey | BrowserMissing | ModelUnreachable | NoCredit)
}

fn missing(id: &str) -> Problem {
    Unfound::Evaluation { id: id.into() }.into()
}
