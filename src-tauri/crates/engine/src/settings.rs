//! The settings, and the keys that go with their addresses.

use std::path::PathBuf;

use waymark_browser::HostPattern;
use waymark_files as files;
use waymark_model as model;
use waymark_protocol::{Problem, Settings};

use crate::Config;
use crate::facts::RequestFault;
use crate::vault::Vault;

const VERSION: u32 = 1;

pub struct SettingsFiles {
    settings: PathBuf,
    pub vault: Vault,
}

impl SettingsFiles {
    pub fn new(config: &Config) -> Self {
        Self { settings: config.home.join("settings.json"), vault: Vault::new(&config.home, config.system_key_store) }
    }

    pub fn load(&self) -> Result<Settings, Problem> {
        files::read_versioned(&self.settings, VERSION)
    }

    pub fn save(&self, settings: &Settings) -> Result<(), Problem> {
        for model in settings.model.iter().chain(settings.examiner.iter().filter(|it| !it.base_url.trim().is_empty())) {
            model::parse_base_url(&model.base_url)?;
        }
        for host in &settings.safety.deny {
            HostPattern::parse(host).map_err(|cause| RequestFault::Because { cause })?;
        }
        // What cannot be read, perhaps from a newer version, is set aside and not overwritten.
        if self.load().is_err() {
            let backup = self.settings.with_extension("json.bak");
            std::fs::rename(&self.settings, &backup).map_err(|error| files::unwritable(&backup, error))?;
        }
        files::write_versioned(&self.settings, VERSION, settings)
    }

    pub fn has_key(&self, base_url: &str) -> bool {
        origin(base_url).is_ok_and(|origin| self.vault.has(&origin))
    }

    pub fn key(&self, base_url: &str) -> Result<Option<String>, Problem> {
        self.vault.get(&origin(base_url)?)
    }

    pub fn save_key(&self, base_url: &str, key: &str) -> Result<(), Problem> {
        match key.trim() {
            "" => self.vault.remove(&origin(base_url)?),
            key => self.vault.set(&origin(base_url)?, key),
        }
    }
}

/// A key is named by its origin, so that changing the base URL never sends one provider's key to another.
fn origin(base_url: &str) -> Result<String, Problem> {
    Ok(model::parse_base_url(base_url)?.origin().ascii_serialization())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_key_is_given_only_to_its_own_origin() {
        let home = tempfile::tempdir().unwrap();
        let files = SettingsFiles::new(&Config::new(home.path()));
        files.save_key("https://api.test/v1", " sk-1\n").unwrap();
        assert_eq!(files.key("https://API.test:443/v2").unwrap().as_deref(), Some("sk-1"));
        for other in ["http://api.test/v1", "https://api.test:8443/v1", "https://other.test/v1"] {
            assert_eq!(files.key(other).unwrap(), None);
        }
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata(home.path().join("keys.json")).unwrap()) & 0o777,
            0o600
        );
        files.save_key("https://api.test", "").unwrap();
        assert_eq!(files.key("https://api.test/v1").unwrap(), None);
    }

    #[test]
    fn settings_from_a_newer_version_are_not_lost() {
        let home = tempfile::tempdir().unwrap();
        let files = SettingsFiles::new(&Config::new(home.path()));
        fs::write(&files.settings, r#"{"version": 2}"#).unwrap();
        assert!(files.load().unwrap_err().message.contains("newer Waymark"));
        files.save(&Settings::default()).unwrap();
        assert_eq!(files.load().unwrap(), Settings::default());
        assert_eq!(fs::read_to_string(home.path().join("settings.json.bak")).unwrap(), r#"{"version": 2}"#);
    }
}
