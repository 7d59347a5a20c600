//! What carries the messages: pipes to a browser that Waymark started, or the socket of one that was running.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::thread;

use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

const END_OF_MESSAGE: u8 = 0;
const PIPE_CAPACITY: usize = 64 * 1024;

pub(crate) enum Link {
    Pipes { calls: UnboundedSender<String>, answers: UnboundedReceiver<String> },
    Socket(Box<WebSocketStream<MaybeTlsStream<TcpStream>>>),
}

impl Link {
    /// Each pipe gets a thread, since Windows cannot poll one.
    pub fn over_pipes(mut to_browser: PipeWriter, from_browser: PipeReader) -> Self {
        let (calls, mut unwritten) = unbounded_channel::<String>();
        thread::spawn(move || {
            while let Some(mut call) = unwritten.blocking_recv() {
                call.push(END_OF_MESSAGE.into());
                if to_browser.write_all(call.as_bytes()).is_err() {
                    return;
                }
            }
        });
        let (read, answers) = unbounded_channel();
        thread::spawn(move || {
            let messages = BufReader::with_capacity(PIPE_CAPACITY, from_browser).split(END_OF_MESSAGE);
            messages.map_while(Result::ok).try_for_each(|bytes| read.send(String::from_utf8_lossy(&bytes).into_owned()))
        });
        Self::Pipes { calls, answers }
    }

    /// It waits for as long as the browser does.
    pub async fn over_socket(address: &str) -> Result<Self, Error> {
        let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        // Calls are small and sent back to back, which Nagle's algorithm would hold up.
        let (socket, _) = tokio_tungstenite::connect_async_with_config(address, Some(config), true).await?;
        Ok(Self::Socket(Box::new(socket)))
    }

    /// Whether the link is still open.
    pub async fn send(&mut self, call: String) -> bool {
        match self {
            Self::Pipes { calls, .. } => calls.send(call).is_ok(),
            Self::Socket(socket) => socket.send(Message::text(call)).await.is_ok(),
        }
    }

    /// None once the browser has gone. Dropping the future loses no message.
    pub async fn receive(&mut self) -> Option<String> {
        match self {
            Self::Pipes { answers, .. } => answers.recv().await,
            Self::Socket(socket) => loop {
                match socket.next().await?.ok()? {
                    Message::Text(text) => return Some(text.as_str().to_owned()),
                    Message::Close(_) => return None,
                    _ => {}
                }
            },
        }
    }
}
