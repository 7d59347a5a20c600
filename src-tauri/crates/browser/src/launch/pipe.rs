//! Starts a browser with two pipes for DevTools. A port would let any local account drive it.

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::cdp::Link;

pub(super) type Child = Box<dyn ChildWrapper>;

pub(super) fn spawn(mut command: Command) -> io::Result<(Child, Link)> {
    let ((calls, to_browser), (from_browser, answers)) = (io::pipe()?, io::pipe()?);
    command.arg("--remote-debugging-pipe");
    Ok((spawn_with(command, calls, answers)?, Link::over_pipes(to_browser, from_browser)))
}

/// Chromium reads descriptor 3 and writes descriptor 4.
#[cfg(unix)]
fn spawn_with(mut command: Command, calls: PipeReader, answers: PipeWriter) -> io::Result<Child> {
    use command_fds::{CommandFdExt, FdMapping};

    let ends = [(calls.into(), 3), (answers.into(), 4)].map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
    command.fd_mappings(ends.into()).map_err(io::Error::other)?;
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(9)?);
    command.spawn()
}

/// An inherited handle keeps its number, and Chromium is told the two numbers.
#[cfg(windows)]
fn spawn_with(mut command: Command, calls: PipeReader, answers: PipeWriter) -> io::Result<Child> {
    use std::os::windows::io::AsRawHandle;
    use std::sync::Mutex;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    // A browser that started meanwhile would inherit these ends too, and hold them open after this one has gone.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    // Declared later, so closed before the turn ends.
    let ends = (calls, answers);
    let handles = [ends.0.as_raw_handle(), ends.1.as_raw_handle()];
    for handle in handles {
        #[expect(unsafe_code, reason = "the standard library passes on no handles but the three streams")]
        // SAFETY: `ends` keeps the handle open, and the call changes only its flags.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0].addr(), handles[1].addr()));
    CommandWrap::from(command).spawn()
}
