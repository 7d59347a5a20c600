use std::sync::atomic::{AtomicU32, Ordering};

use jiff::civil::date;

use super::*;

const NOW: DateTime = date(2027, 1, 20).at(0, 30, 0, 0);
const INVOICES: &str = "No|Customer|Amount|Qty|Due|Status|Off
007|Ann|$100.00|2|15/01/2027|Unpaid|15%
010|bob|$25.50|10|02/02/2027|Unpaid|5%
011|Cy|$1,200.00|1|03/12/2026|Paid|0%
012|Ann|-$39.00|3|15/01/2027||7.5%
013|O'Neil|Waived|1||Paid|
014|Eve||4|01/03/2027|Paid|";
const PEOPLE: &str = "Name|Limit|Seen|Fee
Ann|100|2027-01-15 09:00|1.234,50 €
Cy|1200|2027-01-16 18:00|9,50 €
|5|2027-01-14 23:59|$3.00";

fn table<'a>(name: &str, text: &'a str) -> Table<'a> {
    let mut rows = text.lines().map(|line| line.split('|').collect::<Vec<_>>());
    let columns = rows.next().unwrap().into_iter().map(String::from).collect();
    Table { name: name.into(), columns, rows: rows.collect() }
}

fn ask(sql: &str) -> Result<Answer, QueryFault> {
    run(sql, &[table("e1", INVOICES), table("e2", PEOPLE)], NOW, || false)
}

fn told(answer: Result<Answer, QueryFault>) -> String {
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let row = |record: &Record| record.values().map(cell).collect::<Vec<_>>().join("|");
    answer.map_or_else(|fault| format!("{fault:?}"), |it| it.records.iter().map(row).collect::<Vec<_>>().join("; "))
}

