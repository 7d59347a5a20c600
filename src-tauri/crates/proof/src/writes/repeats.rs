//! Knows a write of an earlier turn again, though its page was loaded anew and its request has fresh tokens.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Carrier, Dispatch, Element, Entry, Fact, Intent, Observation, Receipt, WriteState};
use waymark_text::{head, regex};

use super::act::Input;
use super::facts::WriteWarning;
use super::requests::{carries, parameters, route};
use super::values::{are_same, held_by, is_distinctive, is_label, letters};
use super::{Proposal, Waiting, Writes};

/// A value this long with a digit in it is taken for a token or a time, unless its name says that it is a record's.
const TOKEN_CHARS: usize = 10;
/// A receipt may have only the start of a long cell.
const COMPARED: usize = 20;

/// The name of a parameter that differs each time that one and the same thing is sent.
static FLEETING: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)[cx]srf|token|nonce|viewstate|validation|idempoten|stamp|rand|(?:request|trace|session|client).?id|^(?:_|t|ts|seq|sign)$",
    )
});
static OF_A_RECORD: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)\w(?:id|no|number|code)$"));

#[derive(Clone)]
pub struct SentBefore {
    pub receipt: Receipt,
    /// It was sent for this very task. Otherwise the person may be asking for it again, and one warning is all.
    pub is_barred: bool,
}

impl Writes {
    pub fn remember(&mut self, sent_before: Vec<SentBefore>) {
        self.sent_before = sent_before;
    }

    /// The reason not to let these requests leave. Their deed then gets no receipt.
    pub fn refuse_repeat(&mut self, waiting: &Waiting, proposal: &Proposal) -> Option<Fact> {
        let reason = self.refuse(|receipt| is_sent_again(receipt, waiting, proposal))?;
        self.repeats.insert(waiting.deed);
        self.heard.insert(waiting.deed, Some(Intent::Look));
        Some(reason)
    }

    /// What a page keeps in the browser cannot be held, so it is known by its control, before the input.
    pub(super) fn refuse_stored_repeat(&mut self, input: &Input, target: &Element, page: &Observation) -> Option<Fact> {
        let mut entered = Vec::from_iter(self.drafts.waiting().map(|draft| draft.entry(WriteState::Unsent)));
        if let Input::Text { text, .. } = input {
            let (label, state) = (target.name.clone(), WriteState::Unsent);
            entered.insert(0, Entry { label, before: None, entered: text.clone(), after: None, state });
        }
        self.refuse(|receipt| {
            let is_its_control = match input {
                Input::Click => is_label(&receipt.control, &target.name) && is_of_row(receipt, &target.around),
                _ => !receipt.values.is_empty(),
            };
            receipt.dispatches.iter().all(|it| it.carrier == Carrier::Storage)
                && receipt.url == page.url
                && is_its_control
                && receipt.values.iter().all(|old| is_among(old, &entered) == Some(true))
        })
    }

    fn refuse(&mut self, is_repeated: impl Fn(&Receipt) -> bool) -> Option<Fact> {
        let at = self.sent_before.iter().rposition(|it| is_repeated(&it.receipt))?;
        let SentBefore { receipt, is_barred } = &self.sent_before[at];
        let (control, standing) = (receipt.control.clone(), receipt.fact.clone());
        if *is_barred {
            return Some(WriteWarning::SentEarlier { control, standing }.into());
        }
        self.sent_before.remove(at);
        Some(WriteWarning::Repeats { control, standing }.into())
    }
}

fn is_sent_again(receipt: &Receipt, waiting: &Waiting, Proposal { setting, entered, .. }: &Proposal) -> bool {
    let Waiting { place, dispatches, page, .. } = *waiting;
    let is_held = |old: &Entry| {
        let mut fields = place.fields.iter().filter(|field| is_label(&field.name, &old.label)).filter_map(held_by);
        fields.any(|value| are_same(value, &old.entered)) || dispatches.iter().any(|it| carries(it, &old.entered))
    };
    if !receipt.values.iter().all(|old| is_among(old, entered).unwrap_or_else(|| is_held(old))) {
        return false;
    }
    // Entering all of it again makes the same record, with or without one more field. Entering only others edits it.
    let is_entered_again =
        !receipt.values.is_empty() && receipt.values.iter().all(|it| is_among(it, entered).is_some());
    if !is_entered_again && entered.iter().any(|new| is_among(new, &receipt.values).is_none()) {
        return false;
    }
    let is_at_page = [&page.url, &place.frame_url].contains(&&receipt.url);
    let is_same = |old: &Dispatch, new: &Dispatch| {
        let is_at_address =
            old.url == new.url || (is_at_page && route(old) == route(new) && path_ids(old) == path_ids(new));
        (&old.method, &old.operation) == (&new.method, &new.operation)
            && is_at_address
            && ((old.url == new.url && old.sent == new.sent) || is_of_row(receipt, &setting.row))
            && agree(old, new, is_entered_again)
    };
    receipt.dispatches.iter().any(|old| dispatches.iter().any(|new| is_same(old, new)))
}

