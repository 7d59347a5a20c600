//! A loopback HTTP server that lives as long as its handle.

use std::net::TcpListener;
use std::thread;

use axum::Router;
use tokio::sync::oneshot;

pub struct Server {
    origin: String,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start(routes: Router) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (stop, stopped) = oneshot::channel();
        thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                tokio::spawn(axum::serve(listener, routes).into_future());
                let _ = stopped.await;
            });
        });
        Self { origin, _stop: stop }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }
}

/// An address that refuses connections. Its port stays bound, so that no other server can take it.
pub fn dead_url() -> String {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    std::mem::forget(socket);
    url
}
