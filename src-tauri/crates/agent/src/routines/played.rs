//! What a replay's steps wrote, held against what they wrote in the run that they were learnt from.

use waymark_protocol::{EvidenceName, Fact, Receipt, WriteState};

use super::facts::{RoutineDoubt, RoutineStop};
use super::format::Step;

/// A step that was not left out.
pub struct Played<'a> {
    pub step: &'a Step,
    /// Its place in the routine, counted from 1.
    pub number: usize,
    /// The run's step that carried it out. None if its box was as it should be already.
    pub at: Option<u32>,
}

impl Played<'_> {
    pub fn receipt<'r>(&self, receipts: &'r [Receipt]) -> Option<&'r Receipt> {
        receipts.iter().find(|receipt| Some(receipt.source.step) == self.at && receipt.state != WriteState::Unsent)
    }

    /// Its write went through in the run.
    pub fn should_write(&self) -> bool {
        matches!(self.step.receipt, Some(WriteState::Saved | WriteState::Accepted))
    }

    /// Why the replay has failed at this step, which should write.
    pub fn failure(&self, receipts: &[Receipt]) -> Option<RoutineStop> {
        match self.receipt(receipts) {
            Some(receipt) => rejection(receipt),
            None => self.at.map(|_| RoutineStop::NothingSent { number: self.number }),
        }
    }

    /// How the receipt of this step, which should write, is weaker than the run's.
    pub fn shortfall(&self, receipts: &[Receipt]) -> Option<Fact> {
        let Some(receipt) = self.receipt(receipts) else {
            let idle = RoutineDoubt::AlreadySo { number: self.number };
            return Some(self.failure(receipts).map_or(idle.into(), Fact::from));
        };
        match receipt.state {
            WriteState::Accepted if self.step.receipt == Some(WriteState::Saved) => {
                Some(RoutineDoubt::NotFoundAgain { control: receipt.control.clone() }.into())
            }
            WriteState::Saved | WriteState::Accepted => None,
            _ => Some(stop_at(receipt).into()),
        }
    }
}

/// The receipts of the steps that prove the requirement with this number.
pub fn proofs(number: usize, played: &[Played], receipts: &[Receipt]) -> Vec<EvidenceName> {
    let proving = played.iter().filter(|it| it.step.proves.contains(&number));
    proving.filter_map(|it| it.receipt(receipts)).map(|receipt| receipt.name.clone()).collect()
}

pub fn rejection(receipt: &Receipt) -> Option<RoutineStop> {
    (receipt.state == WriteState::Refused && is_in_force(receipt)).then(|| stop_at(receipt))
}

/// A write that explains why the page is not as the routine expects. A model would only send it again.
pub fn obstacle(receipts: &[Receipt]) -> Option<RoutineStop> {
    let is_amiss = |receipt: &&Receipt| matches!(receipt.state, WriteState::Refused | WriteState::Unknown);
    receipts.iter().filter(is_amiss).rfind(|receipt| is_in_force(receipt)).map(stop_at)
}

fn is_in_force(receipt: &Receipt) -> bool {
    receipt.superseded_by.is_none() && receipt.harmless.is_none()
}

fn stop_at(receipt: &Receipt) -> RoutineStop {
    RoutineStop::NotWritten { control: receipt.control.clone(), standing: receipt.fact.clone() }
}
