//! One question to the examiner: made to fit, logged, and put once more after a reply of no use.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;
use waymark_model::{Completion, Message, Request};
use waymark_protocol::{EventKind, Examination, Fact, Inquiry, Problem, ProblemCode, RetryPolicy, Usage};
use waymark_text::excerpt;

use super::brief::{data, length};
use super::facts::ExaminerFault;
use super::{Examiner, forms};
use crate::run::{Journal, context, outlast};
use crate::secrets::scrubbed_request;

/// Of a request's texts and tool as JSON. With any provider's wrapping it stays under 16,000.
pub const MOST_CHARS: usize = 15_400;
/// A result that is ready is not kept from the person for long.
const LONGEST_OUTAGE_SECONDS: u32 = 20;
const PATIENCE: Duration = Duration::from_secs(120);
/// On a slow computer, the examiner gets this many times as long as the agent's slowest reply.
const SLOWNESS: u32 = 4;
const MOST_OVERFLOWS: usize = 3;

/// The inner error leaves the run unverified. The outer one is the log's, and ends it.
pub type Heard<T> = Result<Result<T, ExaminerFault>, Problem>;

/// The examiner as one run has it.
#[derive(Clone)]
pub struct Line {
    pub examiner: Arc<Examiner>,
    pub retry: RetryPolicy,
    /// The main model's context size, and the longest that it has taken over a reply.
    pub main_limit: Option<usize>,
    pub slowest: Duration,
}

pub struct Asking {
    line: Line,
    journal: Journal,
    inquiry: Inquiry,
    /// The latest exchange, until it is known whether it was of use.
    unlogged: Option<Examination>,
    /// What the second request says of the first reply.
    reproach: Option<String>,
}

impl Asking {
    pub fn new(line: &Line, journal: &Journal, inquiry: Inquiry) -> Self {
        Self { line: line.clone(), journal: journal.clone(), inquiry, unlogged: None, reproach: None }
    }

    /// The whole of it, where `vet` can tell at once whether a reply will do.
    pub async fn settle<T: DeserializeOwned, U>(
        mut self,
        message: impl Fn(usize) -> Option<String>,
        vet: impl Fn(T) -> Result<U, Fact>,
    ) -> Heard<U> {
        loop {
            let heard = self.ask(&message).await?;
            let heard = heard.and_then(|reply| vet(reply).map_err(|cause| ExaminerFault::Unusable { cause }));
            if !self.is_worth_repeating(heard.as_ref().err()).await? {
                return Ok(heard);
            }
        }
    }

    /// `message` is given the characters that it may take. [`Self::is_worth_repeating`] must follow.
    pub async fn ask<T: DeserializeOwned>(&mut self, message: impl Fn(usize) -> Option<String>) -> Heard<T> {
        let (started, patience) = (Instant::now(), PATIENCE.max(self.line.slowest * SLOWNESS));
        let silence = |_| Ok(Err(ExaminerFault::Silent { seconds: patience.as_secs() }));
        let reply = timeout(patience, self.complete(message)).await.unwrap_or_else(silence)?;
        let completion = reply.as_ref().ok();
        let request = match completion.and_then(|it| it.request.as_ref()) {
            Some(body) => Some(self.journal.keep_request(body.clone()).await?),
            None => None,
        };
        self.unlogged = Some(Examination {
            inquiry: self.inquiry,
            model: self.line.examiner.model.clone(),
            request,
            call: completion.and_then(|it| it.calls.first().cloned()),
            fault: None,
            usage: completion.map_or_else(Usage::default, |it| it.usage),
            duration_ms: started.elapsed().as_millis() as u64,
        });
        Ok(reply.and_then(|reply| forms::read(self.inquiry, &reply).map_err(|cause| ExaminerFault::Unusable { cause })))
    }

    /// Logs the exchange, with whatever was wrong with it.
    pub async fn is_worth_repeating(&mut self, fault: Option<&ExaminerFault>) -> Result<bool, Problem> {
        let Some(mut examination) = self.unlogged.take() else { return Ok(false) };
        examination.fault = fault.map(Fact::from);
        let said =
            examination.call.as_ref().map(|call| format!("\nIt was: {}", excerpt(&call.arguments.to_string(), 800)));
        self.journal.log(EventKind::Examined { examination: Box::new(examination) }).await?;
        let (Some(ExaminerFault::Unusable { cause }), None) = (fault, &self.reproach) else { return Ok(false) };
        let about = data(&format!("Cause: {}{}", excerpt(&cause.to_string(), 600), said.unwrap_or_default()));
        self.reproach =
            Some(format!("Your last reply could not be used. Mend it, and make the whole call again.\n{about}\n\n"));
        Ok(true)
    }

    async fn complete(&self, message: impl Fn(usize) -> Option<String>) -> Heard<Completion> {
        let Line { examiner, retry, main_limit, .. } = &self.line;
        let briefly = RetryPolicy { wait_seconds: retry.wait_seconds.min(LONGEST_OUTAGE_SECONDS), ..retry.clone() };
        // The first request cannot be shortened, and a local server knows no size before it.
        let mut limit = match self.inquiry {
            Inquiry::Requirements => None,
            Inquiry::Verdict | Inquiry::Intent | Inquiry::Carry => examiner.context_limit(*main_limit).await,
        };
        for _ in 0..=MOST_OVERFLOWS {
            let Some(request) = self.fit(&message, limit)? else { break };
            match outlast(&briefly, None, || examiner.provider.complete(&request, &|_| {})).await {
                Ok(completion) => return Ok(Ok(completion)),
                Err(fault) if fault.problem.code == ProblemCode::ContextTooSmall => {
                    let refused = context::estimate(&request);
                    let named = fault.context_limit.map(|named| named as usize).filter(|named| *named < refused);
                    limit = Some(named.unwrap_or(refused * 4 / 5));
                }
                Err(fault) => return Ok(Err(ExaminerFault::Unreachable { cause: fault.problem.into() })),
            }
        }
        Ok(Err(ExaminerFault::TooLong))
    }

    /// Escapes, placeholders and tokens are known only of a request that is made, so it is made until it fits.
    fn fit(&self, message: impl Fn(usize) -> Option<String>, limit: Option<usize>) -> Result<Option<Request>, Problem> {
        let lead = self.reproach.clone().unwrap_or_default();
        let mut room = MOST_CHARS.saturating_sub(size(&forms::request(self.inquiry, lead.clone())));
        while let Some(text) = message(room).filter(|_| room > 0) {
            let taken = length(&text);
            let request = forms::request(self.inquiry, lead.clone() + &text);
            let request = scrubbed_request(&self.journal.secrets, &request)?;
            if size(&request) <= MOST_CHARS && context::estimate(&request) <= context::budget(limit) {
                return Ok(Some(request.into_owned()));
            }
            room = room.min(taken) * 9 / 10;
        }
        Ok(None)
    }
}

fn size(Request { system, messages, tools, .. }: &Request) -> usize {
    let texts = messages.iter().filter_map(|it| if let Message::User { text } = it { Some(text) } else { None });
    let tools = tools.iter().map(|tool| (&tool.description, &tool.parameters));
    length(&json!([system, Vec::from_iter(texts), Vec::from_iter(tools)]).to_string())
}
