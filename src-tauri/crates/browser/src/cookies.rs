//! The cookies of the context that the tabs are in.

use chromiumoxide_cdp::cdp::browser_protocol::storage::{GetCookiesParams, SetCookiesParams};
use serde_json::{Value, json};

use crate::cdp::{Call, Cdp};

/// In the form that [`put`] takes. None if the browser does not answer.
pub(crate) async fn all(cdp: &Cdp) -> Option<Vec<Value>> {
    let browser_context_id = cdp.state().context_id();
    let mut jar = cdp.call(GetCookiesParams { browser_context_id }).await.ok()?;
    let mut cookies: Vec<Value> = serde_json::from_value(jar["cookies"].take()).ok()?;
    for cookie in cookies.iter_mut().filter(|cookie| cookie["session"] == true).filter_map(Value::as_object_mut) {
        cookie.remove("expires");
    }
    Some(cookies)
}

/// One call each, as a single cookie that the browser rejects would fail a whole batch.
pub(crate) async fn put(cdp: &Cdp, cookies: &[Value]) {
    let set = |cookie: &Value| {
        let params = SetCookiesParams { cookies: Vec::new(), browser_context_id: cdp.state().context_id() };
        cdp.call(Call::from(params).relaying("cookies", json!([cookie])))
    };
    futures::future::join_all(cookies.iter().map(set)).await;
}
