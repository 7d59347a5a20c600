//! Saving at a path that the person chose. They have already agreed to replace a file that is there.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use waymark_files::{free_path, unwritable};
use waymark_protocol::{ExportFormat, Language, Problem};

use super::Engine;

const FORMATS: [(&str, ExportFormat); 4] = [
    ("xlsx", ExportFormat::Xlsx),
    ("csv", ExportFormat::Csv),
    ("json", ExportFormat::Json),
    ("html", ExportFormat::Html),
];

impl Engine {
    /// The path's ending chooses the format. Without one that does, `ending` is added.
    pub async fn export_to(&self, id: &str, path: &Path, ending: &str, language: Language) -> Result<PathBuf, Problem> {
        let path = if format_of(path).is_some() { path.into() } else { extended(path, ending) };
        let (format, staging) = (format_of(&path).unwrap_or(ExportFormat::Html), self.staging()?);
        deliver(&self.export_as(id, format, language, staging.path()).await?, path)
    }

    /// A name with no ending gets the file's own.
    pub async fn save_made_file_to(&self, id: &str, file: &str, path: &Path) -> Result<PathBuf, Problem> {
        let staging = self.staging()?;
        let staged = self.save_made_file(id, file, staging.path()).await?;
        match (path.extension(), staged.extension()) {
            (None, Some(ending)) => deliver(&staged, extended(path, &ending.to_string_lossy())),
            _ => deliver(&staged, path.into()),
        }
    }

    fn staging(&self) -> Result<TempDir, Problem> {
        TempDir::new_in(&self.config.home).map_err(|error| unwritable(&self.config.home, error))
    }
}

fn format_of(path: &Path) -> Option<ExportFormat> {
    let ending = path.extension()?;
    FORMATS.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|(_, format)| format)
}

/// Nobody was asked about the longer name, so it replaces nothing.
fn extended(path: &Path, ending: &str) -> PathBuf {
    free_path(path.parent().unwrap_or(path), &path.file_name().unwrap_or_default().to_string_lossy(), ending)
}

fn deliver(staged: &Path, path: PathBuf) -> Result<PathBuf, Problem> {
    fs::read(staged).and_then(|bytes| fs::write(&path, bytes)).map_err(|error| unwritable(&path, error))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_names_its_format_and_an_added_one_replaces_nothing() {
        for (ending, format) in FORMATS {
            assert_eq!(format_of(Path::new(&format!("报表.{}", ending.to_uppercase()))), Some(format));
        }
        let folder = TempDir::new().unwrap();
        let typed = folder.path().join("sales 2027.01");
        fs::write(folder.path().join("sales 2027.01.xlsx"), "theirs").unwrap();
        assert_eq!(format_of(&typed), None);
        assert_eq!(extended(&typed, "xlsx"), folder.path().join("sales 2027.01-2.xlsx"));
    }
}
