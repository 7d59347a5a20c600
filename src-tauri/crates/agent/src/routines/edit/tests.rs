use jiff::civil::date;
use waymark_protocol::RoutineEdit::*;

use super::*;

const TODAY: Date = date(2026, 12, 25);
const TRIP: &str = r#"# Mine
version = 2
start = "/"
task = "Book 2 seats from Paris on 2027-03-02"

[[requirement]]
quote = "Book 2 seats from Paris"
kind = "change"

# Where from
[[step]]
tool = "type"
text = "Paris" # not Orly
[step.target]
name = "From"

[[step]]
tool = "click"
target = { role = "option", name = "Paris CDG" }

[[step]]
tool = "type"
target = { name = "Seats" }
text = "2"
# Never asks
allowed = true

[[step]]
tool = "set_date"
target = { name = "Day" }
date = 2027-03-02

# Sends it
[[step]]
tool = "click"
target = { role = "button", name = "Book Paris" }
allowed = true
receipt = "saved"
proves = [1]

[[check]]
kind = "url"
contains = "step=2&day=02.03.2027"
"#;

fn after(source: &str, edits: &[RoutineEdit]) -> (String, Value) {
    let text = edits.iter().fold(source.to_owned(), |text, edit| edited(&text, edit, TODAY).unwrap());
    for comment in source.lines().filter_map(|line| line.find("# ").map(|at| &line[at..])) {
        assert_eq!(text.matches(comment).count(), 1, "{comment} in {text}");
    }
    let file = format::tree(&text).unwrap();
    (text, file)
}

fn value(step: usize, value: &str) -> RoutineEdit {
    SetValue { step, value: value.into() }
}

fn input(step: usize, name: &str) -> RoutineEdit {
    MakeInput { step, name: name.into() }
}

#[test]
fn a_changed_value_takes_along_what_named_it_and_nothing_else() {
    let (text, file) = after(TRIP, &[value(1, "Rome"), value(3, "4"), value(4, "2027/4/9")]);
    assert!(text.contains("text = \"Rome\" # not Orly\n[step.target]"), "{text}");
    assert_eq!(file["step"][1]["target"]["or"], json!({"role": "option", "name_starts": "Rome"}));
    assert_eq!(file["task"], "Book 4 seats from Rome on 2027-04-09");
    assert_eq!(file["check"][0]["contains"], "step=2&day=09.04.2027");
    assert_eq!(file["step"][4], format::tree(TRIP).unwrap()["step"][4]);
    assert_eq!(file["step"][2], json!({"tool": "type", "target": {"name": "Seats"}, "text": "4"}));
    let awkward = "\"]\n[[step]]";
    assert_eq!(after(TRIP, &[value(1, awkward)]).1["step"][0]["text"], awkward);
}

#[test]
fn a_value_becomes_an_input_and_a_value_again() {
    let (text, file) = after(&TRIP.replace('\n', "\r\n"), &[input(1, "城市"), input(4, "day")]);
    assert_eq!(file["inputs"], json!({"城市": {"default": "Paris"}, "day": {"kind": "date", "default": "2027-03-02"}}));
    assert_eq!(file["step"][1]["target"]["name"], "{城市} CDG");
    assert_eq!(file["requirement"][0]["quote"], "Book 2 seats from {城市}");
    assert!(text.starts_with("# Mine\r\n") && !text.replace("\r\n", "").contains('\n'));

    let later = SetDefault { name: "day".into(), value: "tomorrow".into() };
    let (_, file) = after(&text, &[value(1, "Rome"), later, Delete { step: 4 }]);
    assert_eq!((&file["inputs"], &file["task"]), (&json!({}), &json!("Book 2 seats from Rome on …")));
    let (_, file) = after(TRIP, &[Delete { step: 1 }]);
    assert_eq!(
        [&file["task"], &file["requirement"][0]["quote"]],
        ["Book 2 seats from … on 2027-03-02", "Book 2 seats from …"]
    );
}

