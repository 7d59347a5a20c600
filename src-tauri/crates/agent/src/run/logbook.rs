//! Keeps the log's receipts up to date, and ahead of time for what is about to leave: a run may be killed at any point.

use waymark_proof::lists::Lists;
use waymark_proof::writes::Writes;
use waymark_protocol::{EventKind, EvidenceName, Intent, Problem, Receipt, WriteState};

use super::journal::Journal;

#[derive(Default)]
pub(super) struct Logbook {
    logged: Vec<Receipt>,
    /// The names under which deeds were logged ahead of time.
    reserved: Vec<(u32, EvidenceName)>,
    /// Those that no write took. They serve the next ones.
    spare: Vec<EvidenceName>,
}

impl Logbook {
    /// Makes the receipts, each under the name that the log may have for it already.
    pub fn settle(&mut self, writes: &mut Writes, lists: &mut Lists) {
        writes.settle(|deed| self.name_for(deed, lists));
        let untaken = |name: &EvidenceName| writes.receipts().iter().all(|receipt| receipt.name != *name);
        self.spare.extend(self.reserved.drain(..).map(|(_, name)| name).filter(untaken));
    }

    fn name_for(&mut self, deed: u32, lists: &mut Lists) -> EvidenceName {
        if let Some((_, name)) = self.reserved.iter().find(|(known, _)| *known == deed) {
            return name.clone();
        }
        let name = self.spare.pop().unwrap_or_else(|| lists.next_name());
        self.reserved.push((deed, name.clone()));
        name
    }

    /// Logs the new and the unanswered receipts that `writes`, a copy, would make as things stand.
    pub async fn log_early(&mut self, mut writes: Writes, lists: &mut Lists, journal: &Journal) -> Result<(), Problem> {
        writes.settle(|deed| self.name_for(deed, lists));
        for receipt in writes.receipts() {
            let is_new = self.reserved.iter().any(|(_, name)| *name == receipt.name);
            if (is_new || receipt.state == WriteState::Unknown) && !self.logged.contains(receipt) {
                self.logged.retain(|known| known.name != receipt.name);
                self.logged.push(receipt.clone());
                journal.log(EventKind::Wrote { receipt: Box::new(receipt.clone()) }).await?;
            }
        }
        Ok(())
    }

    /// Logs each receipt that has changed, and withdraws those that turned out to be none.
    pub async fn log(&mut self, now: &[Receipt], journal: &Journal) -> Result<(), Problem> {
        let gone = self.logged.iter().filter(|known| now.iter().all(|receipt| receipt.name != known.name));
        let withdrawn = gone.map(|known| Receipt { intent: Some(Intent::Look), ..known.clone() });
        let news: Vec<_> = withdrawn.chain(now.iter().filter(|it| !self.logged.contains(it)).cloned()).collect();
        if news.is_empty() {
            return Ok(());
        }
        for receipt in news {
            journal.log(EventKind::Wrote { receipt: Box::new(receipt) }).await?;
        }
        self.logged = now.to_vec();
        Ok(())
    }
}
