//! Keeps each request under the model's limit.

use waymark_model::{Message, Request};
use waymark_protocol::registry::Tool;
use waymark_protocol::{Problem, ProblemCode};

use super::facts::RunFault;
use super::picture;
use super::transcript::{Present, Transcript};

/// A context with less than this to spare for the page cannot be browsed with.
const LEAST_PAGE_TOKENS: usize = 1_500;
/// Up to here a page is cut before the site notes and the model's remarks are.
const SHORT_PAGE_CHARS: usize = 2_000;
/// Reached only by a step that crowds the page out, with long outputs or a long reply.
const LEAST_PAGE_CHARS: usize = 300;
const MOST_NOTE_TOKENS: usize = 8_000;
const TOKENS_PER_MESSAGE: usize = 12;
const MOST_TOKENS_FOR_REPLY: usize = 4_096;

pub struct Context {
    system: String,
    tools: Vec<Tool>,
    /// The model's context size, once anything has told it.
    pub limit: Option<usize>,
    /// The picture of the newest page, if the model is to see it.
    pub image: Option<Vec<u8>>,
    /// Real tokens for each estimated one, where the provider's own count is the higher.
    correction: f64,
}

impl Context {
    pub fn new(system: String, tools: Vec<Tool>, limit: Option<u32>) -> Self {
        Self { system, tools, limit: limit.map(|limit| limit as usize), image: None, correction: 1.0 }
    }

    /// The tokens that the model's notes may take. Fails if the task leaves no room for a page, however short the
    /// present one is.
    pub fn room_for_notes(&self, task: &str) -> Result<usize, Problem> {
        let bare = self.request(vec![Message::User { text: task.into() }], None);
        let needed = self.tokens(&bare) + LEAST_PAGE_TOKENS;
        let spare = budget(self.limit).checked_sub(needed).ok_or_else(|| self.too_small(needed))?;
        Ok((spare / 2).min(MOST_NOTE_TOKENS))
    }

    /// Gives up the picture first, then old outputs and old steps, then the far end of the page, and then the site
    /// notes and old remarks. The model's own notes always stay.
    pub fn fit(&self, transcript: &mut Transcript, page: &str, advice: &[String]) -> Result<Request, Problem> {
        let mut present = Present { page, advice, room: 12_000 };
        let mut image = self.image.clone();
        loop {
            let request = self.request(transcript.messages(&present), image.take());
            let tokens = self.tokens(&request);
            if tokens <= budget(self.limit) {
                return Ok(request);
            } else if request.image.is_some() || transcript.forget_an_output() {
                continue;
            } else if transcript.len() > 1 {
                transcript.fold_to(transcript.len() / 2);
            } else if present.room > SHORT_PAGE_CHARS {
                present.room = present.room * 7 / 8;
            } else if !transcript.briefing.is_empty() {
                transcript.briefing.clear();
            } else if transcript.trim_findings(LEAST_PAGE_CHARS) {
                continue;
            } else if present.room > LEAST_PAGE_CHARS {
                present.room = present.room * 7 / 8;
            } else if transcript.len() == 1 {
                transcript.fold_to(0);
                present.room = SHORT_PAGE_CHARS;
            } else {
                return Err(self.too_small(tokens));
            }
        }
    }

    pub fn request(&self, messages: Vec<Message>, image: Option<Vec<u8>>) -> Request {
        Request { system: self.system.clone(), messages, tools: self.tools.clone(), image }
    }

    fn too_small(&self, needed: usize) -> Problem {
        let limit = self.limit.unwrap_or_default();
        Problem::new(
            ProblemCode::ContextTooSmall,
            RunFault::NoRoomForPage { limit, needed, remedy: RunFault::RaiseContext.into() },
        )
    }

    /// Takes the provider's count of a request that it answered.
    pub fn calibrate(&mut self, request: &Request, input_tokens: u64) {
        self.correction = (input_tokens as f64 / estimate(request) as f64).clamp(1.0, 2.0);
    }

    /// The provider found this request too long, so the next is a good deal shorter whatever limit it named.
    pub fn overflowed(&mut self, request: &Request, named_limit: Option<u32>) {
        let fixed = self.tokens(&Request { messages: Vec::new(), image: None, ..request.clone() });
        let shorter = fixed + (self.tokens(request) - fixed) / 2;
        let limit = named_limit.map(|limit| limit as usize).filter(|limit| *limit < self.tokens(request));
        self.limit = Some(limit.unwrap_or(shorter + shorter / 9));
    }

    fn tokens(&self, request: &Request) -> usize {
        (estimate(request) as f64 * self.correction) as usize
    }
}

/// The tokens that a request may take, so that there is room for the reply.
pub fn budget(limit: Option<usize>) -> usize {
    limit.map_or(usize::MAX, |limit| limit - (limit / 10).min(MOST_TOKENS_FOR_REPLY))
}

