//! Bodies as they may leave this crate: readable, short, and with no credential in them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use url::form_urlencoded;
use waymark_protocol::MASK;
use waymark_text::shorten;

use crate::mask::Mask;

const LONGEST: usize = 4_000;
/// How much of what did not change is shown on each side of a change in storage.
const CONTEXT: usize = 150;

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// A value under a name that says it is a credential, in JSON, in JSON within JSON, or in a query.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?:password|passwd|pwd|passcode|token|secret|csrf|api_?key|authorization|session_?(?:id|key)?|cv[vc]|\b(?:pass|pin|otp))(?:\d|_?confirm\w*|\]|%5D)?";
    regex(&format!(
        r#"(?i)({name}"\s*:\s*)(?:"(?:\\.|[^"\\])*"?|\d+)|({name}\\"\s*:\s*\\")[^"]*\\"|({name}=)[^&\s"\\]+"#
    ))
});
/// A session key that goes under no name.
static OPAQUE: LazyLock<Regex> = LazyLock::new(|| regex(r"eyJ[\w-]{10,}\.[\w.-]{10,}|\b[A-Za-z0-9]{48,}\b"));
static PART: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?s)Content-Disposition: form-data; name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)(?:\r\n--|\z)"#)
});

/// Takes out what the run hides, and the passwords that were typed.
pub(super) struct Censor<'a> {
    pub mask: &'a Mask,
    pub passwords: &'a [String],
}

impl Censor<'_> {
    pub fn address(&self, url: &str) -> String {
        shorten(&without_credentials(&self.mask.masked(url)), LONGEST)
    }

    /// JSON stays JSON.
    pub fn body(&self, raw: &str) -> String {
        let text = self.whole(raw);
        let Ok(mut json) = serde_json::from_str::<Value>(&text) else { return shorten(&text, LONGEST) };
        let mut text = text;
        for (characters, items) in [(500, 20), (120, 5), (40, 1)] {
            if text.chars().count() > LONGEST {
                prune(&mut json, characters, items);
                text = json.to_string();
            }
        }
        shorten(&text, LONGEST)
    }

    /// The stretch of `after` in which it differs from `before`.
    pub fn change(&self, before: &str, after: &str) -> String {
        let [before, after] = [before, after].map(|text| self.whole(text).chars().collect::<Vec<_>>());
        let head = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let stretch = head.saturating_sub(CONTEXT)..after.len() - tail.saturating_sub(CONTEXT);
        after[stretch].iter().take(LONGEST).collect()
    }

    /// A value is looked for both as it was sent and as it reads.
    fn whole(&self, raw: &str) -> String {
        let sent = without_credentials(&self.mask.masked(&as_query(raw)));
        let text = self.mask.masked(&readable(&sent));
        self.passwords.iter().fold(text, |text, password| text.replace(password, MASK))
    }
}

fn without_credentials(text: &str) -> String {
    let masked = CREDENTIAL.replace_all(text, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(name), _) => format!("{}\"{MASK}\"", name.as_str()),
        (_, Some(name)) => format!("{}{MASK}\\\"", name.as_str()),
        _ => format!("{}{MASK}", &found[3]),
    });
    OPAQUE.replace_all(&masked, MASK).into_owned()
}

/// A form in several parts is written as any other, with each file's name for its content.
fn as_query(raw: &str) -> String {
    if !raw.starts_with("--") || !PART.is_match(raw) {
        return raw.to_owned();
    }
    let mut query = form_urlencoded::Serializer::new(String::new());
    for part in PART.captures_iter(raw) {
        query.append_pair(&part[1], part.get(2).map_or(&part[3], |file| file.as_str()));
    }
    query.finish()
}

/// Without the escapes of JSON or of a form.
pub(super) fn readable(raw: &str) -> String {
    if let Ok(json) = serde_json::from_str::<Value>(raw) {
        return json.to_string();
    }
    if !raw.contains('=') || raw.contains([' ', '\n', '"', '<']) {
        return raw.to_owned();
    }
    let pairs = form_urlencoded::parse(raw.as_bytes()).map(|(name, value)| format!("{name}={value}"));
    pairs.collect::<Vec<_>>().join("&")
}

fn prune(json: &mut Value, characters: usize, items: usize) {
    match json {
        Value::String(text) => *text = shorten(text, characters),
        Value::Array(all) => {
            all.truncate(items);
            all.iter_mut().for_each(|item| prune(item, characters, items));
        }
        Value::Object(all) => all.values_mut().for_each(|item| prune(item, characters, items)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_body_is_readable_and_holds_no_credential() {
        let censor = Censor { mask: &Mask::default(), passwords: &["hunter 2".into()] };
        let parts = "--x\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\nb c\r\n--x\r\n\
                     Content-Disposition: form-data; name=\"f\"; filename=\"cv.txt\"\r\n\r\nall of it\r\n--x--";
        for (raw, shown) in [
            ("name=%E5%BC%A0+San&p=hunter+2&passport=E1", "name=张 San&p=••••••&passport=E1"),
            (r#"{"n":"\u5f20","secretary":"Ann","pin":1234}"#, r#"{"n":"张","secretary":"Ann","pin":"••••••"}"#),
            (r#"{"data":"{\"token\":\"abc\"}"}"#, r#"{"data":"{\"token\":\"••••••\"}"}"#),
            (&format!(r#"[1,"{}"]"#, "3f".repeat(32)), r#"[1,"••••••"]"#),
            (parts, "a=b c&f=cv.txt"),
        ] {
            assert_eq!(censor.body(raw), shown);
        }
        let names = "password passwd pwd passcode access_token secret _csrf apiKey Authorization session_id cvv cvc \
                     pass pin otp password2 password_confirmation user%5Bpassword%5D";
        for name in names.split_whitespace() {
            assert!(censor.body(&format!("a=1&{name}=x%26y")).ends_with("=••••••"), "{name}");
        }
    }

    #[test]
    fn a_long_answer_keeps_its_verdict_and_a_long_store_its_change() {
        let censor = Censor { mask: &Mask::default(), passwords: &[] };
        let long = json!({"rows": vec!["a row of some length"; 1_000], "ok": false}).to_string();
        assert_eq!(serde_json::from_str::<Value>(&censor.body(&long)).unwrap()["ok"], false);
        let change = censor.change(&long, &long.replace("false", "true"));
        assert!(change.ends_with("true}") && change.len() < 200, "{change}");
    }
}
