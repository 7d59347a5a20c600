//! `waymark import`.

use std::fs;

use serde_json::{Value, json};
use waymark_tests::{Home, Reply, ScriptedModel};

const CONFIG: &str = r#"
[llm]
model = "scripted"
base_url = "BASE_URL"
api_key = "sk-main-51"
max_tokens = 8192
temperature = 0.0

[llm.vision]
model = "gui-plus"

[llm.cheap]
api_key = "sk-cheap-52"

[browser]
headless = true
disable_security = true
chrome_instance_path = 'C:\nowhere\chrome.exe'

[browser.proxy]
password = "sk-proxy-53"

[search]
engine = "Google"
fallback_engines = ["Baidu", "bing"]

[sandbox]
memory_limit = "2g"
timeout = 300

[daytona]
daytona_api_key = "sk-daytona-54"
daytona_target = "eu"

[surprise]
colour = "red"
"#;

fn stored(home: &Home, name: &str) -> Value {
    serde_json::from_slice(&fs::read(home.path().join(name)).unwrap()).unwrap()
}

fn left(report: &Value) -> Vec<&str> {
    let mut names: Vec<_> = report["left"].as_array().unwrap().iter().map(|it| it["what"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn a_folder_moves_in_and_nothing_is_lost_or_doubled() {
    let (home, theirs, model) = (Home::default(), Home::default(), ScriptedModel::replying([Reply::finish("Hello")]));
    let earlier = json!({"version": 1, "keep_days": 9, "model": {"base_url": "http://old.test/v1", "model": "old"}});
    home.file("settings.json", earlier.to_string());
    home.file("mcp.json", json!({"mcpServers": {"mine": {"command": "mine", "disabled": true}}}).to_string());
    ["config", "knowledge"].iter().for_each(|folder| fs::create_dir(theirs.path().join(folder)).unwrap());
    theirs.file(
        "config/config.toml",
        format!("\u{feff}{CONFIG}").replace("BASE_URL", &model.base_url()).replace('\n', "\r\n"),
    );
    let files = json!({"type": "stdio", "command": "files", "args": ["--key", "sk-mcp-55"], "disabled": true});
    let servers = json!({"files": files, "mine": {"command": "theirs"}, "bad": {"command": "x", "args": "sk-mcp-56"},
        "old": {"type": "sse", "url": "http://old.test/sse"}});
    theirs.file("config/mcp.json", json!({"mcpServers": servers}).to_string());
    theirs.file("knowledge/退款.txt", b"\xcd\xcb\xbf\xee\xd4\xda\xd5\xcb\xbb\xa7\xd2\xb3\xa1\xa3\r\n");
    let import = ["import", theirs.path().to_str().unwrap(), "--json"];

    let first = home.waymark(&import);
    assert!(first.code == Some(0) && !format!("{first:?}").contains("sk-"), "{first:#?}");
    assert!(first.stdout.contains("(replaces old at http://old.test/v1)"), "{first:#?}");
    let expected = "browser.chrome_instance_path browser.disable_security browser.proxy.password llm.cheap.api_key \
        llm.max_tokens llm.temperature mcpServers.bad mcpServers.mine mcpServers.old search.engine surprise.colour";
    assert_eq!(left(&first.json()).join(" "), expected);
    let settings = stored(&home, "settings.json");
    assert_eq!([&settings["vision"]["model"], &settings["vision"]["base_url"]], ["gui-plus", &model.base_url()]);
    assert_eq!((&settings["search"]["order"], &settings["keep_days"]), (&json!(["baidu", "bing"]), &json!(9)));
    assert_eq!([&settings["python"]["memory_mb"], &settings["python"]["seconds"]], [2048, 300]);
    assert_eq!(stored(&home, "keys.json")["keys"]["service:daytona"], "sk-daytona-54");
    assert_eq!(stored(&home, "settings-before-import.json"), earlier);
    let merged = json!({"mine": {"command": "mine", "disabled": true}, "files": files});
    assert_eq!(stored(&home, "mcp.json")["mcpServers"], merged);

    let again = home.waymark(&import[..2]);
    assert!(again.stdout.contains("already the note \"退款\"") && !again.stdout.contains("replaces"), "{again:#?}");
    assert_eq!(fs::read_dir(home.path().join("notes")).unwrap().count(), 1);
    assert!(fs::read_to_string(home.path().join("notes/退款.md")).unwrap().ends_with("退款在账户页。\n"));
    assert!(!home.path().join("settings-before-import-2.json").exists());

    assert_eq!(home.waymark(&["run", "Say hello", "--json"]).json()["answer"], "Hello");
    assert_eq!(model.request(1).authorization.as_deref(), Some("Bearer sk-main-51"));
}

#[test]
fn each_provider_gets_an_address_that_works_and_no_placeholder() {
    let deployment = "https://a.test/openai/deployments/m?api-version=2024-10-21";
    for (fields, base_url) in [
        ("base_url = 'https://api.anthropic.com/v1/'\napi_key = 'YOUR_API_KEY'", Some("https://api.anthropic.com/v1")),
        ("base_url = 'http://o.test/v1'\napi_type = 'ollama'\napi_key = 'ollama'", Some("http://o.test/v1")),
        (
            "base_url = 'https://a.test/openai/deployments/m'\napi_type = 'azure'\napi_version = '2024-10-21'",
            Some(deployment),
        ),
        (
            "base_url = 'https://a.test/'\napi_type = 'azure'\napi_version = '2024-10-21'\napi_key = 'AZURE API KEY'",
            Some(deployment),
        ),
        ("base_url = 'https://a.test'\napi_type = 'azure'", Some("https://a.test/openai/v1")),
        ("base_url = '{YOUR_AZURE_ENDPOINT}/openai/deployments/{ID}'\napi_type = 'azure'\napi_key = 'sk-1'", None),
        ("base_url = 'https://b.test'\napi_type = 'aws'\napi_key = 'sk-1'", None),
    ] {
        let home = Home::default();
        let done =
            home.waymark(&["import", &home.file("config.toml", format!("[llm]\nmodel = 'm'\n{fields}")), "--json"]);
        assert_eq!(left(&done.json()).contains(&"llm.api_key"), fields.contains("api_key"), "{done:#?}");
        assert!(!home.path().join("keys.json").exists(), "{fields}");
        match base_url {
            Some(base_url) => assert_eq!(stored(&home, "settings.json")["model"]["base_url"], base_url),
            None => assert!(!home.path().join("settings.json").exists() && left(&done.json()).contains(&"llm.model")),
        }
    }
}

#[test]
fn a_broken_file_changes_nothing_and_names_its_line() {
    let (home, theirs) = (Home::default(), Home::default());
    for (name, text, cause) in [
        ("config.toml", "[browser]\nheadless = true\n[llm]\napi_key = \"sk-open\n", "line 4"),
        ("config.toml", "[package]\nname = 'other'", "none of OpenManus's sections"),
        ("mcp.json", "{\"mcpServers\": {\n\"a\": {\"command\": \"sk-a\"},\n}}", "line 3"),
        ("mcp.json", "[]", "mcpServers"),
        ("notes.pdf", "%PDF", ".txt"),
        ("empty.txt", " ", "empty"),
    ] {
        let done = home.waymark(&["import", &theirs.file(name, text)]);
        assert!(
            done.code == Some(2) && done.stderr.contains(cause) && !format!("{done:?}").contains("sk-"),
            "{done:#?}"
        );
    }
    assert!(["settings.json", "keys.json", "mcp.json"].iter().all(|name| !home.path().join(name).exists()));
    assert!(home.waymark(&["import", home.path().to_str().unwrap()]).stderr.contains("holds no config"));
}
