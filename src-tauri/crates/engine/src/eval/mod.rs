//! Measuring the agent on tasks whose true outcome is known.

mod facts;
mod judge;
pub mod miniwob;
mod request;
mod score;
mod stage;
mod suite;

use sha2::{Digest, Sha256};
use waymark_protocol::EvalRequest;

pub use self::facts::EvalFault;
pub use self::score::scores;
pub use self::stage::Stage;
pub use self::suite::{Exercise, Site, Suites};

/// The tasks that a request asks for. A seed draws the same ones on any machine and in any version.
pub fn draw(mut exercises: Vec<Exercise>, request: &EvalRequest) -> Result<Vec<Exercise>, EvalFault> {
    let answers_to = |exercise: &Exercise, word: &String| exercise.id == *word || exercise.tags.contains(word);
    let unknown: Vec<_> =
        request.only.iter().filter(|word| !exercises.iter().any(|it| answers_to(it, word))).cloned().collect();
    if !unknown.is_empty() {
        return Err(EvalFault::Unknown { words: unknown });
    }
    exercises.retain(|it| request.only.is_empty() || request.only.iter().any(|word| answers_to(it, word)));
    if let Some(count) = request.sample {
        exercises.sort_by_cached_key(|it| Sha256::digest(format!("{}:{}", request.seed, it.id)).to_vec());
        exercises.truncate(count as usize);
    }
    if let Some((number, of)) = request.shard {
        exercises = exercises.into_iter().skip(number.saturating_sub(1) as usize).step_by(of.max(1) as usize).collect();
    }
    if exercises.is_empty() { Err(EvalFault::NothingLeft) } else { Ok(exercises) }
}
