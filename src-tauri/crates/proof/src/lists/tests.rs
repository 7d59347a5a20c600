use waymark_protocol::{Cell, Column, Element, Fact, Rect, Row, Target, Way};

use super::*;

const NEXT: Rect = Rect { x: 0.0, y: 0.0, width: 10.0, height: 10.0 };
const LAST: Rect = Rect { x: 20.0, ..NEXT };

/// Each letter is a row.
fn view(rows: &str, before: Option<Way>, after: Option<Way>) -> ListView {
    let row = |letter: char| Row { cells: vec![Cell { text: letter.into(), ..Cell::default() }], ..Row::default() };
    let columns = vec![Column { name: "Name".into(), part: None }];
    ListView {
        url: "http://a.test/".into(),
        columns,
        rows: rows.chars().map(row).collect(),
        before,
        after,
        ..ListView::default()
    }
}

fn page(rows: &str, is_first: bool, is_last: bool) -> ListView {
    let view = view(rows, (!is_first).then_some(Way::Page), (!is_last).then_some(Way::Page));
    ListView { pager: vec![NEXT, LAST], next: Some(NEXT), ..view }
}

fn window(rows: &str, first: usize, is_last: bool) -> ListView {
    let mut view = view(rows, (first > 0).then_some(Way::Virtual), (!is_last).then_some(Way::Virtual));
    view.rows.iter_mut().zip(first..).for_each(|(row, key)| row.key = Some(key.to_string()));
    view
}

fn see(lists: &mut Lists, view: ListView) -> EvidenceName {
    lists.see(&[view], Sighting::default()).remove(0)
}

fn click(lists: &mut Lists, rect: Rect) {
    let target = Some(Target { element: Element { rect, ..Element::default() }, point: None });
    lists.note(&Action::click(1), &Report { target, ..Report::new(Verdict::Changed, Fact::verbatim("")) });
}

fn scroll(lists: &mut Lists) {
    let action = Action::Scroll { direction: waymark_protocol::Direction::Down, id: None };
    lists.note(&action, &Report::new(Verdict::Changed, Fact::verbatim("")));
}

#[track_caller]
fn holds(lists: &Lists, name: &str, rows: &str, gap: Option<ListGap>) {
    let list = lists.get(name).unwrap();
    assert_eq!(
        (list.rows().map(|row| &*row[0]).collect::<String>(), list.summary().gap),
        (rows.into(), gap.map(Fact::from))
    );
}

#[test]
fn pages_that_the_agent_turns_are_one_list_in_which_a_page_counts_once() {
    let mut lists = Lists::default();
    see(&mut lists, page("ab", true, false));
    holds(&lists, "e1", "ab", Some(ListGap::LaterPages));
    for (control, view) in
        [(NEXT, page("bc", false, false)), (LAST, page("ab", true, false)), (NEXT, page("bc", false, false))]
    {
        click(&mut lists, control);
        assert_eq!(see(&mut lists, view), "e1");
    }
    click(&mut lists, NEXT);
    see(&mut lists, page("", false, false));
    see(&mut lists, page("c", false, true));
    holds(&lists, "e1", "abbcc", None);
}

#[test]
fn a_jump_to_the_last_page_leaves_a_gap() {
    let mut lists = Lists::default();
    see(&mut lists, page("ab", true, false));
    click(&mut lists, LAST);
    see(&mut lists, page("e", false, true));
    holds(&lists, "e1", "abe", Some(ListGap::Skipped));
}

#[test]
fn numbered_pages_fall_into_place_by_their_addresses() {
    let numbered = |rows, number: u32| ListView {
        url: format!("http://a.test/?p={number}"),
        page: Some(number),
        pager_links: vec!["http://a.test/?p=2".into()],
        ..page(rows, number == 1, number == 3)
    };
    let mut lists = Lists::default();
    see(&mut lists, numbered("e", 3));
    holds(&lists, "e1", "e", Some(ListGap::EarlierRows));
    see(&mut lists, numbered("ab", 1));
    assert_eq!(see(&mut lists, numbered("cd", 2)), "e1");
    holds(&lists, "e1", "abcde", None);
}

