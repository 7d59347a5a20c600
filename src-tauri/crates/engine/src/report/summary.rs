//! The top of the report: how the run ended, and what it found.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use waymark_protocol::{CheckResult, Driver, RunResult};

use super::html::{Html, badge, html, paragraph, table};
use super::words::Words;

pub fn header(result: &RunResult, words: Words) -> Html {
    let driver = match &result.driver {
        Driver::Model { model, .. } => (words.say("Model", "模型"), model.clone()),
        Driver::Routine { name, .. } => (words.say("Routine", "流程"), name.clone()),
        Driver::Person { .. } => (words.say("Steps by", "操作者"), words.say("A person", "人工演示").into()),
    };
    let tokens = result.usage.input_tokens.saturating_add(result.usage.output_tokens);
    let facts = [
        (words.say("Started", "开始时间"), local_time(result.started_at)),
        (words.say("Time", "用时"), words.duration(result.duration_ms)),
        (words.say("Steps", "步数"), result.steps.to_string()),
        driver,
        (words.say("Tokens", "Token 用量"), if tokens > 0 { tokens.to_string() } else { String::new() }),
    ];
    let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let (tone, outcome) = words.outcome(result.outcome);
    let partly = result
        .partly_proved()
        .map(|(proved, all)| words.say(format!("{proved} of {all} proved"), format!("已证实 {proved}/{all} 项")));
    html!(
        r#"<header><p class="brand">Waymark <span>{} {}</span></p><h1>{}</h1><p class="outcome">{} {}</p>{}<dl>{}</dl></header>"#,
        words.say("Run", "运行记录"),
        result.id,
        result.task,
        badge((tone, &partly.unwrap_or_else(|| outcome.into()))),
        words.meaning(result),
        result.problem.as_ref().map(|problem| paragraph("notice", &words.problem(problem))),
        facts.map(|(name, value)| html!("<div><dt>{}</dt><dd>{}</dd></div>", name, value)).collect::<Html>(),
    )
}

pub fn checks(checks: &[CheckResult], words: Words) -> Html {
    let row = |result: &CheckResult| {
        let state =
            if result.met { ("good", words.say("Met", "满足")) } else { ("bad", words.say("Unmet", "未满足")) };
        html!(
            r#"<td>{}</td><td>{}</td><td>{}</td><td class="aside">{}</td>"#,
            badge(state),
            words.check(&result.check),
            words.fact(result.fact.as_ref(), &result.found),
            words.author(result.author),
        )
    };
    let headings = words.say(["State", "Expected", "Found", "Set by"], ["状态", "期望", "实际", "设定者"]);
    table(headings, checks.iter().map(row))
}

fn local_time(milliseconds: i64) -> String {
    let time = Timestamp::from_millisecond(milliseconds).map(|time| time.to_zoned_datetime(TimeZone::system()));
    time.map(|time| time.strftime("%Y-%m-%d %H:%M UTC%:z").to_string()).unwrap_or_default()
}
