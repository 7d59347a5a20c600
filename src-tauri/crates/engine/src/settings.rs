//! The settings and the saved keys: two small, versioned JSON files in the home folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use waymark_protocol::{Problem, ProblemCode, Settings};

use crate::{files, model};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// By origin, so that changing the base URL never sends one provider's key to another.
#[derive(Default, Serialize, Deserialize)]
struct Keys {
    keys: BTreeMap<String, String>,
}

pub struct SettingsFiles {
    settings: PathBuf,
    keys: PathBuf,
    editing_keys: Mutex<()>,
}

impl SettingsFiles {
    pub fn new(home: &Path) -> Self {
        Self { settings: home.join("settings.json"), keys: home.join("keys.json"), editing_keys: Mutex::new(()) }
    }

    pub fn load(&self) -> Result<Settings, Problem> {
        read(&self.settings)
    }

    pub fn save(&self, settings: &Settings) -> Result<(), Problem> {
        if let Some(model) = &settings.model {
            model::parse_base_url(&model.base_url)?;
        }
        // What cannot be read, perhaps from a newer version, is set aside and not overwritten.
        if self.load().is_err() {
            let backup = self.settings.with_extension("json.bak");
            std::fs::rename(&self.settings, &backup).map_err(|error| files::unwritable(&backup, error))?;
        }
        write(&self.settings, settings)
    }

    pub fn key(&self, base_url: &str) -> Result<Option<String>, Problem> {
        Ok(read::<Keys>(&self.keys)?.keys.remove(&origin(base_url)?))
    }

    pub fn save_key(&self, base_url: &str, key: &str) -> Result<(), Problem> {
        let _turn = self.editing_keys.lock().unwrap_or_else(PoisonError::into_inner);
        let mut saved: Keys = read(&self.keys)?;
        match key.trim() {
            "" => saved.keys.remove(&origin(base_url)?),
            key => saved.keys.insert(origin(base_url)?, key.into()),
        };
        write(&self.keys, &saved)
    }
}

fn origin(base_url: &str) -> Result<String, Problem> {
    Ok(model::parse_base_url(base_url)?.origin().ascii_serialization())
}

fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Problem> {
    if !path.exists() {
        return Ok(T::default());
    }
    let unreadable = |cause: String| {
        Problem::new(ProblemCode::Storage, format!("Cannot read {}: {cause}. Mend or remove it.", path.display()))
    };
    let text = files::read_text(path).map_err(unreadable)?;
    let file: Versioned<T> = serde_json::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
    if file.version > VERSION {
        return Err(unreadable("a newer Waymark wrote it".into()));
    }
    Ok(file.content)
}

fn write(path: &Path, content: &impl Serialize) -> Result<(), Problem> {
    serde_json::to_vec_pretty(&Versioned { version: VERSION, content })
        .map_err(std::io::Error::from)
        .and_then(|json| files::write_atomically(path, &json))
        .map_err(|error| files::unwritable(path, error))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_key_is_given_only_to_its_own_origin() {
        let home = tempfile::tempdir().unwrap();
        let files = SettingsFiles::new(home.path());
        files.save_key("https://api.test/v1", " sk-1\n").unwrap();
        assert_eq!(files.key("https://API.test:443/v2").unwrap().as_deref(), Some("sk-1"));
        for other in ["http://api.test/v1", "https://api.test:8443/v1", "https://other.test/v1"] {
            assert_eq!(files.key(other).unwrap(), None);
        }
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&files.keys).unwrap()) & 0o777, 0o600);
        files.save_key("https://api.test", "").unwrap();
        assert_eq!(files.key("https://api.test/v1").unwrap(), None);
    }

    #[test]
    fn settings_from_a_newer_version_are_not_lost() {
        let home = tempfile::tempdir().unwrap();
        let files = SettingsFiles::new(home.path());
        fs::write(&files.settings, r#"{"version": 2}"#).unwrap();
        assert!(files.load().unwrap_err().message.contains("newer Waymark"));
        files.save(&Settings::default()).unwrap();
        assert_eq!(files.load().unwrap(), Settings::default());
        assert_eq!(fs::read_to_string(home.path().join("settings.json.bak")).unwrap(), r#"{"version": 2}"#);
    }
}
