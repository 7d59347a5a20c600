//! Makes a handler of each command in the table. All are `async`, which keeps them off the UI thread.

use std::path::PathBuf;

use percent_encoding::percent_decode;
use tauri::ipc::{Channel, CommandArg, CommandItem, Invoke, InvokeBody, InvokeError, Request};
use tauri::{Manager, WebviewWindow, Wry};
use waymark_engine::{BatchInput, BatchOptions, Engine, RunOptions};
use waymark_protocol::*;

pub use self::table::handler;
use crate::backend::engine;
use crate::facts::ShellFault;
use crate::{desktop, events, files, instance, quitting, tray, watching};

macro_rules! commands {
    ($(with $subject:ident {
        $($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),*) $(-> $reply:ty)? = $body:expr;)*
    })*) => {
        $($(
            #[tauri::command]
            async fn $name(caller: WebviewWindow, $($arg: $type),*) -> Reply<$($reply)?> {
                #[allow(unused_variables, reason = "a few commands need no subject")]
                let $subject = $subject(&caller)?;
                Ok($body)
            }
        )*)*

        pub fn handler() -> impl Fn(Invoke) -> bool {
            tauri::generate_handler![$($($name),*),*]
        }
    };
}

mod table;

type Reply<T = ()> = Result<T, Problem>;

/// The window may leave out fields, which then have their defaults.
type Partial<T> = T;

/// Like [`engine`], the subject of a group of commands.
fn window(caller: &WebviewWindow) -> Reply<&WebviewWindow> {
    Ok(caller)
}

/// A file that the person chose, as `send` hands it over.
struct File {
    name: String,
    bytes: Vec<u8>,
}

impl<'a> CommandArg<'a, Wry> for File {
    fn from_command(command: CommandItem<'a, Wry>) -> Result<Self, InvokeError> {
        let request = Request::from_command(command)?;
        let (Some(name), InvokeBody::Raw(bytes)) = (request.headers().get("file-name"), request.body()) else {
            return Err(Problem::new(ProblemCode::BadInput, ShellFault::FileLost).into());
        };
        Ok(Self { name: percent_decode(name.as_bytes()).decode_utf8_lossy().into_owned(), bytes: bytes.clone() })
    }
}

/// Someone is at the window, so a run may ask and wait.
fn attended() -> RunOptions {
    RunOptions { attended: true, shows_page: true, stays_open: true, ..Default::default() }
}

fn hidden() -> RunOptions {
    RunOptions { headless: true, ..Default::default() }
}

fn rows_of(file: Attachment, encoding: Option<String>) -> BatchInput {
    BatchInput { file, encoding, fixed: Inputs::new() }
}
