//! Where a run and its person meet: what they ask of it, and whether it stands still. Its clock then does too.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;
use waymark_browser::Remote;
use waymark_proof::approvals::{is_no, is_yes, is_yes_to_all};
use waymark_protocol::{AskReason, Control, Hold};

use super::awake;
use super::facts::Misplaced;

/// The most characters of an answer or a correction.
const LONGEST_WORDS: usize = 4_000;
pub(super) const YES: &str = "yes";
pub(super) const ALL: &str = "all";
const NO: &str = "no";
const MOST_WAITING_CORRECTIONS: usize = 20;
/// How long input waits for the action that was under way when the person took over.
const TAKE_OVER_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Desk {
    attended: bool,
    sees_page: bool,
    has_model: bool,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    pace: Pace,
    taken_over: bool,
    question: Option<AskReason>,
    answer: String,
    /// Those that the run has not yet logged.
    corrections: Vec<String>,
    /// What the run really does, which lags behind what is asked of it.
    standing: Option<Hold>,
    remote: Option<Remote>,
    is_quitting: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pace {
    #[default]
    Running,
    Paused,
    /// One step is allowed, and it has done nothing yet.
    MayStep,
    Stepping,
}

impl State {
    fn wanted(&self) -> Option<Hold> {
        match self {
            Self { taken_over: true, .. } => Some(Hold::TakenOver),
            Self { question: Some(_), .. } => Some(Hold::Asking),
            Self { pace: Pace::Paused, .. } => Some(Hold::Paused),
            _ => None,
        }
    }

    fn apply(&mut self, control: Control) -> Result<(), Misplaced> {
        match control {
            Control::Pause | Control::Step | Control::Resume if self.taken_over => {
                return Err(Misplaced::TakenOver);
            }
            Control::Pause => self.pace = Pace::Paused,
            Control::Resume => self.pace = Pace::Running,
            Control::Step => match self.pace {
                Pace::Running => return Err(Misplaced::NotPaused),
                Pace::Paused => self.pace = Pace::MayStep,
                Pace::MayStep | Pace::Stepping => {}
            },
            Control::Correct { text } => self.correct(text.trim())?,
            Control::TakeOver if self.standing == Some(Hold::Queued) => {
                return Err(Misplaced::Queued);
            }
            Control::TakeOver => self.taken_over = true,
            Control::HandBack if self.taken_over && self.question == Some(AskReason::Wall) => self.answer(""),
            Control::HandBack => self.hand_back(),
        }
        Ok(())
    }

    fn correct(&mut self, text: &str) -> Result<(), Misplaced> {
        if text.is_empty() {
            Err(Misplaced::EmptyCorrection)
        } else if text.chars().count() > LONGEST_WORDS {
            Err(Misplaced::LongCorrection { most: LONGEST_WORDS })
        } else if self.corrections.len() >= MOST_WAITING_CORRECTIONS {
            Err(Misplaced::ManyCorrections { count: MOST_WAITING_CORRECTIONS })
        } else {
            self.corrections.push(text.into());
            Ok(())
        }
    }

    fn answer(&mut self, answer: &str) {
        (self.question, self.answer) = (None, answer.chars().take(LONGEST_WORDS).collect());
        self.hand_back();
    }

    fn decide(&mut self, approved: bool) {
        self.answer(if approved { YES } else { NO });
    }

    fn hand_back(&mut self) {
        if std::mem::take(&mut self.taken_over) {
            self.pace = Pace::Running;
        }
    }
}

/// The person's side.
impl Desk {
    pub fn new(attended: bool, sees_page: bool, has_model: bool) -> Self {
        Self { attended, sees_page, has_model, state: watch::Sender::default() }
    }

    /// The stop that follows is Waymark's own end, and not aimed at this run.
    pub fn quit(&self) {
        self.change(|state| state.is_quitting = true);
    }

    /// The error says why that makes no sense now.
    pub fn control(&self, control: Control) -> Result<(), Misplaced> {
        if matches!(control, Control::Correct { .. }) && !self.has_model {
            return Err(Misplaced::NoModel);
        }
        self.change(|state| state.apply(control))
    }

    /// Whether the run was waiting. An answer also ends a take-over.
    pub fn answer(&self, answer: &str) -> bool {
        self.change(|state| {
            match state.question {
                None => return false,
                Some(AskReason::Approval) if is_yes_to_all(answer) => state.answer(ALL),
                Some(AskReason::Approval) => {
                    // Other words than yes and no are a no that says what to do instead.
                    if self.has_model && !is_yes(answer) && !is_no(answer) {
                        let _ = state.correct(answer.trim());
                    }
                    state.decide(is_yes(answer));
                }
                Some(_) => state.answer(answer),
            }
            true
        })
    }

    /// Whether the run was waiting for an approval.
    pub fn approve(&self, approved: bool) -> bool {
        self.change(|state| (state.question == Some(AskReason::Approval)).then(|| state.decide(approved)).is_some())
    }

    /// The same, with a yes to the rest of its kind.
    pub fn approve_alike(&self) -> bool {
        self.change(|state| (state.question == Some(AskReason::Approval)).then(|| state.answer(ALL)).is_some())
    }

    /// None while the run has no browser.
    pub fn remote(&self) -> Option<Remote> {
        self.state.borrow().remote.clone()
    }

    /// The page, once the run has let go of it. None unless the person has taken over.
    pub async fn taken_page(&self) -> Option<Remote> {
        let is_theirs = |state: &State| state.standing == Some(Hold::TakenOver);
        timeout(TAKE_OVER_LIMIT, self.until(|state| !state.taken_over || is_theirs(state))).await.ok()?;
        let state = self.state.borrow();
        state.remote.clone().filter(|_| state.taken_over)
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut outcome = None;
        self.state.send_modify(|state| outcome = Some(change(state)));
        outcome.expect("`send_modify` runs its closure")
    }

    async fn until(&self, holds: impl FnMut(&State) -> bool) {
        // Fails only without a sender, and this is one.
        let _ = self.state.subscribe().wait_for(holds).await;
    }
}

/// The run's side.
impl Desk {
    pub(super) fn can_help(&self, reason: AskReason) -> bool {
        self.attended && (self.sees_page || reason != AskReason::Wall)
    }

    pub(super) fn show(&self, remote: Remote) {
        self.change(|state| state.remote = Some(remote));
    }

    /// Leaves nothing for the person to wait on.
    pub(super) fn close(&self) {
        self.change(|state| *state = State::default());
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.state.borrow().is_quitting
    }

    pub(super) fn pose(&self, reason: AskReason) {
        self.change(|state| (state.question, state.standing) = (Some(reason), Some(Hold::Asking)));
    }

    pub(super) fn take_answer(&self) -> String {
        self.change(|state| std::mem::take(&mut state.answer))
    }

    pub(super) fn take_corrections(&self) -> Vec<String> {
        self.change(|state| std::mem::take(&mut state.corrections))
    }

    /// The hold that the person asks for.
    pub(super) fn wanted(&self) -> Option<Hold> {
        self.state.borrow().wanted()
    }

    pub(super) fn stand(&self, hold: Option<Hold>) {
        self.change(|state| state.standing = hold);
    }

    /// Resolves once the person has a correction, or asks for something other than this.
    pub(super) async fn wish_beyond(&self, hold: Option<Hold>) {
        self.until(|state| state.wanted() != hold || !state.corrections.is_empty()).await;
    }

    pub(super) fn spend_step(&self) {
        self.shift_pace(Pace::MayStep, Pace::Stepping);
    }

    pub(super) fn end_step(&self) {
        self.shift_pace(Pace::Stepping, Pace::Paused);
    }

    fn shift_pace(&self, from: Pace, to: Pace) {
        self.change(|state| state.pace = if state.pace == from { to } else { state.pace });
    }

    /// Resolves once the run has worked for this long.
    pub(super) async fn countdown(&self, limit: Duration) {
        let mut worked = Duration::ZERO;
        while awake::within(limit, &mut worked, self.until(|state| state.standing.is_some())).await.is_some() {
            self.until(|state| state.standing.is_none()).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_clock_stands_still_with_the_run() {
        let desk = Desk::new(true, false, true);
        desk.pose(AskReason::Question);
        let mut countdown = std::pin::pin!(desk.countdown(Duration::from_millis(1)));
        assert!(timeout(Duration::from_millis(50), &mut countdown).await.is_err());
        assert!(desk.answer("yes") && !desk.answer("again"));
        assert_eq!(desk.take_answer(), "yes");
        desk.stand(None);
        countdown.await;
        assert!(!desk.can_help(AskReason::Wall) && !Desk::new(false, true, true).can_help(AskReason::Question));
    }

    #[test]
    fn only_a_yes_approves() {
        let desk = Desk::new(true, true, true);
        desk.pose(AskReason::Question);
        assert!(!desk.approve(true));
        desk.pose(AskReason::Approval);
        for control in [Control::Correct { text: "yes".into() }, Control::TakeOver, Control::HandBack, Control::Resume]
        {
            desk.control(control).unwrap();
        }
        assert_eq!(desk.wanted(), Some(Hold::Asking));
        for (words, decision) in [("", NO), ("yes, the other one", NO), ("Y", YES), ("全部", ALL)] {
            desk.pose(AskReason::Approval);
            assert!(desk.answer(words));
            assert_eq!(desk.take_answer(), decision);
        }
        assert_eq!(desk.take_corrections(), ["yes", "yes, the other one"]);
    }

    #[test]
    fn controls_that_make_no_sense_are_refused() {
        let (desk, correct) = (Desk::new(true, true, true), |text: &str| Control::Correct { text: text.into() });
        assert!(Desk::new(true, true, false).control(correct("Left")) == Err(Misplaced::NoModel));
        for control in [correct(" "), correct(&"长".repeat(4_001)), Control::Step] {
            assert!(desk.control(control).is_err());
        }
        for control in [Control::HandBack, Control::Resume, Control::TakeOver] {
            desk.control(control).unwrap();
        }
        assert!(desk.control(Control::Resume) == Err(Misplaced::TakenOver));
    }
}
