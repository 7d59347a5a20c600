//! Follow-ups, and going on where a run stopped. Each turn is a run of its own.

use waymark_agent::run::Earlier;
use waymark_files::workspace::Workspace;
use waymark_proof::writes::names_a_deed;
use waymark_protocol::{Driver, FollowUp, MASK, Outcome, Problem, RunId, RunResult, Task, Turn};
use waymark_store::HistoryFault;

use super::Engine;
use crate::facts::{RequestFault, Unfound};
use crate::{RunOptions, sources};

impl Engine {
    /// Every turn of the conversation that this run is in, the oldest first.
    pub async fn conversation(&self, id: &str) -> Result<Vec<RunResult>, Problem> {
        self.store.conversation(id).await
    }

    pub async fn follow_up(&self, id: &str, reply: FollowUp, options: RunOptions) -> Result<RunId, Problem> {
        self.start(self.next_turn(id, reply).await?, options).await
    }

    /// The task that would follow the conversation's last turn, with that turn's profile, bounds and limits.
    pub async fn next_turn(&self, id: &str, FollowUp { text, files }: FollowUp) -> Result<Task, Problem> {
        let last = self.conversation(id).await?.pop().ok_or(Unfound::Run { id: id.into() })?;
        let goes_on = text.trim().is_empty();
        match last.outcome {
            Outcome::Running => return Err(HistoryFault::TurnUnderWay.into()),
            outcome if goes_on && !outcome.is_unfinished() => return Err(RequestFault::NothingLeft.into()),
            _ => {}
        }
        // It may still be putting its browser away.
        if let Some(run) = self.live.get(&last.id) {
            run.done.cancelled().await;
        }
        let (mut task, driver) = self.beginning(&last.id).await?;
        // A password that was in the task, and was not saved, has ended with its run.
        task.bounds.secrets.retain(|grant| self.granted(std::slice::from_ref(grant)).is_ok());
        let address = address_to_reopen(&last).or(task.url.take().filter(|url| !names_a_deed(url)));
        let task = self.on_todays_practice_site(Task { url: address.clone(), ..task }, &driver).await?;
        let (conversation, reopens) = (last.conversation().into(), task.url == address);
        Ok(Task {
            text: if goes_on { task.text } else { text },
            checks: if goes_on { task.checks } else { Vec::new() },
            checks_from_template: goes_on && (task.checks_from_template || matches!(driver, Driver::Routine { .. })),
            files,
            turn: Some(Turn { conversation, follows: last.id, goes_on, reopens }),
            batch: None,
            ..task
        })
    }

    /// Puts back the earlier turns' files that the folder lacks, as it does if they worked in another.
    pub(super) async fn restore_files(&self, earlier: &Earlier, workspace: &Workspace) {
        for (path, hash) in earlier.stored_files() {
            if workspace.entry(path).is_none()
                && let Ok(bytes) = self.store.blob(hash).await
                && let Err(cause) = workspace.write(path, &bytes)
            {
                tracing::warn!("an earlier turn's file was not put back: {cause}");
            }
        }
    }

    /// A routine is learned from one run's steps, so those must be all that its result took.
    pub(super) async fn expect_self_contained(&self, id: &str) -> Result<(), Problem> {
        let run = self.result(id).await?;
        let draws_on_earlier = sources::of(&run).any(|source| source.run.is_some());
        match draws_on_earlier || run.turn.is_some_and(|turn| turn.goes_on) {
            true => Err(RequestFault::RestsOnEarlier.into()),
            false => Ok(()),
        }
    }
}

/// Where the run ended, unless opening that address would send a write again.
fn address_to_reopen(run: &RunResult) -> Option<String> {
    let wrote =
        |url: &str| run.writes.iter().flat_map(|it| &it.dispatches).any(|it| it.url == url && it.method == "GET");
    let is_masked = |url: &str| ["{{secret:", MASK].iter().any(|mask| url.contains(mask));
    let is_page = |url: &&String| url.starts_with("http") && !is_masked(url) && !names_a_deed(url) && !wrote(url);
    [&run.final_url].into_iter().chain(run.writes.iter().rev().map(|receipt| &receipt.url)).find(is_page).cloned()
}
