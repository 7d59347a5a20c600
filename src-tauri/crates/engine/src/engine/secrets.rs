//! Saved secrets, and finding the values for a task's grants. Values are in the vault, and the rest in `secrets.json`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use waymark_browser::Secrets;
use waymark_files::{read_versioned, write_versioned};
use waymark_protocol::{Fact, Problem, SecretGrant};

use super::Engine;
use crate::config::SECRET_PREFIX;
use crate::facts::{RequestFault, RequestFlaw};

const VERSION: u32 = 1;
const LONGEST_NAME: usize = 64;

static EDITING: Mutex<()> = Mutex::new(());

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    secrets: Vec<SecretGrant>,
}

impl Engine {
    /// The saved secrets' names, once for each of their hosts.
    pub fn secrets(&self) -> Result<Vec<SecretGrant>, Problem> {
        Ok(read_versioned::<Saved>(&self.secrets_file(), VERSION)?.secrets)
    }

    /// Saves the name's value, and adds the host to those it has. An empty value keeps the saved one.
    pub fn save_secret(&self, grant: &SecretGrant, value: &str) -> Result<(), Problem> {
        let grant = SecretGrant { name: grant.name.trim().into(), host: grant.host.trim().into() };
        let refused = |cause| RequestFault::SecretUnsaved { cause };
        check_name(&grant.name).map_err(refused)?;
        Secrets::default().grant(&grant.name, &grant.host, value).map_err(refused)?;
        let _turn = EDITING.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut secrets, key) = (self.secrets()?, vault_name(&grant.name));
        if !value.trim().is_empty() {
            self.files.vault.set(&key, value)?;
        } else if !self.files.vault.has(&key) {
            return Err(refused(RequestFlaw::EmptyValue.into()).into());
        }
        if !secrets.contains(&grant) {
            secrets.push(grant);
        }
        write_versioned(&self.secrets_file(), VERSION, &Saved { secrets })
    }

    /// Forgets the value and all its hosts.
    pub fn delete_secret(&self, name: &str) -> Result<(), Problem> {
        let _turn = EDITING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut secrets = self.secrets()?;
        secrets.retain(|grant| grant.name != name);
        write_versioned(&self.secrets_file(), VERSION, &Saved { secrets })?;
        self.files.vault.remove(&vault_name(name))
    }

    pub(super) fn granted(&self, grants: &[SecretGrant]) -> Result<Secrets, Problem> {
        let mut secrets = Secrets::default();
        for SecretGrant { name, host } in grants {
            let variable = format!("{SECRET_PREFIX}{name}");
            let refused = |cause| RequestFault::SecretUnusable { variable: variable.clone(), cause };
            check_name(name).map_err(refused)?;
            let Some(value) = self.secret_value(name)? else {
                return Err(RequestFault::SecretUnset { name: name.clone(), variable }.into());
            };
            secrets.grant(name, host, &value).map_err(refused)?;
        }
        Ok(secrets)
    }

    fn secret_value(&self, name: &str) -> Result<Option<String>, Problem> {
        let given = &self.config.secrets;
        match given.get(name).or_else(|| given.get(&name.to_uppercase())).filter(|value| !value.trim().is_empty()) {
            Some(value) => Ok(Some(value.clone())),
            None => self.files.vault.get(&vault_name(name)),
        }
    }

    fn secrets_file(&self) -> PathBuf {
        self.config.home.join("secrets.json")
    }
}

fn vault_name(name: &str) -> String {
    format!("secret:{name}")
}

fn check_name(name: &str) -> Result<(), Fact> {
    let is_good =
        (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    is_good.then_some(()).ok_or_else(|| RequestFlaw::SecretName { most: LONGEST_NAME }.into())
}
