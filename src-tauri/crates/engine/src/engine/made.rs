//! The files that a run wrote or downloaded.

use std::path::{Path, PathBuf};

use waymark_files::workspace::Workspace;
use waymark_protocol::Problem;

use super::Engine;
use super::attachments::place;
use crate::facts::{HomeFault, Unfound};

impl Engine {
    /// Copies one of a result's files into `folder`, and gives the copy's path. It never overwrites.
    pub async fn save_made_file(&self, id: &str, path: &str, folder: &Path) -> Result<PathBuf, Problem> {
        let result = self.result(id).await?;
        let file = result.files.iter().find(|file| file.path == path).ok_or(Unfound::MadeFile { path: path.into() })?;
        let bytes = match &file.hash {
            Some(hash) => self.store.blob(hash).await.ok(),
            None => Workspace::new(self.own_workspace(result.conversation())).read(path).ok(),
        };
        let bytes = bytes.ok_or(Unfound::StoredCopy { path: path.into() })?;
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        place(folder, name, &bytes).map(|name| folder.join(name)).map_err(|error| {
            HomeFault::Unsaved { path: path.into(), folder: folder.display().to_string(), error: error.to_string() }
                .into()
        })
    }

    /// The folder that a run works in unless it is given one.
    pub fn own_workspace(&self, id: &str) -> PathBuf {
        self.config.home.join("workspaces").join(id)
    }
}
