//! A result's records: how much of each list was read, the rows, and the pages that they came from.

use std::collections::{HashMap, HashSet};

use waymark_files::tables::{cell_text, columns};
use waymark_protocol::{ListSummary, Record, RunResult, Source};
use waymark_store::Look;

use super::html::{Html, badge, html, paragraph, table};
use super::pictures::Pictures;
use super::words::Words;
use crate::sources::PageId;

/// A list may have thousands of pages, and a report must stay small enough to send.
const MOST_PAGES: usize = 50;

pub fn all(result: &RunResult, pictures: &Pictures, words: Words) -> Html {
    let lists: Html = result.lists.iter().map(|summary| list(summary, words)).collect();
    let query = result.sql.as_ref().map(|sql| {
        let label = words.say("Query", "查询语句");
        html!(r#"<details class="sql"><summary>{}</summary>{}</details>"#, label, paragraph("aside", sql))
    });
    html!("{}{}{}", lists, rows(result, pictures, words), query)
}

/// The pages that records lead to, and that no step shows.
pub fn source_pages(result: &RunResult, pages: &HashMap<PageId, Look>, pictures: &mut Pictures, words: Words) -> Html {
    let (cited, mut seen) = (result.sources.iter().flatten().map(PageId::from), HashSet::new());
    let wanted: Vec<_> = cited.filter(|page| seen.insert(*page) && pictures.anchor(*page).is_none()).collect();
    let figure = |page: &PageId| pictures.figure_from(page.earlier_run, pages.get(page).copied(), Html::default());
    let figures: Html = wanted.iter().filter_map(figure).take(MOST_PAGES).collect();
    if figures.is_empty() {
        return figures;
    }
    let limit = words.say(
        format!("A report holds {MOST_PAGES} such pages. The rest are in Waymark's history."),
        format!("报告最多收录 {MOST_PAGES} 个这样的页面，其余请在 Waymark 的历史记录中查看。"),
    );
    html!(r#"<div class="pages">{}</div>{}"#, figures, (wanted.len() > MOST_PAGES).then(|| paragraph("aside", &limit)))
}

fn list(list: &ListSummary, words: Words) -> Html {
    let about: Vec<_> = [&list.title].into_iter().chain(&list.filters).filter(|it| !it.is_empty()).cloned().collect();
    let part = (!list.complete).then(|| {
        let why = words.fact(list.gap.as_ref(), words.say("its end was not reached", "没有读到列表末尾"));
        html!("<br>{}{}", words.say("This is not known to be the whole list: ", "无法确认列表已读全："), why)
    });
    let count = badge((if list.complete { "good" } else { "warn" }, &words.list_count(list)));
    html!(r#"<p class="list">{} <span class="aside">{}</span>{}</p>"#, count, about.join(" · "), part)
}

fn rows(result: &RunResult, pictures: &Pictures, words: Words) -> Html {
    let columns = columns(&result.data);
    let heading = |name: &&str| match result.computed.iter().any(|computed| computed == name) {
        true => format!("{name} {}", words.say("(worked out by the model)", "（模型推算）")),
        false => name.to_string(),
    };
    let link = |source: &Source| {
        let step = words.earlier_step(source).unwrap_or_else(|| source.step.to_string());
        match pictures.anchor(source.into()) {
            Some(anchor) => html!(r##"<a href="#{}">{}</a>"##, anchor, step),
            None => html!("{}", step),
        }
    };
    let row = |(index, record): (usize, &Record)| {
        let cells: Html = columns.iter().map(|name| html!("<td>{}</td>", cell_text(record.get(*name)))).collect();
        html!("{}<td>{}</td>", cells, result.sources.get(index).and_then(Option::as_ref).map(link))
    };
    let headings = columns.iter().map(heading).chain([words.say("Seen in step", "来源步骤").into()]);
    table(headings, result.data.iter().enumerate().map(row))
}
