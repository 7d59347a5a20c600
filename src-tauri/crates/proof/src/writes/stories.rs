//! From actions to receipts, with pages that are written down.

use waymark_protocol::{
    Carrier, Dispatch, Element, ElementState, Fate, Observation, Outgoing, Passage, Place, Survey, WriteState,
};

use super::{Act, Input, Writes};

const HOME: &str = "http://site.test/";
const TASKS: [&str; 2] = ["Buy milk", "Call Bob"];

fn element(id: u32, role: &str, name: &str, value: Option<&str>) -> Element {
    Element { id, role: role.into(), name: name.into(), value: value.map(Into::into), ..Element::default() }
}

fn page(elements: Vec<Element>, rows: &[&str]) -> Observation {
    let row = |name: &&str| Passage { cells: vec![(*name).into(), "Open".into()], list: Some(1), ..Passage::default() };
    Observation { url: HOME.into(), elements, passages: rows.iter().map(row).collect(), ..Observation::default() }
}

#[derive(Default)]
struct Story {
    writes: Writes,
    page: Observation,
    deeds: u32,
    /// The row that the next actions are done in.
    row: Vec<String>,
    heading: String,
    landed: Option<String>,
}

impl Story {
    fn act(&mut self, input: Input, target: &Element, posts: bool, after: Observation) {
        self.deeds += 1;
        let place = Place {
            control: target.name.clone(),
            is_command: target.role == "button",
            row: self.row.clone(),
            heading: self.heading.clone(),
            form: self.page.url.clone(),
            frame_url: self.page.url.clone(),
            fields: self.page.elements.iter().filter(|it| it.value.is_some()).cloned().collect(),
            ..Place::default()
        };
        let dispatch = Dispatch {
            carrier: Carrier::Request,
            method: "POST".into(),
            url: format!("{HOME}api"),
            operation: None,
            sent: "t=Renew passport".into(),
            answer: None,
            status: Some(200),
        };
        let (id, landed) = (self.deeds, self.landed.clone());
        let sent = Vec::from_iter(posts.then_some(Outgoing { id, deed: id, dispatch, fate: Fate::Answered, landed }));
        let (before, target) = (&self.page, Some(target));
        let act =
            Act { input: &input, deed: Some(id), step: id, target, place: &place, before, after: &after, said: &[] };
        self.writes.note(&act, None, sent);
        self.writes.settle(|deed| format!("e{deed}"));
        self.page = after;
    }

    fn fill(&mut self, name: &str, text: &str) {
        let after = page(vec![element(1, "input", name, Some(text))], &TASKS);
        self.page = page(vec![element(1, "input", name, Some(""))], &TASKS);
        self.act(Input::Text { text: text.into(), submit: false }, &element(1, "input", name, Some("")), false, after);
    }

    /// The page shows the new row at once.
    fn add(mut self) -> Self {
        self.fill("Task", "Renew passport");
        let after = page(vec![element(1, "input", "Task", Some(""))], &[TASKS[0], TASKS[1], "Renew passport"]);
        self.act(Input::Click, &element(2, "button", "Add", None), true, after);
        self
    }

    fn state_after(mut self, fresh: Observation) -> WriteState {
        let wanted = self.writes.read_back().unwrap();
        let survey = Survey { elements: fresh.elements, passages: fresh.passages, ..Survey::default() };
        self.writes.found(&wanted.name, wanted.sought.find(HOME, &survey));
        self.writes.receipts()[0].state
    }
}

#[test]
fn a_box_that_only_led_somewhere_is_not_unsent() {
    for (url, is_unsent) in [("http://site.test/#products", false), (HOME, true)] {
        let mut story = Story::default();
        story.fill("Action", "Products");
        let after = Observation { url: url.into(), ..page(vec![element(1, "input", "Action", Some(""))], &TASKS) };
        story.act(Input::Click, &element(2, "link", "Stock / Products", None), false, after);
        assert_eq!(story.writes.warn_of_unsent().is_some(), is_unsent, "{url}");
    }
}

#[test]
fn a_pick_that_is_sent_when_its_list_closes_has_the_receipt() {
    let closed = element(1, "select", "dropdown", Some("Labels"));
    let open = Element { states: vec![ElementState::Expanded], ..element(2, "input", "Filter", Some("Labels")) };
    let mut story = Story { page: page(vec![closed.clone()], &[]), ..Story::default() };
    story.act(Input::Choice("urgent".into()), &closed, false, page(vec![open], &[]));
    story.act(Input::Click, &element(3, "textarea", "Comment", Some("")), true, page(vec![closed], &[]));

    let receipt = &story.writes.receipts()[0];
    assert_eq!((receipt.control.as_str(), receipt.values[0].entered.as_str()), ("Labels", "urgent"));
    assert!(story.writes.warn_of_unsent().is_none());
}

#[test]
fn a_new_row_may_be_kept_cut_short_dropped_or_out_of_sight() {
    let state = |fresh| Story::default().add().state_after(fresh);
    assert_eq!(state(page(vec![], &[TASKS[0], TASKS[1], "Renew passport"])), WriteState::Saved);
    assert_eq!(state(page(vec![], &[TASKS[0], TASKS[1], "Renew pass"])), WriteState::Different);
    assert_eq!(state(page(vec![], &[TASKS[0], TASKS[1], "Renew pass…"])), WriteState::Accepted);
    assert_eq!(state(page(vec![], &TASKS)), WriteState::Refused);
    assert_eq!(state(page(vec![element(9, "link", "Next", None)], &TASKS)), WriteState::Accepted);
}

