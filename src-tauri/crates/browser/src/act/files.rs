//! `upload`: to a file field, to a button that opens a chooser, or to a drop zone.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::dom::{BackendNodeId, DescribeNodeParams, SetFileInputFilesParams};
use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchDragEventType;
use serde_json::json;
use waymark_protocol::ElementId;

use super::effect::Deed;
use super::turn::{Subject, Turn};
use super::typing::FieldKind;
use crate::facts::Effect;
use crate::fault::{Result, refuse};
use crate::page::PATIENCE;

const CHOOSER_LIMIT: Duration = Duration::from_millis(1_500);

impl Turn<'_> {
    pub async fn upload(&mut self, id: ElementId, paths: &[String]) -> Result<Deed> {
        let files = paths.iter().map(|path| self.browser.workspace.file(path)).collect::<Result<Vec<_>>>()?;
        if files.is_empty() {
            refuse!(NoFile);
        }
        let subject = self.begin_on(id).await?;
        let name =
            Vec::from_iter(files.iter().map(|it| it.file_name().unwrap_or_default().to_string_lossy())).join(", ");
        if let Some((session, input)) = self.file_input(&subject).await? {
            if files.len() > 1 && !self.takes_several(&session, input).await? {
                refuse!(TakesOneFile { element: subject.label() });
            }
            let files = SetFileInputFilesParams {
                backend_node_id: Some(input),
                ..SetFileInputFilesParams::new(files.iter().map(|file| file.to_string_lossy().into()).collect())
            };
            self.page.call_in(&session, files, PATIENCE).await?;
            return Ok(Deed::Did(Effect::FileGiven { name, element: subject.label() }));
        }
        if !subject.element.takes_drops {
            refuse!(TakesNoFile { element: subject.label() });
        }
        let (point, ..) = self.reach(&subject, true).await?;
        let data = json!({ "items": [], "files": files, "dragOperationsMask": 1 });
        for kind in [DispatchDragEventType::DragEnter, DispatchDragEventType::DragOver, DispatchDragEventType::Drop] {
            self.drag_event(kind, point, &data).await?;
        }
        Ok(Deed::Did(Effect::FileDropped { name, element: subject.label() }))
    }

    async fn takes_several(&self, session: &str, input: BackendNodeId) -> Result<bool> {
        let node = DescribeNodeParams::builder().backend_node_id(input).build();
        let described = self.page.call_in(session, node, PATIENCE).await?;
        let mut names = described["node"]["attributes"].as_array().into_iter().flatten().step_by(2);
        Ok(names.any(|name| name == "multiple"))
    }

    /// The input that takes the file, by its session and node.
    async fn file_input(&mut self, subject: &Subject) -> Result<Option<(String, BackendNodeId)>> {
        if self.field(&subject.node).await?.kind == FieldKind::File {
            self.reach(subject, true).await?;
            self.acted = true;
            let input = self.page.describe(&subject.node).await?.backend_node_id;
            return Ok(input.map(|input| (subject.node.frame.session.clone(), input)));
        }
        self.click_on(subject).await?;
        self.page.within(CHOOSER_LIMIT, |tab| tab.file_chooser.is_some()).await?;
        let mut chooser = None;
        self.page.update(|tab| chooser = tab.file_chooser.take());
        Ok(chooser.map(|(session, input)| (session, BackendNodeId::new(input))))
    }
}
