//! Checks on a long page, and a batch that keeps its browser.

use serde_json::{Value, json};
use waymark_tests::{Home, Pages, Reply, ScriptedModel, chromium};

#[test]
fn between_steps_checks_find_what_lies_far_down_a_long_page() {
    let row = |n| format!("<tr><td>K{n:05}<td>${n}.50<td><input type=checkbox aria-label='Pick {n}'>");
    let rows: String = (0..1_200).map(row).collect();
    let change = "const far = t.rows[900]; far.cells[1].textContent = '￥1,280.00'; far.querySelector('input').click()";
    let pages =
        Pages::serve(&[("/", &format!("<button onclick=\"{change}\">Change</button><table id=t>{rows}</table>"))]);
    let checks = "check = [{kind = 'text', contains = '1280元'}, {kind = 'field', name = 'Pick 900', equals = 'true'},
        {kind = 'rows', contains = ['K00900', '1280']}, {kind = 'rows', contains = '$', at_least = 3}]";
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("click", json!({"id": request.id("Change")})),
        _ => Reply::finish("Changed."),
    });
    let home = Home::default();
    let (url, base_url, checks) = (pages.url("/"), model.base_url(), home.file("checks.toml", checks));
    let arguments = ["run", "Go", "--url", &url, "--base-url", &base_url, "--checks", &checks, "--headless", "--json"];
    let result = home.waymark(&arguments).json();
    let shown = home.waymark(&["history", "show", result["id"].as_str().unwrap(), "--json"]).json();
    let rounds: Vec<_> = shown["events"].as_array().unwrap().iter().filter(|it| it["type"] == "checked").collect();
    let each = |round: &Value, key: &str| -> Value {
        round["results"].as_array().unwrap().iter().map(|result| result[key].clone()).collect()
    };
    assert_eq!(each(rounds[0], "met"), json!([false, false, false, true]));
    assert_eq!(each(rounds[1], "met"), json!([true, true, true, true]));
    assert_eq!([1, 2].map(|at| each(rounds[at], "found")[3].take()), ["3 or more matching", "1199 matching"]);
}

#[test]
fn a_batch_starts_one_browser_and_no_row_sees_another() {
    let page = "<input aria-label=Name oninput='document.cookie = `name=${value}`; localStorage.name = value'>
        <script>document.write(document.cookie || localStorage.length ? 'Known' : 'Stranger');
        document.querySelector('input').value = localStorage.name ?? ''</script>";
    let (home, pages) = (Home::default(), Pages::serve(&[("/", page)]));
    let routine = format!(
        "version = 1\ntask = 'Enter {{name}}'\nstart = '{}'\ninputs.name = {{}}
        step = [{{tool = 'type', target.name = 'Name', text = '{{name}}'}}]
        check = [{{kind = 'text', contains = 'Stranger'}}]",
        pages.url("/")
    );
    assert_eq!(home.waymark(&["routine", "import", &home.file("enter.toml", routine)]).code, Some(0));
    let starts = home.file("starts", "");
    let browser = home.script("browser", &format!("echo >> {starts}\nexec {} \"$@\"", chromium().display()));
    let rows = home.file("rows.csv", "name\nann\nbob\ncy\n");
    let batch = ["routine", "run", "enter", "--headless", "--rows", &rows, "--out", "out.csv", "--browsers", "1"];
    let played = home.waymark(&[&batch[..], &["--browser", &browser]].concat());
    assert_eq!(played.code, Some(0), "{played:?}");
    assert_eq!(std::fs::read_to_string(starts).unwrap(), "\n");
    let mut left = std::fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!left.any(|name| name.to_string_lossy().starts_with("waymark-scratch")));
}
