//! Fitting a run out from its task and the settings. Nothing is started or connected yet.

use waymark_protocol::{Problem, Task};

use super::Engine;
use crate::agent::Kit;

impl Engine {
    pub(super) fn kit(&self, task: &Task) -> Result<Kit, Problem> {
        let settings = self.settings()?;
        Ok(Kit {
            approve: task.bounds.approve.unwrap_or(settings.safety.approve),
        })
    }
}
