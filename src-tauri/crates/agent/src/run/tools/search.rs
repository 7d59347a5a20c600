//! `web_search`.

use waymark_protocol::{
    Called, EventKind, Fact, Passage, Problem, Report, Search, SearchHit, SearchMiss, SearchMissKind, ToolCall,
    ToolDetail, Verdict,
};

use super::{Handler, May, Outbound, Session};
use crate::run::facts::Searched;
use crate::search::name;

pub struct WebSearch(pub String);

impl Handler for WebSearch {
    fn may(&self) -> May<'_> {
        May::Look
    }

    fn sends(&self) -> Option<Outbound<'_>> {
        Some(Outbound::Search(&self.0))
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let search = match session.kit.searcher.search(&self.0).await {
            Ok(search) => search,
            Err(cause) => return Ok(Called::refused(cause)),
        };
        let hosts = session.kit.searcher.newly_blocked();
        if !hosts.is_empty() {
            session.journal.log(EventKind::Blocked { hosts }).await?;
        }
        search.hits.iter().for_each(|hit| session.page.browser.guard().note_public(&hit.url));
        Ok(Called::reporting(report(search)))
    }
}

fn report(search: Search) -> Report {
    let misses = search.misses.iter().map(describe).collect();
    let found_nothing = search.misses.iter().any(|miss| miss.kind == SearchMissKind::NoResults);
    let report = match search.engine.map(name) {
        Some(engine) => {
            let count = search.hits.len();
            let found = if count == 1 { Searched::One { engine } } else { Searched::Found { count, engine } };
            let lines: Vec<_> = search.hits.iter().zip(1..).map(|(hit, number)| numbered(hit, number)).collect();
            let (passages, said) =
                (search.hits.iter().map(passage).collect(), Fact::clauses([vec![found], misses].concat()));
            Report { output: Some(lines.join("\n")), passages, ..Report::new(Verdict::Answered, said) }
        }
        None if found_nothing => Report::new(Verdict::Answered, Searched::Nothing { misses }),
        None => Report::refused(Searched::NoEngine { misses }),
    };
    Report { detail: Some(ToolDetail::Search(search)), ..report }
}

fn describe(miss: &SearchMiss) -> Searched {
    let (engine, cause) = (name(miss.engine), miss.fact.clone().unwrap_or_else(|| Fact::verbatim(&miss.cause)));
    match miss.kind {
        SearchMissKind::NoResults => Searched::NoResults { engine },
        SearchMissKind::Blocked => Searched::Blocked { engine, cause },
        SearchMissKind::Failed => Searched::Failed { engine, cause },
    }
}

/// Not `[1]`, which is how an element's id is written.
fn numbered(SearchHit { title, url, snippet }: &SearchHit, number: u32) -> String {
    format!("{number}. {title}\n   {url}\n   {snippet}").trim_end().into()
}

/// A hit counts as seen, so that `finish` may quote it.
fn passage(SearchHit { title, url, snippet }: &SearchHit) -> Passage {
    Passage { cells: vec![title.clone(), url.clone(), snippet.clone()], ..Passage::default() }
}
