//! The steps that a routine's owner lets run without asking.

use toml_edit::DocumentMut;
use waymark_proof::approvals;
use waymark_protocol::{Activation, Intent};

use super::facts::RoutineFault;
use super::format::{self, Script, Step};
use super::rewrite;
use super::target::Target;

/// As far as the file tells. Only the page can tell for certain.
pub fn is_risky(step: &Step) -> bool {
    let labels = step.target.iter().filter(|_| step.may_submit()).filter_map(Target::words).map(String::from).collect();
    let control = Activation { labels, ..Activation::default() };
    step.intent.map_or(step.receipt.is_some(), |intent| intent == Intent::Commit)
        || approvals::of_control(&control).is_some()
}

/// The file with its step `number`, counted from 1, allowed or not.
pub fn with_allowance(source: &str, number: usize, allowed: bool) -> Result<String, RoutineFault> {
    let at = format::read_unfilled(source)?.index_of_step(number)?;
    Ok(rewrite::with_flag(source, "step", at, "allowed", allowed)?)
}

/// What someone else allowed is not this person's yes, and their file does not choose among this person's profiles.
pub fn without_allowances(source: &str) -> Result<String, RoutineFault> {
    let Script { steps, profile, .. } = format::read_unfilled(source)?;
    let mut source = source.to_owned();
    if profile.is_some() {
        let mut file = source.parse::<DocumentMut>()?;
        file.remove("profile");
        source = file.to_string();
    }
    let mut allowed = steps.iter().zip(1..).filter(|(step, _)| step.allowed);
    allowed.try_fold(source, |text, (_, number)| with_allowance(&text, number, false))
}
