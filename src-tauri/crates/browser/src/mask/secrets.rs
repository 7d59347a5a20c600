//! Values that a model knows only as `{{secret:NAME}}`, and the hosts that each may be typed on.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use regex::{Captures, Regex};
use serde::{Serialize, Serializer};
use url::Url;
use waymark_protocol::{Fact, SecretGrant};

use super::password::{self, Traces};
use super::spelling::{Spellings, spellings};
use crate::fault::{Result, refuse};
use crate::hosts::HostPattern;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\{\{\s*secret\s*:\s*([^{}]*?)\s*\}\}").expect("a valid pattern"));

const STRETCH_COMPILE_LIMIT: Duration = Duration::from_millis(150);

/// The secrets of one run. Clones share them, since a password that the person gave joins them once it is typed.
#[derive(Clone, Default)]
pub struct Secrets(Arc<Mutex<Arc<Known>>>);

#[derive(Clone, Default)]
struct Known {
    secrets: Vec<Secret>,
    /// All that the person has told the run.
    told: Vec<String>,
    /// The names of secrets that the run does not have.
    reserved: Vec<String>,
}

#[derive(Clone)]
struct Secret {
    name: String,
    value: String,
    /// Each as it was written, and as it is understood.
    hosts: Vec<(String, HostPattern)>,
    /// None for a value that cannot be told from ordinary text.
    spellings: Option<Spellings>,
    /// Only of a password that the person gave.
    traces: Option<Traces>,
}

impl Secret {
    fn placeholder(&self) -> String {
        format!("{{{{secret:{}}}}}", self.name)
    }

    fn places(&self, text: &str) -> Vec<Range<usize>> {
        let spelled = self.spellings.iter().flat_map(|it| it.whole.find_iter(text)).map(|it| it.range());
        match &self.traces {
            Some(traces) => traces.places(text, spelled),
            None => spelled.collect(),
        }
    }

    fn is_granted_on(&self, url: &Url) -> bool {
        self.hosts.iter().any(|(_, host)| host.matches(url))
    }

    fn grant_on(&mut self, url: &Url) {
        let host = url.authority();
        if !self.is_granted_on(url) {
            self.hosts.extend(HostPattern::parse(host).map(|pattern| (host.to_owned(), pattern)));
        }
    }
}

impl Secrets {
    /// How long a busy page may need to compile their patterns. That of the longest value takes seconds.
    pub(crate) fn time_to_compile(&self) -> Duration {
        let known = self.known();
        let all = known.secrets.iter().filter_map(|secret| secret.spellings.as_ref());
        all.flat_map(|it| &it.stretches).map(|_| STRETCH_COMPILE_LIMIT).sum()
    }

    /// Lets the value be typed on one more host. The error says why it cannot be.
    pub fn grant(&mut self, name: &str, host: &str, value: &str) -> std::result::Result<(), Fact> {
        let host = (host.trim().to_owned(), HostPattern::parse(host)?);
        self.change(|Known { secrets, .. }| {
            match secrets.iter_mut().find(|secret| secret.name == name) {
                Some(secret) => secret.hosts.push(host),
                None => {
                    let (name, spellings) = (name.into(), spellings(value)?);
                    secrets.push(Secret { name, value: value.into(), hosts: vec![host], spellings, traces: None });
                }
            }
            Ok(())
        })
    }

    /// Takes words of the person's, which may spell out a password.
    pub fn hear(&self, words: &str) {
        self.change(|known| known.told.push(words.into()));
    }

    /// No password is given one of these names.
    pub fn reserve(&self, names: impl IntoIterator<Item = String>) {
        self.change(|known| known.reserved.extend(names));
    }

    /// Whether the person's words hold the text, so that it could be a password of theirs.
    pub(crate) fn was_told(&self, text: &str) -> bool {
        password::is_in(&self.known().told, text)
    }

    /// Makes a secret of a text that [was told](Self::was_told) and goes into a password field, on a page that shows
    /// `shown`. Gives its placeholder, if that can be typed there.
    pub(crate) fn adopt(&self, value: &str, origin: &str, shown: &str) -> Option<String> {
        let url = web_origin(origin);
        self.change(|Known { secrets, told, reserved }| {
            let at = secrets.iter().position(|secret| secret.traces.is_some() && secret.value == value);
            if at.is_none() {
                let is_free = |name: &String| !reserved.contains(name) && secrets.iter().all(|it| it.name != *name);
                let name = password::names(url.as_ref()).find(is_free)?;
                let spellings = spellings(value).ok()?.filter(|_| !password::is_commonplace(value, told, shown));
                let traces = Some(Traces::new(value, told, spellings.is_some()));
                secrets.push(Secret { name, value: value.into(), hosts: Vec::new(), spellings, traces });
            }
            let at = at.unwrap_or(secrets.len() - 1);
            secrets[at].grant_on(url.as_ref()?);
            Some(secrets[at].placeholder())
        })
    }

