//! Which tools a run's model is told of.

use waymark_protocol::{AskReason, Problem};

use super::Session;
use crate::tools::{self, Tool};

impl Session {
    /// Only those that are usable.
    pub(in crate::agent) async fn usable_tools(&mut self) -> Result<Vec<Tool>, Problem> {
        let outside = self.outside_tools().await?;
        let is_usable = |tool: &&Tool| match tool.name.as_str() {
            "vision_act" | "vision_ask" => self.eye.is_some(),
            "web_search" => self.kit.searcher.is_usable(),
            "python" => self.kit.python.is_usable(self.desk.can_help(AskReason::Approval)),
            _ => true,
        };
        Ok(tools::all().filter(is_usable).cloned().chain(outside).collect())
    }
}
