//! The last line of defence: whatever is logged or sent to a model has its secrets replaced by placeholders.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use waymark_browser::Secrets;
use waymark_model::{Message, Request};
use waymark_protocol::{Ending, EventKind, Problem, ProblemCode, SecretGrant, Task};

waymark_protocol::worded! {
    enum SecretFault {
        NotCleared => "A record could not be cleared of secrets, so it was dropped.", "有一条记录无法清除保密信息，已被丢弃。";
    }
}

/// Fields that name a stored blob, and could hold a secret of a few digits by chance.
const HASHES: [&str; 4] = ["screenshot", "request", "image", "hash"];

/// Where a password stands by itself, and so is known however short or common it is.
fn is_entry(pointer: &str) -> bool {
    let (owner, key) = pointer.rsplit_once('/').unwrap_or_default();
    let owner = owner.rsplit('/').next().unwrap_or_default();
    matches!((owner, key), ("" | "arguments" | "input" | "gesture", "text") | ("", "answer") | ("inputs", _))
}

/// The same thing with every text in it scrubbed.
pub fn scrubbed<T: Serialize + DeserializeOwned>(secrets: &Secrets, thing: T) -> Result<T, Problem> {
    if secrets.is_empty() {
        return Ok(thing);
    }
    let failed = |_| Problem::new(ProblemCode::Storage, SecretFault::NotCleared);
    let mut json = serde_json::to_value(&thing).map_err(failed)?;
    let mut changes = Vec::new();
    find_changes(secrets, &json, &mut String::new(), &mut changes);
    if changes.is_empty() {
        return Ok(thing);
    }
    let mut all_changed = json.clone();
    changes.iter().for_each(|(pointer, text)| drop(swap(&mut all_changed, pointer, text.clone())));
    if let Ok(thing) = T::deserialize(&all_changed) {
        return Ok(thing);
    }
    // A secret spells one of the format's own words, such as `changed`, which must stay.
    for (pointer, text) in changes {
        let word = swap(&mut json, &pointer, text);
        if T::deserialize(&json).is_err() {
            swap(&mut json, &pointer, word);
        }
    }
    T::deserialize(&json).map_err(failed)
}

fn swap(json: &mut Value, pointer: &str, new: Value) -> Value {
    json.pointer_mut(pointer).map(|old| std::mem::replace(old, new)).unwrap_or_default()
}

fn find_changes(secrets: &Secrets, json: &Value, pointer: &mut String, changes: &mut Vec<(String, Value)>) {
    if is_entry(pointer)
        && let Some(placeholder) = secrets.placeholder_of(&json.as_str().map_or_else(|| json.to_string(), String::from))
    {
        return changes.push((pointer.clone(), placeholder.into()));
    }
    let children: Vec<_> = match json {
        Value::String(text) => {
            let is_hash = text.len() == 64 && pointer.rsplit('/').next().is_some_and(|key| HASHES.contains(&key));
            if !is_hash && let Cow::Owned(text) = secrets.scrub(text) {
                changes.push((pointer.clone(), text.into()));
            }
            return;
        }
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it)).collect()
        }
        _ => return,
    };
    let length = pointer.len();
    for (key, child) in children {
        pointer.extend(["/", &key]);
        find_changes(secrets, child, pointer, changes);
        pointer.truncate(length);
    }
}

fn scrub(secrets: &Secrets, text: &mut String) {
    if let Cow::Owned(clean) = secrets.scrub(text) {
        *text = clean;
    }
}

pub fn scrubbed_request<'a>(secrets: &Secrets, request: &'a Request) -> Result<Cow<'a, Request>, Problem> {
    if secrets.is_empty() {
        return Ok(Cow::Borrowed(request));
    }
    let mut request = request.clone();
    scrub(secrets, &mut request.system);
    for message in &mut request.messages {
        match message {
            Message::User { text } | Message::ToolResult { text, .. } => scrub(secrets, text),
            Message::Assistant(reply) => {
                scrub(secrets, &mut reply.text);
                scrub(secrets, &mut reply.reasoning);
                let mut replay = scrubbed(secrets, reply.replay.clone())?;
                // Blocks of reasoning are signed, and a provider refuses those that were edited.
                replay.retain(|key, kept| !kept.is_array() || reply.replay.get(key) == Some(&*kept));
                reply.replay = replay;
                for call in &mut reply.calls {
                    call.arguments = scrubbed(secrets, call.arguments.take())?;
                }
            }
        }
    }
    Ok(Cow::Owned(request))
}

/// An event that was logged before a password became a secret, as it would have been with that secret granted.
pub fn erased(secrets: &Secrets, old: EventKind) -> Result<EventKind, Problem> {
    let mut new = scrubbed(secrets, old.clone())?;
    let has_changed = new != old;
    match &mut new {
        EventKind::Started { task, .. } => {
            let grants = &mut task.bounds.secrets;
            for (grant, _) in secrets.passwords() {
                if !grants.contains(&grant) {
                    grants.push(grant);
                }
            }
        }
        // The page showed it, perhaps in the wrong field, and a picture cannot be mended.
        EventKind::Observed { screenshot, .. } if has_changed => *screenshot = None,
        _ => {}
    }
    Ok(new)
}

pub fn scrubbed_ending(secrets: &Secrets, mut ending: Ending) -> Result<Ending, Problem> {
    scrub(secrets, &mut ending.answer);
    (ending.problem, ending.data, ending.sources, ending.computed) =
        scrubbed(secrets, (ending.problem, ending.data, ending.sources, ending.computed))?;
    (ending.sql, ending.lists) = scrubbed(secrets, (ending.sql, ending.lists))?;
    Ok(ending)
}

/// The task as a model may know it. Its start address is kept, since that has to be opened.
pub fn scrubbed_task(secrets: &Secrets, mut task: Task) -> Result<Task, Problem> {
    scrub(secrets, &mut task.text);
    Ok(Task { checks: scrubbed(secrets, task.checks)?, ..task })
}

/// What a model is told of its secrets. Empty if it has none.
pub fn briefing(grants: &[SecretGrant]) -> String {
    if grants.is_empty() {
        return String::new();
    }
    let lines = grants.iter().map(|SecretGrant { name, host }| format!("\n- {{{{secret:{name}}}}} on {host}"));
    format!(
        "\n\nSecrets. Write the placeholder as the text to type, and its value is typed for you, on that host alone. \
         Where a page shows the value, you see the placeholder:{}",
        lines.collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use waymark_protocol::{EventKind, Fact, Observation, Report, Verdict};

    use super::*;

    #[test]
    fn a_secret_that_spells_a_word_of_the_format_breaks_no_record() {
        let mut secrets = Secrets::default();
        secrets.grant("A", "a.test", "changed").unwrap();
        secrets.grant("PIN", "a.test", "1111").unwrap();
        let report = scrubbed(&secrets, Report::new(Verdict::Changed, Fact::verbatim("it changed"))).unwrap();
        assert_eq!(report, Report::new(Verdict::Changed, Fact::verbatim("it {{secret:A}}")));
        let observed = |title: &str| EventKind::Observed {
            observation: Box::new(Observation { title: title.into(), ..Observation::default() }),
            screenshot: Some("1".repeat(64)),
        };
        assert_eq!(scrubbed(&secrets, observed("1111")).unwrap(), observed("{{secret:PIN}}"));
    }
}
