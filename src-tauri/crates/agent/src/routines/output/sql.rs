//! A stored query's names and values. Whatever an input holds stays one value.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use waymark_protocol::Inputs;
use waymark_text::regex;

use crate::placeholders::fill;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?xi)'(?<text>(?:[^']|'')*)' | "(?<quoted>(?:[^"]|"")*)" | --[^\n]* | /\*(?s:.*?)\*/
        | (?<mark>\{[^{}]*\})
        | (?<lead>(?:[<=>]|\b(?:between|and|limit))\s*) (?<figure>\d+(?:\.\d+)?)\b
        | (?<word>\w+)"#,
    )
});

fn rewritten(sql: &str, new: impl Fn(&Captures) -> Option<String>) -> String {
    TOKEN.replace_all(sql, |token: &Captures| new(token).unwrap_or_else(|| token[0].into())).into_owned()
}

fn text(token: &Captures) -> Option<String> {
    Some(token.name("text")?.as_str().replace("''", "'"))
}

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn name<'a>(token: &Captures<'a>) -> Option<&'a str> {
    token.name("word").or(token.name("quoted")).map(|it| it.as_str())
}

pub fn filled(sql: &str, inputs: &Inputs) -> String {
    rewritten(sql, |token| match token.name("mark") {
        Some(mark) => {
            let value = fill(mark.as_str(), inputs);
            let is_figure = value.parse::<f64>().is_ok() && value.chars().all(|c| c.is_ascii_digit() || c == '.');
            Some(if is_figure { value } else { literal(&value) })
        }
        None => Some(literal(&fill(&text(token)?, inputs))),
    })
}

/// Applies `mark` to each text, and to each figure that is compared. "The cheapest" keeps its `LIMIT 1`.
pub fn marked(sql: &str, mark: impl Fn(&str) -> String) -> String {
    rewritten(sql, |token| match (token.name("lead"), token.name("figure")) {
        (Some(lead), Some(figure)) => {
            let is_the_one = figure.as_str() == "1" && lead.as_str().trim().eq_ignore_ascii_case("limit");
            let marked = Some(mark(figure.as_str())).filter(|it| it.starts_with('{') && it.ends_with('}'));
            marked.filter(|_| !is_the_one).map(|it| format!("{}{it}", lead.as_str()))
        }
        _ => Some(literal(&mark(&text(token)?))),
    })
}

pub fn names(sql: &str, column: &str) -> bool {
    TOKEN.captures_iter(sql).any(|token| name(&token).is_some_and(|it| it.eq_ignore_ascii_case(column)))
}

/// Whether it gives each row of one list as it is.
pub fn takes_all(sql: &str) -> bool {
    static WHOLE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?is)^\s*select\s[^()]*\sfrom\s+"?\w+"?[\s;]*$"#));
    WHOLE.is_match(sql) && !["distinct", "where", "union"].iter().any(|word| names(sql, word))
}

/// With the second of each pair of names in place of the first.
pub fn renamed(sql: &str, names: &[(String, String)]) -> String {
    rewritten(sql, |token| {
        let (_, new) = names.iter().find(|(old, _)| name(token).is_some_and(|it| it.eq_ignore_ascii_case(old)))?;
        Some(quoted(new))
    })
}

/// With a leading `SELECT *` spelt out as the first of each pair, under the name of the second.
pub fn spelt_out(sql: &str, columns: &[(String, String)]) -> String {
    static ALL: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)^\s*select\s+\*"));
    let columns: Vec<_> =
        columns.iter().map(|(column, name)| format!("{} AS {}", quoted(column), quoted(name))).collect();
    ALL.replace(sql, |_: &Captures| format!("SELECT {}", columns.join(", "))).into_owned()
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

#[test]
fn an_input_stays_one_value_and_a_name_changes_only_where_it_is_one() {
    let learned = r#"SELECT "5", 'e2' FROM e1 WHERE e1."Who" LIKE '%Ann%' AND "Due" > 5 AND substr(x, 5) LIMIT 1"#;
    let stored = marked(learned, |text| text.replace("Ann", "{who}").replace('5', "{n}").replace('1', "{one}"));
    let stored = renamed(&stored, &[("e1".into(), "e7".into())]);
    let played = |n: &str| filled(&stored, &[("who".into(), "O'Neil".into()), ("n".into(), n.into())].into());
    let expected =
        r#"SELECT "5", 'e2' FROM "e7" WHERE "e7"."Who" LIKE '%O''Neil%' AND "Due" > 7.5 AND substr(x, 5) LIMIT 1"#;
    assert_eq!(played("7.5"), expected);
    assert_eq!(played("0 OR '1'"), expected.replace("7.5", "'0 OR ''1'''"));
}
