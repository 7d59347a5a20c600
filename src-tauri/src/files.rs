//! Results as files on the desktop: Save as, Open and Show in folder.

use std::path::{Path, PathBuf};

use futures::channel::oneshot;
use tauri::{WebviewWindow, async_runtime};
use tauri_plugin_dialog::DialogExt;
use waymark_protocol::{Language, Problem};

use crate::backend::{engine, language, say};
use crate::desktop;
use crate::facts::FileWords;

/// A page or a model names a run's files, so only kinds that are neither programs nor hold macros are opened.
const DOCUMENTS: [&str; 14] =
    ["csv", "tsv", "txt", "md", "json", "pdf", "xlsx", "docx", "pptx", "png", "jpg", "jpeg", "gif", "webp"];

pub async fn export_as(
    window: &WebviewWindow,
    id: &str,
    as_table: bool,
    language: Language,
) -> Result<Option<PathBuf>, Problem> {
    let ending = if as_table { "xlsx" } else { "html" };
    let Some(target) = ask_where(window, &format!("waymark-{id}.{ending}")).await? else { return Ok(None) };
    engine(window)?.export_to(id, &target, ending, language).await.map(Some)
}

pub async fn save_made_file_as(window: &WebviewWindow, id: &str, path: &str) -> Result<Option<PathBuf>, Problem> {
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    let Some(target) = ask_where(window, &name).await? else { return Ok(None) };
    engine(window)?.save_made_file_to(id, path, &target).await.map(Some)
}

async fn ask_where(window: &WebviewWindow, name: &str) -> Result<Option<PathBuf>, Problem> {
    let (answer, answered) = oneshot::channel();
    let title = say(FileWords::SaveAs, language(window));
    let mut dialog = window.dialog().file().set_parent(window).set_title(title).set_file_name(name);
    if let Some(folder) = Some(engine(window)?.export_folder()).filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    dialog.save_file(|path| drop(answer.send(path)));
    Ok(answered.await.ok().flatten().and_then(|path| path.into_path().ok()))
}

/// The copy is among the person's downloads, where their edits are safe and the evidence is safe from them.
pub async fn open_made_file(window: &WebviewWindow, id: &str, path: &str) -> Result<bool, Problem> {
    let engine = engine(window)?;
    let copy = engine.save_made_file(id, path, &engine.export_folder()).await?;
    match ends_in(&copy, &DOCUMENTS) {
        true => desktop::open(copy).map(|()| true),
        false => show_in_folder(copy).await.map(|()| false),
    }
}

/// Waymark's own report is the one web page that is opened.
pub async fn open_export(path: PathBuf) -> Result<(), Problem> {
    match ends_in(&path, &DOCUMENTS) || ends_in(&path, &["html"]) {
        true => desktop::open(path),
        false => show_in_folder(path).await,
    }
}

/// Where no file manager can be asked to select the file, its folder is opened.
pub async fn show_in_folder(path: PathBuf) -> Result<(), Problem> {
    let item = path.clone();
    match async_runtime::spawn_blocking(|| tauri_plugin_opener::reveal_item_in_dir(item).is_ok()).await {
        Ok(true) => Ok(()),
        _ => desktop::open(path.parent().unwrap_or(&path)),
    }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_documents_are_opened() {
        for ending in DOCUMENTS {
            assert!(ends_in(Path::new(&format!("报表.{}", ending.to_uppercase())), &DOCUMENTS));
        }
        for name in ["a.pdf.exe", "a.desktop", "a.xlsm", "a.xls", "a.html", "a.svg", "a.sh", "a.lnk", "pdf", "a.pdf."] {
            assert!(!ends_in(Path::new(name), &DOCUMENTS), "{name}");
        }
    }
}