/// Whether the entry of that label has the same value. None if there is none.
fn is_among(entry: &Entry, others: &[Entry]) -> Option<bool> {
    let mut namesakes = others.iter().filter(|other| is_label(&other.label, &entry.label)).peekable();
    namesakes.peek()?;
    Some(namesakes.any(|other| are_same(&other.entered, &entry.entered)))
}

/// A row is known by its first telling cell, since the write may have changed the others.
fn is_of_row(receipt: &Receipt, row: &[String]) -> bool {
    let key = row.iter().find(|cell| is_distinctive(cell));
    key.is_none_or(|key| letters(&receipt.record).contains(head(&letters(key), COMPARED)))
}

fn path_ids(dispatch: &Dispatch) -> Vec<&str> {
    let path = dispatch.url.split(['?', '#']).next().unwrap_or_default();
    path.split('/').filter(|part| part.contains(|it: char| it.is_ascii_digit())).collect()
}

/// Whether no lasting parameter of both has another value. With `may_add`, one that was empty may now be filled.
fn agree(old: &Dispatch, new: &Dispatch, may_add: bool) -> bool {
    let (old, new) = (lasting(old), lasting(new));
    let fits = |(old, new): (&&str, &&str)| are_same(old, new) || (may_add && old.is_empty());
    old.iter().all(|(name, old)| new.get(name).is_none_or(|new| old.iter().zip(new).all(fits)))
}

fn lasting(dispatch: &Dispatch) -> HashMap<&str, Vec<&str>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    let is_call = dispatch.operation.is_some() && parameters(dispatch).any(|(name, _)| name == "method");
    for (name, value) in parameters(dispatch) {
        let is_token = value.len() >= TOKEN_CHARS && value.contains(|it: char| it.is_ascii_digit());
        // A remote call's `id` only counts the calls.
        let is_fleeting =
            FLEETING.is_match(name) || (is_token && !OF_A_RECORD.is_match(name)) || (is_call && name == "id");
        if !is_fleeting {
            all.entry(name).or_default().push(value);
        }
    }
    all
}

#[test]
fn fresh_tokens_make_no_other_request_and_another_record_does() {
    let post = |sent: &str| Dispatch {
        carrier: Carrier::Request,
        method: "POST".into(),
        url: "http://a.test/save".into(),
        operation: sent.contains("method").then(|| "write".into()),
        sent: sent.into(),
        answer: None,
        status: None,
    };
    let agrees = |old: &str, new: &str| agree(&post(old), &post(new), false);
    let names = "csrf _xsrf authenticity_token nonce __VIEWSTATE __EVENTVALIDATION idempotency_key timestamp random \
        requestId trace_id sessionid client_id _ t ts seq sign";
    for name in names.split(' ') {
        assert!(agrees(&format!("{name}=1&who=ann"), &format!("{name}=2&who=ann")), "{name}");
    }
    assert!(agrees("k=9f8e7d6c5b4a&sum=12", "k=0a1b2c3d4e5f&sum=12.00"));
    assert!(agrees(r#"{"id":4,"method":"write"}"#, r#"{"id":9,"method":"write"}"#));
    for name in ["id", "order_id", "orderNo", "number", "who"] {
        assert!(!agrees(&format!("{name}=4"), &format!("{name}=9")), "{name}");
    }
    for name in ["order_id", "orderNo", "order_number", "barcode"] {
        assert!(!agrees(&format!("{name}=20270115001"), &format!("{name}=20270115002")), "{name}");
    }
    assert!(!agrees("note=", "note=x") && agree(&post("note="), &post("note=x"), true));
}
