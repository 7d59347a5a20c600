//! Fitting a run out from its task and the settings. Nothing is started or connected yet.

use waymark_protocol::{Problem, Task};

use super::Engine;
use crate::RunOptions;
use crate::agent::Kit;

impl Engine {
    pub(super) fn kit(&self, task: &Task, options: &RunOptions) -> Result<Kit, Problem> {
        let settings = self.settings()?;
        Ok(Kit {
            outside: self.outside(options.mcp_config.as_deref())?,
            searcher: self.searcher(&task.bounds)?,
            approve: task.bounds.approve.unwrap_or(settings.safety.approve),
        })
    }
}
