//! The columns, filters and order that a person gives a list which they pointed at, as a query.

use std::collections::HashSet;

use jiff::ZonedDateTime;
use waymark_proof::query::{self, Table};
use waymark_protocol::{
    CellTest, EventKind, Fact, KeptColumn, ListShape, Problem, ProblemCode, Record, RowFilter, RunEvent, ShapedList,
    ToolDetail, worded,
};

const SHOWN_ROWS: usize = 50;

worded! {
    enum ShapeFault {
        NoColumn => "Keep at least one column.", "请至少保留一列。";
        SameName { name: String } => "Two columns are named {name:q60}.", "有两列都叫{name:q60}。";
    }
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// The query of a list that has been given no shape.
pub fn whole(list: &str) -> String {
    format!("SELECT * FROM {list}")
}

/// All the rows of the list that a recording returns, or while it goes on the first of those that it last collected.
fn pointed(events: &[RunEvent]) -> Option<Table<'_>> {
    if let EventKind::Ended { result } = &events.last()?.kind {
        let list = result.lists.iter().find(|list| result.sql == Some(whole(&list.name)))?;
        let cells = |record| list.columns.iter().map(move |name| text_in(record, name)).collect();
        let rows = result.data.iter().map(cells).collect();
        return Some(Table { name: list.name.clone(), columns: list.columns.clone(), rows });
    }
    let table = events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Acted { call, report, .. } if call.name == "collect" => report.detail.as_ref(),
        _ => None,
    });
    let ToolDetail::Table { rows } = table? else { return None };
    let (columns, rows) = rows.split_first()?;
    let rows = rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
    Some(Table { name: "e1".into(), columns: columns.clone(), rows })
}

fn text_in<'a>(record: &'a Record, column: &str) -> &'a str {
    record.get(column).and_then(|it| it.as_str()).unwrap_or_default()
}

fn as_it_is(table: &Table) -> ListShape {
    let kept = |column: &String| KeptColumn { column: column.clone(), name: column.clone() };
    ListShape { columns: table.columns.iter().map(kept).collect(), ..ListShape::default() }
}

fn sql(shape: &ListShape, table: &Table) -> Result<String, ShapeFault> {
    // A column's new name may be another's old one.
    let cell = |column: &str| format!("{}.{}", table.name, quoted(column));
    let mut names = HashSet::new();
    let selected = |KeptColumn { column, name }: &KeptColumn| {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(column);
        match names.insert(name.to_lowercase()) {
            false => Err(ShapeFault::SameName { name: name.into() }),
            true if name == column => Ok(quoted(column)),
            true => Ok(format!("{} AS {}", quoted(column), quoted(name))),
        }
    };
    let mut sql = match shape.columns.iter().map(selected).collect::<Result<Vec<_>, _>>()? {
        columns if columns.is_empty() => return Err(ShapeFault::NoColumn),
        // Cards may lack one of their parts on another day.
        _ if shape.columns == as_it_is(table).columns => whole(&table.name),
        columns => format!("SELECT {} FROM {}", columns.join(", "), table.name),
    };
    let filters = shape.filters.iter().filter(|filter| !filter.value.trim().is_empty());
    for (at, RowFilter { column, test, value }) in filters.enumerate() {
        let (cell, value) = (cell(column), format!("'{}'", value.trim().replace('\'', "''")));
        let test = match test {
            CellTest::Contains => format!("instr(lower({cell}), lower({value}))"),
            CellTest::Lacks => format!("({cell} IS NULL OR NOT instr(lower({cell}), lower({value})))"),
            CellTest::Is => format!("{cell} = {value}"),
            CellTest::IsNot => format!("{cell} <> {value}"),
            CellTest::AtLeast => format!("{cell} >= {value}"),
            CellTest::AtMost => format!("{cell} <= {value}"),
        };
        sql += &format!(" {} {test}", if at == 0 { "WHERE" } else { "AND" });
    }
    if let Some(order) = &shape.order {
        sql += &format!(" ORDER BY {}{}", cell(&order.column), if order.descending { " DESC" } else { "" });
    }
    Ok(sql)
}

