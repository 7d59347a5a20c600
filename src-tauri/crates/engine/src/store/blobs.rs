//! Files named by the SHA-256 of their bytes, so that equal screenshots are stored once.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use waymark_protocol::{BlobHash, Problem, ProblemCode};

use crate::files;

pub fn put(home: &Path, bytes: &[u8]) -> io::Result<BlobHash> {
    let hash = format!("{:x}", Sha256::digest(bytes));
    let path = path(home, &hash);
    if !path.exists() {
        files::write_atomically(&path, bytes)?;
    }
    Ok(hash)
}

pub fn get(home: &Path, hash: &str) -> Result<Vec<u8>, Problem> {
    if hash.len() != 64 || !hash.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) {
        return Err(Problem::new(ProblemCode::BadInput, "A screenshot is named by 64 lower-case hex digits."));
    }
    fs::read(path(home, hash))
        .map_err(|error| Problem::new(ProblemCode::NotFound, format!("Cannot read the screenshot {hash}: {error}.")))
}

fn path(home: &Path, hash: &str) -> PathBuf {
    home.join("blobs").join(&hash[..2]).join(hash)
}
