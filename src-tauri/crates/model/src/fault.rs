//! Failed requests, sorted by their remedy.

use std::error::Error;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde_json::Value;
use url::Url;
use waymark_protocol::{Fact, Problem, ProblemCode};
use waymark_text::{excerpt, regex};

use super::facts::ModelFault;

/// What providers say, under various statuses, when an account is out of money. `insufficient_quota`
/// alone is not among them: DashScope means tokens per minute by it.
const BILLING: [&str; 11] = [
    "openrouter_key_limit",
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

/// How DashScope, Azure, OpenRouter, DeepSeek and OpenAI say that their filter stopped a request.
const MODERATION: [&str; 7] = [
    "data_inspection_failed",
    "datainspectionfailed",
    r#""code":"content_filter""#,
    "input was flagged",
    "prompt was flagged",
    "content exists risk",
    "content_policy_violation",
];

/// DashScope's and Gemini's words for it.
const SERVICE_OFF: [&str; 2] = ["accessdenied.unpurchased", "service_disabled"];

/// OpenRouter holds credit back for requests that are under way, and answers 402 meanwhile.
const CREDIT_IN_FLIGHT: &str = "openrouter_in_flight_budget";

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
    /// The address has given no answer of any kind, to this request or an earlier one.
    pub never_answered: bool,
    /// The wait that the provider asked for.
    pub retry_after: Option<Duration>,
    /// The context size, where the request was too long and the error names it.
    pub context_limit: Option<u32>,
    /// The error in lower case, where it may say what to change in the request.
    pub(super) objection: String,
}

/// What the remedy depends on, beside the answer.
pub(super) struct Asker {
    pub has_key: bool,
    /// It asks a vision model.
    pub sees: bool,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        let (passing, never_answered, retry_after, context_limit, objection) = Default::default();
        Self { problem, passing, never_answered, retry_after, context_limit, objection }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        fault.problem
    }
}

impl Fault {
    pub fn passing(code: ProblemCode, message: impl Into<Fact>) -> Self {
        Self { passing: true, ..Self::lasting(code, message) }
    }

    pub fn lasting(code: ProblemCode, message: impl Into<Fact>) -> Self {
        Problem::new(code, message).into()
    }

    pub(super) fn refusal(words: &str) -> Self {
        let fault = if words.trim().is_empty() {
            ModelFault::DeclinedSilently
        } else {
            ModelFault::Declined { words: words.into() }
        };
        Self::lasting(ProblemCode::ModelRefused, fault)
    }

    pub(super) fn filtered_reply() -> Self {
        Self::lasting(ProblemCode::Moderated, ModelFault::FilteredReply)
    }

    /// Text-only models word their refusal in too many ways to list, so any rejection is worth a try without the image.
    pub fn may_be_about_image(&self) -> bool {
        let named = ["image", "multimodal", "vision"].iter().any(|sign| self.objection.contains(sign));
        named || matches!(self.problem.code, ProblemCode::ModelRejected | ProblemCode::UpstreamRejected)
    }

    pub(super) fn unreachable(base: &Url, error: &(dyn Error + 'static)) -> Self {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        Self::passing(
            ProblemCode::ModelUnreachable,
            ModelFault::Unreachable { base: base.to_string(), cause: cause.to_string() },
        )
    }

