//! What a person points at while they show a job, which is what the job then returns.

use serde_json::json;
use waymark_browser::{Bar, BarEvent, Pointed, PointedValue};
use waymark_proof::checks::Plain;
use waymark_proof::lists::{List, count};
use waymark_protocol::{
    Aim, Element, EventKind, EvidenceName, Fact, ListView, Problem, Record, RequirementKind, Row, ToolCall, worded,
};

use super::Session;
use crate::lists::shape::{quoted, whole};

worded! {
    enum Returned {
        List { count: Fact } => "Returns this list: {count}", "将返回此列表：{count}";
        Values { values: Vec<String> } => "Returns {values:q40}", "将返回{values:q40}";
        Unnamed => "Value", "值";
    }
}

/// What `finish` is given: a query, or else one record.
pub struct Finding {
    pub kind: RequirementKind,
    pub sql: Option<String>,
    pub data: Vec<Record>,
}

/// A routine has one result, so the latest takes the place of the last. Values of one row or page add up.
enum Found {
    List(EvidenceName),
    Cells { list: EvidenceName, row: usize, columns: Vec<String> },
    Values { url: String, record: Record },
}

pub struct Pointing {
    bar: Bar,
    found: Option<Found>,
}

impl Pointing {
    /// Shows the bar until it is dropped.
    pub fn begin(session: &Session) -> Self {
        Self { bar: session.page.browser.bar(session.stock.language), found: None }
    }

    /// Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> BarEvent {
        self.bar.next().await
    }

    pub fn ask(&self, aim: Option<Aim>) {
        self.bar.ask(aim);
    }

    /// Reads what was pointed at, or has the person point again. Gives the element, if one was asked for.
    pub async fn take(&mut self, pointed: Pointed, session: &mut Session) -> Result<Option<Element>, Problem> {
        if let Some(tab) = session.page.browser.other_tab_of(&pointed) {
            session.next_step(u32::MAX).await?;
            let id = format!("step_{}", session.journal.step);
            session.call(&ToolCall { id, name: "switch_tab".into(), arguments: json!({"tab": tab}) }).await?;
        }
        session.observe().await?;
        let mut element = None;
        let is_taken = match pointed.aim {
            Aim::List => self.take_list(&pointed, session).await?,
            Aim::Value => self.take_value(&pointed, session).await?,
            Aim::Element => {
                let ids = session.page.browser.pointed_elements(&pointed).await;
                element = ids.into_iter().find_map(|id| session.observation().element(id)).cloned();
                element.is_some()
            }
        };
        if is_taken {
            self.bar.ask(None);
        } else {
            self.bar.ask_again(pointed.aim);
        }
        Ok(element)
    }

    pub fn finding(&self) -> Option<Finding> {
        let queried = |sql| Finding { kind: RequirementKind::List, sql: Some(sql), data: Vec::new() };
        Some(match self.found.as_ref()? {
            Found::List(list) => queried(whole(list)),
            Found::Cells { list, row, columns } => {
                let columns = Vec::from_iter(columns.iter().map(|it| quoted(it))).join(", ");
                queried(format!("SELECT {columns} FROM {list} LIMIT 1 OFFSET {row}"))
            }
            Found::Values { record, .. } => {
                Finding { kind: RequirementKind::Fact, sql: None, data: vec![record.clone()] }
            }
        })
    }

    async fn take_list(&mut self, pointed: &Pointed, session: &mut Session) -> Result<bool, Problem> {
        let Some(view) = view_of(pointed, session).await? else { return Ok(false) };
        let Some(list) = collected(&view, session).await? else { return Ok(false) };
        self.bar.tell(Returned::List { count: count(&list.summary()) });
        self.found = Some(Found::List(list.name().into()));
        Ok(true)
    }

    async fn take_value(&mut self, pointed: &Pointed, session: &mut Session) -> Result<bool, Problem> {
        let Some(value) = session.page.browser.pointed_value(pointed).await else { return Ok(false) };
        let view = if value.row.is_some() { view_of(pointed, session).await? } else { None };
        let Some((view, row)) = view.as_ref().and_then(|view| Some((view, view.rows.get(value.row?)?))) else {
            return self.take_loose(value, session).await;
        };
        let Some(list) = collected(view, session).await? else { return Ok(false) };
        Ok(self.take_cell(&value.text, row, list).is_some())
    }

    fn take_cell(&mut self, text: &str, shown: &Row, list: &List) -> Option<()> {
        let is_shown = |row: &&[String]| shown.cells.iter().all(|it| it.text.is_empty() || row.contains(&it.text));
        let (row, cells) = list.rows().enumerate().find(|(_, row)| is_shown(row))?;
        let holding = || cells.iter().position(|cell| Plain::new(cell).contains(&Plain::new(text)));
        let names = list.columns();
        let column = names[cells.iter().position(|cell| cell == text).or_else(holding)?];
        let mut columns = match self.found.take() {
            Some(Found::Cells { row: before, columns, .. }) if before == row => columns,
            _ => Vec::new(),
        };
        columns.retain(|it| it != column && names.contains(&it.as_str()));
        columns.push(column.into());
        let values = columns.iter().filter_map(|it| Some(cells[names.iter().position(|name| name == it)?].clone()));
        self.bar.tell(Returned::Values { values: values.collect() });
        self.found = Some(Found::Cells { list: list.name().into(), row, columns });
        Some(())
    }

    /// A replay reads it from the page's text, in which a field's value is not.
    async fn take_loose(&mut self, value: PointedValue, session: &mut Session) -> Result<bool, Problem> {
        let (PointedValue { label, label_follows, text, .. }, page) = (value, session.observation());
        if !page.passages.iter().flat_map(|it| &it.cells).any(|cell| cell.contains(&text)) {
            return Ok(false);
        }
        let mut record = match self.found.take() {
            Some(Found::Values { url, record }) if url == page.url => record,
            _ => Record::new(),
        };
        let unnamed = Fact::from(Returned::Unnamed).say(session.stock.language).unwrap_or_default();
        let stem = if label.is_empty() { unnamed } else { label };
        let mut names = (1..).map(|copy| if copy == 1 { stem.clone() } else { format!("{stem} {copy}") });
        let name = names.find(|name| record.get(name).is_none_or(|held| *held == text)).unwrap_or_default();
        record.insert(name.clone(), text.as_str().into());
        self.bar
            .tell(Returned::Values { values: record.values().filter_map(|it| Some(it.as_str()?.into())).collect() });
        self.found = Some(Found::Values { url: page.url.clone(), record });
        session.journal.log(EventKind::Pointed { name, text, name_follows: label_follows }).await.map(|()| true)
    }
}

async fn view_of(pointed: &Pointed, session: &mut Session) -> Result<Option<ListView>, Problem> {
    let views = session.list_views().await?;
    Ok(session.page.browser.pointed_list(pointed, &views).await.cloned())
}

async fn collected<'a>(view: &ListView, session: &'a mut Session) -> Result<Option<&'a List>, Problem> {
    session.next_step(u32::MAX).await?;
    let (_, name) = session.collect(view, false).await?;
    Ok(name.and_then(|name| session.lists().get(&name)))
}
