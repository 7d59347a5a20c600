//! Suite files: the bundled ones, and the person's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use jiff::ToSpan;
use jiff::civil::Date;
use regex::{Captures, Regex};
use serde::Deserialize;
use url::Url;
use waymark_files::{self as files, handwritten};
use waymark_protocol::{Fact, Problem, Record, Suite};

use super::facts::{EvalFault, SuiteFlaw, SuiteTitle};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../assets/suites");
const VERSION: u32 = 1;
/// As a suite's name, all the bundled ones. As its site, the bundled sites.
const PRACTICE: &str = "practice";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default)]
    title: String,
    site: String,
    record_url: Option<String>,
    reset_url: Option<String>,
    #[serde(rename = "task", default)]
    tasks: Vec<Exercise>,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "a suite has one site")]
pub enum Site {
    #[default]
    Practice,
    Own {
        base: Url,
        record: Option<Url>,
        reset: Option<Url>,
    },
    /// The folder of its pages.
    MiniWob(Arc<Path>),
}

/// A task, and what must be true of the site afterwards.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exercise {
    pub id: String,
    pub text: String,
    pub start: String,
    pub tags: Vec<String>,
    pub secrets: BTreeMap<String, String>,
    pub happened: Vec<Record>,
    pub last: Option<Record>,
    pub never: Vec<Record>,
    pub at_most: Vec<Record>,
    pub answer: Vec<String>,
    pub file: Option<String>,
    pub impossible: bool,
    #[serde(skip)]
    pub site: Site,
}

pub struct Suites(PathBuf);

impl Suites {
    pub fn new(home: &Path) -> Self {
        Self(home.join("suites"))
    }

    pub fn list(&self, today: Date) -> Vec<Suite> {
        let own = fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(|file| name_of(&file.path()));
        let names = [PRACTICE.to_owned()].into_iter().chain(bundled_names()).map(|name| (name, false));
        let suite = |(name, own): (String, bool)| match self.read(&name, today) {
            Ok((title, tasks)) => {
                let caption = caption(&name).map(Fact::from);
                Suite { name, title, caption, tasks: Some(tasks.len() as u32), own, ..Suite::default() }
            }
            Err(fault) => Suite { name, own, fault: Some(fault.message), fact: fault.fact, ..Suite::default() },
        };
        names.chain(own.map(|name| (name, true))).map(suite).collect()
    }

    /// A suite's title and tasks, by its name or by its file's path.
    pub fn read(&self, name: &str, today: Date) -> Result<(String, Vec<Exercise>), Problem> {
        if name == PRACTICE {
            let mut all = Vec::new();
            for name in bundled_names() {
                all.extend(
                    self.read(&name, today)?.1.into_iter().map(|it| Exercise { id: format!("{name}/{}", it.id), ..it }),
                );
            }
            return Ok((Fact::from(SuiteTitle::Practice).to_string(), all));
        }
        let file = [self.0.join(format!("{name}.toml")), name.into()].into_iter().find(|path| path.is_file());
        let read = || match (BUNDLED.get_file(format!("{name}.toml")), file) {
            (Some(bundled), _) => parse(bundled.contents_utf8().unwrap_or_default(), today),
            (None, Some(path)) => parse(&files::read_text(&path)?, today),
            (None, None) => Err(SuiteFlaw::Unknown { bundled: bundled_names().collect() }.into()),
        };
        read().map_err(|cause| unreadable(name, cause))
    }

    /// Gives the name that it got.
    pub fn import(&self, file_name: &str, bytes: &[u8], today: Date) -> Result<String, Problem> {
        let text = files::decode_text(bytes).map_err(|cause| unreadable(file_name, cause))?;
        parse(&text, today).map_err(|cause| unreadable(file_name, cause))?;
        let stem = files::stem(file_name, "suite");
        let is_taken = [PRACTICE, "miniwob"].contains(&&*stem) || bundled_names().any(|name| name == stem);
        let path = files::free_path(&self.0, &if is_taken { format!("my-{stem}") } else { stem }, "toml");
        files::write_new(&path, text.as_bytes()).map_err(|error| files::unwritable(&path, error))?;
        Ok(name_of(&path).unwrap_or_default())
    }
}

fn bundled_names() -> impl Iterator<Item = String> {
    BUNDLED.files().filter_map(|file| name_of(file.path()))
}

