//! Adds to an action's reply what the guard turned away.

use waymark_protocol::{Report, Verdict};

use super::turn::Turn;
use crate::cdp::Block;
use crate::guard::describe;

const MOST_NAMED: usize = 3;

impl Turn<'_> {
    pub fn take_blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        self.browser.cdp.update(|state| blocks = std::mem::take(&mut state.blocks));
        blocks
    }

    /// `earlier` came before the action, and so cannot make it a refusal. Nor can a page that did open.
    pub fn tell_blocks(&self, report: &mut Report, earlier: Vec<Block>, has_arrived: bool) {
        let mut blocks = self.take_blocks();
        let mut phrases = vec![std::mem::take(&mut report.summary)];
        if let Some(at) = blocks.iter().position(|block| block.is_page).filter(|_| self.acted && !has_arrived) {
            let page = blocks.remove(at).host;
            blocks.retain(|block| block.host != page);
            if report.verdict != Verdict::Changed {
                phrases.clear();
            }
            phrases.insert(0, format!("it leads to a blocked page: {}", describe(&page)));
            report.verdict = Verdict::Refused;
        }
        let mut named = Vec::new();
        for said in earlier.iter().chain(&blocks).map(|block| describe(&block.host)) {
            if !named.contains(&said) {
                named.push(said);
            }
        }
        let more = named.split_off(named.len().min(MOST_NAMED)).len();
        named.extend((more > 0).then(|| format!("and {more} more")));
        phrases.extend((!named.is_empty()).then(|| format!("requests were blocked: {}", named.join(", "))));
        phrases.retain(|phrase| !phrase.is_empty());
        report.summary = phrases.join("; ");
    }
}
