//! `collect` and `query` with no run around them: nothing is logged, and no picture is taken.

use tokio::task::spawn_blocking;
use waymark_browser::{Browser, Reply};
use waymark_files::workspace::Workspace;
use waymark_proof::checks::Sighting;
use waymark_proof::lists::Lists;
use waymark_protocol::registry::{Collect, Query, Risk};
use waymark_protocol::{Action, EvidenceName, Fact, Language, ListView, Problem, Report};

use super::facts::ListWork;
use super::query::{draw, spreadsheet};
use super::shown;
use super::sweep::{Host, choose, collect, fresh_views};

pub struct Alone<'a> {
    pub browser: &'a mut Browser,
    pub lists: &'a mut Lists,
}

impl Alone<'_> {
    /// Follows the pages that the caller turns, so that a later one never passes for a list's start.
    pub async fn act(self, action: &Action) -> Result<Reply, Problem> {
        if action.risk() != Risk::Looks
            && let Some(views) = fresh_views(self.browser).await?
        {
            self.lists.see(&views, Sighting::default());
        }
        let reply = self.browser.act(action).await?;
        self.lists.note(action, &reply.report);
        Ok(reply)
    }

    pub async fn collect(mut self, request: &Collect) -> Result<Report, Problem> {
        let name = match choose(&mut self, request.id).await? {
            Ok(chosen) => collect(&mut self, chosen, request).await?,
            Err(cause) => return Ok(Report::refused(cause)),
        };
        Ok(self.lists.get(&name).map_or_else(|| Report::refused(ListWork::NoList), shown::list))
    }

    /// It needs no browser. No approval comes before it, so it replaces no file.
    pub async fn query(
        lists: &Lists,
        request: Query,
        workspace: Workspace,
        language: Language,
    ) -> Result<Report, Fact> {
        let drawn = draw(lists, &request.sql).await?;
        let mut report = shown::result(&drawn);
        let Some(path) = request.path else { return Ok(report) };
        report.restate(Fact::clauses([report.said(), ListWork::Saved { path: path.clone() }.into()]));
        let save = move || match workspace.entry(&path) {
            Some(_) => Err(ListWork::Exists { path }.into()),
            None => workspace.write(&path, &spreadsheet(&drawn, &path, language)?),
        };
        spawn_blocking(save).await.map_err(|_| ListWork::Broke)?.map(|_| report)
    }
}

impl Host for Alone<'_> {
    fn browser(&mut self) -> &mut Browser {
        self.browser
    }

    fn lists_mut(&mut self) -> &mut Lists {
        self.lists
    }

    async fn read(&mut self) -> Result<(Vec<ListView>, Vec<EvidenceName>), Problem> {
        let views = self.browser.lists().await?;
        let names = self.lists.see(&views, Sighting::default());
        Ok((views, names))
    }

    async fn record(&mut self, _: &ListView) -> Result<Sighting, Problem> {
        Ok(Sighting::default())
    }

    async fn may_go_on(&mut self, _: &str) -> Result<bool, Problem> {
        Ok(true)
    }
}