pub fn tokens_in(text: &str) -> usize {
    weight(text).div_ceil(10)
}

/// In tenths of a token. Errs on the high side for common tokenizers: a digit or a Chinese character is often a
/// token of its own.
fn weight(text: &str) -> usize {
    let tenths = |c: char| match c {
        '0'..='9' => 8,
        _ if c.is_ascii() => 3,
        _ => 12,
    };
    text.chars().map(tenths).sum()
}

pub fn estimate(Request { system, messages, tools, image }: &Request) -> usize {
    let message = |message: &Message| match message {
        Message::User { text } | Message::ToolResult { text, .. } => weight(text),
        Message::Assistant(reply) => {
            let calls =
                reply.calls.iter().map(|call| weight(&format!("{} {} {}", call.id, call.name, call.arguments)) + 150);
            weight(&reply.text)
                + calls.sum::<usize>()
                + reply.replay.values().map(|it| weight(&it.to_string())).sum::<usize>()
        }
    };
    let tool = |tool: &Tool| weight(&format!("{} {} {}", tool.name, tool.description, tool.parameters));
    let tenths = weight(system) + messages.iter().map(message).sum::<usize>() + tools.iter().map(tool).sum::<usize>();
    tenths / 10 + (messages.len() + tools.len()) * TOKENS_PER_MESSAGE + image.as_ref().map_or(0, |_| picture::TOKENS)
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use waymark_model::Completion;
    use waymark_protocol::{Report, ToolCall, Verdict};

    use super::*;

    fn run(limit: Option<u32>, steps: usize) -> Vec<Request> {
        let (context, mut transcript) =
            (Context::new("Be good.".into(), Vec::new(), limit), Transcript::new("Task".into()));
        let page = "[1] link \"下一页 of the list\"\n".repeat(300);
        let step = |n: usize| {
            let request = context.fit(&mut transcript, &page, &[]).unwrap();
            let calls = [0, 1].map(|at| ToolCall {
                id: format!("{n}-{at}"),
                name: "click".into(),
                arguments: json!({"id": 1}),
            });
            let text = if n == 2 {
                "The code is 7731.".into()
            } else {
                format!("Page {n} has nothing, so I go on to the next.")
            };
            transcript.reply(Completion { text, calls: calls.to_vec(), ..Default::default() });
            calls.iter().for_each(|call| {
                transcript.result(
                    &call.id,
                    &Report::new(Verdict::Changed, waymark_protocol::Fact::verbatim(format!("now at /{n}"))),
                )
            });
            request
        };
        (0..steps).map(step).collect()
    }

    #[test]
    fn a_long_run_stays_flat_keeps_its_findings_and_seldom_changes_its_prefix() {
        let requests = run(None, 200);
        let largest = |requests: &[Request]| requests.iter().map(estimate).max().unwrap();
        assert!(largest(&requests[150..]) * 100 <= largest(&requests[60..100]) * 102);
        assert!(format!("{:?}", requests[199].messages).contains("The code is 7731."));
        let prefix =
            |request: &Request, length| format!("{:?}", &request.messages[..request.messages.len().min(length)]);
        let breaks = requests.windows(2).filter(|pair| {
            let shared = pair[0].messages.len() - 1;
            prefix(&pair[0], shared) != prefix(&pair[1], shared)
        });
        assert_eq!(breaks.count(), 23);
    }

    #[test]
    fn the_picture_is_given_up_before_any_text() {
        let page = "[1] link\n".repeat(300);
        let [roomy, tight] = [8_000, 2_000].map(|limit| {
            let context = Context { image: Some(vec![1]), ..Context::new(String::new(), Vec::new(), Some(limit)) };
            context.fit(&mut Transcript::new("Task".into()), &page, &[]).unwrap()
        });
        assert!(roomy.image.is_some() && tight.image.is_none());
        assert_eq!(estimate(&roomy), estimate(&tight) + picture::TOKENS);
    }

    #[test]
    fn a_small_context_is_kept_to_and_no_call_loses_its_result() {
        for request in run(Some(2_000), 40) {
            assert!(estimate(&request) <= 1_800);
            let calls = request
                .messages
                .iter()
                .flat_map(|it| if let Message::Assistant(reply) = it { reply.calls.clone() } else { Vec::new() });
            let results = request.messages.iter().filter_map(|it| {
                if let Message::ToolResult { call_id, .. } = it { Some(call_id.clone()) } else { None }
            });
            assert_eq!(calls.map(|call| call.id).collect::<Vec<_>>(), results.collect::<Vec<_>>());
            assert!(format!("{:?}", request.messages.last()).contains("下一页"));
        }
        let tiny = Context::new("Be good. ".repeat(100), Vec::new(), Some(100));
        assert_eq!(
            tiny.fit(&mut Transcript::new("Task".into()), "", &[]).err().unwrap().code,
            ProblemCode::ContextTooSmall
        );
    }
}
