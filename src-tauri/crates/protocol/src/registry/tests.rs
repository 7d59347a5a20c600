use std::collections::BTreeSet;

use super::*;
use crate::Direction;

/// The one union, which has nothing beside it.
const TEXT_OR_LIST: &str = r#"{"anyOf":[{"type":"string"},{"type":"array","items":{"type":"string"}}]}"#;

#[test]
fn a_choice_and_an_upload_take_a_text_or_a_list() {
    for (name, key) in [("select", "option"), ("upload", "path")] {
        let tool = all().find(|tool| tool.name == name).unwrap();
        assert_eq!(tool.parameters["properties"][key].to_string(), TEXT_OR_LIST);
    }
    for path in [json!("a.txt"), json!(["a.txt"]), json!(r#"["a.txt"]"#)] {
        let action = Action::Upload { id: 1, path: vec!["a.txt".into()] };
        assert_eq!(parse_action("upload", &json!({"id": 1, "path": path})), Ok(action));
    }
}

#[test]
fn schemas_hold_nothing_that_a_provider_rejects() {
    for tool in all() {
        let schema = tool.parameters.to_string().replace(TEXT_OR_LIST, "");
        for unportable in ["$ref", "null", "\"format\"", "anyOf", "oneOf", "allOf"] {
            assert!(!schema.contains(unportable), "{}: {schema}", tool.name);
        }
    }
}

#[test]
fn a_tool_has_the_risk_of_its_calls() {
    let with = |risk| all().filter(|tool| tool.risk() == risk).map(|tool| &*tool.name).collect::<BTreeSet<_>>();
    assert_eq!(with(Risk::Looks), ["observe", "find", "read", "wait"].into());
    assert_eq!(
        with(Risk::Moves),
        ["navigate", "back", "scroll", "hover", "select_text", "switch_tab", "collect", "query"].into()
    );
}

#[test]
fn sloppy_arguments_with_a_plain_meaning_are_accepted() {
    let cases = [
        ("click", json!({"id": "12"}), Action::click(12)),
        ("click", json!({"id": "[12]"}), Action::click(12)),
        ("select", json!({"id": 1, "option": 7}), Action::Select { id: 1, option: crate::Choice::One("7".into()) }),
        (
            "select",
            json!({"id": 1, "option": [7]}),
            Action::Select { id: 1, option: crate::Choice::Whole(vec!["7".into()]) },
        ),
        (
            "select",
            json!({"id": 1, "option": "[]"}),
            Action::Select { id: 1, option: crate::Choice::Whole(Vec::new()) },
        ),
        ("click", json!({"id": 12.0}), Action::click(12)),
        ("scroll", json!({"direction": "Down", "id": null}), Action::Scroll { direction: Direction::Down, id: None }),
        (
            "type",
            json!({"id": 1, "text": 42, "submit": "True"}),
            Action::Type { id: 1, text: "42".into(), submit: true, replace: None },
        ),
    ];
    for (name, arguments, action) in cases {
        assert_eq!(parse(name, &arguments), Ok(Command::Browser(action)));
    }
}

#[test]
fn data_may_be_one_record_or_json_in_a_string() {
    let proper = parse("finish", &json!({"answer": "ok", "data": [{"price": 5}]})).unwrap();
    for data in [json!({"price": 5}), json!(r#"[{"price": 5}]"#)] {
        assert_eq!(parse("finish", &json!({"answer": "ok", "data": data})).unwrap(), proper);
    }
}

#[test]
fn errors_name_the_wrong_argument() {
    let cases = [
        ("click", json!({}), "`id` is missing"),
        ("click", json!({"index": 3}), r#"`index` is unknown; the known ones are "id""#),
        ("click", json!({"id": "Search"}), r#"`id` must be a whole number, not "Search""#),
        ("click", json!({"id": -1}), "`id` must be a whole number, not -1"),
        ("click", json!("{\"id\": "), "not one valid JSON object"),
        ("scroll", json!({"direction": "in"}), r#"`direction` must be one of "up", "down""#),
        ("finish", json!({"answer": "", "data": [{"legs": []}]}), "`legs` in `data`"),
        ("tap", json!({}), "there is no tool \"tap\"; the tools are navigate, "),
    ];
    for (name, arguments, expected) in cases {
        let error = parse(name, &arguments).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
