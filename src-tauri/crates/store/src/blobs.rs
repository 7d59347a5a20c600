//! Files named by the SHA-256 of their bytes, so that equal screenshots are stored once.
//! A file's modification time says when it was last put.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use waymark_files as files;
use waymark_protocol::{BlobHash, Problem};

use super::facts::HistoryFault;

/// Keeps a blob from being removed just as it is put again.
const LOCK: &str = "blobs.lock";

pub fn put(home: &Path, bytes: &[u8]) -> io::Result<BlobHash> {
    let hash = format!("{:x}", Sha256::digest(bytes));
    let path = path(home, &hash);
    let turn = File::create(home.join(LOCK))?;
    turn.lock_shared()?;
    if File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())).is_err() {
        files::write_atomically(&path, bytes)?;
    }
    Ok(hash)
}

pub fn get(home: &Path, hash: &str) -> Result<Vec<u8>, Problem> {
    if !is_hash(hash) {
        return Err(HistoryFault::NotAHash.into());
    }
    fs::read(path(home, hash))
        .map_err(|error| HistoryFault::NoScreenshot { hash: hash.into(), cause: error.to_string() }.into())
}

pub fn is_hash(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// Any string that could name a blob counts, so no kind of event can be overlooked.
pub fn named_in(event: &str) -> impl Iterator<Item = &str> {
    event.split('"').filter(|text| is_hash(text))
}

/// Every stored blob, a folder at a time.
pub fn all(home: &Path) -> impl Iterator<Item = Vec<BlobHash>> + use<> {
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    entries(home.join("blobs")).map(move |folder| {
        let names = entries(folder.path()).filter_map(|file| file.file_name().into_string().ok());
        names.filter(|name| is_hash(name)).collect()
    })
}

/// Removes a blob unless it was put after that millisecond.
pub fn remove_unless_newer(home: &Path, hash: &str, put_by: i64) -> io::Result<()> {
    let path = path(home, hash);
    let turn = File::create(home.join(LOCK))?;
    turn.lock()?;
    let put_at = match fs::metadata(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        metadata => metadata?.modified()?,
    };
    if Timestamp::try_from(put_at).is_ok_and(|put_at| put_at.as_millisecond() <= put_by) {
        fs::remove_file(path)?;
    }
    Ok(())
}

fn path(home: &Path, hash: &str) -> PathBuf {
    home.join("blobs").join(&hash[..2]).join(hash)
}
