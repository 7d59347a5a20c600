//! Parting a reply's thoughts from its words, and noticing when it cannot be used.

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::registry::Tool;
use waymark_text::regex;

use super::Completion;

/// Why a reply cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    CutOff,
    /// A call is written in the text, in any usual notation.
    CallAsText,
    /// The only call is inside the model's thoughts.
    CallInThought,
    /// A successful answer that is no completion.
    Malformed,
}

static THOUGHT_TAG: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)<(/?)(?:think|thinking|thought)>"));

/// How chat templates mark a call, whatever the tool.
const CALL_MARKUP: &str = r"<[|｜]?(?:tool[_▁](?:call|use)|function[_= >]|invoke\b|python_tag|DSML)|\[TOOL_(?:CALLS|REQUEST)\]|to=functions\.";

impl Completion {
    /// The reply with its `<think>` blocks moved to `reasoning`, and with no calls if it has a defect.
    pub(super) fn inspected(mut self, tools: &[Tool]) -> Self {
        let still_thinking = self.move_thoughts();
        self.defect = self.defect.or_else(|| {
            if !self.calls.is_empty() {
                // Servers lift calls out of the text, also from a thought that was never closed.
                still_thinking.then_some(Defect::CallInThought)
            } else if writes_call(&self.text, tools) {
                Some(Defect::CallAsText)
            } else {
                writes_call(&self.reasoning, tools).then_some(Defect::CallInThought)
            }
        });
        if self.defect.is_some() {
            self.calls.clear();
        }
        self
    }

    /// Returns whether the last thought was left open.
    fn move_thoughts(&mut self) -> bool {
        if !THOUGHT_TAG.is_match(&self.text) {
            return false;
        }
        let (mut words, mut thoughts) = (String::new(), vec![self.reasoning.as_str()]);
        let mut keep = |piece, is_thought| if is_thought { thoughts.push(piece) } else { words.push_str(piece) };
        let (mut start, mut open) = (0, false);
        for tag in THOUGHT_TAG.find_iter(&self.text) {
            let closes = tag.as_str().starts_with("</");
            // A template may open the thought in the prompt, so a closing tag is enough.
            keep(&self.text[start..tag.start()], open || closes);
            (start, open) = (tag.end(), !closes);
        }
        keep(&self.text[start..], open);
        let thoughts: Vec<_> = thoughts.into_iter().map(str::trim).filter(|thought| !thought.is_empty()).collect();
        self.reasoning = thoughts.join("\n\n");
        self.text = words.trim().into();
        open
    }
}

fn writes_call(text: &str, tools: &[Tool]) -> bool {
    if text.is_empty() {
        return false;
    }
    let names = tools.iter().map(|tool| regex::escape(&tool.name)).collect::<Vec<_>>().join("|");
    let name = format!(r"(?:functions\.)?(?:{names})");
    let notations = [
        CALL_MARKUP.to_owned(),
        format!(r#"["'](?:name|tool|tool_name|function|action)["']\s*:\s*["']{name}["']"#),
        format!(r#"["']{name}["']\s*:\s*\{{"#),
        format!(r#"(?-u:\b){name}(?:\(|\s*\{{\s*["'}}])"#),
        format!(r"(?m)^[\s*]*(?i:action|tool|call)[\s*]*[:：][\s*`]*{name}(?-u:\b)"),
        format!(r"<{name}[\s/>]"),
    ];
    Regex::new(&notations.join("|")).is_ok_and(|call| call.is_match(text))
}