fn caption(name: &str) -> Option<SuiteTitle> {
    match name {
        PRACTICE => Some(SuiteTitle::Practice),
        "flights" => Some(SuiteTitle::Flights),
        "office" => Some(SuiteTitle::Office),
        "shop" => Some(SuiteTitle::Shop),
        _ => None,
    }
}

fn name_of(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_str()?.strip_suffix(".toml")?.into())
}

fn unreadable(name: &str, cause: impl Into<Fact>) -> Problem {
    EvalFault::Suite { name: name.into(), cause: cause.into() }.into()
}

fn parse(text: &str, today: Date) -> Result<(String, Vec<Exercise>), Fact> {
    static DAY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{today([+-]\d{1,4})?\}").expect("a valid pattern"));
    let ahead = |found: &Captures| found.get(1).and_then(|days| days.as_str().parse::<i32>().ok()).unwrap_or(0);
    let text = DAY.replace_all(text, |found: &Captures| today.saturating_add(ahead(found).days()).to_string());
    let mut file: File = handwritten::parse(&text)?;
    if file.version > VERSION {
        return Err(SuiteFlaw::Newer.into());
    }
    let address = |url: &str| {
        let wrong = || SuiteFlaw::NoAddress { text: url.into() };
        Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(wrong)
    };
    let optional = |url: &Option<String>| url.as_deref().map(address).transpose();
    let site = match file.site.as_str() {
        PRACTICE => Site::Practice,
        base => {
            Site::Own { base: address(base)?, record: optional(&file.record_url)?, reset: optional(&file.reset_url)? }
        }
    };
    if matches!(&site, Site::Own { base, record: Some(record), .. } if base.origin() == record.origin()) {
        return Err(SuiteFlaw::RecordInReach.into());
    }
    for (at, task) in file.tasks.iter().enumerate() {
        let needs_record =
            !(task.happened.is_empty() && task.never.is_empty() && task.at_most.is_empty()) || task.last.is_some();
        let can_fail =
            !task.happened.is_empty() || task.last.is_some() || !task.answer.is_empty() || task.file.is_some();
        let flaw = match () {
            () if task.id.is_empty() || task.text.trim().is_empty() => SuiteFlaw::Unnamed,
            () if file.tasks[..at].iter().any(|earlier| earlier.id == task.id) => SuiteFlaw::SameId,
            () if !can_fail && !task.impossible => SuiteFlaw::CannotFail,
            () if needs_record && matches!(site, Site::Own { record: None, .. }) => SuiteFlaw::NoRecord,
            () => continue,
        };
        return Err(SuiteFlaw::Task { number: at + 1, id: task.id.clone(), flaw: flaw.into() }.into());
    }
    for task in &mut file.tasks {
        task.site = site.clone();
        let patterns = task.happened.iter_mut().chain(&mut task.last).chain(&mut task.never).chain(&mut task.at_most);
        patterns.flat_map(Record::values_mut).for_each(handwritten::spell_dates);
    }
    Ok((file.title, file.tasks))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bundled_title_has_its_translation() {
        let home = tempfile::tempdir().unwrap();
        for suite in Suites::new(home.path()).list(jiff::civil::date(2026, 12, 25)) {
            assert_eq!(suite.caption.map(|caption| caption.to_string()), Some(suite.title));
        }
    }

    #[test]
    fn the_bundled_suites_load_and_a_task_that_cannot_fail_does_not() {
        let (today, home) = (jiff::civil::date(2026, 12, 25), tempfile::tempdir().unwrap());
        let (_, all) = Suites::new(home.path()).read(PRACTICE, today).unwrap();
        assert!(all.len() >= 40 && all.iter().all(|task| !task.text.contains("{today")));
        let idle = "version = 1\nsite = 'practice'\n[[task]]\nid = 'idle'\ntext = 'Look'";
        assert!(parse(idle, today).unwrap_err().to_string().starts_with("task 1 (\"idle\"): doing nothing"));
        assert!(parse(&format!("{idle}\nanswers = []"), today).unwrap_err().to_string().starts_with("line 6"));
        assert!(
            parse(&idle.replace("practice", "localhost:3000"), today)
                .unwrap_err()
                .to_string()
                .contains("starts with http")
        );
        let (_, unquoted) = parse(&format!("{idle}\nhappened = [{{ day = {{today+1}} }}]"), today).unwrap();
        assert_eq!(unquoted[0].happened[0]["day"], "2026-12-26");
    }
}
