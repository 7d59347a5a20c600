//! The one folder that uploads come from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::fault::{Result, refuse};
use crate::scratch::Scratch;
use crate::snap::Snap;

pub(crate) struct Workspace {
    folder: Option<PathBuf>,
    /// A snap may not see the workspace, so it is given copies from here.
    copies: Option<Scratch>,
}

impl Workspace {
    pub fn new(folder: Option<PathBuf>, snap: Option<&Snap>) -> io::Result<Self> {
        Ok(Self { folder, copies: snap.map(|snap| Scratch::create(Some(snap))).transpose()? })
    }

    /// The real path of a file to upload, after links and `..` are resolved.
    pub fn file(&self, path: &str) -> Result<PathBuf> {
        let Some(folder) = &self.folder else { refuse!(NoWorkspace) };
        let path = path.to_owned();
        let real = folder.canonicalize().and_then(|folder| Ok((folder.join(&path).canonicalize()?, folder)));
        match real {
            Ok((file, folder)) if !file.starts_with(&folder) => refuse!(OutsideWorkspace { path }),
            Ok((file, _)) if file.is_file() => match self.in_sight(file) {
                Ok(file) => Ok(file),
                Err(error) => refuse!(FileNotCopied { path, error: error.to_string() }),
            },
            _ => refuse!(NoSuchFile { path }),
        }
    }

    /// Copies a file of the person's in, unless it is there, and gives its path from here. Nothing is overwritten.
    pub fn take_in(&self, file: &Path) -> io::Result<String> {
        let folder = self.folder.as_ref().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let (folder, file) = (folder.canonicalize()?, file.canonicalize()?);
        if let Ok(within) = file.strip_prefix(&folder) {
            return Ok(within.to_string_lossy().into_owned());
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let copies = (2..).map(|copy| format!("{copy}/{name}"));
        let path =
            [name.to_string()].into_iter().chain(copies).find(|it| !folder.join(it).exists()).unwrap_or_default();
        let copy = folder.join(&path);
        fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
        fs::copy(&file, copy).map(|_| path)
    }

    fn in_sight(&self, file: PathBuf) -> io::Result<PathBuf> {
        let Some(copies) = &self.copies else { return Ok(file) };
        let copy = tempfile::tempdir_in(copies.path())?.keep().join(file.file_name().unwrap_or_default());
        fs::copy(file, &copy).map(|_| copy)
    }
}
