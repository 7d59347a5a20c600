//! `mcp.json`, in the form that other MCP clients write. Keys that only they know are passed over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::header::{HeaderName, HeaderValue};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use url::Url;
use waymark_files::read_text;
use waymark_protocol::Fact;

use super::facts::McpFileFault;

const VERSION: u32 = 1;
const MOST_SERVERS: usize = 32;
const CALL_LIMIT: Duration = Duration::from_secs(60);
/// Long enough for `npx` or `uvx` to fetch a small server.
const START_LIMIT: Duration = Duration::from_secs(30);
/// A short `timeout` is meant for calls, and must leave a program the time to load.
const LEAST_START_LIMIT: Duration = Duration::from_secs(15);
const LONGEST_SECONDS: f64 = 3_600.0;

pub type Servers = BTreeMap<String, Spec>;

/// How to reach one server.
#[derive(Clone, Debug)]
pub struct Spec {
    pub place: Place,
    pub disabled: bool,
    /// For one call.
    pub timeout: Duration,
    pub start_limit: Duration,
}

#[derive(Clone, Debug)]
pub enum Place {
    Program(Program),
    Http {
        url: Url,
        headers: Vec<(HeaderName, HeaderValue)>,
    },
    /// The transport that streamable HTTP replaced. It is read so that the file's other servers still work.
    Sse {
        url: Url,
    },
}

#[derive(Clone, Debug)]
pub struct Program {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub cwd: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with \"mcpServers\"")]
struct File<'a> {
    version: Option<u32>,
    #[serde(rename = "mcpServers", alias = "servers", borrow)]
    servers: Option<BTreeMap<String, &'a RawValue>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a server with \"command\" or \"url\"")]
struct Entry {
    #[serde(rename = "type", alias = "transport")]
    kind: Option<String>,
    command: Option<String>,
    args: Option<Vec<Word>>,
    env: Option<BTreeMap<String, Word>>,
    cwd: Option<PathBuf>,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    url: Option<String>,
    headers: Option<BTreeMap<String, Word>>,
    disabled: Option<bool>,
    timeout: Option<f64>,
}

/// People write ports and switches without quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes")]
enum Word {
    Text(String),
    Number(serde_json::Number),
    Switch(bool),
}

impl Word {
    fn text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Switch(on) => on.to_string(),
        }
    }
}

impl TryFrom<Entry> for Spec {
    type Error = McpFileFault;

    fn try_from(entry: Entry) -> Result<Self, McpFileFault> {
        let filled = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let kind = entry.kind.unwrap_or_default().to_lowercase().replace(['-', '_'], "");
        let place = match (kind.as_str(), filled(entry.command), filled(entry.url)) {
            ("", Some(_), Some(_)) => return Err(McpFileFault::TwoPlaces),
            ("" | "stdio", Some(command), _) => Place::Program(Program {
                command,
                args: entry.args.into_iter().flatten().map(Word::text).collect(),
                env: entry.env.into_iter().flatten().map(|(name, value)| (name, value.text())).collect(),
                cwd: entry.cwd.filter(|folder| !folder.as_os_str().is_empty()),
            }),
            ("" | "http" | "streamablehttp", _, Some(url)) => Place::Http {
                url: address(&url)?,
                headers: entry.headers.into_iter().flatten().map(header).collect::<Result<_, _>>()?,
            },
            ("sse", _, Some(url)) => Place::Sse { url: address(&url)? },
            ("", ..) => return Err(McpFileFault::NoPlace),
            ("stdio", ..) => return Err(McpFileFault::NoCommand),
            ("http" | "streamablehttp" | "sse", ..) => return Err(McpFileFault::NoUrl),
            _ => return Err(McpFileFault::BadType),
        };
        let given = entry.timeout.map(timeout).transpose()?;
        Ok(Self {
            place,
            disabled: entry.disabled.unwrap_or(false),
            timeout: given.unwrap_or(CALL_LIMIT),
            start_limit: given.map_or(START_LIMIT, |given| given.max(LEAST_START_LIMIT)),
        })
    }
}

fn address(text: &str) -> Result<Url, McpFileFault> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or(McpFileFault::BadUrl)
}

fn header((name, value): (String, Word)) -> Result<(HeaderName, HeaderValue), McpFileFault> {
    let pair = name.parse().ok().zip(value.text().trim().parse().ok());
    pair.ok_or(McpFileFault::BadHeader { name })
}

/// Some clients count seconds and others milliseconds. Nobody means more than an hour.
fn timeout(given: f64) -> Result<Duration, McpFileFault> {
    match given {
        ..=0.0 => Err(McpFileFault::BadTimeout),
        seconds @ ..=LONGEST_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        milliseconds => Ok(Duration::from_secs_f64((milliseconds / 1_000.0).min(LONGEST_SECONDS))),
    }
}

impl Place {
    /// For the person. An address goes without the parts that often hold a key.
    pub fn describe(&self) -> String {
        match self {
            Self::Program(program) => format!("{} {}", program.command, program.args.join(" ")).trim_end().into(),
            Self::Http { url, .. } | Self::Sse { url } => {
                format!("{}{}", url.origin().ascii_serialization(), url.path())
            }
        }
    }
}

/// One server, as it would stand in the file. The error quotes none of its values, which may hold a key.
pub fn spec(entry: &serde_json::Value) -> Result<Spec, Fact> {
    let entry = Entry::deserialize(entry).map_err(|error| match error.to_string().rsplit_once(", expected ") {
        Some((_, expected)) => McpFileFault::Mistyped { expected: expected.into() }.into(),
        None => Fact::verbatim(error),
    })?;
    Ok(Spec::try_from(entry)?)
}

/// The error is the line and the cause.
pub fn parse(text: &str) -> Result<Servers, Fact> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(Servers::new());
    }
    let file: File = serde_json::from_str(text).map_err(|error| {
        // A raw value is only skimmed, which names a fault of syntax less well.
        unreadable(0, &serde_json::from_str::<serde_json::Value>(text).err().unwrap_or(error))
    })?;
    let server = |(name, written): (String, &RawValue)| {
        let lines_before = text[..written.get().as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
        let entry: Entry = serde_json::from_str(written.get()).map_err(|error| unreadable(lines_before, &error))?;
        Ok((name, Spec::try_from(entry).map_err(|cause| at_line(lines_before + 1, cause))?))
    };
    match file.servers {
        _ if file.version.is_some_and(|version| version > VERSION) => Err(McpFileFault::Newer.into()),
        None if !file.others.is_empty() => Err(at_line(1, McpFileFault::Unwrapped)),
        Some(servers) if servers.len() > MOST_SERVERS => Err(McpFileFault::TooMany { most: MOST_SERVERS }.into()),
        servers => servers.into_iter().flatten().map(server).collect(),
    }
}

fn unreadable(lines_before: usize, error: &serde_json::Error) -> Fact {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause).to_owned();
    let cause = if error.is_syntax() { McpFileFault::NotJson { cause }.into() } else { Fact::verbatim(cause) };
    at_line(lines_before + error.line(), cause)
}

fn at_line(line: usize, cause: impl Into<Fact>) -> Fact {
    McpFileFault::AtLine { line, cause: cause.into() }.into()
}

/// The error is a whole sentence.
pub fn read(path: &Path) -> Result<Servers, Fact> {
    let servers = || parse(&read_text(path)?);
    servers().map_err(|cause| McpFileFault::Unusable { path: path.display().to_string(), cause }.into())
}