#[test]
fn other_filters_or_other_rows_are_another_list() {
    let mut lists = Lists::default();
    let filtered = ListView { filters: vec!["Status: Open".into()], ..view("ab", None, None) };
    let names = [view("ab", None, None), filtered, view("a", None, None), view("ab", None, None)];
    assert_eq!(names.map(|view| see(&mut lists, view)), ["e1", "e2", "e3", "e1"]);
    assert_eq!(lists.see(&[view("ab", None, None), view("ab", None, None)], Sighting::default()), ["e1", "e4"]);
}

#[test]
fn windows_of_virtual_rows_join_up_in_either_direction() {
    let mut lists = Lists::default();
    for view in [window("ccd", 2, false), window("abc", 0, false), window("ccdd", 2, true), window("abc", 0, false)] {
        assert_eq!(see(&mut lists, view), "e1");
        scroll(&mut lists);
    }
    holds(&lists, "e1", "abccdd", None);

    let mut lists = Lists::default();
    see(&mut lists, window("ab", 0, false));
    scroll(&mut lists);
    see(&mut lists, window("yz", 24, true));
    holds(&lists, "e1", "abyz", Some(ListGap::Skipped));
}

#[test]
fn what_a_sweep_cannot_account_for_is_a_gap() {
    let swept = |total: Option<u32>, second: ListView| {
        let mut lists = Lists::default();
        see(&mut lists, ListView { total, ..page("ab", true, false) });
        lists.get_mut("e1").unwrap().follow(&second, Some(Way::Page), Sighting::default());
        lists
    };
    holds(&swept(Some(3), page("c", false, true)), "e1", "abc", None);
    holds(&swept(Some(74), page("c", false, true)), "e1", "abc", Some(ListGap::Miscount { total: 74 }));
    holds(&swept(None, page("ab", false, false)), "e1", "ab", Some(ListGap::Repeats));
    let shifted = swept(Some(3), ListView { total: Some(4), ..page("bc", false, true) });
    holds(&shifted, "e1", "abbc", Some(ListGap::Shifted { from: 3, to: 4 }));
}

#[test]
fn a_pager_that_comes_late_opens_a_list_again() {
    for (offered, gap) in [(None, Some(ListGap::LaterPages)), (Some(Way::Page), None)] {
        let mut lists = Lists::default();
        see(&mut lists, view("ab", None, offered));
        lists.get_mut("e1").unwrap().close();
        see(&mut lists, page("ab", true, false));
        holds(&lists, "e1", "ab", gap);
    }
}

#[test]
fn the_limit_of_rows_is_named() {
    let mut lists = Lists::default();
    see(&mut lists, view(&"a".repeat(200_001), None, None));
    holds(&lists, "e1", &"a".repeat(200_000), Some(ListGap::Full { rows: 200_000, megabytes: 100 }));
}

#[test]
fn a_link_is_a_column_beside_its_own_and_no_command_is_opened() {
    let linked = |text: &str, link: String| Cell { text: text.into(), link: Some(link), ..Cell::default() };
    let own_pages = |words: &str| {
        let mut view = view("abcd", None, None);
        view.columns.insert(0, Column { name: "Do".into(), part: None });
        for (row, id) in view.rows.iter_mut().zip(1..) {
            row.cells.insert(0, linked(words, format!("http://a.test/{id}")));
        }
        let mut lists = Lists::default();
        see(&mut lists, view);
        assert_eq!(lists.get("e1").unwrap().columns(), ["Do", "Do link", "Name"]);
        lists.get("e1").unwrap().own_pages().len()
    };
    assert_eq!(["View", "Detail", "Details", "Show", "Read more", "查看", "详情", "詳情", ""].map(own_pages), [4; 9]);
    assert_eq!(["Delete", "Archive", "批准"].map(own_pages), [0; 3]);
}
