//! Writing to the terminal, and hearing Ctrl-C. Write errors are ignored: a closed pipe, as under
//! `| head`, must not end a run.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;
use tokio::sync::oneshot;

/// The exit code of a wrong command line: nothing was run.
pub const NOT_STARTED: u8 = 2;

pub fn print(text: &str) {
    let _ = writeln!(io::stdout(), "{}", inert(text));
}

pub fn print_json(value: &impl Serialize) {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let _ = serde_json::to_writer(&mut out, value);
    let _ = writeln!(out);
}

pub fn print_either(json: bool, value: &impl Serialize, text: &str) {
    if json { print_json(value) } else { print(text) }
}

pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", inert(text));
}

pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Prompts for one line. It is read on a thread of its own, which does not keep the program from ending.
pub fn ask_line(choices: &str) -> oneshot::Receiver<String> {
    let _ = write!(io::stderr(), "  >  {choices}");
    let (sender, line) = oneshot::channel();
    std::thread::spawn(move || io::stdin().lines().next().and_then(Result::ok).map(|line| sender.send(line)));
    line
}

/// Text from pages and models must not be able to command the terminal.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}

/// Resolves at Ctrl-C or a request to terminate. It listens from the call on, not from the first poll.
#[cfg(unix)]
pub fn interruption() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals = (signal(SignalKind::interrupt()), signal(SignalKind::terminate()));
    async move {
        let (Ok(mut interrupt), Ok(mut terminate)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

/// Resolves at Ctrl-C.
#[cfg(not(unix))]
pub async fn interruption() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn escape_sequences_lose_their_power() {
        assert_eq!(super::inert("a\x1b[2J\x07\u{9b}b\n"), "a[2Jb\n");
    }
}