fn drawn(shape: &ListShape, table: &Table) -> Result<(String, Vec<Record>), Problem> {
    let draw = || -> Result<_, Fact> {
        let sql = sql(shape, table)?;
        let answer = query::run(&sql, std::slice::from_ref(table), ZonedDateTime::now().datetime(), || false)?;
        Ok((sql, answer.records))
    };
    draw().map_err(|cause| Problem::new(ProblemCode::BadInput, cause))
}

/// None if no list was pointed at. It blocks.
pub fn preview(events: &[RunEvent], shape: Option<ListShape>) -> Result<Option<ShapedList>, Problem> {
    let Some(table) = pointed(events) else { return Ok(None) };
    let shape = shape.unwrap_or_else(|| as_it_is(&table));
    let (_, mut rows) = drawn(&shape, &table)?;
    let example = |at: usize| table.rows.iter().map(|row| row[at]).find(|text| !text.is_empty()).unwrap_or_default();
    let columns = table.columns.iter().enumerate().map(|(at, name)| (name.clone(), example(at).into())).collect();
    let kept = rows.len() as u32;
    rows.truncate(SHOWN_ROWS);
    Ok(Some(ShapedList { columns, shape, rows, kept, read: table.rows.len() as u32 }))
}

/// Makes an ended recording's log read as if it had finished with its list in this shape.
pub fn reshape(events: &mut [RunEvent], shape: &ListShape) -> Result<(), Problem> {
    let Some(table) = pointed(events) else { return Ok(()) };
    let (old, (sql, records)) = (whole(&table.name), drawn(shape, &table)?);
    let replace = |own: &mut String| {
        if *own == old {
            own.clone_from(&sql);
        }
    };
    for event in events {
        match &mut event.kind {
            EventKind::Sampled { queries, .. } => queries.iter_mut().for_each(|it| replace(&mut it.sql)),
            EventKind::Ended { result } => {
                result.requirements.iter_mut().flat_map(|it| &mut it.sql).chain(&mut result.sql).for_each(replace);
                result.data.clone_from(&records);
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn each_test_keeps_its_rows_and_a_name_is_only_a_name() {
    use waymark_protocol::ListOrder;
    let rows = vec![vec!["O'Neil 5%", "$9.00"], vec!["Kettle", "$1,200.00"], vec!["", "$30.00"]];
    let table = Table { name: "e4".into(), columns: vec!["The \"item\"".into(), "Price".into()], rows };
    let [item, price] = [0, 1].map(|at| table.columns[at].as_str());
    let shape = |column: &str, test, value: &str| ListShape {
        columns: vec![
            KeptColumn { column: price.into(), name: item.into() },
            KeptColumn { column: item.into(), name: price.into() },
        ],
        filters: vec![RowFilter { column: column.into(), test, value: value.into() }],
        order: Some(ListOrder { column: price.into(), descending: true }),
    };
    for (column, test, value, expected) in [
        (item, CellTest::Contains, "o'neil", "$9.00"),
        (item, CellTest::Contains, "%", "$9.00"),
        (item, CellTest::Lacks, "KET", "$30.00 $9.00"),
        (item, CellTest::Is, "Kettle", "$1,200.00"),
        (item, CellTest::Is, " ", "$1,200.00 $30.00 $9.00"),
        (item, CellTest::IsNot, "Kettle", "$30.00 $9.00"),
        (price, CellTest::Contains, "1,2", "$1,200.00"),
        (price, CellTest::AtLeast, "30", "$1,200.00 $30.00"),
        (price, CellTest::AtMost, "$30", "$30.00 $9.00"),
    ] {
        let (sql, records) = drawn(&shape(column, test, value), &table).unwrap();
        assert_eq!(Vec::from_iter(records.iter().map(|it| text_in(it, item))).join(" "), expected, "{sql}");
    }
    assert_eq!(sql(&as_it_is(&table), &table), Ok("SELECT * FROM e4".into()));
    let mut twice = as_it_is(&table);
    twice.columns[0].name = "price".into();
    assert_eq!(sql(&twice, &table), Err(ShapeFault::SameName { name: price.into() }));
}
