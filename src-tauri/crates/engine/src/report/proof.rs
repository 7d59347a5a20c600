//! What was asked and how far it is proved, and what was changed. Each piece of evidence unfolds to its picture.

use std::collections::HashMap;

use waymark_protocol::{Citation, Entry, EvidenceKind, ProofState, Receipt, RequirementResult, Source, WriteState};
use waymark_store::Look;
use waymark_text::excerpt;

use super::html::{Html, badge, html, paragraph, table};
use super::pictures::{Pictures, outline};
use super::words::Words;
use crate::sources::PageId;

pub struct Exhibits<'a, 'b> {
    pages: HashMap<PageId<'b>, Look<'b>>,
    pictures: &'b mut Pictures<'a>,
    words: Words,
}

impl<'a, 'b> Exhibits<'a, 'b> {
    pub fn new(pages: HashMap<PageId<'b>, Look<'b>>, pictures: &'b mut Pictures<'a>, words: Words) -> Self {
        Self { pages, pictures, words }
    }

    pub fn checklist(&mut self, requirements: &[RequirementResult]) -> Html {
        requirements.iter().map(|result| self.requirement(result)).collect()
    }

    pub fn changes(&mut self, writes: &[Receipt]) -> Html {
        writes.iter().map(|receipt| self.receipt(receipt)).collect()
    }

    fn requirement(&mut self, result: &RequirementResult) -> Html {
        let words = self.words;
        let state = match result.state {
            ProofState::Proved => ("good", words.say("Proved", "已证实")),
            ProofState::Unproved => ("warn", words.say("Not proved", "未证实")),
            ProofState::Open => ("plain", words.say("Not judged", "未核验")),
            ProofState::NotChecked => ("plain", words.say("Background", "背景说明")),
        };
        let why = paragraph("aside", &words.fact(result.fact.as_ref(), &result.why));
        let evidence: Html = result.evidence.iter().map(|citation| self.citation(citation)).collect();
        item(badge(state), &result.requirement.quote, html!("{}{}", why, evidence))
    }

    fn citation(&mut self, Citation { kind, title, source, .. }: &Citation) -> Html {
        let words = self.words;
        let label = |english, chinese| format!("{} · {}", words.say(english, chinese), excerpt(title, 80));
        let step = |label: String| match words.earlier_step(source) {
            Some(step) => html!(r#"<p class="exhibit">{} · {}</p>"#, label, step),
            None => html!(r##"<p class="exhibit"><a href="#step-{}">{}</a></p>"##, source.step, label),
        };
        match kind {
            EvidenceKind::Write => self.picture(&label("Change", "改动"), source),
            EvidenceKind::List => self.picture(&label("List", "列表"), source),
            EvidenceKind::Page => self.picture(&label("Page", "页面"), source),
            EvidenceKind::File => step(label("File", "文件")),
            EvidenceKind::Tool => step(label("Tool", "工具")),
        }
    }

    fn receipt(&mut self, receipt: &Receipt) -> Html {
        let words = self.words;
        let names = [&receipt.control, &receipt.record].into_iter().filter(|name| !name.is_empty());
        let unasked = receipt.side_effect.then(|| match &receipt.harmless {
            Some(why) => {
                let lead = words.say(
                    "The task did not ask for this, and it looks harmless: ",
                    "任务没有要求这项改动，但看来无害：",
                );
                paragraph("aside", &format!("{lead}{why}"))
            }
            None => paragraph("warn", words.say("The task did not ask for this.", "任务没有要求这项改动。")),
        });
        let superseded = receipt.superseded_by.as_ref().map(|_| {
            paragraph(
                "aside",
                words.say("A later change mended or undid this one.", "后来的改动已修正或撤销了这一项。"),
            )
        });
        let details = html!(
            "{}{}{}{}{}",
            paragraph("aside", &words.fact(Some(&receipt.fact), &receipt.summary)),
            unasked,
            superseded,
            entries(&receipt.values, words),
            self.picture(words.say("Where it was done", "操作位置"), &receipt.source),
        );
        let title = names.map(|name| excerpt(name, 120)).collect::<Vec<_>>().join(" · ");
        item(badge(words.write_state(receipt.state)), &title, details)
    }

    fn picture(&mut self, label: &str, source: &Source) -> Html {
        let look = self.pages.get(&PageId::from(source)).copied();
        let figure = self.pictures.figure_from(source.run.as_deref(), look, outline(source.rect));
        let step = self.words.earlier_step(source).map(|step| html!(" · {}", step));
        let said = paragraph("aside", &source.text);
        html!(r#"<details class="exhibit"><summary>{}{}</summary>{}{}</details>"#, label, step, said, figure)
    }
}

fn item(state: Html, title: &str, details: Html) -> Html {
    html!(r#"<div class="item"><p>{}</p><div><h3>{}</h3>{}</div></div>"#, state, title, details)
}

fn entries(entries: &[Entry], words: Words) -> Html {
    let value = |value: Option<&String>| match value {
        None => html!(r#"<span class="aside">–</span>"#),
        Some(text) if text.is_empty() => html!(r#"<span class="aside">{}</span>"#, words.say("(empty)", "（空）")),
        Some(text) => html!("{}", text),
    };
    let row = |entry: &Entry| {
        let is_wrong = matches!(entry.state, WriteState::Different | WriteState::Refused);
        html!(
            r#"<td>{}</td><td>{}</td><td>{}</td><td class="{}">{}</td>"#,
            entry.label,
            value(entry.before.as_ref()),
            value(Some(&entry.entered)),
            if is_wrong { "bad" } else { "plain" },
            value(entry.after.as_ref()),
        )
    };
    let headings = words.say(["Field", "Before", "Entered", "After a reload"], ["字段", "原值", "填入", "重新打开后"]);
    table(headings, entries.iter().map(row))
}
