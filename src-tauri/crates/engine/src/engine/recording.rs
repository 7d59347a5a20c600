//! Recording what a person shows, and making a routine of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::ZonedDateTime;
use waymark_agent::routines::{Resumption, Retarget, Routine, learn};
use waymark_agent::run::{Demonstration, Pilot, Wish, Wishes};
use waymark_browser::{destination, has_display};
use waymark_files as files;
use waymark_protocol::{
    Aim, Approve, Driver, EventKind, Fact, Inputs, Language, Limits, LoginChoice, Outcome, Problem, ProblemCode,
    Recording, RunEvent, RunId, SecretGrant, Task, Teaching, worded,
};

use super::Engine;
use super::routines::in_profile_of;
use crate::RunOptions;
use crate::facts::Unfound;

/// With these a replay still has room to read its results.
const MOST_STEPS: u32 = 250;
const MOST_SECONDS: u32 = 4 * 60 * 60;
const NAME_CHARS: usize = 40;

worded! {
    enum RecordingFault {
        NoAddress => "Give the address at which the job begins, such as https://example.com.", "请填写开始这项工作的网址，例如 https://example.com。";
        Unseen =>
            "Recording needs a browser that you can see. Use a desktop, and leave out --headless.",
            "录制需要看得见的浏览器。请在桌面环境中运行，且不要使用 --headless。";
        NoSuchStep { number: usize, steps: usize } =>
            "The routine has no step {number}. It has {steps}.", "流程没有第 {number} 步，它共有 {steps} 步。";
        NoElement { number: usize } => "Step {number} acts on no element.", "第 {number} 步不作用于任何元素。";
        NoRecording => "That run is no recording.", "这次运行不是录制。";
        NotFinished => "That recording was not finished, so it cannot be saved.", "这次录制没有完成，无法保存。";
        LoginLost =>
            "The login could not be kept. The window offers to sign in when the routine is first played.",
            "未能保留登录状态。首次运行该流程时，窗口会提示登录。";
        NoSteps => "No step was recorded.", "没有录制到任何步骤。";
    }
}

worded! {
    enum RecordingName {
        Job { site: String } => "Show Waymark how, on {site}", "在 {site} 演示给 Waymark 看";
        Routine => "Routine", "流程";
    }
}

impl From<RecordingFault> for Problem {
    fn from(fault: RecordingFault) -> Self {
        Self::new(ProblemCode::BadInput, fault)
    }
}

/// The way to each recording under way.
#[derive(Clone, Default)]
pub struct Recorders(Arc<Mutex<HashMap<RunId, Wishes>>>);

impl Recorders {
    fn all(&self) -> MutexGuard<'_, HashMap<RunId, Wishes>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, wishes| !wishes.is_closed());
        all
    }

    fn tell(&self, id: &str, wish: Wish) -> Result<(), Problem> {
        self.all().get(id).and_then(|wishes| wishes.send(wish).ok()).ok_or_else(|| Unfound::LiveRun.into())
    }
}

impl Engine {
    /// Opens the task's address for the person to do a job in. With an `aim`, they begin by pointing.
    pub async fn start_recording(
        &self,
        mut task: Task,
        aim: Option<Aim>,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let start = task.url.as_deref().and_then(|url| destination(url.trim())).ok_or(RecordingFault::NoAddress)?;
        if task.text.trim().is_empty() {
            let site = start.host_str().unwrap_or_default().into();
            task.text = Fact::from(RecordingName::Job { site }).say(language).unwrap_or_default();
        }
        (task.url, task.checks, task.bounds.approve) = (Some(start.into()), Vec::new(), Some(Approve::Never));
        let (demonstration, wishes) = Demonstration::new(language);
        let id = self.record(task, Box::new(demonstration), wishes, RunOptions { attended: true, ..options }).await?;
        aim.map_or(Ok(()), |aim| self.point_in_recording(&id, Some(aim))).map(|()| id)
    }

    /// Plays a routine's steps up to `step`, with its defaults, and records what the person does from there.
    pub async fn record_from_step(
        &self,
        name: &str,
        step: usize,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let steps = self.routine(name, language).await?.steps.len();
        if step > steps {
            return Err(RecordingFault::NoSuchStep { number: step, steps }.into());
        }
        self.resume(name, step, None, language, options).await
    }

    /// Plays the steps before `number`, and makes what the person then points at that step's target.
    pub async fn repick_target(
        &self,
        name: &str,
        number: usize,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let steps = self.routine(name, language).await?.steps;
        let step = number.checked_sub(1).and_then(|at| steps.get(at));
        if step.ok_or(RecordingFault::NoSuchStep { number, steps: steps.len() })?.target.is_none() {
            return Err(RecordingFault::NoElement { number }.into());
        }
        let (engine, routine, inputs) = (self.clone(), name.to_owned(), self.defaults_of(name)?);
        let retarget: Retarget =
            Box::new(move |target, run| engine.retarget_step(&routine, number, target, run, inputs.clone()));
        self.resume(name, number - 1, Some(retarget), language, options).await
    }

    /// Raises the browser and, given an aim, does as the bar's buttons do.
    pub fn point_in_recording(&self, id: &str, aim: Option<Aim>) -> Result<(), Problem> {
        self.recorders.tell(id, Wish::Point(aim))
    }

    /// Returns at once. The run ends when its proof is in.
    pub fn finish_recording(&self, id: &str) -> Result<(), Problem> {
        self.recorders.tell(id, Wish::Finish)
    }

