//! Asking a vision model, over Chat Completions.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};
use waymark_protocol::{
    CoordinateSpace, Problem, ProblemCode, Viewport, VisionCondition, VisionEvidence, VisionSettings,
};

use super::profile::Profile;
use super::resize::{self, Frame};
use super::{Glance, parse, prompt};
use crate::facts::{Misreading, ModelFault};
use crate::wire::{content, text, usage};
use crate::{Endpoint, Fault};

/// A vision model at an address.
pub struct Eye {
    endpoint: Endpoint,
    model: String,
    profile: Profile,
}

impl Eye {
    pub fn new(settings: &VisionSettings, key: Option<String>) -> Result<Self, Problem> {
        let endpoint = Endpoint::new(&settings.base_url, key)?.for_vision();
        Ok(Self { endpoint, model: settings.model.trim().into(), profile: Profile::of(settings) })
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    /// The record of a call, before the model has been asked.
    pub fn evidence(
        &self,
        instruction: String,
        reason: String,
        condition: VisionCondition,
        viewport: Viewport,
    ) -> VisionEvidence {
        VisionEvidence {
            instruction,
            reason,
            condition,
            model: self.model.clone(),
            space: self.space(),
            viewport,
            exchanges: Vec::new(),
            gesture: None,
            element_before: None,
            element_after: None,
        }
    }

    pub fn space(&self) -> CoordinateSpace {
        self.profile.space
    }

    /// Asks for one action. `correction` is an earlier, unusable reply and its fault.
    pub async fn look(
        &self,
        screenshot: &[u8],
        viewport: &Viewport,
        instruction: &str,
        correction: Option<(&str, &str)>,
    ) -> Result<Glance, Fault> {
        let (image, frame) = self.prepare(screenshot, viewport.scale).await?;
        let request = self.request(prompt::system(self.profile, frame), &image, instruction, correction);
        let (glance, choice) = self.ask(&request, image, frame).await.map_err(of_vision)?;
        let parse::Reading { thought, mut action } = parse::read(&glance.reply);
        // Mending its braces could make a point out of half a number.
        if choice["finish_reason"] == "length" {
            action = Err(Misreading::CutOff);
        }
        Ok(Glance {
            thought: format!("{}\n{thought}", text(&choice["message"]["reasoning_content"])).trim().into(),
            action: action.clone().ok(),
            mapped: action.and_then(|action| frame.map(action, self.space())),
            ..glance
        })
    }

    /// Asks what the screenshot shows.
    pub async fn answer(&self, screenshot: &[u8], viewport: &Viewport, question: &str) -> Result<Glance, Fault> {
        let (image, frame) = self.prepare(screenshot, viewport.scale).await?;
        let request = self.request(prompt::DESCRIBE.into(), &image, question, None);
        let (glance, _) = self.ask(&request, image, frame).await.map_err(of_vision)?;
        Ok(glance)
    }

    async fn prepare(&self, screenshot: &[u8], scale: f64) -> Result<(Vec<u8>, Frame), Problem> {
        let unreadable = |cause: String| Problem::new(ProblemCode::BrowserFailed, ModelFault::BadScreenshot { cause });
        let (screenshot, grid) = (screenshot.to_vec(), self.profile.grid);
        let prepared = tokio::task::spawn_blocking(move || resize::prepare(&screenshot, scale, grid)).await;
        prepared.map_err(|error| unreadable(error.to_string()))?.map_err(|error| unreadable(error.to_string()))
    }

    fn request(&self, system: String, image: &[u8], instruction: &str, correction: Option<(&str, &str)>) -> Value {
        let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(image));
        let mut messages = vec![
            json!({ "role": "system", "content": system }),
            json!({ "role": "user", "content": [
                { "type": "image_url", "image_url": { "url": url } },
                { "type": "text", "text": instruction },
            ] }),
        ];
        if let Some((reply, fault)) = correction {
            // Providers refuse an empty message.
            let reply = if reply.trim().is_empty() { "(nothing)" } else { reply };
            messages.push(json!({ "role": "assistant", "content": reply }));
            messages.push(json!({ "role": "user", "content": prompt::correction(fault, instruction) }));
        }
        json!({ "model": self.model, "messages": messages })
    }

    /// A glance with no action yet, and the choice that it was read from.
    async fn ask(&self, request: &Value, image: Vec<u8>, frame: Frame) -> Result<(Glance, Value), Fault> {
        let body = self.endpoint.post("chat/completions", request).await?;
        let answer: Value = serde_json::from_str(&body).unwrap_or_default();
        let choice = &answer["choices"][0];
        if !choice.is_object() {
            return Err(self.endpoint.fault(200, &body));
        }
        let glance = Glance {
            image,
            width: frame.image.0,
            height: frame.image.1,
            reply: words(&choice["message"]),
            thought: String::new(),
            usage: usage(&answer["usage"], "prompt_tokens", "completion_tokens"),
            action: None,
            mapped: Err(Misreading::NoneAsked),
        };
        Ok((glance, choice.clone()))
    }
}

/// The reply's text, with any call that the server's tool parser took out of it put back.
fn words(message: &Value) -> String {
    let text = content(&message["content"]);
    match message.pointer("/tool_calls/0/function") {
        Some(call) => format!("{text}\n<tool_call>{call}</tool_call>"),
        None => text,
    }
}

fn of_vision(fault: Fault) -> Fault {
    let problem = Problem::new(fault.problem.code, ModelFault::OfVision { cause: fault.problem.clone().into() });
    Fault { problem, ..fault }
}
