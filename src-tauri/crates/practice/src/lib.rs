//! The bundled practice sites, served on loopback. To the agent they are sites like any other.

mod files;
mod flights;
mod layout;
mod markup;
mod office;
mod record;
mod shop;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};
use waymark_protocol::Language;

pub use self::flights::{cities, home, place_name};
pub use self::layout::Layout;
use self::record::SiteRecord;

/// A running server for the practice sites. Dropping it stops the server.
#[derive(Debug)]
pub struct PracticeSite {
    address: SocketAddr,
    record: SiteRecord,
    layout: watch::Sender<Layout>,
    _stop: DropGuard,
}

impl PracticeSite {
    /// Starts the server on a free loopback port.
    pub async fn start() -> io::Result<Self> {
        Self::start_on(0).await
    }

    /// Starts the server on the given loopback port.
    pub async fn start_on(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let address = listener.local_addr()?;
        let record = SiteRecord::default();
        let (layout, shown) = watch::channel(Layout::default());
        let stop = CancellationToken::new();
        let server =
            axum::serve(listener, routes(&record, shown)).with_graceful_shutdown(stop.clone().cancelled_owned());
        tokio::spawn(server.into_future());
        Ok(Self { address, record, layout, _stop: stop.drop_guard() })
    }

    /// Changes the flight site's layout, from the next page that is loaded.
    pub fn set_layout(&self, layout: Layout) {
        self.layout.send_replace(layout);
    }

    /// What visitors have done on this server, oldest first.
    pub fn record(&self) -> Vec<serde_json::Value> {
        self.record.events()
    }

    /// The server's origin, such as `http://127.0.0.1:40123`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

fn routes(record: &SiteRecord, layout: watch::Receiver<Layout>) -> Router {
    let to_flights = |language| get(async move || Redirect::temporary(home(language)));
    Router::new()
        .route("/", to_flights(Language::Zh))
        .route("/flights", to_flights(Language::Zh))
        .route("/en/flights", to_flights(Language::En))
        .nest("/flights/api", flights::api(record.clone(), layout))
        .merge(shop::routes(record.clone()))
        .merge(office::routes(record.clone()))
        .fallback(get(files::serve))
}

#[cfg(test)]
mod tests;