    pub(super) fn answered(base: &Url, status: u16, body: &str, asker: Asker) -> Self {
        let upstream = upstream_cause(body);
        let is_upstream = upstream.is_some();
        let said = ModelFault::Answered { base: base.to_string(), status, words: explanation(body), upstream }.into();
        // Written anew, so that spacing and escapes are the same from every server.
        let lower =
            serde_json::from_str::<Value>(body).map_or_else(|_| body.into(), |json| json.to_string()).to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        let dashscope = says(&DASHSCOPE) || DASHSCOPE.iter().any(|sign| base.as_str().contains(sign));
        let out_of_credit = status == 402 || says(&BILLING) || (says(&["insufficient_quota"]) && !dashscope);
        let status_meant = if status == 400 && says(&BAD_KEY) { 401 } else { status };
        let variable = if asker.sees { "WAYMARK_VISION_API_KEY" } else { "WAYMARK_API_KEY" };
        use ProblemCode::*;
        let (code, fault) = match status_meant {
            _ if says(&[CREDIT_IN_FLIGHT]) => (ModelBusy, ModelFault::CreditInFlight { said }),
            _ if says(&MODERATION) => (Moderated, ModelFault::FilteredRequest { said }),
            _ if says(&SERVICE_OFF) => (ServiceOff, ModelFault::ServiceOff { said }),
            _ if out_of_credit && !is_upstream => (NoCredit, ModelFault::NoCredit { said }),
            _ if status == 413 || OVERFLOW.is_match(&lower) => (ContextTooSmall, ModelFault::TooLong { said }),
            // 501 means that the server never does this, so waiting would not help.
            408 | 409 | 429 | 500 | 502.. => (ModelBusy, ModelFault::Busy { said }),
            _ if is_upstream => (UpstreamRejected, ModelFault::UpstreamRejected { said }),
            300..=399 => (ModelRejected, ModelFault::Redirected { said }),
            407 => (ModelUnreachable, ModelFault::ProxyLogin { said }),
            401 | 403 if asker.has_key => (BadKey, ModelFault::KeyRejected { said, variable }),
            401 | 403 => (BadKey, ModelFault::KeyMissing { said, variable }),
            404 | 405 => (ModelRejected, ModelFault::NoSuchModel { said }),
            _ if asker.sees => (ModelRejected, ModelFault::PictureRejected { said }),
            _ => (ModelRejected, ModelFault::Rejected { said }),
        };
        let context_limit = captured(&NAMED_LIMIT, &lower).filter(|limit| code == ContextTooSmall && *limit > 0);
        let retry_after = captured(&NAMED_WAIT, &lower).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        // llama.cpp reports what its chat template refuses as 500.
        let objection = if matches!(status, 400 | 404 | 422 | 500) { lower } else { String::new() };
        Self { passing: code == ModelBusy, retry_after, context_limit, objection, ..Self::lasting(code, fault) }
    }
}

fn pattern(alternatives: &[&str]) -> Regex {
    regex(&alternatives.join("|"))
}

/// The number that the first matching alternative captures.
fn captured<T: FromStr>(pattern: &Regex, text: &str) -> Option<T> {
    pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str().replace(',', "").parse().ok()
}

/// The provider's own words, wherever in the body it keeps them.
fn explanation(body: &str) -> Fact {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail"];
    let words = places.iter().find_map(|place| json.pointer(place)?.as_str()).unwrap_or(body);
    if words.trim().is_empty() { ModelFault::NoReason.into() } else { Fact::verbatim(excerpt(words, 300)) }
}

/// What the provider behind OpenRouter said. The gateway's own message is only "Provider returned error".
fn upstream_cause(body: &str) -> Option<Fact> {
    let json: Value = serde_json::from_str(body).ok()?;
    let metadata = json.pointer("/error/metadata").or(json.get("metadata"))?;
    let raw = metadata.get("raw").filter(|raw| !raw.is_null())?;
    let words = explanation(&raw.as_str().map_or_else(|| raw.to_string(), String::from));
    Some(Fact::from(match metadata["provider_name"].as_str() {
        Some(provider) => ModelFault::Upstream { provider: provider.into(), words },
        None => ModelFault::UnnamedUpstream { words },
    }))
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
            ("https://api.test", 501, "Unsupported method", ProblemCode::ModelRejected, false),
            ("https://api.test", 400, "", ProblemCode::ModelRejected, false),
        ];
        for (base, status, body, code, passing) in cases {
            let fault = Fault::answered(&base.parse().unwrap(), status, body, Asker { has_key: true, sees: false });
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
            let fault = Fault::answered(
                &"https://api.test".parse().unwrap(),
                status,
                body,
                Asker { has_key: true, sees: false },
            );
            let found = (fault.problem.code, fault.passing, fault.context_limit);
            assert_eq!(found, (ProblemCode::ContextTooSmall, false, limit), "{body}");
        }
    }
}
