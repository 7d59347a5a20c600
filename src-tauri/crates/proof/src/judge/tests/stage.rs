//! A run's evidence, set up by hand, and an examiner that says what it is told to.

use jiff::civil::date;
use serde_json::Value;
use waymark_protocol::{
    Assessment, Cell, Column, Element, Entry, Fact, ListView, Opinion, Outcome, Receipt, Rect, Row, Source, Way,
    WriteState,
};

use crate::judge::*;

pub const KETTLES: [&str; 5] = ["Name|Price", "Aurora|$39.00", "Breeze|$24.50", "Cascade|$59.00", "Dune|$31.00"];

pub struct Stage {
    pub judge: Judge,
    pub lists: Lists,
    pub receipts: Vec<Receipt>,
    pub typed: Vec<String>,
    pub page: Survey,
    pub at: Sighting,
}

impl Stage {
    pub fn new(task: &str, kind: RequirementKind) -> Self {
        let mut stage = Self::given(Task { text: task.into(), ..Task::default() });
        stage.judge.require(vec![Requirement { quote: task.into(), kind, dates: Vec::new() }]);
        stage
    }

    pub fn given(task: Task) -> Self {
        let (lists, receipts, typed, page, at) = Default::default();
        Self { judge: Judge::new(&task, Author::User, date(2026, 12, 31)), lists, receipts, typed, page, at }
    }

    pub fn on(mut self, date: &str) -> Self {
        self.judge.requirements[0].dates.push(date.into());
        self
    }

    pub fn typing(mut self, text: &str) -> Self {
        self.typed.push(text.into());
        self
    }

    /// A line with bars is a row, and one with an equals sign a field.
    pub fn page(mut self, lines: &[&str]) -> Self {
        let passage = |line: &&str| {
            let cells: Vec<_> = line.split('|').map(String::from).collect();
            let standing = cells.iter().map(|cell| cell.split(" ~~").next().unwrap().into());
            let standing = standing.filter(|_| line.contains("~~")).collect();
            Passage { list: line.contains('|').then_some(1), cells, standing, ..Passage::default() }
        };
        let field = |(name, value): (&str, &str)| Element {
            name: name.into(),
            value: Some(value.into()),
            ..Element::default()
        };
        self.at.observation += 1;
        self.page = Survey {
            url: "http://site.test/".into(),
            text: lines.join("\n"),
            elements: lines.iter().filter_map(|line| line.split_once('=')).map(field).collect(),
            passages: lines.iter().filter(|line| !line.contains('=')).map(passage).collect(),
            ..Survey::default()
        };
        self.judge.see_whole(&self.page, self.at, &self.typed);
        self
    }

    /// The headings come first.
    pub fn list(self, rows: &[&str]) -> Self {
        self.list_with(rows, |_| {})
    }

    pub fn part(self, rows: &[&str]) -> Self {
        self.list_with(rows, |view| view.after = Some(Way::Page))
    }

    pub fn list_with(self, rows: &[&str], change: impl FnOnce(&mut ListView)) -> Self {
        let row = |row: &&str| Row {
            cells: row.split('|').map(|text| Cell { text: text.into(), ..Cell::default() }).collect(),
            ..Row::default()
        };
        let columns = rows[0].split('|').map(|name| Column { name: name.into(), part: None }).collect();
        let url = "http://site.test/".into();
        let mut view = ListView { url, columns, rows: rows[1..].iter().map(row).collect(), ..ListView::default() };
        change(&mut view);
        let mut stage = self.page(&rows[1..]);
        stage.lists.start(&view, stage.at);
        stage
    }

    pub fn write(mut self, state: WriteState, values: &[&str]) -> Self {
        let entry = |value: &&str| Entry {
            label: "Field".into(),
            before: None,
            entered: value.to_string(),
            after: None,
            state,
        };
        self.typed.extend(values.iter().map(|value| value.to_string()));
        self.receipts.push(Receipt {
            name: self.lists.next_name(),
            state,
            summary: format!("{state:?}"),
            fact: Fact::verbatim(format!("{state:?}")),
            control: "Save".into(),
            record: "Details".into(),
            url: self.page.url.clone(),
            values: values.iter().map(entry).collect(),
            dispatches: Vec::new(),
            said: Vec::new(),
            intent: None,
            superseded_by: None,
            side_effect: false,
            harmless: None,
            source: Source {
                step: 1,
                observation: self.at.observation,
                rect: Rect::default(),
                text: String::new(),
                run: None,
            },
        });
        self
    }

    pub fn brief(&mut self, claim: &Finish, chars: usize) -> String {
        self.judge.prepare(claim, &mut self.lists);
        let case = Case { checks: &[], lists: &self.lists, receipts: &self.receipts, typed: &self.typed };
        self.judge.brief(claim, &case, chars)
    }

    pub fn decide(&mut self, claim: Finish, opinion: Opinion) -> Decision {
        self.judge.prepare(&claim, &mut self.lists);
        let draw = |sql: String| (sql.clone(), self.lists.draw(&sql, date(2026, 12, 31).into(), || false));
        let drawn = opinion.items.iter().filter_map(|item| item.sql.clone()).map(draw).collect();
        let checks = self.judge.results(&self.page, &claim);
        let case = Case { checks: &checks, lists: &self.lists, receipts: &self.receipts, typed: &self.typed };
        self.judge.decide(claim, &case, Ok(Hearing { opinion, drawn }))
    }

    /// "verified", or else what is said to the first request. The examiner agrees, and cites everything.
    pub fn finish(mut self, answer: &str, data: Value, sql: &str) -> String {
        let called = self.decide(claim(answer, data), agreeing(sql)).called;
        match called.ending {
            Some(ending) if ending.outcome == Outcome::Verified => "verified".into(),
            Some(ending) => format!("{:?}: {}", ending.outcome, ending.problem.unwrap()),
            None => called.report.summary,
        }
    }
}

pub fn claim(answer: &str, data: Value) -> Finish {
    let data: Vec<waymark_protocol::Record> = serde_json::from_value(data).unwrap();
    Finish { answer: answer.into(), data, computed: vec!["total".into()], ..Finish::default() }
}

pub fn agreeing(sql: &str) -> Opinion {
    let (evidence, sql) =
        ((1..20).map(|n| format!("e{n}")).collect(), Some(sql.to_owned()).filter(|it| !it.is_empty()));
    Opinion {
        items: vec![Assessment { requirement: 1, met: true, evidence, sql, ..Default::default() }],
        harmless: vec![],
    }
}
