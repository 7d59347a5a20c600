//! Starting a run: everything that can be refused is refused before anything is stored.

use std::path::PathBuf;
use std::sync::Arc;

use waymark_agent::run::{Berth, Desk, Earlier, Journal, Pilot, React, Run};
use waymark_agent::secrets::{scrubbed, scrubbed_task};
use waymark_browser::{LaunchOptions, has_display};
use waymark_files::workspace::Workspace;
use waymark_model as model;
use waymark_proof::checks;
use waymark_protocol::{BrowserSettings, DEFAULT_PARALLEL_RUNS, Driver, ModelSettings, Problem, RunId, Strategy, Task};

use super::Engine;
use crate::RunOptions;
use crate::facts::{RequestFault, SetupFault};

const MAX_TASK_CHARS: usize = 20_000;

impl Engine {
    /// Has the model work a task. It returns once the run's first event is stored.
    pub async fn start(&self, task: Task, options: RunOptions) -> Result<RunId, Problem> {
        let pilot = self.react(&task, &options)?;
        self.launch(task, Box::new(pilot), options).await
    }

    /// It makes no request yet.
    pub(super) fn react(&self, task: &Task, options: &RunOptions) -> Result<React, Problem> {
        let settings = self.chosen_model(options)?;
        let provider = self.provider(&settings, None)?;
        let librarian = (task.strategy != Strategy::Dom).then(|| self.librarian()).transpose()?;
        let send_screenshots = options.send_screenshots || self.settings()?.send_screenshots;
        let eye = if task.strategy == Strategy::Vision { self.eye(options)? } else { None };
        let examiner = Arc::new(self.examiner(&settings, options)?);
        Ok(React { settings, send_screenshots, provider, examiner, librarian, eye })
    }

    /// Vision once a vision model is set, and otherwise site notes.
    pub fn usual_strategy(&self, options: &RunOptions) -> Result<Strategy, Problem> {
        Ok(if self.eye(options)?.is_some() { Strategy::Vision } else { Strategy::Knowledge })
    }

    pub(super) async fn launch(
        &self,
        task: Task,
        pilot: Box<dyn Pilot>,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let is_sequel = task.turn.is_some() && options.my_browser.is_none();
        let my_browser = options.my_browser.clone().or(task.my_browser.clone().filter(|_| options.cdp_url.is_none()));
        let personal = self.personal(my_browser.clone(), is_sequel);
        let task = validated(Task { my_browser, ..task })?;
        let secrets = self.granted(&task.bounds.secrets)?;
        let task = scrubbed_task(&secrets, task)?;
        self.expect_passwords(&secrets, &task, &pilot.driver());
        let mut saved = self.settings()?.browser;
        let for_person = matches!(pilot.driver(), Driver::Person { .. });
        saved.headless &= !for_person;
        let kit = self.kit(&task, &options)?;
        let guard = self.guard(&task.bounds, task.url.as_deref().filter(|_| !task.reopens()))?;
        guard.name_those_in(&task.text);
        let earlier = Earlier::of(&task, &self.store).await?;
        earlier.inform(&guard);
        personal.iter().try_for_each(|it| it.check(&guard, task.profile.is_some()))?;
        self.check_files(&task).await?;
        let is_throwaway = task.profile.is_none() && task.my_browser.is_none() && options.cdp_url.is_none();
        let logins =
            if is_throwaway && !pilot.signs_in() { self.logins_for(&task.bounds, &guard).await? } else { Vec::new() };
        let (terms, idle_time) = (self.terms(&task, &options)?, self.idle_time(&options)?);
        let idle = self.parked.take(&task, &terms).await;
        let profile = match &idle {
            Some(idle) => idle.profile(),
            None => self.lease_for(&task, &pilot.driver(), &options).await?,
        };
        let logged = Task { url: scrubbed(&secrets, task.url.clone())?, ..task.clone() };
        let claim = self.store.begin(logged, scrubbed(&secrets, pilot.driver())?).await?;
        let id = claim.id.clone();
        let owner = task.turn.as_ref().map_or(&id, |turn| &turn.conversation).clone();
        let RunOptions { attended, shows_page, .. } = options;
        let profile = profile.map(|lease| super::profiles::sign(lease, &id));
        let launch = LaunchOptions {
            personal,
            for_person,
            profile,
            guard,
            secrets: secrets.clone(),
            ..self.launch_options(saved, options, &owner)
        };
        let workspace = Workspace::new(launch.workspace.clone().unwrap_or_default()).hiding(&self.config.home);
        self.restore_files(&earlier, &workspace).await;
        let task = self.place_files(task, &id, launch.workspace.as_deref()).await?;
        let is_running = launch.cdp_url.is_some() || launch.personal.is_some();
        let sees_page = shows_page || is_running || (!launch.headless && has_display());
        let desk = Desk::new(attended, sees_page, matches!(pilot.driver(), Driver::Model { .. }));
        let files = self.files.clone();
        let limit = move || files.load().ok().and_then(|it| it.parallel_runs).unwrap_or(DEFAULT_PARALLEL_RUNS);
        let place = self.queue.join(id.clone(), limit);
        let entry = self.live.enter(claim, desk.clone());
        let (offers, run_id) = (self.offers.clone(), id.clone());
        offers.open(&id, &secrets);
        let berth = Berth { idle, logins, attended, stays_open: idle_time.is_some(), keep: self.login_keeper(&id) };
        let parked = self.parked.clone();
        let run = Run {
            task,
            earlier,
            pilot,
            workspace,
            launch,
            berth,
            desk,
            place,
            journal: Journal::new(id.clone(), self.store.clone(), entry.handle.signals.clone()).hiding(secrets),
        };
        tokio::spawn(async move {
            if let Some(idle) = run.supervise(kit, entry.handle.stop.clone()).await {
                parked.park(owner, terms, idle, idle_time.unwrap_or_default());
            }
            offers.end(&run_id);
            // The run stays listed and claimed until here.
            drop(entry);
        });
        Ok(id)
    }

