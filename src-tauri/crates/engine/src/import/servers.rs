//! `mcp.json`.

use serde_json::{Map, Value};
use waymark_agent::outside::config::{self, Place};
use waymark_protocol::{Fact, ImportReport, LeftBehind};
use waymark_text::excerpt;

use super::facts::{ImportFault, Imported, NotImported, line};

const SERVERS: &str = "mcpServers";

/// Adds a file's servers to the saved ones, none of which is changed.
pub fn merge_servers(text: &str, saved: &mut Map<String, Value>) -> Result<ImportReport, Fact> {
    let file: Value = serde_json::from_str(text).map_err(Fact::verbatim)?;
    let servers = file[SERVERS].as_object().ok_or(ImportFault::NoServers)?;
    let mut report = ImportReport::default();
    for (name, server) in servers {
        let what = Fact::verbatim(format!("{SERVERS}.{}", excerpt(name, 80)));
        match (saved.get(name), describe(server)) {
            (Some(same), _) if same == server => report.carried.push(line(what, Imported::ServerKept)),
            (Some(_), _) => report.left.push(LeftBehind { what, why: NotImported::OtherServer.into() }),
            (None, Err(why)) => report.left.push(LeftBehind { what, why: why.into() }),
            (None, Ok(place)) => {
                saved.insert(name.clone(), server.clone());
                report.carried.push(line(what, place));
            }
        }
    }
    for key in file.as_object().into_iter().flat_map(Map::keys).filter(|key| *key != SERVERS) {
        report.left.push(LeftBehind { what: Fact::verbatim(excerpt(key, 120)), why: NotImported::Unknown.into() });
    }
    Ok(report)
}

/// Where a server is, or why it cannot be used. Neither quotes its arguments, which may hold a key.
fn describe(server: &Value) -> Result<Imported, NotImported> {
    match config::spec(server).map_err(|cause| NotImported::Server { cause })?.place {
        Place::Program(program) => Ok(Imported::Program { command: program.command }),
        Place::Http { url, .. } => Ok(Imported::Remote { origin: url.origin().ascii_serialization() }),
        Place::Sse { .. } => Err(NotImported::Sse),
    }
}
