//! The passwords that runs took out of their tasks. They wait in memory until the person saves or dismisses them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use waymark_browser::Secrets;
use waymark_protocol::{Driver, Problem, RunId, SecretGrant, Task};

use super::Engine;
use crate::facts::Unfound;

/// A batch may leave a password for each of its rows.
const MOST_OFFERS: usize = 50;

/// The secrets of each live run, and of ended ones that found a password. Oldest first.
#[derive(Clone, Default)]
pub struct Offers(Arc<Mutex<Vec<(RunId, Secrets)>>>);

impl Offers {
    pub fn open(&self, id: &str, secrets: &Secrets) {
        self.all().push((id.into(), secrets.clone()));
    }

    pub fn end(&self, id: &str) {
        let (mut all, has_password) = (self.all(), |(_, secrets): &(RunId, Secrets)| secrets.edition() > 0);
        all.retain(|offer| offer.0 != id || has_password(offer));
        let excess = all.iter().filter(|it| has_password(it)).count().saturating_sub(MOST_OFFERS);
        all.extract_if(.., |it| has_password(it)).take(excess).for_each(drop);
    }

    fn of(&self, id: &str) -> Vec<(SecretGrant, String)> {
        self.all().iter().filter(|(run, _)| run == id).flat_map(|(_, secrets)| secrets.passwords()).collect()
    }

    fn all(&self) -> MutexGuard<'_, Vec<(RunId, Secrets)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine {
    /// The passwords of this process's run that became secrets and are not saved, once for each of their hosts.
    pub fn offered_passwords(&self, id: &str) -> Vec<SecretGrant> {
        let saved = self.secrets().unwrap_or_default();
        self.offers.of(id).into_iter().map(|(grant, _)| grant).filter(|grant| !saved.contains(grant)).collect()
    }

    /// Saves it under the name that the run's log, and so its routine, has for it.
    pub fn save_offered_password(&self, id: &str, name: &str) -> Result<(), Problem> {
        let mut offered = self.offers.of(id);
        offered.retain(|(grant, _)| grant.name == name);
        if offered.is_empty() {
            return Err(Unfound::OfferedPassword { name: name.into() }.into());
        }
        offered.iter().try_for_each(|(grant, value)| self.save_secret(grant, value))
    }

    pub fn dismiss_offered_passwords(&self, id: &str) {
        self.offers.all().retain(|(run, _)| run != id);
    }

    /// Tells a run's secrets where a password may stand, and which names it cannot have.
    pub(super) fn expect_passwords(&self, secrets: &Secrets, task: &Task, driver: &Driver) {
        secrets.hear(&task.text);
        if let Driver::Routine { inputs, .. } = driver {
            inputs.values().for_each(|value| secrets.hear(value));
        }
        let saved = self.secrets().unwrap_or_default().into_iter().map(|grant| grant.name);
        secrets.reserve(saved.chain(self.config.secrets.keys().cloned()));
    }
}
