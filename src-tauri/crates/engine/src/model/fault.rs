//! Failed requests, sorted by their remedy.

use std::error::Error;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde_json::Value;
use url::Url;
use waymark_protocol::{Problem, ProblemCode};

use crate::text::excerpt;

/// What providers say, under various statuses, when an account is out of money. `insufficient_quota`
/// alone is not among them: DashScope means tokens per minute by it.
const BILLING: [&str; 10] = [
    "credit balance",
    "api usage limits",
    "arrearage",
    "billoverdue",
    "freetieronly",
    "free allocated quota",
    "credit_balance",
    "spend_limit",
    "usage_limit",
    "insufficient balance",
];

/// What gives DashScope away, in its address or in its error.
const DASHSCOPE: [&str; 5] = ["dashscope", "aliyun", "alibabacloud", "/compatible-mode/", "allocated quota exceeded"];

/// Gemini rejects a key under status 400.
const BAD_KEY: [&str; 4] = ["api_key_invalid", "api key not valid", "valid api key", "api key expired"];

static OVERFLOW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"context_length_exceeded|exceed_context_size|maximum (?:context|prompt) length",
        r"(?:exceeds?|exceeded|greater than|longer than|overflows)[a-z' ]{0,30} context (?:window|size|length|limit)",
        r"context (?:window|size|length)[a-z ]{0,12} exceeded|context length of only",
        r"(?:prompt|input) (?:is )?too long|range of input length|input token count.{0,40}exceeds",
        r"request too large for|exceeded model token limit",
    ])
});

static NAMED_LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:context|prompt) (?:length|size|window)(?: is| of only| of)? \(?(\d[\d,]*)",
        r"\d(?: tokens)? > (\d[\d,]*)",
        r"input length should be \[\d+, ?(\d+)",
        r"(?:tokens allowed|configured limit of|token limit:) \(?(\d[\d,]*)",
        r#"n_ctx"?: ?(\d+)"#,
    ])
});

/// Gemini names its wait in the body.
static NAMED_WAIT: LazyLock<Regex> = LazyLock::new(|| pattern(&[r#""retrydelay":"([\d.]+)s""#]));

#[derive(Debug)]
pub struct Fault {
    pub problem: Problem,
    /// Whether the same request may succeed later.
    pub passing: bool,
    /// The wait that the provider asked for.
    pub retry_after: Option<Duration>,
    /// The context size, where the request was too long and the error names it.
    pub context_limit: Option<u32>,
    /// The error in lower case, where it may say what to change in the request.
    pub(super) objection: String,
}

impl Fault {
    pub fn passing(code: ProblemCode, message: impl Into<String>) -> Self {
        let problem = Problem::new(code, message);
        Self { problem, passing: true, retry_after: None, context_limit: None, objection: String::new() }
    }

    pub fn lasting(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { passing: false, ..Self::passing(code, message) }
    }

    /// Text-only models word their refusal in too many ways to list, so any rejection is worth a try without the image.
    pub fn may_be_about_image(&self) -> bool {
        let named = ["image", "multimodal", "vision"].iter().any(|sign| self.objection.contains(sign));
        named || self.problem.code == ProblemCode::ModelRejected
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
        // Written anew, so that spacing and escapes are the same from every server.
        let lower =
            serde_json::from_str::<Value>(body).map_or_else(|_| body.into(), |json| json.to_string()).to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        let dashscope = says(&DASHSCOPE) || DASHSCOPE.iter().any(|sign| base.as_str().contains(sign));
        let fault = if status == 402 || says(&BILLING) || (says(&["insufficient_quota"]) && !dashscope) {
            let message = format!("The account has no credit left ({said}). Top it up, or choose another model.");
            Self::lasting(ProblemCode::NoCredit, message)
        } else if status == 413 || OVERFLOW.is_match(&lower) {
            let message = format!("The request is too long for the model ({said}). Give it a larger context.");
            let context_limit = captured(&NAMED_LIMIT, &lower).filter(|limit| *limit > 0);
            Self { context_limit, ..Self::lasting(ProblemCode::ContextTooSmall, message) }
        } else {
            Self::by_status(if status == 400 && says(&BAD_KEY) { 401 } else { status }, &said, has_key)
        };
        let retry_after = captured(&NAMED_WAIT, &lower).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        // llama.cpp reports what its chat template refuses as 500.
        let objection = if matches!(status, 400 | 404 | 422 | 500) { lower } else { String::new() };
        Self { retry_after, objection, ..fault }
    }

    fn by_status(status: u16, said: &str, has_key: bool) -> Self {
        match status {
            300..=399 => Self::lasting(
                ProblemCode::ModelRejected,
                format!("The model's address redirects elsewhere ({said}). Use the final address as the base URL."),
            ),
            407 => Self::lasting(
                ProblemCode::ModelUnreachable,
                format!("The proxy wants a login ({said}). Put it in the proxy variable: http://USER:PASSWORD@HOST."),
            ),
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

fn pattern(alternatives: &[&str]) -> Regex {
    Regex::new(&alternatives.join("|")).expect("a valid pattern")
}

/// The number that the first matching alternative captures.
fn captured<T: FromStr>(pattern: &Regex, text: &str) -> Option<T> {
    pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str().replace(',', "").parse().ok()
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
            ("https://gateway.test", 429, "insufficient_quota: Allocated quota exceeded", ProblemCode::ModelBusy, true),
            ("https://api.test", 400, "Your credit balance is too low", ProblemCode::NoCredit, false),
            ("https://api.test", 429, "enforced_spend_limit_reached", ProblemCode::NoCredit, false),
            ("https://api.test", 400, r#"[{"error": {"message": "API key not valid."}}]"#, ProblemCode::BadKey, false),
            ("https://api.test", 529, "overloaded_error", ProblemCode::ModelBusy, true),
            ("https://api.test", 504, "context deadline exceeded", ProblemCode::ModelBusy, true),
            ("https://api.test", 503, "<html>", ProblemCode::ModelBusy, true),
            ("https://api.test", 400, "", ProblemCode::ModelRejected, false),
        ];
        for (base, status, body, code, passing) in cases {
            let fault = Fault::answered(&base.parse().unwrap(), status, body, true);
            assert_eq!((fault.problem.code, fault.passing), (code, passing), "{base} {status} {body}");
        }
    }

    #[test]
    fn an_overflow_gives_the_limit_that_it_names() {
        let cases = [
            (400, "This model's maximum context length is 128,000 tokens. You sent 130000.", Some(128_000)),
            (400, "Your input exceeds the context window of this model.", None),
            (400, r#"{"message": "prompt is too long: 210000 tokens \u003e 200000 maximum"}"#, Some(200_000)),
            (400, "Range of input length should be [1, 30720]", Some(30720)),
            (400, "The input token count (9000) exceeds the maximum number of tokens allowed (8192).", Some(8192)),
            (400, "request (5000 tokens) exceeds the available context size (4096 tokens)", Some(4096)),
            (500, r#"{"error": {"message": "exceeds the available context size", "n_ctx": 2048}}"#, Some(2048)),
            (400, "tokens to keep is greater than the context length (n_keep: 5000 >= n_ctx: 4096)", Some(4096)),
            (400, "the prompt is longer than the context length", None),
            (413, "", None),
        ];
        for (status, body, limit) in cases {
            let fault = Fault::answered(&"https://api.test".parse().unwrap(), status, body, true);
            let found = (fault.problem.code, fault.passing, fault.context_limit);
            assert_eq!(found, (ProblemCode::ContextTooSmall, false, limit), "{body}");
        }
    }
}
