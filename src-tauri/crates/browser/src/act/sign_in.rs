//! `dialog` on a server's demand for a user name and a password.

use std::time::Instant;

use waymark_protocol::Dialog;

use super::effect::Deed;
use super::settle::NAVIGATION_LIMIT;
use super::turn::Turn;
use crate::cdp::Loading;
use crate::facts::Effect;
use crate::fault::{Result, refuse};

impl Turn<'_> {
    /// `login` is `user:password`. Without one, the server's own refusal shows.
    pub async fn sign_in(&mut self, Dialog { kind: dialog, message }: Dialog, login: Option<&str>) -> Result<Deed> {
        let revealed = login.map(|login| self.reveal_to_dialog(login)).transpose()?;
        let login = match revealed.as_deref().map(|login| login.split_once(':')) {
            Some(None) => refuse!(NoLogin),
            login => login.flatten(),
        };
        let origin = self.page.read(|tab| tab.dialog_url.clone()).unwrap_or_default();
        let secrets = self.page.cdp.mask().secrets.clone();
        if let Some((user, password)) = login.filter(|(_, password)| secrets.was_told(password)) {
            secrets.adopt(password, &origin, &format!("{user} {message}"));
        }
        // The request that waits is still that of the action which raised the dialog.
        (self.before, self.started, self.acted) = (self.browser.interrupted.take(), Instant::now(), true);
        self.page.cdp.update(|state| self.deed = Some(state.ledger.resume(false)));
        self.page.cdp.carry_out(|state| state.answer_challenges(&self.page.id, login)).await;
        if login.is_none() {
            return Ok(Deed::Did(Effect::DialogDismissed { dialog, message }));
        }
        let _ = self.page.within(NAVIGATION_LIMIT, |tab| tab.loading != Loading::Requested).await;
        if self.page.read(|tab| tab.asks_to_sign_in() && tab.dialog_url == origin) == Some(true) {
            refuse!(LoginRejected { origin });
        }
        Ok(Deed::Did(Effect::DialogAccepted { dialog, message }))
    }
}