#[track_caller]
fn all_give(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(sql, expected)| (sql, expected, told(ask(sql)))).filter(|it| *it.1 != it.2);
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn amounts_are_worked_out_by_value_and_look_as_the_page_shows_them() {
    all_give(&[
        (r#"SELECT sum("Amount") FROM e1 WHERE "Status" = 'Unpaid'"#, "$125.50"),
        ("SELECT sum(Amount), avg(Amount), min(Amount), max(Amount) FROM e1", "$1,286.50|$321.63|-$39.00|$1,200.00"),
        (
            "SELECT Amount * Qty, Amount * Off, Amount * (1 - Off), -Amount FROM e1 LIMIT 1",
            "$200.00|$15.00|$85.00|-$100.00",
        ),
        ("SELECT sum(Amount * Qty), sum(Qty), count(*) / 4, round(avg(Qty)) FROM e1", "$1,538.00|21|1.5|4"),
        (
            "SELECT abs(Amount), round(Amount / 7, 1), Amount / 0, Amount / Amount FROM e1 WHERE No = '012'",
            "$39.00|-$5.60|null|1",
        ),
        ("SELECT CAST('29%' AS INTEGER), CAST('In stock (22 left)' AS INTEGER)", "29|22"),
        ("SELECT sum(Fee) FROM e2 WHERE Fee LIKE '%€'", "1.244,00 €"),
        ("SELECT avg(Off), 100.1 - 100, 0.1 + 0.2, 1 / 3 * 3 > 0.999999999 FROM e1", "6.88%|0.1|0.3|1"),
        ("SELECT sum(CAST(replace(replace(Amount, '$', ''), ',', '') AS REAL)) FROM e1", "1286.5"),
        ("SELECT printf('$%.1f', sum(Amount)), total(Qty) FROM e1 WHERE Qty > 2", "$-13.5|17"),
        ("SELECT sum(Amount), total(Amount) FROM e1 WHERE 0", "null|0"),
        ("SELECT sum(Amount) OVER (ORDER BY No ROWS 1 PRECEDING) FROM e1 LIMIT 3", "$100.00; $125.50; $1,225.50"),
        (
            "SELECT Status, sum(Amount) t FROM e1 GROUP BY 1 HAVING t > 0 ORDER BY t DESC",
            "Paid|$1,200.00; Unpaid|$125.50",
        ),
    ]);
}

#[test]
fn one_column_tells_the_decimal_mark_of_another() {
    let sum = |text| told(run("SELECT sum(Qty) FROM e1", &[table("e1", text)], NOW, || false));
    assert_eq!([sum("Qty|Price\n1.200|2,50\n3|1"), sum("Qty|Price\n1.200|2.50\n3|1")], ["1.203", "4.200"]);
}

#[test]
fn conditions_mean_what_a_person_means() {
    for (condition, expected) in [
        ("Amount > 500", "011"),
        ("Amount < '$30'", "010; 012"),
        ("Amount = '-$39.00' OR Amount = 1200", "011; 012"),
        ("Amount BETWEEN -40 AND 30", "010; 012"),
        ("Amount IN (100, '$25.5', 'Waived')", "007; 010; 013"),
        ("Amount LIKE '$1,%'", "011"),
        ("Amount > (SELECT avg(Amount) FROM e1)", "011"),
        ("Off > 10", "007"),
        ("Off >= 0.075 AND Off < '10%'", "012"),
        ("Due < '2027-01-16'", "007; 011; 012"),
        ("Due = '15/01/2027' AND Due = 'Jan 15, 2027'", "007; 012"),
        ("Due LIKE '2027-02%' OR strftime('%Y', Due) = '2026'", "010; 011"),
        ("Due >= '2027-02'", "010; 014"),
        ("Due > date('now', 'localtime') AND Due - CURRENT_DATE < 14", "010"),
        ("Due BETWEEN date('now', '-7 days') AND date()", "007; 012"),
        ("Status != 'Paid'", "007; 010; 012"),
        ("Status = '' AND Status IS NULL AND Status NOT LIKE '%paid'", "012"),
        ("Customer = 'O''Neil' OR Customer = 'BOB' COLLATE NOCASE", "010; 013"),
        ("Customer NOT IN (SELECT Name FROM e2)", "010; 013; 014"),
        ("No > 12 AND substr(trim(No), 1, 2) = '01'", "013; 014"),
        ("CASE Qty WHEN 10 THEN 1 ELSE 0 END", "010"),
    ] {
        all_give(&[(&format!("SELECT No FROM e1 WHERE {condition}"), expected)]);
    }
    all_give(&[("SELECT count(*) FROM e2 WHERE Seen <= '2027-01-15'", "2")]);
}

#[test]
fn gaps_and_words_come_last_and_equal_values_are_one() {
    all_give(&[
        ("SELECT Amount FROM e1 ORDER BY Amount", "-$39.00; $25.50; $100.00; $1,200.00; Waived; null"),
        ("SELECT Amount FROM e1 ORDER BY 1 DESC", "$1,200.00; $100.00; $25.50; -$39.00; Waived; null"),
        ("SELECT Due FROM e1 ORDER BY Due LIMIT 1 + 1 OFFSET 2", "15/01/2027; 02/02/2027"),
        ("SELECT DISTINCT Customer FROM e1 ORDER BY Customer", "Ann; bob; Cy; Eve; O'Neil"),
        ("SELECT count(DISTINCT Customer), count(DISTINCT lower(Status)) FROM e1", "5|2"),
        ("SELECT Customer, max(Amount) FROM e1", "Cy|$1,200.00"),
        ("SELECT Customer FROM e1 INTERSECT SELECT Name FROM e2 ORDER BY 1 DESC", "Cy; Ann"),
        (r#"SELECT No FROM e1 JOIN e2 ON e1.Amount = e2."Limit" ORDER BY No"#, "007; 011"),
        ("SELECT count(*) FROM e1 JOIN (SELECT Name Customer FROM e2) USING (Customer)", "3"),
        ("SELECT group_concat(Amount, ' ') FROM e1 WHERE Customer = 'Ann'", "$100.00 -$39.00"),
        ("SELECT No FROM (SELECT *, rank() OVER (ORDER BY Qty DESC) r FROM e1) WHERE r = 1", "010"),
        ("WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 4) SELECT count(*) FROM n", "4"),
    ]);
    assert_eq!(ask("SELECT sum(Amount) FROM e1").unwrap().skipped, ["Waived"]);
}

#[test]
fn what_cannot_be_told_is_refused() {
    for sql in ["SELECT sum(Fee) FROM e2", "SELECT * FROM e2 ORDER BY Fee", "SELECT * FROM e2 WHERE Fee > '$1'"] {
        assert!(matches!(ask(sql), Err(QueryFault::Unlike { .. })), "{sql}");
    }
    let doubtful = [table("e1", "Price|Day\n$5|03/04/2027\n$2–$9|05/04/2027")];
    for sql in ["SELECT min(Price) FROM e1", "SELECT sum(Price) FROM e1", "SELECT * FROM e1 WHERE Day = '2027-03-04'"] {
        assert!(matches!(run(sql, &doubtful, NOW, || false), Err(QueryFault::Unclear { .. })), "{sql}");
    }
    assert!(matches!(ask("SELECT date(Qty) FROM e1"), Err(QueryFault::Unclear { .. })));
    let largest = run("SELECT max(Size) FROM e1", &[table("e1", "Size\n900 KB\n1.2 MB")], NOW, || false);
    assert!(matches!(largest, Err(QueryFault::Unlike { .. })));
    assert!(matches!(ask("SELECT * FROM e1 WHERE Due < 'tomorrow'"), Err(QueryFault::Unclear { .. })));
    assert!(
        matches!(ask(r#"SELECT "Nmae" FROM e2"#), Err(QueryFault::NoColumn { columns, .. }) if columns[0] == "Name")
    );
    assert!(matches!(ask("SELECT * FROM e9"), Err(QueryFault::NoTable { tables, .. }) if tables == ["e1", "e2"]));
}

#[test]
fn a_record_keeps_its_row_and_a_literal_is_told_apart() {
    let origin = |sql| ask(sql).unwrap().origins[0].map(|Origin { table, row }| (table, row));
    assert_eq!(origin("WITH t AS (SELECT * FROM e1) SELECT upper(Customer) FROM t ORDER BY Amount"), Some((0, 3)));
    assert_eq!(origin("SELECT Name, count(*) OVER () FROM e2 WHERE Name = 'Cy'"), Some((1, 1)));
    assert_eq!(origin("SELECT Status, count(*) FROM e1 GROUP BY Status"), None);

    let spelt = "SELECT 125.5 a, '$' || (100 + 25) b, max(x) c, sum(x) d, sum(Amount) * 0 + 5 e, printf('%d', x) f,
        count(*) g, sum(Amount) * 2 h, sum(iif(Qty > 1, 1, 0)) i FROM e1, (SELECT 7 x)";
    let answer = ask(spelt).unwrap();
    assert_eq!((answer.literals.concat(), answer.tables), ("abcdef".into(), vec!["e1".into()]));
    let cancelled = "SELECT count(*) - count(*) + 5 a, count(*) / count(*) * 5 b, count(*) * 5 c FROM e1";
    assert_eq!(ask(cancelled).unwrap().literals, ["a", "b"]);
    assert_eq!(tables_in("WITH e1 AS (SELECT 1) SELECT * FROM e1, E2 WHERE 'e3' IN (SELECT 1 FROM e4)"), ["e2", "e4"]);
}

#[test]
fn odd_headings_and_cells_come_out_whole() {
    let odd = [table("e1", "a\"b|价格|name|Name\n1\u{1f}n\u{1f}\u{1f}g|¥5|x")];
    let answer = run(r#"SELECT *, "a""b", 价格 + 1 FROM e1;"#, &odd, NOW, || false);
    assert_eq!(answer.as_ref().unwrap().columns, ["a\"b", "价格", "name", "Name (2)", "a\"b (2)", "价格 + 1"]);
    assert_eq!(told(answer), "1\u{1f}n\u{1f}\u{1f}g|¥5|x|null|1\u{1f}n\u{1f}\u{1f}g|¥6");
}

#[test]
fn it_only_reads_lists() {
    for sql in ["", "DELETE FROM e1", "SELECT 1; SELECT 2", "ATTACH ':memory:' AS other", "EXPLAIN SELECT 1"] {
        assert_eq!(ask(sql), Err(QueryFault::NotOneSelect), "{sql}");
    }
    for sql in [
        "PRAGMA query_only = 0",
        "WITH t AS (SELECT 1) DELETE FROM e1",
        "SELECT * FROM sqlite_master",
        "SELECT * FROM pragma_database_list",
        "SELECT load_extension('')",
        "SELECT made(1, No) FROM e1",
    ] {
        assert!(ask(sql).is_err(), "{sql}");
    }
}

#[test]
fn each_limit_is_named_and_it_can_be_stopped() {
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)";
    let within = |select: &str, steps| {
        let watch = Watch::new(Limits { steps, rows: 100, megabytes: 20 }, || false);
        run_watched(&format!("{endless} {select}"), &[], NOW, watch).unwrap_err()
    };
    assert_eq!(within("SELECT count(*) FROM n", 10_000), QueryFault::TooManySteps);
    assert_eq!(within("SELECT i FROM n", 10_000), QueryFault::TooManyRows { rows: 100 });
    let sorted = within("SELECT hex(zeroblob(50000)) FROM n ORDER BY i", 100_000);
    assert_eq!(sorted, QueryFault::TooLarge { megabytes: 20 });
    assert!(matches!(ask("SELECT zeroblob(1000000000)"), Err(QueryFault::TooLarge { .. })));
    assert!(matches!(ask(&format!("SELECT 1{}", "+1".repeat(9_000))), Err(QueryFault::Invalid { .. })));
    let doubling = format!("SELECT {}1{}", "nullif(".repeat(20), ", 2)".repeat(20));
    assert!(matches!(ask(&doubling), Err(QueryFault::TooLong { .. })));

    let asked = AtomicU32::new(0);
    let stop = move || asked.fetch_add(1, Ordering::Relaxed) > 10;
    assert_eq!(run(&format!("{endless} SELECT count(*) FROM n"), &[], NOW, stop), Err(QueryFault::Stopped));
}

#[test]
fn a_join_of_long_lists_takes_few_steps_for_each_row() {
    let text = (0..2_000).fold("Code|Price".to_string(), |text, at| format!("{text}\nK{at}|$0.10"));
    let watch = Watch::new(Limits { steps: 100_000, ..Limits::USUAL }, || false);
    let sql = "SELECT sum(a.Price), count(*) FROM e1 a JOIN e1 b ON a.Code = b.Code";
    assert_eq!(told(run_watched(sql, &[table("e1", &text)], NOW, watch)), "$200.00|2000");
}
