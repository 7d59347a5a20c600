//! Fixed pages for a browser to visit.

use axum::Router;
use axum::response::Html;
use axum::routing::get;

use crate::Server;

pub struct Pages(Server);

impl Pages {
    /// Serves each piece of HTML at its path.
    pub fn serve(pages: &[(&str, &str)]) -> Self {
        let routes = pages.iter().fold(Router::new(), |routes, (path, html)| {
            routes.route(path, get(Html(format!("<!doctype html>{html}"))))
        });
        Self(Server::start(routes))
    }

    pub fn url(&self, path: &str) -> String {
        self.0.url(path)
    }
}