    /// `owner` names the workspace that is used if the options give none.
    pub(super) fn launch_options(&self, saved: BrowserSettings, options: RunOptions, owner: &str) -> LaunchOptions {
        LaunchOptions {
            executable: options.browser.or(saved.path.filter(|path| !path.trim().is_empty()).map(PathBuf::from)),
            cdp_url: options.cdp_url,
            personal: self.personal(options.my_browser, false),
            headless: options.headless || saved.headless,
            workspace: options.workspace.or_else(|| Some(self.own_workspace(owner))),
            scale: options.scale,
            standby: self.standby.clone(),
            certificates: [saved.trusted_certificates, options.certificates].concat(),
            ..LaunchOptions::default()
        }
    }

    /// The saved model's name and format go only with the saved address.
    pub(super) fn chosen_model(&self, options: &RunOptions) -> Result<ModelSettings, Problem> {
        let saved = self.settings()?.model.unwrap_or_default();
        let base_url = options.base_url.clone().unwrap_or_else(|| saved.base_url.clone());
        if options.base_url.is_none() && base_url.is_empty() {
            return Err(SetupFault::NoModel.into());
        }
        let same_address = model::parse_base_url(&saved.base_url).ok() == Some(model::parse_base_url(&base_url)?);
        let model = options.model.clone().or(same_address.then_some(saved.model)).unwrap_or_default();
        Ok(ModelSettings { base_url, model, api: options.api.or(saved.api.filter(|_| same_address)) })
    }
}

fn validated(task: Task) -> Result<Task, RequestFault> {
    let text = task.text.trim().to_owned();
    if text.is_empty() {
        return Err(RequestFault::EmptyTask);
    }
    if text.chars().count() > MAX_TASK_CHARS {
        return Err(RequestFault::LongTask { most: MAX_TASK_CHARS });
    }
    if task.limits.max_steps == 0 || task.limits.timeout_seconds == 0 {
        return Err(RequestFault::ZeroLimit);
    }
    for (index, check) in task.checks.iter().enumerate() {
        checks::validate(check).map_err(|cause| RequestFault::Check { number: index + 1, cause })?;
    }
    let url = task.url.map(|url| url.trim().to_owned()).filter(|url| !url.is_empty());
    Ok(Task { text, url, ..task })
}