#[test]
fn what_the_site_has_taken_is_no_echo_until_it_is_typed_again() {
    let mut story = Story::default();
    story.fill("Task", "Renew passport");
    assert_eq!(story.writes.unkept(), ["Renew passport"]);
    let mut story = Story::default().add();
    assert!(story.writes.unkept().is_empty());
    story.fill("Search", "Renew passport");
    assert_eq!(story.writes.unkept(), ["Renew passport"]);

    let refused = Story { landed: Some(format!("{HOME}login?next=api")), ..Story::default() }.add();
    assert_eq!(refused.writes.unkept(), ["Renew passport"]);
}

#[test]
fn a_request_that_is_led_to_the_gate_is_refused() {
    let story = Story { landed: Some(format!("{HOME}login?next=api")), ..Story::default() }.add();
    assert_eq!(story.writes.receipts()[0].state, WriteState::Refused);
}

#[test]
fn a_row_that_outlasts_its_removal_refuses_it() {
    let tick = Element { states: vec![ElementState::Unchecked], ..element(1, "checkbox", "Select", None) };
    for is_ticked in [false, true] {
        for (rows, state) in [(&TASKS[..], WriteState::Refused), (&TASKS[1..], WriteState::Saved)] {
            let mut story = Story { page: page(vec![], &TASKS), row: vec![TASKS[0].into()], ..Story::default() };
            if is_ticked {
                story.act(Input::Click, &tick, false, page(vec![], &TASKS));
                story.row.clear();
            }
            story.act(Input::Click, &element(2, "button", "Delete", None), true, page(vec![], &TASKS));
            assert_eq!(story.state_after(page(vec![], rows)), state, "{is_ticked}");
        }
    }
}

#[test]
fn a_box_that_is_blank_again_has_passed_its_choice_on_or_dropped_it() {
    let form = |id, rows: &[&str]| {
        page(vec![element(1, "input", "Name", Some("Acme")), element(id, "input", "Tags", Some(""))], rows)
    };
    // Another id stands for a page that has loaded again.
    for (id, rows, is_kept) in [(2, &["Supplier"][..], true), (9, &["Supplier"], true), (2, &[], false)] {
        let mut story = Story { page: form(2, &[]), ..Story::default() };
        story.act(Input::Choice("Supplier".into()), &form(2, &[]).elements[1], false, form(id, rows));
        story.act(Input::Click, &element(3, "button", "Save", None), true, form(id, rows));
        assert_eq!(story.state_after(form(id, rows)), if is_kept { WriteState::Saved } else { WriteState::Refused });
    }

    let counting = |count: &str| Observation {
        passages: vec![Passage { cells: vec![count.into()], ..Passage::default() }],
        ..form(2, &[])
    };
    let mut story = Story { page: counting("_ / 0"), ..Story::default() };
    story.act(Input::Choice("Supplier".into()), &form(2, &[]).elements[1], false, counting("_ / 1"));
    story.act(Input::Click, &element(3, "button", "Save", None), true, counting("_ / 1"));
    assert_eq!(story.state_after(counting("_ / 1")), WriteState::Accepted);

    let mut story = Story { page: form(2, &[]), ..Story::default() };
    for rows in [&["Supplier"][..], &["Supplier", "Carrier"]] {
        story.act(Input::Choice(rows[rows.len() - 1].into()), &form(2, &[]).elements[1], false, form(2, rows));
    }
    assert_eq!(story.writes.waiting_values().len(), 2);
}

#[test]
fn a_page_that_saves_by_itself_is_said_to() {
    let menu = Element { states: vec![ElementState::Collapsed], ..element(2, "clickable", "More actions", None) };
    for (pressed, control, summary) in [
        (menu, "Task", "the page saved the entries by itself: the site accepted it"),
        (element(2, "button", "Publish", None), "Publish", "the site accepted it"),
    ] {
        let mut story = Story::default();
        story.fill("Task", "Renew passport");
        story.act(Input::Click, &pressed, true, story.page.clone());
        let receipt = &story.writes.receipts()[0];
        assert_eq!((&*receipt.control, &*receipt.summary), (control, summary));
    }

    let mut story = Story { landed: Some(format!("{HOME}login?next=api")), ..Story::default() };
    let typing = Input::Text { text: "Renew passport".into(), submit: false };
    let filled = page(vec![element(1, "input", "Task", Some("Renew passport"))], &[]);
    story.page = page(vec![], &[]);
    story.act(typing, &element(1, "input", "Task", Some("")), true, filled.clone());
    assert!(
        story.writes.receipts()[0].summary.starts_with("the page then tried to save by itself, and the site refused")
    );

    (story.page.url, story.landed) = (format!("{HOME}tasks/7"), None);
    story.act(Input::Click, &element(2, "button", "Save", None), true, filled);
    assert_eq!(story.writes.receipts()[0].superseded_by.as_deref(), Some("e2"));
}

#[test]
fn a_record_with_no_heading_goes_by_its_first_telling_value() {
    for (heading, record) in [("Staff", "Staff › Karl Weiss"), ("Party *", "Staff › Karl Weiss"), ("Karl", "Karl")]
    {
        let fields =
            vec![element(1, "input", "Search", Some("Weiss")), element(2, "input", "Party", Some("Karl Weiss"))];
        let form = Observation { title: "Staff".into(), ..page(fields, &[]) };
        let mut story = Story { page: form.clone(), heading: heading.into(), ..Story::default() };
        story.act(Input::Click, &element(3, "button", "Save", None), true, form);
        assert_eq!(story.writes.receipts()[0].record, record);
    }
}
