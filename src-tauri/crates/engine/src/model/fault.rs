//! Failed requests, sorted by their remedy.

use std::error::Error;
use std::time::Duration;

use serde_json::Value;
use url::Url;
use waymark_protocol::{Problem, ProblemCode};

use crate::text::excerpt;

/// What providers say, under various statuses, when an account is out of money. `insufficient_quota`
/// alone is not among them: DashScope means tokens per minute by it.
const BILLING: [&str; 8] = [
    "arrearage",
    "billoverdue",
    "freetieronly",
    "free allocated quota",
    "credit_balance",
    "spend_limit",
    "usage_limit",
    "insufficient balance",
];

#[derive(Debug)]
pub struct Fault {
    pub problem: Problem,
    /// Whether the same request may succeed later.
    pub passing: bool,
    /// The wait that the provider asked for.
    pub retry_after: Option<Duration>,
}

impl Fault {
    pub fn passing(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { problem: Problem::new(code, message), passing: true, retry_after: None }
    }

    pub fn lasting(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { passing: false, ..Self::passing(code, message) }
    }

    pub(super) fn unreachable(base: &Url, error: &(dyn Error + 'static)) -> Self {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        Self::passing(
            ProblemCode::ModelUnreachable,
            format!("Cannot reach the model at {base}: {cause}. Check the base URL, and that the server is running."),
        )
    }

    pub(super) fn answered(base: &Url, status: u16, body: &str, has_key: bool) -> Self {
        let said = format!("{base} answered {status}: {}", explanation(body));
        let lower = body.to_lowercase();
        let no_quota = lower.contains("insufficient_quota") && !base.as_str().contains("dashscope");
        if status == 402 || no_quota || BILLING.iter().any(|sign| lower.contains(sign)) {
            let message = format!("The account has no credit left ({said}). Top it up, or choose another model.");
            return Self::lasting(ProblemCode::NoCredit, message);
        }
        match status {
            401 | 403 => {
                let fault = if has_key { "The API key was rejected" } else { "The model needs an API key" };
                let remedy = "Put a valid key in WAYMARK_API_KEY or in the window's settings.";
                Self::lasting(ProblemCode::BadKey, format!("{fault} ({said}). {remedy}"))
            }
            408 | 409 | 429 | 500.. => Self::passing(
                ProblemCode::ModelBusy,
                format!("The model is busy or failing ({said}). Try again later."),
            ),
            404 | 405 => Self::lasting(
                ProblemCode::ModelRejected,
                format!(
                    "No such model or address ({said}). Check the model's name and the base URL, which often ends in /v1."
                ),
            ),
            _ => Self::lasting(
                ProblemCode::ModelRejected,
                format!("The request was rejected ({said}). Check the model's name, and that it can call tools."),
            ),
        }
    }
}

/// The provider's own words, wherever in the body it keeps them.
fn explanation(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail"];
    let words = places.iter().find_map(|place| json.pointer(place)?.as_str()).unwrap_or(body);
    if words.trim().is_empty() { "no reason given".into() } else { excerpt(words, 300) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_sorted_by_remedy() {
        let quota = r#"{"error": {"type": "insufficient_quota"}}"#;
        let cases = [
            ("https://api.test", 401, "", ProblemCode::BadKey, false),
            ("https://api.test", 429, "slow down", ProblemCode::ModelBusy, true),
            ("https://api.test", 429, quota, ProblemCode::NoCredit, false),
            ("https://dashscope.test", 429, quota, ProblemCode::ModelBusy, true),
            ("https://dashscope.test", 400, r#"{"code": "Arrearage"}"#, ProblemCode::NoCredit, false),
            ("https://api.test", 503, "<html>", ProblemCode::ModelBusy, true),
            ("https://api.test", 400, "", ProblemCode::ModelRejected, false),
        ];
        for (base, status, body, code, passing) in cases {
            let fault = Fault::answered(&base.parse().unwrap(), status, body, true);
            assert_eq!((fault.problem.code, fault.passing), (code, passing), "{base} {status} {body}");
        }
    }
}
