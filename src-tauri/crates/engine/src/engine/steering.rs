//! Watching a run of this process, and stepping into it.

use std::io::Write;
use std::path::Path;

use waymark_agent::annotate::Annotated;
use waymark_agent::run::Desk;
use waymark_protocol::{Control, EventKind, Observation, PersonInput, Problem};
use waymark_store::Steps;

use super::Engine;
use crate::facts::{RequestFault, Unfound, bad_input};

impl Engine {
    /// Whether this process is working on the run, which can then be watched and steered here.
    pub fn is_own_run(&self, id: &str) -> bool {
        self.live.get(id).is_some()
    }

    /// Asks a run of this process to stop. For any other run it does nothing.
    pub fn stop(&self, id: &str) {
        self.live.get(id).into_iter().for_each(|run| run.stop.cancel());
    }

    /// Answers the question that a run of this process is waiting on.
    pub fn answer(&self, id: &str, answer: &str) -> Result<(), Problem> {
        let was_waiting = self.live.get(id).is_some_and(|run| run.desk.answer(answer));
        was_waiting.then_some(()).ok_or_else(|| Unfound::Question.into())
    }

    /// Says yes or no to the call that a run of this process is waiting with.
    pub fn approve(&self, id: &str, approved: bool) -> Result<(), Problem> {
        let was_waiting = self.live.get(id).is_some_and(|run| run.desk.approve(approved));
        was_waiting.then_some(()).ok_or_else(|| Unfound::Approval.into())
    }

    /// Says yes to it, and to the rest of its kind in that run.
    pub fn approve_alike(&self, id: &str) -> Result<(), Problem> {
        let was_waiting = self.live.get(id).is_some_and(|run| run.desk.approve_alike());
        was_waiting.then_some(()).ok_or_else(|| Unfound::Approval.into())
    }

    /// A PNG file of the page with the target of the newest approval marked. It is deleted when dropped.
    pub async fn approval_picture(&self, id: &str) -> Option<impl AsRef<Path> + use<>> {
        let events = self.events(id).await.ok()?;
        let (target, look) = Steps::of(&events).moments().rev().find_map(|moment| match &moment.event.kind {
            EventKind::Asked { approval: Some(approval), .. } => Some((approval.target.clone(), moment.before)),
            _ => None,
        })?;
        let (target, look) = target.zip(look)?;
        let point = target.point.unwrap_or(target.element.rect.center());
        let page = Observation { elements: vec![target.element], ..look.observation.clone() };
        let mut picture = Annotated::new(&self.blob(look.screenshot?).await.ok()?, &page, None).ok()?;
        picture.mark_click(point);
        let mut file = tempfile::Builder::new().prefix("waymark-approval-").suffix(".png").tempfile().ok()?;
        file.write_all(&picture.png().ok()?).ok()?;
        Some(file.into_temp_path())
    }

    /// Returns at once. The run logs `held`, `resumed` or `corrected` when it has complied.
    pub fn control(&self, id: &str, control: Control) -> Result<(), Problem> {
        self.desk(id)?.control(control).map_err(bad_input)
    }

    /// Passes the person's input to the page during a take-over. None of it is stored.
    pub async fn send_input(&self, id: &str, inputs: Vec<PersonInput>) -> Result<(), Problem> {
        match self.booth.remote(id).await {
            Some(remote) => remote.send(&inputs).await,
            None => self.desk(id)?.taken_page().await.ok_or(RequestFault::NotTakenOver)?.send(&inputs).await,
        }
    }

    /// A JPEG of the current tab's viewport as it is now. Only secrets are masked, and it is not stored.
    pub async fn live_picture(&self, id: &str) -> Result<Vec<u8>, Problem> {
        let remote = match self.booth.remote(id).await {
            Some(remote) => remote,
            None => self.desk(id)?.remote().ok_or(Unfound::LivePage)?,
        };
        remote.picture().await.ok_or(Unfound::LivePage.into())
    }

    fn desk(&self, id: &str) -> Result<Desk, Problem> {
        self.live.get(id).map(|run| run.desk).ok_or_else(|| Unfound::LiveRun.into())
    }
}
