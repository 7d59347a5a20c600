//! Setting up outside MCP servers.

use std::path::{Path, PathBuf};

use waymark_agent::outside::config::Servers;
use waymark_agent::outside::{self, Outside, config};
use waymark_files::{decode_text, read_text, unwritable, write_atomically};
use waymark_protocol::{Fact, McpServer, Problem};

use super::Engine;
use crate::facts::{HomeFault, RequestFault, bad_input};

const NO_SERVERS: &str = "{\n  \"version\": 1,\n  \"mcpServers\": {}\n}\n";

impl Engine {
    /// The text of `mcp.json`, whether or not it is valid.
    pub fn mcp_config(&self) -> Result<String, Problem> {
        let path = self.mcp_path();
        if !path.exists() {
            return Ok(NO_SERVERS.into());
        }
        read_text(&path).map_err(|cause| HomeFault::Unreadable { path: path.display().to_string(), cause }.into())
    }

    /// Replaces `mcp.json` with this text, if it is valid.
    pub fn save_mcp_config(&self, text: &str) -> Result<(), Problem> {
        let read = || config::parse(&decode_text(text.as_bytes())?);
        read().map_err(|cause| RequestFault::Servers { cause })?;
        let path = self.mcp_path();
        write_atomically(&path, text.as_bytes()).map_err(|error| unwritable(&path, error))
    }

    /// Starts each saved server, asks for its tools, and ends it.
    pub async fn mcp_servers(&self) -> Result<Vec<McpServer>, Problem> {
        Ok(outside::survey(self.saved_servers().map_err(bad_input)?).await)
    }

    /// The saved servers and those of `extra`. A fault in the saved ones is only a warning, since the run did not name them.
    pub(super) fn outside(&self, extra: Option<&Path>) -> Result<Outside, Problem> {
        let saved = self.saved_servers();
        let warning = saved.as_ref().err().cloned();
        let mut servers = saved.unwrap_or_default();
        servers.extend(extra.map(config::read).transpose().map_err(bad_input)?.unwrap_or_default());
        Ok(Outside::new(servers, warning))
    }

    fn saved_servers(&self) -> Result<Servers, Fact> {
        let path = self.mcp_path();
        if path.exists() { config::read(&path) } else { Ok(Servers::new()) }
    }

    fn mcp_path(&self) -> PathBuf {
        self.config.home.join("mcp.json")
    }
}
