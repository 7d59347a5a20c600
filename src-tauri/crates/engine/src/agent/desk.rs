//! Where a run waits for its person. Its clock stands still meanwhile.

use std::time::{Duration, Instant};

use tokio::sync::{oneshot, watch};
use tokio::time::timeout;
use waymark_protocol::AskReason;

const LONGEST_ANSWER: usize = 4_000;

#[derive(Clone)]
pub struct Desk {
    attended: bool,
    sees_browser: bool,
    /// Holds the way back to the run for as long as it waits.
    waiting: watch::Sender<Option<oneshot::Sender<String>>>,
}

impl Desk {
    pub fn new(attended: bool, sees_browser: bool) -> Self {
        Self { attended, sees_browser, waiting: watch::Sender::new(None) }
    }

    pub fn can_help(&self, reason: AskReason) -> bool {
        self.attended && (self.sees_browser || reason != AskReason::Wall)
    }

    /// Starts waiting, unless nobody is there who could help.
    pub fn expect_answer(&self, reason: AskReason) -> Option<oneshot::Receiver<String>> {
        let (sender, answer) = oneshot::channel();
        self.can_help(reason).then(|| self.waiting.send_replace(Some(sender))).map(|_| answer)
    }

    /// Whether the run was waiting.
    pub fn answer(&self, answer: &str) -> bool {
        let answer = answer.chars().take(LONGEST_ANSWER).collect();
        self.waiting.send_replace(None).is_some_and(|run| run.send(answer).is_ok())
    }

    /// Resolves once the run has worked for this long.
    pub async fn countdown(&self, mut left: Duration) {
        let mut waiting = self.waiting.subscribe();
        loop {
            let since = Instant::now();
            if timeout(left, waiting.wait_for(Option::is_some)).await.is_err() {
                return;
            }
            left = left.saturating_sub(since.elapsed());
            drop(waiting.wait_for(Option::is_none).await);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_clock_stands_still_until_the_answer() {
        let desk = Desk::new(true, false);
        let answer = desk.expect_answer(AskReason::Question).unwrap();
        let mut countdown = std::pin::pin!(desk.countdown(Duration::from_millis(1)));
        assert!(timeout(Duration::from_millis(50), &mut countdown).await.is_err());
        assert!(desk.answer("yes") && !desk.answer("again"));
        assert_eq!(answer.await.unwrap(), "yes");
        countdown.await;
        assert!(desk.expect_answer(AskReason::Wall).is_none());
        assert!(Desk::new(false, true).expect_answer(AskReason::Question).is_none());
    }
}
