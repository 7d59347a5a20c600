//! Serves stored screenshots by their hash, and live pictures by their run, which keeps image bytes out of IPC.

use tauri::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use tauri::http::{HeaderValue, Request, Response, StatusCode};
use tauri::{UriSchemeContext, UriSchemeResponder, Wry, async_runtime};
use waymark_protocol::Problem;

use crate::backend::engine;

pub const SCHEME: &str = "screenshot";

/// What a vision model is sent is PNG. Every other screenshot is JPEG.
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn serve(context: UriSchemeContext<'_, Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let app = context.app_handle().clone();
    async_runtime::spawn(async move {
        let name = request.uri().path().trim_start_matches('/');
        responder.respond(match name.strip_prefix("live-") {
            Some(run) => response(async { engine(&app)?.live_picture(run).await }.await, "no-store"),
            None => response(async { engine(&app)?.blob(name).await }.await, "max-age=31536000, immutable"),
        });
    });
}

fn response(image: Result<Vec<u8>, Problem>, caching: &'static str) -> Response<Vec<u8>> {
    let Ok(bytes) = image else {
        let mut missing = Response::default();
        *missing.status_mut() = StatusCode::NOT_FOUND;
        return missing;
    };
    let kind = if bytes.starts_with(PNG_SIGNATURE) { "image/png" } else { "image/jpeg" };
    let mut response = Response::new(bytes);
    response.headers_mut().extend([
        (CONTENT_TYPE, HeaderValue::from_static(kind)),
        (X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (CACHE_CONTROL, HeaderValue::from_static(caching)),
    ]);
    response
}
