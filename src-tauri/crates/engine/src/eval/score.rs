//! Trials summed up by model and strategy.

use std::collections::BTreeMap;

use waymark_protocol::{Outcome, Score, Trial};

/// For 95%.
const Z: f64 = 1.96;

pub fn scores(trials: &[Trial]) -> Vec<Score> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for trial in trials {
        groups.entry((&trial.model, trial.strategy as u8)).or_default().push(trial);
    }
    groups.values().map(|trials| score(trials)).collect()
}

fn score(trials: &[&Trial]) -> Score {
    let count = |is_one: fn(&Trial) -> bool| trials.iter().filter(|trial| is_one(trial)).count() as u32;
    let mean = |of: fn(&Trial) -> u64| trials.iter().map(|trial| of(trial) as f64).sum::<f64>() / trials.len() as f64;
    let (successes, mut failures) = (count(|trial| trial.success), BTreeMap::new());
    for failure in trials.iter().filter_map(|trial| trial.failure.clone()) {
        *failures.entry(failure).or_default() += 1;
    }
    let (low, high) = wilson(successes, trials.len() as u32);
    Score {
        model: trials[0].model.clone(),
        strategy: trials[0].strategy,
        trials: trials.len() as u32,
        successes,
        low,
        high,
        false_verified: count(|trial| trial.false_verified),
        unverified: count(|trial| trial.outcome == Outcome::Unverified),
        right_unverified: count(|trial| trial.success && trial.outcome == Outcome::Unverified),
        mean_steps: mean(|trial| trial.steps.into()),
        mean_tokens: mean(|trial| trial.tokens),
        mean_duration_ms: mean(|trial| trial.duration_ms),
        failures,
    }
}

/// Wilson's interval, which stays honest for few trials and for rates near 0 or 1.
fn wilson(successes: u32, trials: u32) -> (f64, f64) {
    let (trials, rate) = (f64::from(trials), f64::from(successes) / f64::from(trials));
    let (centre, spread) =
        (rate + Z * Z / (2.0 * trials), Z * (rate * (1.0 - rate) / trials + (Z / (2.0 * trials)).powi(2)).sqrt());
    let bound = |edge: f64| (edge / (1.0 + Z * Z / trials)).clamp(0.0, 1.0);
    (bound(centre - spread), bound(centre + spread))
}

#[test]
fn intervals_match_published_ones() {
    let rounded = |(low, high): (f64, f64)| ((low * 1000.0).round(), (high * 1000.0).round());
    assert_eq!(
        [wilson(81, 263), wilson(0, 20), wilson(29, 29)].map(rounded),
        [(255.0, 366.0), (0.0, 161.0), (883.0, 1000.0)]
    );
}
