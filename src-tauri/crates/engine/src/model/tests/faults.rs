use axum::response::AppendHeaders;
use waymark_protocol::ProblemCode::{BadKey, ContextTooSmall, ModelBusy, ModelRejected, NoCredit};

use super::*;
use crate::model::Defect;

#[tokio::test]
async fn errors_under_status_200_are_sorted_like_any_other() {
    let cases = [
        (Api::Chat, json!({"error": {"code": 402, "message": "no"}}), NoCredit),
        (Api::Chat, json!([{"error": {"code": 429}}]), ModelBusy),
        (Api::Chat, json!({"error": {"code": "invalid_api_key", "message": KEY}}), BadKey),
        (Api::Chat, json!({"choices": [{"delta": {}, "finish_reason": "error"}]}), ModelBusy),
        (Api::Chat, json!({"code": "Arrearage", "message": "Access denied"}), NoCredit),
        (Api::Anthropic, json!({"type": "error", "error": {"type": "overloaded_error"}}), ModelBusy),
        (Api::Anthropic, json!({"type": "error", "error": {"type": "invalid_request_error"}}), ModelRejected),
        (Api::Responses, json!({"type": "error", "code": "insufficient_quota"}), NoCredit),
        (Api::Responses, json!({"response": {"error": {"code": "context_length_exceeded"}}}), ContextTooSmall),
    ];
    for (api, error, code) in cases {
        for body in [error.to_string(), events(&[json!({}), error])] {
            let fault = outcome(api, &body).await.unwrap_err();
            assert_eq!((fault.problem.code, fault.passing), (code, code == ModelBusy), "{body}");
            assert!(!fault.problem.message.contains(KEY));
        }
    }
}

#[tokio::test]
async fn an_answer_that_is_no_completion_is_malformed() {
    for api in [Api::Chat, Api::Responses, Api::Anthropic] {
        for body in ["<html>", "", "{}", "[1]", "null", r#"{"choices": []}"#, r#"{"choices": [{"mess"#] {
            assert_eq!(outcome(api, body).await.unwrap().defect, Some(Defect::Malformed), "{api:?} {body}");
        }
    }
}

#[tokio::test]
async fn headers_say_whether_and_when_to_try_again() {
    let now = ("date", "Sun, 06 Nov 1994 08:49:30 GMT");
    let cases = [
        (429, vec![("retry-after", "2")], true, Some(2000)),
        (429, vec![("retry-after", "2"), ("retry-after-ms", "250")], true, Some(250)),
        (503, vec![now, ("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")], true, Some(7000)),
        (503, vec![now, ("retry-after", "Sunday, 06-Nov-94 08:49:37 GMT")], true, Some(7000)),
        (503, vec![now, ("retry-after", "Sun Nov  6 08:49:37 1994")], true, Some(7000)),
        (503, vec![("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")], true, None),
        (429, vec![("retry-after", "-1")], true, None),
        (429, vec![("retry-after", "3600")], false, Some(3_600_000)),
        (500, vec![("x-should-retry", "false")], false, None),
        (400, vec![("x-should-retry", "true")], true, None),
        (401, vec![("x-should-retry", "true")], false, None),
    ];
    for (status, headers, passing, wait_ms) in cases {
        let answer = (StatusCode::from_u16(status).unwrap(), AppendHeaders(headers.clone()));
        let stage = Stage::new(Api::Chat, move |_| answer.clone().into_response()).await;
        let fault = stage.ask(&[user("task")]).await.unwrap_err();
        assert_eq!((fault.passing, fault.retry_after.map(|wait| wait.as_millis())), (passing, wait_ms), "{headers:?}");
    }
}

#[tokio::test]
async fn a_redirect_to_another_origin_is_not_followed() {
    let other = Stage::new(Api::Anthropic, |_| "{}".into_response()).await;
    let target = other.origin.clone();
    let stage = Stage::new(Api::Anthropic, move |_| axum::response::Redirect::temporary(&target).into_response()).await;
    assert!(stage.ask(&[user("task")]).await.unwrap_err().problem.message.contains("redirects"));
    assert_eq!((stage.provider.context_limit().await, other.requests()), (None, 0));
}
