//! A model that is away for a while.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::json;
use waymark_tests::{Home, Reply, Running, ScriptedModel, StandIn};

use crate::shop::{Shop, ended, events};

#[test]
fn a_busy_model_is_waited_for_up_to_the_limit() {
    let shop = Shop::replying([Reply::error(503, "overloaded")]);
    let run = shop.run(&["--model-wait", "2"]);
    let result = ended(&run, "failed", Some("model"));
    assert_eq!(result["problem"]["code"], "model_busy");
    assert!(result["problem"]["message"].as_str().unwrap().ends_with("Waymark waited for 2 s."), "{result}");
    assert_eq!(events(&shop.home, &result, "warned")[0]["wait"], json!({"pause_ms": 500, "left_ms": 2000}));
    assert!(run.stderr.contains("trying again in 1 s, and for up to 2 s more"), "{}", run.stderr);
}

#[test]
fn a_model_that_has_answered_is_waited_for_when_it_drops_its_connections() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let base_url = format!("http://{}/v1", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (number, stream) in listener.incoming().enumerate() {
            let mut stream = stream.unwrap();
            let mut request = Vec::new();
            while serde_json::from_slice::<serde_json::Value>(request.rsplit(|byte| *byte == b'\n').next().unwrap())
                .is_err()
            {
                let mut piece = [0; 65_536];
                let length = stream.read(&mut piece).unwrap();
                request.extend(&piece[..length]);
            }
            let (name, arguments) = match number {
                0 => ("observe", "{}"),
                1..=3 => continue,
                _ => ("finish", r#"{"answer": "Done."}"#),
            };
            let call = json!({"id": "c", "function": {"name": name, "arguments": arguments}});
            let body = json!({"choices": [{"message": {"tool_calls": [call]}}]}).to_string();
            write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
                .unwrap();
        }
    });
    let (home, examiner) = (Home::default(), ScriptedModel::replying([]).examiner(StandIn::of("context")));
    let mut command = home.command("waymark");
    command.args(["run", "Look", "--headless", "--json", "--base-url", &base_url, "--context-tokens", "99999"]);
    command.args(["--examiner-base-url", &examiner.base_url(), "--examiner-model", ScriptedModel::NAME]);
    let warned = events(&home, &ended(&Running::start(&mut command).wait(), "unverified", None), "warned");
    let waits = warned.iter().map(|event| json!([event["problem"]["code"], event["wait"]["pause_ms"]]));
    assert_eq!(waits.collect::<Vec<_>>(), [500, 1000, 2000].map(|pause| json!(["model_unreachable", pause])));
}
