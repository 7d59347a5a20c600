//! Calls written as `Action: click(start_box='(235,512)')`.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Map;
use waymark_text::regex;

use super::call::Call;

static HEAD: LazyLock<Regex> = LazyLock::new(|| regex(r"\A\s*(\w+)\(|(?m:^[^{\n]*?)(Action:)[\s`]*(\w+)\("));
/// A value ends at a quote that the next argument or the line's end follows, since models leave inner ones bare.
static ARGUMENT: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?s)\A\s*(\w+)\s*=\s*['"]((?:\\.|[^\\])*?)['"]\s*(,\s*\w+\s*=|\))"#));

/// The words before the first call, and the call.
pub fn find(text: &str) -> Option<(&str, Call)> {
    let head = HEAD.captures(text)?;
    let name = head.get(1).or(head.get(3))?;
    let mut fields = Map::from_iter([("action".into(), name.as_str().into())]);
    let mut rest = &text[name.end() + 1..];
    while !rest.trim_start().starts_with(')') {
        let argument = ARGUMENT.captures(rest)?;
        let value = unescaped(&argument[2]);
        match value.strip_suffix('\n').filter(|_| name.as_str() == "type") {
            Some(line) => fields.extend([(argument[1].into(), line.into()), ("enter".into(), true.into())]),
            None => fields.extend([(argument[1].into(), value.as_str().into())]),
        }
        rest = rest[argument.get(3)?.start()..].trim_start_matches(',');
    }
    Some((&text[..head.get(2).map_or(0, |label| label.start())], Call(fields)))
}

fn unescaped(value: &str) -> String {
    let plain = |part: &str| part.replace(r"\n", "\n").replace(r"\'", "'").replace("\\\"", "\"");
    value.split(r"\\").map(plain).collect::<Vec<_>>().join(r"\")
}
