use jiff::civil::date;
use serde_json::json;
use waymark_protocol::Element;

use super::target::{Miss, Target};
use super::*;

const SOURCE: &str = include_str!("../../../../../assets/routines/flight-search.toml");

fn load(given: &[(&str, &str)], today: Date) -> Result<Routine, Problem> {
    Routine::load(SOURCE, given.iter().map(|(k, v)| (k.to_string(), v.to_string())).collect(), Language::En, today)
}

#[test]
fn a_default_with_no_year_is_today_or_the_next_one() {
    for (today, expected) in [(date(2027, 1, 15), "2027-01-15"), (date(2027, 1, 16), "2028-01-15")] {
        assert_eq!(load(&[], today).unwrap().inputs["date"], expected);
    }
}

#[test]
fn an_input_stays_text() {
    let awkward = "\"]\n[[step]] {to}";
    let routine = load(&[("from", awkward)], date(2026, 12, 25)).unwrap();
    assert_eq!(routine.script.steps[1].arguments["text"], awkward);
}

#[test]
fn wrong_inputs_are_named() {
    for (input, expected) in
        [(("date", "2027-02-30"), "must be a date"), (("to", " "), "needs a value"), (("via", "x"), "no input")]
    {
        let message = load(&[input], date(2026, 12, 25)).err().unwrap().message;
        assert!(message.contains(expected) && message.contains(input.0), "{message}");
    }
}

#[test]
fn a_target_is_never_a_guess() {
    let button = |id, context: &str| Element {
        id,
        role: "button".into(),
        name: "Book".into(),
        around: vec![context.into()],
        ..Default::default()
    };
    let buttons = [button(1, "MU51 ¥5"), button(2, "MU510")];
    let find = |target| serde_json::from_value::<Target>(target).unwrap().find_in_any_role(&buttons).map(|it| it.id);
    let doubt = |target| match find(target) {
        Err(Miss::Ambiguous(2, choice)) => choice.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(doubt(json!({"role": "button", "name": "book"})), "button named \"book\"");
    let second_choice = json!({"name": "Book now", "or": {"name_starts": "Book"}});
    assert_eq!(doubt(second_choice), "element whose name starts with \"Book\"");
    assert_eq!(find(json!({"name": "Book", "context": "MU51"})), Ok(1));
    assert_eq!(find(json!({"role": "link", "name": "Book"})), Err(Miss::Absent));
    assert_eq!(find(json!({"role": "link", "name": "Book", "context": "MU510"})), Ok(2));
}

#[test]
fn a_name_that_starts_with_the_whole_word_comes_before_one_that_runs_on() {
    let names = ["张三丰 (财务)", "张三(销售)", "李四光", "李四海", "Paris Orly", "Paris (all)", "Parisot"];
    let options: Vec<_> =
        (0..).zip(names).map(|(id, name)| Element { id, name: name.into(), ..Default::default() }).collect();
    let find =
        |start| serde_json::from_value::<Target>(json!({"name_starts": start})).unwrap().find(&options).map(|it| it.id);
    assert_eq!(find("张三"), Ok(1));
    assert!(matches!(["李四", "paris"].map(find), [Err(Miss::Ambiguous(2, _)), Err(Miss::Ambiguous(2, _))]));
}

#[test]
fn a_date_input_is_read_in_any_spelling_and_never_guessed() {
    let read = |default: &str, given: Option<&str>| {
        let source =
            format!("version = 1\ntask = 'Book'\nstart = '/'\ninputs.day = {{ kind = 'date', default = '{default}' }}");
        let given = given.map(|text| ("day".into(), text.into())).into_iter().collect();
        let routine = Routine::load(&source, given, Language::En, date(2026, 12, 25));
        routine.map_or_else(|problem| problem.message, |routine| routine.inputs["day"].clone())
    };
    for (given, day) in [("12月25日", "2026-12-25"), ("2-Mar-27", "2027-03-02"), ("03/31/2028", "2028-03-31")] {
        assert_eq!(read("01-15", Some(given)), day);
    }
    for (given, both) in [("3/2/2027", "2027-02-03 or 2027-03-02"), ("12月20日", "2026-12-20 or 2027-12-20")] {
        assert!(read("01-15", Some(given)).contains(both), "{given}");
    }
    assert_eq!(["03-02", "12-20", "12-25"].map(|it| read(it, None)), ["2027-03-02", "2027-12-20", "2026-12-25"]);
    assert!(read("3/2", None).contains("2027-02-03 or 2027-03-02"));
}

#[test]
fn a_file_is_read_as_people_type_it_or_its_fault_is_placed() {
    let read = |rest: &str| {
        let source = format!("version = 1\ntask = 'Book'\nstart = '/'\n{rest}");
        Routine::load(&source, Inputs::new(), Language::En, date(2026, 12, 25)).map_err(|problem| problem.message)
    };
    let unquoted = "inputs = { seats.default = 2, day = { kind = 'date', default = 2027-03-02 } }
        step = [{ tool = 'set_date', target.name = 'Back', date = 2027-03-09 }]";
    let routine = read(unquoted).unwrap();
    assert_eq!(json!(routine.inputs), json!({"day": "2027-03-02", "seats": "2"}));
    assert_eq!(routine.script.steps[0].arguments["date"], "2027-03-09");
    for (faulty, cause) in [
        ("name\u{a0}= 'x'", "The line has a no-break"),
        ("name = “x”", "The line has “"),
        ("step = [{ tool = 'back' }, { tool = 'click', target.nme = 'Go' }]", "step 2, target, nme: unknown field"),
    ] {
        let message = read(faulty).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_step_is_allowed_in_place_however_its_file_is_written() {
    let head = "version = 2 # Mine\ntask = 'Pay'\nstart = '/'\n";
    let tables = "[[step]]\ntool = 'back'\n\n# Sends it\n[[step]]\ntool = 'click'\n[step.target]\nname = 'Pay now'\n";
    let inline = "step = [{ tool = 'back' }, { tool = 'click', intent = 'commit', target.name = 'Weiter' }]\n";
    let standing = |text: &str| -> Vec<_> {
        let steps = Routine::summary("", text, Language::En, date(2026, 12, 25)).unwrap().steps;
        steps.iter().map(|step| (step.is_risky, step.allowed)).collect()
    };
    for source in
        [format!("{head}{tables}"), format!("{head}{tables}").replace('\n', "\r\n"), format!("{head}{inline}")]
    {
        let allowed = with_allowance(&source, 2, true).unwrap();
        assert_eq!(standing(&allowed), [(false, false), (true, true)]);
        assert_eq!(without_allowances(&allowed).unwrap(), source);
        assert!([0, 3].iter().all(|number| with_allowance(&source, *number, true).is_err()));
    }
}
