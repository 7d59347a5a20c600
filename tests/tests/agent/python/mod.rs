//! Python in bubblewrap, in Daytona, and in neither.

mod daytona;

use std::fs;
use std::process::Command;

use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{Approve, Bounds, Concern, EventKind, Outcome, RunUpdate, Task};
use waymark_tests::{Home, Reply, Running, ScriptedModel, wait_for};

use self::daytona::Daytona;
use crate::shop::{Shop, ended, events};

fn python(code: &str) -> Reply {
    Reply::call("run_python", json!({"code": code}))
}

fn with_settings(shop: &Shop, python: serde_json::Value) {
    shop.home.file("settings.json", json!({"version": 1, "python": python}).to_string());
}

#[test]
fn bubblewrap_keeps_code_to_the_workspace_and_its_limits() {
    let sees = "import json, os\nprint('标题', json.load(open(COLLECTED))[0]['title'], os.listdir('.'))
print('writable', [path for path in ['/', '/usr', '/etc', '.'] if os.access(path, os.W_OK)])
print('keys', [name for name in os.environ if 'WAYMARK' in name], os.path.exists('/home') or os.path.exists('/root'))
open('made.txt', 'w').write('42')";
    let shop = Shop::replying([
        python(sees),
        python("print('started')\nwhile True: pass"),
        python("hoard = bytearray(600 << 20)"),
        python("print(open('made.txt').read())"),
        python("while True: print('x' * 100000)"),
        python("1 / 0"),
        Reply::finish("Done."),
    ]);
    with_settings(&shop, json!({"seconds": 6, "memory_mb": 256}));
    let result = ended(&Running::start(shop.command().env("WAYMARK_API_KEY", "sk-1")).wait(), "verified", None);

    let told = |step: usize, parts: &[&str]| {
        let request = shop.model.request(step + 1);
        assert!(
            parts.iter().all(|part| request.last().contains(part)) && request.last().len() < 9_000,
            "{}",
            request.last()
        );
    };
    told(1, &["标题 Tea shop []", "writable ['.']", "keys [] False"]);
    told(2, &["time limit of 6 s", "started"]);
    told(3, &["memory limit of 256 MB"]);
    told(4, &["42"]);
    told(5, &["output limit", "bytes left out"]);
    told(6, &["exit code 1", "ZeroDivisionError"]);
    assert_eq!((&result["files"][0]["path"], &result["files"][0]["bytes"]), (&json!("made.txt"), &json!(2)));
}

fn on_daytona(shop: &Shop, daytona: &Daytona) -> Command {
    with_settings(shop, json!({"mode": "daytona", "daytona_url": daytona.url()}));
    let mut command = shop.command();
    command.env("WAYMARK_DAYTONA_API_KEY", daytona::KEY);
    command
}

#[test]
fn a_daytona_sandbox_is_given_the_files_emptied_back_and_deleted() {
    let shop = Shop::replying([
        python("import os\nos.mkdir('out')\nopen('out/合计.txt', 'w').write(str(sum(map(int, open('in.txt')))))"),
        python("print('total', open('out/合计.txt').read())"),
        Reply::finish("Done."),
    ]);
    let (daytona, workspace) = (Daytona::start(true), Home::default());
    workspace.file("in.txt", "40\n2\n");
    let run = Running::start(on_daytona(&shop, &daytona).arg("--workspace").arg(workspace.path())).wait();

    let result = ended(&run, "verified", None);
    assert!(shop.model.request(3).last().contains("total 42"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(workspace.path().join("out/合计.txt")).unwrap(), "42");
    assert_eq!(result["files"].as_array().unwrap().len(), 1);
    assert_eq!(events(&shop.home, &result, "acted")[1]["report"]["detail"]["sandbox"], "daytona");
    assert_eq!([daytona.count("POST /api/sandbox"), daytona.count("DELETE /api/sandbox/box")], [1, 1]);
}

#[test]
fn a_daytona_sandbox_is_deleted_when_the_run_is_stopped_while_it_starts() {
    let (shop, daytona) = (Shop::replying([python("print(1)")]), Daytona::start(false));
    let running = Running::start(&mut on_daytona(&shop, &daytona));
    wait_for("the sandbox", || (daytona.count("GET /api/sandbox/box") > 0).then_some(()));
    assert!(Command::new("kill").args(["-INT", &running.pid().to_string()]).status().unwrap().success());
    ended(&running.wait(), "stopped", None);
    assert_eq!(daytona.count("DELETE /api/sandbox/box"), 1);
}

/// Programs are found through the environment, so the test starts itself again with a bubblewrap that fails.
#[tokio::test(flavor = "multi_thread")]
async fn without_a_sandbox_only_the_approved_code_runs() {
    use std::os::unix::fs::PermissionsExt;

    const INSIDE: &str = "WAYMARK_TEST_NO_SANDBOX";
    let home = Home::default();
    if std::env::var_os(INSIDE).is_none() {
        fs::set_permissions(home.file("bwrap", "#!/bin/sh\nexit 1"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", home.path().display(), std::env::var("PATH").unwrap());
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--exact", "python::without_a_sandbox_only_the_approved_code_runs"]);
        let done = Running::start(test.env(INSIDE, "1").env("PATH", path)).wait();
        return assert!(done.stdout.contains("1 passed"), "{}{}", done.stdout, done.stderr);
    }

    for approve in [Approve::Never, Approve::Always] {
        assert_each_code_is_asked_about_once(&home, approve).await;
    }
}

async fn assert_each_code_is_asked_about_once(home: &Home, approve: Approve) {
    let codes = ["open('approved', 'w')", "open('declined', 'w')"];
    let model = ScriptedModel::replying([python(codes[0]), python(codes[1]), Reply::finish("Done.")]);
    let (engine, workspace) = (Engine::open(Config::new(home.path())).unwrap(), Home::default());
    let bounds = Bounds { approve: Some(approve), ..Bounds::default() };
    let options = RunOptions {
        base_url: Some(model.base_url()),
        headless: true,
        attended: true,
        workspace: Some(workspace.path().into()),
        ..RunOptions::default()
    };
    let id = engine.start(Task { text: "Compute".into(), bounds, ..Task::default() }, options).await.unwrap();
    let (mut updates, mut shown) = (engine.subscribe(&id, 0), Vec::new());
    while let Some(update) = updates.next().await {
        if let RunUpdate::Event { event } = update
            && let EventKind::Asked { approval: Some(approval), .. } = event.kind
        {
            assert_eq!(approval.concern, Concern::UnsandboxedCode);
            shown.push(approval.call.arguments["code"].clone());
            engine.approve(&id, shown.len() == 1).unwrap();
        }
    }
    engine.shutdown().await;
    assert_eq!(engine.result(&id).await.unwrap().outcome, Outcome::Verified);
    assert_eq!(shown, codes);
    assert_eq!(["approved", "declined"].map(|name| workspace.path().join(name).exists()), [true, false]);
}
