//! Doing a past run's task again, as it was or after editing it.

use waymark_practice as practice;
use waymark_protocol::{Driver, EventKind, FollowUp, Language, Problem, RunId, Task};

use super::Engine;
use crate::RunOptions;
use crate::facts::Unfound;

impl Engine {
    /// A past run's task, ready to be edited and started.
    pub async fn task_of(&self, id: &str) -> Result<Task, Problem> {
        let (task, driver) = self.beginning(id).await?;
        self.on_todays_practice_site(task, &driver).await
    }

    /// Starts a past run's task anew: a routine with the same inputs, any other with today's model.
    /// A follow-up is asked again in its conversation.
    pub async fn run_again(&self, id: &str, language: Language, options: RunOptions) -> Result<RunId, Problem> {
        if self.result(id).await?.turn.is_some_and(|turn| !turn.goes_on) {
            let Task { text, files, .. } = self.beginning(id).await?.0;
            return self.follow_up(id, FollowUp { text, files }, options).await;
        }
        match self.beginning(id).await? {
            (task, Driver::Routine { name, inputs }) if self.library().has(&name) => {
                self.run_routine(&name, inputs, language, Task { url: None, checks: Vec::new(), ..task }, options).await
            }
            (task, Driver::Routine { name, inputs }) => {
                let was_english = task.url.is_some_and(|url| url.ends_with(practice::home(Language::En)));
                let site = if was_english { Language::En } else { Language::Zh };
                self.play_sample_on(site, &name, inputs, language, options).await
            }
            (_, Driver::Person { routine: Some(name), step, picks }) => match picks {
                true => self.repick_target(&name, step as usize + 1, language, options).await,
                false => self.record_from_step(&name, step as usize, language, options).await,
            },
            (mut task, Driver::Person { .. }) => {
                // The person types their password again.
                task.bounds.secrets.clear();
                self.start_recording(task, None, language, options).await
            }
            (task, driver) => self.start(self.on_todays_practice_site(task, &driver).await?, options).await,
        }
    }

    /// As it was given, but for its place in a conversation or a batch.
    pub(super) async fn beginning(&self, id: &str) -> Result<(Task, Driver), Problem> {
        match self.events(id).await?.into_iter().next().map(|event| event.kind) {
            Some(EventKind::Started { task, driver }) => Ok((Task { turn: None, batch: None, ..task }, driver)),
            _ => Err(Unfound::Run { id: id.into() }.into()),
        }
    }
}