    /// The passwords that have become secrets, each with its value, once for each host.
    pub fn passwords(&self) -> Vec<(SecretGrant, String)> {
        let mut passwords = Vec::new();
        for Secret { name, value, hosts, .. } in self.known().passwords() {
            let grants = hosts.iter().map(|(host, _)| SecretGrant { name: name.clone(), host: host.clone() });
            passwords.extend(grants.map(|grant| (grant, value.clone())));
        }
        passwords
    }

    /// It grows whenever a password becomes a secret, or is typed on a further host.
    pub fn edition(&self) -> usize {
        self.known().passwords().map(|secret| 1 + secret.hosts.len()).sum()
    }

    /// The placeholder of the password that is exactly this, however short or common.
    pub fn placeholder_of(&self, value: &str) -> Option<String> {
        self.known().passwords().find(|secret| secret.value == value).map(Secret::placeholder)
    }

    pub fn is_empty(&self) -> bool {
        self.known().secrets.is_empty()
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        !self.known().places(text).is_empty()
    }

    /// The text with a placeholder in the place of each value.
    pub fn scrub<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let (known, mut text) = (self.known(), Cow::Borrowed(text));
        for (place, secret) in known.places(&text).into_iter().rev() {
            text.to_mut().replace_range(place, &secret.placeholder());
        }
        text
    }

    /// As [`Secrets::scrub`], for pieces that read as one text. A placeholder goes where its value began.
    /// Returns the parts of the values that were spread over several pieces.
    pub(crate) fn scrub_across<'a>(&self, pieces: impl IntoIterator<Item = &'a mut String>) -> Vec<String> {
        let mut parts = Vec::new();
        if self.is_empty() {
            return parts;
        }
        let pieces: Vec<_> = pieces.into_iter().collect();
        let whole: String = pieces.iter().map(|piece| piece.as_str()).collect();
        let known = self.known();
        let (places, mut end) = (known.places(&whole), 0);
        for piece in pieces {
            let start = end;
            end += piece.len();
            for (place, secret) in places.iter().rev().filter(|(place, _)| place.start < end && place.end > start) {
                let stand_in = if place.start >= start { secret.placeholder() } else { String::new() };
                let part = place.start.max(start) - start..place.end.min(end) - start;
                parts.extend((part.len() < place.len()).then(|| piece[part.clone()].trim().to_owned()));
                piece.replace_range(part, &stand_in);
            }
        }
        parts
    }

    /// The text with its values, for a document of this origin.
    pub(crate) fn reveal(&self, text: &str, origin: &str) -> Result<String> {
        let url = web_origin(origin);
        url.iter().for_each(|url| self.share_passwords(text, url));
        let all = self.known();
        for found in PLACEHOLDER.captures_iter(text) {
            let Some(secret) = all.named(&found[1]) else {
                let (name, known) = (found[1].to_owned(), Vec::from_iter(all.secrets.iter().map(Secret::placeholder)));
                if known.is_empty() { refuse!(NoSecrets { name }) } else { refuse!(NoSuchSecret { name, known }) }
            };
            if !url.as_ref().is_some_and(|url| secret.is_granted_on(url)) {
                let (secret, hosts) = (secret.placeholder(), secret.hosts.iter().map(|it| it.0.clone()).collect());
                match url {
                    Some(_) => refuse!(SecretOnOtherHost { secret, hosts, origin: origin.into() }),
                    None => refuse!(SecretWithoutHost { secret, hosts }),
                }
            }
        }
        let value = |found: &Captures| all.named(&found[1]).map(|secret| secret.value.clone()).unwrap_or_default();
        Ok(PLACEHOLDER.replace_all(text, value).into_owned())
    }

    /// One password may have been given for several sites, so it also goes to the hosts that the person named.
    fn share_passwords(&self, text: &str, url: &Url) {
        self.change(|Known { secrets, told, .. }| {
            let is_wanted = |it: &&mut Secret| PLACEHOLDER.captures_iter(text).any(|found| found[1] == it.name);
            if password::names_host(told, url) {
                secrets.iter_mut().filter(|it| it.traces.is_some()).filter(is_wanted).for_each(|it| it.grant_on(url));
            }
        });
    }

    fn known(&self) -> Arc<Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn change<T>(&self, change: impl FnOnce(&mut Known) -> T) -> T {
        change(Arc::make_mut(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Known {
    /// Where values stand, in order and without overlap. Placeholders are left whole, whatever they spell.
    fn places(&self, text: &str) -> Vec<(Range<usize>, &Secret)> {
        let mut found = Vec::new();
        for secret in &self.secrets {
            found.extend(secret.places(text).into_iter().map(|place| (place, secret)));
        }
        if found.is_empty() {
            return found;
        }
        let ours = PLACEHOLDER.captures_iter(text).filter(|it| self.named(&it[1]).is_some());
        let ours: Vec<_> = ours.filter_map(|it| Some(it.get(0)?.range())).collect();
        found.retain(|(place, _)| !ours.iter().any(|it| it.start <= place.start && place.end <= it.end));
        found.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));
        let mut covered = 0;
        found.retain_mut(|(place, _)| {
            place.start = place.start.max(covered);
            covered = covered.max(place.end);
            place.start < place.end
        });
        found
    }

    fn named(&self, name: &str) -> Option<&Secret> {
        self.secrets.iter().find(|secret| secret.name == name)
    }

    fn passwords(&self) -> impl Iterator<Item = &Secret> {
        self.secrets.iter().filter(|secret| secret.traces.is_some())
    }
}

fn web_origin(origin: &str) -> Option<Url> {
    Url::parse(origin).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

pub(crate) fn has_placeholder(text: &str) -> bool {
    PLACEHOLDER.is_match(text)
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.known().secrets.iter().map(|secret| &secret.name)).finish()
    }
}

