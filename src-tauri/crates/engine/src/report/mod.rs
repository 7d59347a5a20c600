//! A run as one HTML page that needs nothing else: no script, no network, no other file.

mod html;
mod made;
mod pictures;
mod proof;
mod records;
mod steps;
mod summary;
mod words;

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use sha2::{Digest, Sha256};
use waymark_protocol::{BlobHash, Language, RunResult};
use waymark_text::excerpt;

use self::html::{Html, html, paragraph};
pub use self::made::charts;
use self::pictures::Pictures;
use self::proof::Exhibits;
use self::words::Words;
use crate::sources::Logs;

const STYLE: &str = include_str!("style.css");

/// A screenshot that is missing from `blobs` is said to be gone.
pub fn render(result: &RunResult, logs: &Logs, blobs: &HashMap<BlobHash, Vec<u8>>, language: Language) -> String {
    let words = Words(language);
    let mut pictures = Pictures::new(blobs, words);
    // A record links only to a page that is shown, so the pages come first.
    let (steps, pages) = (steps::all(&logs.own, &mut pictures, words), logs.pages());
    let sources = records::source_pages(result, &pages, &mut pictures, words);
    let records = records::all(result, &pictures, words);
    let mut exhibits = Exhibits::new(pages, &mut pictures, words);
    let (checklist, changes) = (exhibits.checklist(&result.requirements), exhibits.changes(&result.writes));
    // The plan of a run with requirements only repeats them.
    let plan = if result.requirements.is_empty() { made::plan(&result.plan, words) } else { Html::default() };
    // A browser hashes the style after it has made line ends uniform.
    let style = STYLE.replace('\r', "");
    let page = html!(
        r#"<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} · Waymark</title>
<style>{}</style>
</head>
<body>
<main>{}{}{}{}{}{}{}{}{}{}{}</main>
{}
</body>
</html>
"#,
        words.say("en", "zh-CN"),
        BASE64_STANDARD.encode(Sha256::digest(&style)),
        excerpt(&result.task, 80),
        Html::trusted(style.clone()),
        summary::header(result, words),
        section(words.say("Answer", "回答"), paragraph("answer", &result.answer)),
        section(words.say("What was asked", "任务要求"), checklist),
        section(words.say("What was changed", "所做的改动"), changes),
        section(words.say("Records", "数据"), records),
        section(words.say("Files", "文件"), made::files(&result.files, blobs, words)),
        section(words.say("Plan", "计划"), plan),
        section(words.say("Checks", "完成条件"), summary::checks(&result.checks, words)),
        section(words.say("Blocked hosts", "已拦截的网站"), made::blocked(&result.blocked, words)),
        section(words.say("Steps", "步骤"), steps),
        section(words.say("Pages that records came from", "数据所在的页面"), sources),
        pictures.definitions(),
    );
    page.into()
}

fn section(title: &str, content: Html) -> Option<Html> {
    (!content.is_empty()).then(|| html!("\n<section><h2>{}</h2>{}</section>", title, content))
}