#[test]
fn a_typed_day_keeps_its_spelling_and_one_task_replaces_two() {
    let typed = "version = 2\nstart = '/'\n# Both\ntask.en = 'Go'\ntask.zh = '去'\n\
        step = [{ tool = 'type', target.name = 'Day', text = '2027/03/02' }]";
    let (text, file) = after(typed, &[input(1, "day"), SetTask { text: "Leave".into() }]);
    assert_eq!(json!([file["step"][0]["text"], file["task"]]), json!(["{day|%Y/%m/%d}", "Leave"]));
    assert_eq!(after(&text, &[value(1, "2027-04-09")]).1["step"][0]["text"], "2027/04/09");
}

#[test]
fn a_step_moves_with_its_comments_and_asks_again() {
    let (text, file) = after(TRIP, &[Move { step: 1, to: 4 }, Move { step: 5, to: 1 }]);
    let names: Vec<_> = (0..5).map(|at| file["step"][at]["target"]["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Book Paris", "Paris CDG", "Seats", "Day", "From"]);
    assert!(text.contains("# Where from\n[[step]]\ntool = \"type\"\ntext = \"Paris\""), "{text}");
    assert_eq!((&file["step"][0]["allowed"], &file["step"][2]["allowed"]), (&Value::Null, &json!(true)));

    let optional = |optional| SetOptional { step: 1, optional };
    assert_eq!(
        after(TRIP, &[Move { step: 1, to: 3 }, Move { step: 3, to: 1 }, optional(true), optional(false)]).0,
        TRIP
    );
    let inline =
        "version = 2\ntask = 'Go'\nstart = '/'\nstep = [{ tool = 'back' }, { tool = 'press', key = 'a' }] # Two\n";
    let (_, file) = after(inline, &[value(2, "b"), Move { step: 2, to: 1 }, Delete { step: 2 }]);
    assert_eq!(file["step"], json!([{"tool": "press", "key": "b"}]));
    let picked = retargeted(TRIP, 5, json!({"name": "Pay"}), TODAY).unwrap();
    assert_eq!(format::tree(&picked).unwrap()["step"][4].get("allowed"), None);
}

#[test]
fn a_recorded_write_is_needed_and_a_deleted_one_is_missed() {
    let write = |name: &str| json!({"tool": "click", "target": {"name": name}, "receipt": "saved", "proves": [7]});
    let (text, _) = after(TRIP, &[Delete { step: 5 }]);
    assert_eq!(format::read_unfilled(&text).unwrap().unproved(), [1]);

    let secret = SecretGrant { name: "pin".into(), host: "a.test".into() };
    let text = extended(&text, 4, vec![write("Book"), write("Pay")], &[secret], TODAY).unwrap();
    let (_, file) = after(&text, &[]);
    assert_eq!(json!([file["step"][4]["proves"], file["step"][5]["proves"]]), json!([[1], [2]]));
    assert_eq!(json!([file["requirement"][1]["quote"], file["secrets"][0]["name"]]), json!(["Pay", "pin"]));

    let (_, file) = after(&text, &[DropRequirement { number: 1 }, DropCheck { number: 1 }]);
    assert_eq!(json!([file["step"][4]["proves"], file["step"][5]["proves"], file["check"]]), json!([null, [1], null]));
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let source = after(TRIP, &[input(4, "day"), value(3, "{{secret:pin}}")]).0;
    for (edit, cause) in [
        (Delete { step: 0 }, "no step 0"),
        (Move { step: 1, to: 6 }, "no step 6"),
        (value(2, "x"), "no value"),
        (value(3, "1234"), "secret"),
        (input(3, "pin"), "secret"),
        (value(4, "soon"), "must be a date"),
        (input(4, "other"), "an input already"),
        (input(1, "day"), "already has an input"),
        (input(1, "a b"), "a b"),
        (SetDefault { name: "day".into(), value: "soon".into() }, "must be a date"),
        (SetTask { text: " ".into() }, "what the routine does"),
        (DropCheck { number: 2 }, "no `[[check]]`"),
    ] {
        let message = waymark_protocol::Problem::from(edited(&source, &edit, TODAY).unwrap_err()).message;
        assert!(message.contains(cause), "{edit:?}: {message}");
    }
}