/// What the page's script needs to find the values. See `js/src/mask/secrets.ts`.
pub(crate) fn as_patterns<S: Serializer>(secrets: &Secrets, to: S) -> std::result::Result<S::Ok, S::Error> {
    let known = secrets.known();
    let patterns = known.secrets.iter().map(|secret| secret.spellings.as_ref().map(|it| &it.stretches));
    patterns.collect::<Vec<_>>().serialize(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secrets(values: &[(&str, &str)]) -> Secrets {
        let mut secrets = Secrets::default();
        values.iter().for_each(|(name, value)| secrets.grant(name, "bank.test", value).unwrap());
        secrets
    }

    #[test]
    fn a_value_is_found_in_every_usual_spelling_and_never_by_a_part() {
        let secrets = secrets(&[("A", r#"50%off "密\&x"#), ("PASSWORD", "password"), ("PIN", "0115"), ("N", "7")]);
        for spelled in [
            r#"50%OFF  "密\&x"#,
            r#"50%off \"\u5bc6\\&x"#,
            "50%25off+%22%E5%AF%86%5C%26x",
            "50%2525off%2520%2522%25e5%25af%2586%255c%2526x",
            r"50%off &quot;&#23494;\&amp;x",
            "50%off _密_&x",
        ] {
            assert_eq!(secrets.scrub(&format!("a {spelled} b")), "a {{secret:A}} b", "{spelled}");
        }
        for untouched in ["50%of…", "{{secret:PASSWORD}}", "2027-01-15"] {
            assert_eq!(secrets.scrub(untouched), untouched);
        }
        let mut pieces = ["Your pa", "ssw", "ord, 0115"].map(String::from);
        secrets.scrub_across(&mut pieces);
        assert_eq!(pieces, ["Your {{secret:PASSWORD}}", "", ", {{secret:PIN}}"]);
        assert_eq!(format!("{secrets:?}"), r#"["A", "PASSWORD", "PIN", "N"]"#);
    }

    #[test]
    fn a_value_is_found_in_an_address_of_any_encoding() {
        let secrets = secrets(&[("A", "Zq7密码Kx91"), ("B", "café密"), ("C", "пароль"), ("D", "パス word")]);
        for (name, encoding, spelled) in [
            ("A", "GBK", "Zq7%C3%DC%C2%EBKx91"),
            ("A", "GBK, twice", "Zq7%25c3%25dc%25c2%25ebKx91"),
            ("A", "Big5, which lacks one", "Zq7%B1K%26%2330721%3BKx91"),
            ("A", "escape()", "Zq7%u5BC6%u7801Kx91"),
            ("A", "escape(), twice", "Zq7%25u5BC6%25u7801Kx91"),
            ("B", "escape()", "caf%E9%u5BC6"),
            ("B", "windows-1252", "caf%E9%26%2323494%3B"),
            ("B", "Big5, all escaped", "caf%26%23233%3B%B1%4B"),
            ("C", "windows-1251", "%EF%E0%F0%EE%EB%FC"),
            ("C", "KOI8-R", "%D0%C1%D2%CF%CC%D8"),
            ("D", "Shift_JIS", "%83p%83X+word"),
            ("D", "EUC-JP", "%A5%D1%A5%B9+word"),
            ("D", "ISO-2022-JP", "%25Q%259%1B%28B+word"),
        ] {
            let address = format!("/?echo={spelled}&n=1");
            assert_eq!(secrets.scrub(&address), format!("/?echo={{{{secret:{name}}}}}&n=1"), "{encoding}");
        }
        for other in ["Zq7%C3%DC%C2%ECKx91", "Zq7%C3%DCKx91", "caf%E9"] {
            assert_eq!(secrets.scrub(other), other);
        }
    }

    fn adopted(task: &str, value: &str, shown: &str) -> Secrets {
        let secrets = Secrets::default();
        secrets.hear(task);
        assert!(secrets.was_told(value), "{value}");
        assert_eq!(secrets.adopt(value, "https://oa.test", shown).unwrap(), "{{secret:PASSWORD_OA_TEST}}");
        secrets
    }

    #[test]
    fn a_password_is_hidden_as_widely_as_it_can_be_told_from_other_text() {
        for (task, value, shown, text, hidden) in [
            ("Use Tr0ub&dor.", "Tr0ub&dor", "", "xTr0ub%26dor, Tr0ub… and Tr0…", "x#, #… and Tr0…"),
            ("密码是芝麻开门", "芝麻开门", "", "已输入芝麻开门。", "已输入#。"),
            ("password: test", "test", "", "latest test, ?p%3Dtest", "latest #, ?p%3D#"),
            ("密码123456登录", "123456", "", "13812345678 123456", "13812345678 #"),
            (
                "PIN 42, then 421",
                "42",
                "",
                r#"PIN 42, 42 rows, PIN 421 {"text": "42"}"#,
                r##"PIN #, 42 rows, PIN 421 {"text": "#"}"##,
            ),
            (
                "打开http://a/admin/用admin/admin登录",
                "admin",
                "",
                "http://a/admin/用admin/admin登录",
                "http://a/admin/用#/#登录",
            ),
            ("with password demo", "demo", "Demo shop", "Demo shop, password demo", "Demo shop, password #"),
        ] {
            assert_eq!(adopted(task, value, shown).scrub(text).replace("{{secret:PASSWORD_OA_TEST}}", "#"), hidden);
        }
    }

    #[test]
    fn a_password_goes_to_its_first_host_and_those_that_the_person_named() {
        let secrets = adopted("Sign in here and at mail.oa.test with hunter2, for 1234 rows", "hunter2", "");
        assert!(!secrets.was_told("made-up-9") && !secrets.was_told("12") && !secrets.was_told(" "));
        for (host, is_given) in [("oa.test", true), ("mail.oa.test", true), ("l.oa.test", false), ("mail.oa", false)] {
            let revealed = secrets.reveal("{{secret:PASSWORD_OA_TEST}}", &format!("https://{host}"));
            assert_eq!(revealed.ok().as_deref(), is_given.then_some("hunter2"), "{host}");
        }
        secrets.reserve(["PASSWORD_OA_TEST_2".into()]);
        assert_eq!(secrets.adopt("1234", "https://oa.test", "").unwrap(), "{{secret:PASSWORD_OA_TEST_3}}");
        assert_eq!(secrets.passwords().len(), 3);
    }

    #[test]
    fn a_value_is_given_only_to_its_hosts() {
        let mut secrets = secrets(&[("A", "{{secret:B}}"), ("B", "bravo")]);
        secrets.grant("B", "shop.test", "bravo").unwrap();
        assert_eq!(secrets.reveal("{{secret:A}}:{{secret:B}}", "https://bank.test").unwrap(), "{{secret:B}}:bravo");
        assert_eq!(secrets.reveal("{{secret:B}}", "https://shop.test").unwrap(), "bravo");
        for origin in ["https://shop.test", "https://bank.test.evil.test", "null"] {
            assert!(secrets.reveal("{{secret:B}}{{secret:A}}", origin).is_err(), "{origin}");
        }
        assert!(secrets.reveal("{{secret:C}}", "https://bank.test").is_err());
        assert!(secrets.grant("LONG", "bank.test", &"密".repeat(2_000)).is_ok());
    }
}
