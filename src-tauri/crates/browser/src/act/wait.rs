//! `wait`: until a text shows, or until the page changes.

use std::time::{Duration, Instant};

use super::effect::Deed;
use super::turn::Turn;
use crate::fault::{Fault, Result, refuse};
use crate::observe::{Look, Moment, Scope};
use crate::wording::{fold, quote, some_of};

const USUAL_SECONDS: f64 = 10.0;
const MOST_SECONDS: f64 = 60.0;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

impl Turn<'_> {
    pub async fn wait(&mut self, text: Option<&str>, seconds: Option<f64>) -> Result<Deed> {
        let seconds = seconds.unwrap_or(USUAL_SECONDS);
        if !(0.0..=MOST_SECONDS).contains(&seconds) {
            refuse!("`seconds` must be from 0 to {MOST_SECONDS}");
        }
        let deadline = Instant::now() + Duration::from_secs_f64(seconds);
        let text = text.filter(|text| !text.trim().is_empty());
        let scope = if text.is_some() { Scope::Whole } else { Scope::Near };
        let shows =
            |look: &Look, text| fold(&look.text()).contains(&fold(text)) || look.elements().any(|it| it.name == text);
        let first = self.look(scope, Moment::During).await?;
        if let Some(text) = text.filter(|text| shows(&first, text)) {
            return Ok(Deed::Nothing(format!("{} already shows{}", quote(text, 80), within(&first, text))));
        }
        let mut pause = BETWEEN_LOOKS;
        while Instant::now() < deadline {
            let pause_now = pause.min(deadline.saturating_duration_since(Instant::now()));
            if let Err(Fault::Dialog) = self.page.within(pause_now, |_| false).await {
                return Ok(Deed::Did("the wait ended early".to_owned()));
            }
            let started = Instant::now();
            let look = match self.look(scope, Moment::During).await {
                Err(Fault::Left) if self.page.check().is_ok() => continue,
                look => look?,
            };
            // A large page is left at least half of the time for itself.
            pause = BETWEEN_LOOKS.max(started.elapsed());
            let happened = match text {
                Some(text) => {
                    shows(&look, text).then(|| format!("{} now shows{}", quote(text, 80), within(&look, text)))
                }
                None => difference(&first, &look),
            };
            if let Some(happened) = happened {
                return Ok(Deed::Did(happened));
            }
        }
        Ok(Deed::Nothing(match text {
            Some(text) => format!("{} did not show within {seconds} s", quote(text, 80)),
            None => format!("the page did not change within {seconds} s"),
        }))
    }
}

/// The words around the text, which may be gone by the next look.
fn within(look: &Look, text: &str) -> String {
    let wanted = fold(text);
    let holder = look.passages.iter().flat_map(|passage| &passage.cells).find(|cell| fold(cell).contains(&wanted));
    holder.filter(|cell| fold(cell) != wanted).map(|cell| format!(", in {}", quote(cell, 120))).unwrap_or_default()
}

/// Digits are left out of the comparison, or any clock would end the wait.
fn difference(before: &Look, now: &Look) -> Option<String> {
    if before.url != now.url {
        return Some(format!("now at {}", now.url));
    }
    let only_in = |what: &str, ours: &Look, theirs: &Look| {
        let cells = ours.cells_not_in(theirs, |cell| cell.replace(|it: char| it.is_ascii_digit(), ""));
        (!cells.is_empty()).then(|| format!("{what}: {}", some_of(&cells, 200)))
    };
    only_in("appeared", now, before).or_else(|| only_in("gone", before, now))
}