    /// What it has shown so far, whether or not it has ended.
    pub async fn recording(&self, id: &str, language: Language) -> Result<Recording, Problem> {
        let (mut events, result) = (self.events(id).await?, self.result(id).await?);
        let Driver::Person { routine, .. } = result.driver.clone() else {
            return Err(RecordingFault::NoRecording.into());
        };
        if !matches!(events.last().map(|event| &event.kind), Some(EventKind::Ended { .. })) {
            events.push(RunEvent { seq: 0, at: 0, step: 0, kind: EventKind::Ended { result: Box::new(result) } });
        }
        let learn::Outline { text, inputs, title, task, signs_in } = learn::outline(&events, language)?;
        let signs_in = signs_in || !self.offered_logins(id).is_empty();
        let steps = Routine::summary("", &text, language, ZonedDateTime::now().date())?.steps;
        Ok(Recording { steps, inputs, name: self.free_name(&title, language), task, signs_in, routine })
    }

    /// Makes a routine of a finished recording, or adds its steps to the one that it went on from. Gives warnings.
    pub async fn save_recording(&self, id: &str, teaching: Teaching, language: Language) -> Result<Vec<Fact>, Problem> {
        let (events, result) = (self.events(id).await?, self.result(id).await?);
        let Driver::Person { routine, step, picks: false } = result.driver else {
            return Err(RecordingFault::NoRecording.into());
        };
        let has_begun = events.iter().any(|event| event.kind == EventKind::Showing);
        if !has_begun || matches!(result.outcome, Outcome::Running | Outcome::Stopped) {
            return Err(RecordingFault::NotFinished.into());
        }
        let (secrets, mut warnings) = match routine {
            Some(name) => {
                let inputs = self.defaults_of(&name)?;
                let learn::Addition { steps, secrets, warnings } = learn::addition(&events, &inputs)?;
                if steps.is_empty() {
                    return Err(RecordingFault::NoSteps.into());
                }
                self.insert_steps(&name, step as usize, steps, &secrets, id, inputs)?;
                (secrets, warnings)
            }
            None => {
                let lesson = learn::from_demonstration(events, &teaching, language)?;
                self.add_routine(&teaching.name, &lesson.text, id, teaching.inputs)?;
                (lesson.secrets, lesson.warnings)
            }
        };
        // The routine is saved, so what goes wrong from here on must not look as if it were not.
        warnings.extend(self.keep_way_in(id, teaching.login, &secrets).await.err().map(Fact::from));
        Ok(warnings)
    }

    /// For a front end that names the routine before the person has done its work.
    pub fn expect_free_name(&self, name: &str) -> Result<(), Problem> {
        self.library().expect_free(name)
    }

    async fn keep_way_in(&self, id: &str, choice: LoginChoice, secrets: &[SecretGrant]) -> Result<(), Problem> {
        match choice {
            LoginChoice::Secret => {
                let offered = self.offered_passwords(id).into_iter();
                offered
                    .filter(|it| secrets.contains(it))
                    .try_for_each(|it| self.save_offered_password(id, &it.name))?;
            }
            LoginChoice::Kept if !self.offered_logins(id).is_empty() => self.keep_offered_logins(id)?,
            LoginChoice::Kept => {
                let has_signed_in = !self.offered_passwords(id).is_empty();
                if has_signed_in && self.beginning(id).await?.0.profile.is_none() {
                    return Err(RecordingFault::LoginLost.into());
                }
            }
            LoginChoice::Unsaved => {}
        }
        self.granted(secrets).map(drop)
    }

    async fn resume(
        &self,
        name: &str,
        played: usize,
        retarget: Option<Retarget>,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let (routine, task) = self.ready_routine(name, Inputs::new(), language, Task::default()).await?;
        let task = Task { checks: Vec::new(), ..in_profile_of(&routine, task, &options) };
        let (demonstration, wishes) = Demonstration::new(language);
        self.record(task, Box::new(Resumption { routine, played, demonstration, retarget }), wishes, options).await
    }

    async fn record(
        &self,
        task: Task,
        pilot: Box<dyn Pilot>,
        wishes: Wishes,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let is_running = options.cdp_url.is_some() || options.my_browser.is_some() || task.my_browser.is_some();
        if !is_running && (options.headless || !has_display()) {
            return Err(RecordingFault::Unseen.into());
        }
        let limits = Limits { max_steps: MOST_STEPS, timeout_seconds: MOST_SECONDS, ..Limits::default() };
        let id = self.launch(Task { limits, ..task }, pilot, RunOptions { stays_open: false, ..options }).await?;
        self.recorders.all().insert(id.clone(), wishes);
        Ok(id)
    }

    /// One input for each value, since a step cannot tell two with the same apart.
    fn defaults_of(&self, name: &str) -> Result<Inputs, Problem> {
        let today = ZonedDateTime::now().date();
        let all = Routine::load(&self.routine_text(name)?, Inputs::new(), Language::En, today)?.inputs().clone();
        let is_first =
            |(key, value): &(&String, &String)| all.iter().find(|it| it.1 == *value).is_some_and(|it| it.0 == *key);
        Ok(all.iter().filter(is_first).map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    /// A page's title names the page first, and then its site.
    fn free_name(&self, title: &str, language: Language) -> String {
        let page = title.split(['|', '·', '–', '—']).flat_map(|part| part.split(" - ")).next().unwrap_or_default();
        let words: Vec<_> = page.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = match words.join(" ").chars().take(NAME_CHARS).collect::<String>().trim_end() {
            "" => Fact::from(RecordingName::Routine).say(language).unwrap_or_default(),
            stem => stem.into(),
        };
        files::numbered(stem).find(|name| !self.library().has(name)).unwrap_or_default()
    }
}
