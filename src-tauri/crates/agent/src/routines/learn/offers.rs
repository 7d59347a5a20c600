//! The values of a run that could become inputs.

use waymark_protocol::{Element, InputField, InputKind};

use super::habits;
use super::path::Move;

const MOST_WORDS: usize = 3;

/// Each is named after its field. Who signs in is no input, since the password goes with them.
pub fn inputs(moves: &[Move]) -> Vec<InputField> {
    let sign_in = habits::sign_in(moves).unwrap_or_default();
    let mut fields: Vec<InputField> = Vec::new();
    for (at, step) in moves.iter().enumerate().filter(|(at, _)| !sign_in.contains(at)) {
        let opener = moves[..at].last().filter(|it| it.tool == "click" && it.is_idle() && !it.knew(step.element));
        let opener = opener.and_then(|it| it.element);
        let (value, namers) = match (step.entered(), step.element) {
            (Some(value), Some(field)) if field.name.is_empty() => (value, [opener, Some(field)]),
            (Some(value), field) => (value, [field, None]),
            (None, Some(chosen)) if chosen.role == "option" && opener.is_some() => (&*chosen.name, [opener, None]),
            _ => continue,
        };
        let value = value.trim();
        if value.is_empty()
            || value.contains("{{secret:")
            || fields.iter().any(|it| it.default.as_deref() == Some(value))
        {
            continue;
        }
        let stem = namers.into_iter().flatten().find_map(stem_for).unwrap_or("value".into());
        let mut names = (1..).map(|copy| if copy == 1 { stem.clone() } else { format!("{stem}_{copy}") });
        let name = names.find(|name| fields.iter().all(|other| other.name != *name)).unwrap_or_default();
        let kind = if step.tool == "set_date" { InputKind::Date } else { InputKind::Text };
        fields.push(InputField { name, kind, default: Some(value.into()), suggestions: Vec::new() });
    }
    fields
}

fn stem_for(field: &Element) -> Option<String> {
    [&field.name].into_iter().chain(&field.captions).find_map(|label| {
        let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(MOST_WORDS);
        Some(Vec::from_iter(words).join("_").to_lowercase()).filter(|stem| !stem.is_empty())
    })
}
