//! Keys in a real gnome-keyring, on a D-Bus session of the test's own.

use std::fs;
use std::process::{Command, Stdio};

use waymark_engine::{Config, Engine};
use waymark_protocol::KeyStore;
use waymark_tests::{Bus, Home, Reply, Running, ScriptedModel, wait_for};

/// Holds the keyring's process id, in the process that runs on the private session.
const KEYRING: &str = "WAYMARK_TEST_KEYRING";

/// A process finds its session in its environment, so the test starts itself again inside one.
#[test]
fn keys_live_in_the_system_store_and_fall_back_to_the_file() {
    if let Ok(keyring) = std::env::var(KEYRING) {
        return on_the_private_session(&keyring);
    }
    let (session, bus) = (Home::default(), Bus::start());
    let command = |program: &std::ffi::OsStr| {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).stdin(Stdio::null());
        command.env("HOME", session.path()).env("XDG_RUNTIME_DIR", session.path());
        command.env("DBUS_SESSION_BUS_ADDRESS", &bus.address);
        command
    };
    let password = fs::File::open(session.file("password", "test")).unwrap();
    let arguments = ["--foreground", "--unlock", "--components=secrets"];
    let keyring = Running::start(command("gnome-keyring-daemon".as_ref()).args(arguments).stdin(password));
    let mut ask = command("dbus-send".as_ref());
    ask.args(["--session", "--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"]);
    ask.args(["org.freedesktop.Secret.Service.ReadAlias", "string:default"]);
    wait_for("the keyring", || Running::start(&mut ask).wait().stdout.contains("/collection/").then_some(()));

    let mut test = command(std::env::current_exe().unwrap().as_os_str());
    test.args(["--exact", "keys::keys_live_in_the_system_store_and_fall_back_to_the_file"]);
    let done = Running::start(test.env(KEYRING, keyring.pid().to_string())).wait();
    assert!(done.stdout.contains("1 passed"), "{}{}", done.stdout, done.stderr);
}

fn on_the_private_session(keyring: &str) {
    let model = ScriptedModel::start(|_| Reply::call("ping", "{}"));
    let url = model.base_url();
    let open = |home: &Home| {
        let mut config = Config::new(home.path());
        config.system_key_store = true;
        Engine::open(config).unwrap()
    };
    // The key that another process sends from this home, or else its complaint.
    let sent = |home: &Home| {
        let mut doctor = home.command("waymark");
        doctor.env_remove("WAYMARK_KEY_STORE").args(["doctor", "--json", "--browser", "none", "--base-url", &url]);
        match Running::start(&mut doctor).wait().json()[1]["problem"]["message"].as_str() {
            Some(complaint) => complaint.to_owned(),
            None => model.requests().pop().unwrap().authorization.unwrap_or_default(),
        }
    };
    let file = |home: &Home| fs::read_to_string(home.path().join("keys.json")).unwrap();
    let signal =
        |name| assert!(Command::new("sh").args(["-c", r#"kill "$0" "$1""#, name, keyring]).status().unwrap().success());

    let (home, other) = (Home::default(), Home::default());
    home.file("keys.json", format!(r#"{{"version": 1, "keys": {{"{}": "sk-old"}}}}"#, url.trim_end_matches("/v1")));
    let engine = open(&home);
    assert_eq!((engine.key_store(), sent(&home)), (KeyStore::System, "Bearer sk-old".into()));
    engine.save_api_key(&url, "sk-new").unwrap();
    let listed = file(&home);
    assert!(!listed.contains("sk-") && engine.has_api_key(&url), "{listed}");
    assert_eq!(sent(&home), "Bearer sk-new");
    other.file("keys.json", &listed);
    assert_eq!(sent(&other), "", "another home has entries of its own");

    signal("-STOP");
    assert!(sent(&home).contains("does not answer"));
    engine.save_api_key(&url, "sk-spare").unwrap();
    assert!(matches!(engine.key_store(), KeyStore::File { .. }));
    assert_eq!((sent(&home), sent(&Home::default())), ("Bearer sk-spare".into(), String::new()));
    signal("-CONT");

    engine.save_api_key(&url, "").unwrap();
    assert!(!file(&home).contains("sk-") && !engine.has_api_key(&url));
    home.file("keys.json", &listed);
    assert_eq!(sent(&home), "", "the store's copy is gone too");
}
