//! Each step: what the agent saw, what it decided, and what came of it.

use waymark_files::tables::cell_text;
use waymark_protocol::{EventKind, Hold, Report, RunEvent, ToolCall};
use waymark_store::{Look, Moment, Steps};
use waymark_text::excerpt;

use super::html::{Html, badge, html, paragraph};
use super::pictures::{Pictures, markers};
use super::words::Words;

const MOST_CHANGES: usize = 6;

pub fn all(events: &[RunEvent], pictures: &mut Pictures, words: Words) -> Html {
    let step = |(number, moments): (u32, &[Moment])| {
        let told: Html = moments.iter().filter_map(|moment| tell(moment, pictures, words)).collect();
        (!told.is_empty()).then(|| {
            html!("\n<article id=\"step-{0}\"><span class=\"number\">{0}</span><div>{1}</div></article>", number, told)
        })
    };
    let steps: Html = Steps::of(events).numbered().filter_map(step).collect();
    let end = pictures.figure(events.iter().rev().find_map(Look::of), Html::default()).map(|figure| {
        html!(
            r#"<article><span class="number">■</span><div><div class="action"><h3>{}</h3>{}</div></div></article>"#,
            words.say("The page at the end", "结束时的页面"),
            figure,
        )
    });
    html!("{}{}", steps, end)
}

fn tell(moment: &Moment, pictures: &mut Pictures, words: Words) -> Option<Html> {
    let aside = |label: &str, text: &str| html!(r#"<p class="notice"><b>{}</b> {}</p>"#, label, text);
    match &moment.event.kind {
        EventKind::Thought { text, reasoning, .. } => {
            let label = words.say("Reasoning", "推理过程");
            let reasoning = (!reasoning.trim().is_empty())
                .then(|| html!("<details><summary>{}</summary>{}</details>", label, paragraph("aside", reasoning)));
            Some(html!("{}{}", paragraph("decision", text), reasoning))
        }
        EventKind::Acted { call, report, duration_ms, .. } => {
            // The start address has no page before it, so it shows the one that it opened.
            let figure =
                pictures.figure(moment.before.or(moment.after), markers(report.target.as_ref(), moment.gesture));
            let action = action(call, report, *duration_ms, words);
            Some(html!(r#"<div class="action"><div>{}</div>{}</div>"#, action, figure))
        }
        EventKind::Recalled { recall } if !recall.passages.is_empty() => {
            let titles: Vec<_> = recall.passages.iter().map(|passage| passage.title.as_str()).collect();
            Some(aside(words.say("Site notes", "网站笔记"), &titles.join(" · ")))
        }
        EventKind::Asked { question, fact, approval, .. } => {
            let values = approval.iter().flat_map(|approval| &approval.values);
            let values: Html = values.map(|it| html!("<li><span>{}</span> {}</li>", it.label, it.entered)).collect();
            let values = (!values.is_empty()).then(|| html!(r#"<ul class="arguments">{}</ul>"#, values));
            Some(html!("{}{}", aside(words.say("Question", "提问"), &words.fact(fact.as_ref(), question)), values))
        }
        EventKind::Answered { answer, approved } => {
            let answer = match approved {
                Some(true) => words.say("Approved", "已批准"),
                Some(false) => words.say("Declined", "已拒绝"),
                None => answer,
            };
            Some(aside(words.say("Reply", "答复"), answer))
        }
        EventKind::Examined { examination } => {
            let fault = examination.fault.as_ref()?;
            Some(aside(words.say("Examiner", "核验模型"), &words.fact(Some(fault), &fault.to_string())))
        }
        EventKind::Corrected { text } => Some(aside(words.say("Correction", "人工纠正"), text)),
        EventKind::Warned { problem, .. } => Some(aside(words.say("Warning", "警告"), &words.problem(problem))),
        EventKind::Held { hold: Hold::TakenOver } => Some(aside(words.say("A person took over", "人工接管"), "")),
        _ => None,
    }
}

fn action(call: &ToolCall, report: &Report, duration_ms: u64, words: Words) -> Html {
    let target = report.target.as_ref().map(|target| &target.element).filter(|element| element.id != 0);
    // What `finish` was given stands at the top of the report.
    let arguments = call.arguments.as_object().filter(|_| call.name != "finish").into_iter().flatten();
    let arguments = arguments
        .filter(|(key, _)| target.is_none() || *key != "id")
        .map(|(key, value)| html!("<li><span>{}</span> {}</li>", key, excerpt(&cell_text(Some(value)), 400)));
    html!(
        r#"<h3>{} {}</h3><ul class="arguments">{}</ul><p class="aside">{} {}</p>{}<ul class="changes">{}{}</ul>"#,
        words.tool(&call.name),
        target.map(|element| html!(r#"<span class="id">{}</span> {}"#, element.id, excerpt(&element.name, 80))),
        arguments.collect::<Html>(),
        words.verdict(report.verdict).map(badge),
        words.duration(duration_ms),
        paragraph("effect", &words.fact(report.fact.as_ref(), &report.summary)),
        changes("added", &report.added),
        changes("removed", &report.removed),
    )
}

fn changes(class: &str, pieces: &[String]) -> Html {
    let more = (pieces.len() > MOST_CHANGES).then(|| format!("… ({})", pieces.len() - MOST_CHANGES));
    let lines = pieces.iter().take(MOST_CHANGES).map(|piece| excerpt(piece, 120)).chain(more);
    lines.map(|line| html!(r#"<li class="{}">{}</li>"#, class, line)).collect()
}
