//! Playing a routine up to a step, from where the person shows more, or picks an element again.

use futures::future::BoxFuture;
use serde_json::Value;
use waymark_protocol::{Driver, Ending, Outcome, Problem, Task, worded};

use super::{Routine, learn};
use crate::run::{Demonstration, Pilot, Session};

worded! {
    enum Resumed {
        Picked { number: usize, name: String } =>
            "Step {number} now acts on {name:q60}.", "第 {number} 步现在作用于{name:q60}。";
    }
}

/// Saves the target that was picked in this run.
pub type Retarget = Box<dyn Fn(Value, &str) -> Result<(), Problem> + Send + Sync>;

pub struct Resumption {
    pub routine: Routine,
    /// How many of its steps are played.
    pub played: usize,
    pub demonstration: Demonstration,
    /// With this, the person only picks the next step's element.
    pub retarget: Option<Retarget>,
}

impl Pilot for Resumption {
    fn driver(&self) -> Driver {
        let routine = Some(self.routine.script.name.clone());
        Driver::Person { routine, step: self.played as u32, picks: self.retarget.is_some() }
    }

    fn signs_in(&self) -> bool {
        self.routine.signs_in()
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move {
            self.routine.play_first(self.played, task, session).await?;
            let Some(retarget) = &self.retarget else { return self.demonstration.steer(task, session).await };
            let Some(element) = self.demonstration.pick(session).await? else {
                return Ok(Ending::new(Outcome::Stopped));
            };
            retarget(learn::target_of(&element, session.observation(), &self.routine.inputs)?, session.journal.run())?;
            let answer = self.routine.say(Resumed::Picked { number: self.played + 1, name: element.name });
            Ok(Ending { answer, ..Ending::new(Outcome::Unverified) })
        })
    }
}
