//! What the model is told after every kind of call, word for word.

use serde_json::{Value, json};
use waymark_tests::{Reply, ScriptedModel};

use crate::shop::Shop;

const FORM: &str = r#"<meta charset=utf-8><title>Form</title>
<label>Name <input></label> <label>Code <input maxlength=3></label> <label>Fixed <input readonly value=x></label>
<label>Size <select><option>Small<option>Large</select></label> <label>Day <input type=date max=2030-01-01></label>
<label>Gift <input type=checkbox></label> <label>Document <input type=file></label>
<button onclick="o.textContent = 'Saved as No. 7'">Save</button> <button>Idle</button> <button disabled>Off</button>
<button onclick="fetch('/missing', {method: 'POST'})">Sync</button> <button onclick="confirm('Sure?')">Ask</button>
<button onclick="d.showModal()">More</button> <dialog id=d><button onclick="d.close()">Close</button></dialog>
<a href=/list target=_blank>Tab</a> <a href=/missing>Broken</a> <a download=a.csv href="data:text/csv,n%0A1">Export</a>
<p id=o>Draft</p><div style="height: 3000px"></div><p>The end"#;

const LIST: &str = "<meta charset=utf-8><title>Teas</title><h1>Teas</h1><table><tr><th>Code<th>Price\
    <tr><td>T101<td><s>¥99</s> ¥80<tr><td>T102<td>¥520<tr><td>T103<td>¥95</table><canvas width=400 height=300></canvas>";

/// It ends every request from whenever the examiner has answered.
const CHECKLIST: &str = "\n\nRequirements:\n1. fact: \"Find 龙井 tea\"";

/// Makes the calls in one run, and gives each with what followed it. An `id` is given by its element's name.
/// The listing of the page is left out, except after `observe`.
fn told(start: &str, calls: Vec<(&'static str, Value)>) -> String {
    let script = calls.clone();
    let model = ScriptedModel::start(move |request| {
        let Some((tool, mut arguments)) = script.get(request.number - 1).cloned() else {
            return Reply::call("finish", json!({"answer": "Enough.", "gave_up": true}));
        };
        if let Some(name) = arguments["id"].as_str() {
            arguments["id"] = request.id(&format!("\"{name}\"")).into();
        }
        if tool.is_empty() { Reply::text("Hm.") } else { Reply::call(tool, arguments) }
    });
    let shop = Shop::of(&[("/", start), ("/list", LIST)], model);
    shop.run(&["--max-steps", "99", "--approve", "never"]);
    let exchange = |((tool, arguments), number): (&(&str, Value), usize)| {
        let request = shop.model.request(number);
        let (reply, rest) = request.last().rsplit_once("\n\n<page_data>").unwrap();
        let advice = rest.split_once("</page_data>").unwrap().1;
        let said = if *tool == "observe" { request.last().to_owned() } else { format!("{reply}{advice}") };
        format!("> {tool} {arguments}\n{said}\n\n").replace(CHECKLIST, "")
    };
    calls.iter().zip(2..).map(exchange).collect::<String>().replace(&shop.pages.url(""), "SITE")
}

#[test]
fn fields() {
    let calls = vec![
        ("observe", json!({})),
        ("type", json!({"id": "Name", "text": "Ann \"A\""})),
        ("type", json!({"id": "Name", "text": "Ann \"A\""})),
        ("type", json!({"id": "Code", "text": "12345"})),
        ("type", json!({"id": "Fixed", "text": "y"})),
        ("select", json!({"id": "Size", "option": "large"})),
        ("select", json!({"id": "Size", "option": "Huge"})),
        ("set_date", json!({"id": "Day", "date": "2027-01-15"})),
        ("set_date", json!({"id": "Day", "date": "soon"})),
        ("click", json!({"id": "Gift"})),
        ("type", json!({"id": "Save", "text": "x"})),
        ("write_file", json!({"path": "a.txt", "text": "one"})),
        ("upload", json!({"id": "Document", "path": "a.txt"})),
        ("upload", json!({"id": "Document", "path": "b.txt"})),
        ("select_text", json!({"text": "Draft"})),
        ("press", json!({"key": "Hyper"})),
        ("press", json!({"key": "Tab"})),
    ];
    insta::assert_snapshot!(told(FORM, calls));
}

#[test]
fn clicks() {
    let click = |name: &str| ("click", json!({"id": name}));
    let calls = vec![
        click("Idle"),
        click("Save"),
        click("Off"),
        click("Ask"),
        ("dialog", json!({"accept": true})),
        ("dialog", json!({"accept": true})),
        click("More"),
        ("observe", json!({})),
        click("Close"),
        click("Sync"),
        click("Export"),
        ("click", json!({"id": 999})),
        click("Tab"),
        ("switch_tab", json!({"tab": 5})),
        ("close_tab", json!({"tab": 2})),
        ("scroll", json!({"direction": "up"})),
        ("scroll", json!({"direction": "down"})),
        ("wait", json!({"text": "The end"})),
        ("wait", json!({"text": "Never", "seconds": 0.2})),
        ("find", json!({"text": "Broken"})),
        ("navigate", json!({"url": "file:///etc/hosts"})),
    ];
    insta::assert_snapshot!(told(FORM, calls));
}

#[test]
fn reading_and_files() {
    let calls = vec![
        ("observe", json!({})),
        ("find", json!({"text": "T102"})),
        ("find", json!({"text": "coffee"})),
        ("read", json!({})),
        ("note", json!({"text": "T101 costs ¥80"})),
        ("list_files", json!({})),
        ("write_file", json!({"path": "a.csv", "text": "code\nT101"})),
        ("write_file", json!({"path": "../a.csv", "text": ""})),
        ("edit_file", json!({"path": "a.csv", "old": "T101", "new": "T102"})),
        ("edit_file", json!({"path": "a.csv", "old": "T101", "new": "T102"})),
        ("read_file", json!({"path": "a.csv"})),
        ("read_file", json!({"path": "b.csv"})),
        ("list_files", json!({})),
        ("tap", json!({})),
        ("click", json!({"index": 1})),
        ("", json!({})),
        ("vision_act", json!({"instruction": "Click it", "reason": "It is drawn"})),
    ];
    insta::assert_snapshot!(told(LIST, calls));
}

#[test]
fn checks_and_loops() {
    let checks = json!([
        {"kind": "field", "name": "Name", "equals": "Ann"},
        {"kind": "field", "name": "Age", "equals": "7"},
        {"kind": "url", "contains": "/saved"},
        {"kind": "text", "contains": "Saved"},
        {"kind": "absent", "contains": "Draft"},
        {"kind": "rows", "contains": ["T101"]},
        {"kind": "output", "fields": ["code"]},
        {"kind": "file", "path": "a.csv"},
    ]);
    let saved = json!([{"kind": "text", "contains": "Saved"}]);
    let mut calls = vec![
        ("set_checks", json!({"checks": [{"kind": "text"}]})),
        ("set_checks", json!({"checks": checks})),
        ("finish", json!({"answer": "Done.", "data": [{"code": "T999"}]})),
        ("click", json!({"id": "Save"})),
        ("set_checks", json!({"checks": saved, "reason": "They were wrong"})),
        ("finish", json!({"answer": "Saved as No. 8123."})),
    ];
    calls.extend(vec![("click", json!({"id": "Idle"})); 5]);
    insta::assert_snapshot!(told(FORM, calls));
}
