//! Putting a response together from its output items. Deltas are only shown: each item comes whole.

use serde_json::Value;
use waymark_protocol::Usage;

use crate::wire::{Assembly, items, read_call, text, usage};
use crate::{Completion, Defect, Fault, OnText};

#[derive(Default)]
pub struct Reply {
    output: Vec<Value>,
    usage: Usage,
    cut_off: bool,
    filtered: bool,
    ended: bool,
}

impl Assembly for Reply {
    fn add(&mut self, event: &Value, on_text: OnText) {
        match text(&event["type"]) {
            "response.output_text.delta"
            | "response.reasoning_text.delta"
            | "response.reasoning_summary_text.delta" => {
                on_text(text(&event["delta"]));
            }
            "response.output_item.done" => self.output.push(event["item"].clone()),
            "response.completed" => self.end(&event["response"]),
            "response.incomplete" => {
                self.end(&event["response"]);
                self.cut_off = true;
            }
            _ if event["output"].is_array() => self.end(event),
            _ => {}
        }
    }

    fn has_begun(&self) -> bool {
        self.ended || !self.output.is_empty()
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn finish(mut self: Box<Self>) -> Result<Completion, Fault> {
        if let Some(part) =
            self.output.iter().flat_map(|item| items(&item["content"])).find(|part| part["type"] == "refusal")
        {
            return Err(Fault::refusal(text(&part["refusal"])));
        } else if self.filtered {
            return Err(Fault::filtered_reply());
        }
        let defect = (self.cut_off || !self.ended).then_some(Defect::CutOff);
        let mut completion = Completion { usage: self.usage, defect, ..Completion::default() };
        for item in &mut self.output {
            match text(&item["type"]) {
                "message" => completion.text.push_str(&words(&item["content"])),
                "reasoning" => completion.reasoning.extend([words(&item["summary"]), words(&item["content"])]),
                "function_call" => {
                    let call = read_call(text(&item["call_id"]), text(&item["name"]), &item["arguments"]);
                    item["call_id"] = call.id.as_str().into();
                    completion.calls.push(call);
                }
                _ => {}
            }
        }
        completion.keep_blocks(self.output);
        Ok(completion)
    }
}

impl Reply {
    fn end(&mut self, response: &Value) {
        self.ended = true;
        self.cut_off = response["status"] == "incomplete" || response["incomplete_details"]["reason"].is_string();
        self.filtered = response["incomplete_details"]["reason"] == "content_filter";
        // Some servers leave out here what they have already streamed.
        if items(&response["output"]).next().is_some() {
            self.output = items(&response["output"]).cloned().collect();
        }
        self.usage = usage(&response["usage"], "input_tokens", "output_tokens");
    }
}

fn words(parts: &Value) -> String {
    items(parts).map(|part| text(&part["text"])).collect()
}
