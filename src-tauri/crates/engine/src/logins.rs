//! The kept logins on disk: a file for each site, sealed with a key that is kept as the models' keys are.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use waymark_agent::run::SignIn;
use waymark_files as files;
use waymark_protocol::{KeptLogin, Problem, ProblemCode, worded};

use crate::settings::SettingsFiles;

const VERSION: u32 = 1;
const KEY_NAME: &str = "kept-logins";

worded! {
    enum SealFault {
        LoginUnsealed { site: String } =>
            "The login for {site} could not be encrypted, so it was not kept.", "无法加密 {site} 的登录状态，因此没有保留。";
    }
}

pub struct LoginFiles {
    folder: PathBuf,
    settings: Arc<SettingsFiles>,
    /// Held while a file changes, so that a renewal never brings back what was forgotten.
    editing: Mutex<()>,
}

#[derive(Serialize, Deserialize)]
struct Sealed {
    id: String,
    about: KeptLogin,
    origins: BTreeSet<String>,
    nonce: [u8; NONCE_LEN],
    login: String,
}

impl LoginFiles {
    pub fn new(home: &Path, settings: Arc<SettingsFiles>) -> Self {
        Self { folder: home.join("logins"), settings, editing: Mutex::default() }
    }

    /// By site.
    pub fn list(&self) -> Vec<KeptLogin> {
        let mut logins: Vec<_> = self.all().map(|sealed| sealed.about).collect();
        logins.sort_by(|one, other| one.site.cmp(&other.site));
        logins
    }

    /// Those with a wanted origin, oldest first. The key is read only if there are any.
    /// One that the key does not open is left out, and its site will ask for a sign-in.
    pub fn open(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<SignIn>, Problem> {
        let mut wanted: Vec<_> = self.all().filter(|it| it.origins.iter().any(|origin| is_wanted(origin))).collect();
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        wanted.sort_by_key(|sealed| sealed.about.kept_at);
        let Some(key) = self.key()? else { return Ok(Vec::new()) };
        Ok(wanted.into_iter().filter_map(|sealed| sealed.open(&key)).collect())
    }

    /// It takes the place of the site's earlier login.
    pub fn keep(&self, sign_in: &SignIn) -> Result<(), Problem> {
        let _turn = self.turn();
        if self.key()?.is_none() {
            let mut key = [0; 32];
            aws_lc_rs::rand::fill(&mut key).map_err(|_| unsealed(sign_in))?;
            self.settings.vault.set(KEY_NAME, &BASE64.encode(key))?;
        }
        self.write(sign_in, jiff::Timestamp::now().as_millisecond())
    }

    /// Does nothing unless this very sign-in is still kept.
    pub fn renew(&self, sign_in: &SignIn) -> Result<(), Problem> {
        let _turn = self.turn();
        match read(&self.file(&sign_in.login.site())).filter(|sealed| sealed.id == sign_in.id.to_string()) {
            Some(sealed) => self.write(sign_in, sealed.about.kept_at),
            None => Ok(()),
        }
    }

    pub fn forget(&self, site: &str) -> Result<(), Problem> {
        let (_turn, file) = (self.turn(), self.file(site));
        match fs::remove_file(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(files::unwritable(&file, error)),
            _ => Ok(()),
        }
    }

    fn write(&self, sign_in: &SignIn, kept_at: i64) -> Result<(), Problem> {
        let sealed =
            self.key()?.and_then(|key| Sealed::new(sign_in, kept_at, &key)).ok_or_else(|| unsealed(sign_in))?;
        files::write_versioned(&self.file(&sealed.about.site), VERSION, &sealed)
    }

    fn all(&self) -> impl Iterator<Item = Sealed> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "json")).filter_map(|path| read(&path))
    }

    fn file(&self, site: &str) -> PathBuf {
        let name: String = Sha256::digest(site).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
        self.folder.join(name + ".json")
    }

    fn key(&self) -> Result<Option<RandomizedNonceKey>, Problem> {
        let bytes = self.settings.vault.get(KEY_NAME)?.and_then(|key| BASE64.decode(key).ok());
        Ok(bytes.and_then(|bytes| RandomizedNonceKey::new(&AES_256_GCM, &bytes).ok()))
    }

    fn turn(&self) -> MutexGuard<'_, ()> {
        self.editing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sealed {
    fn new(SignIn { id, login }: &SignIn, kept_at: i64, key: &RandomizedNonceKey) -> Option<Self> {
        let mut bytes = serde_json::to_vec(login).ok()?;
        let nonce = *key.seal_in_place_append_tag(Aad::empty(), &mut bytes).ok()?.as_ref();
        let about = KeptLogin { site: login.site(), url: login.url.clone(), kept_at };
        Some(Self { id: id.to_string(), about, origins: login.origins.clone(), nonce, login: BASE64.encode(bytes) })
    }

    fn open(self, key: &RandomizedNonceKey) -> Option<SignIn> {
        let mut bytes = BASE64.decode(self.login).ok()?;
        let plain = key.open_in_place(Nonce::assume_unique_for_key(self.nonce), Aad::empty(), &mut bytes).ok()?;
        Some(SignIn { id: self.id.parse().ok()?, login: serde_json::from_slice(plain).ok()? })
    }
}

fn read(file: &Path) -> Option<Sealed> {
    files::read_large_versioned(file, VERSION).ok()?
}

fn unsealed(sign_in: &SignIn) -> Problem {
    Problem::new(ProblemCode::Storage, SealFault::LoginUnsealed { site: sign_in.login.site() })
}
