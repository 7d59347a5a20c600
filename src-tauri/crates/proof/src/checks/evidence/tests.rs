use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use waymark_protocol::{Column, Fact, Row};

use super::*;
use crate::checks::Plain;

fn passage(text: &str) -> Passage {
    Passage { cells: text.split('|').map(String::from).collect(), ..Passage::default() }
}

fn having(passages: &[Passage]) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.add(passages, Sighting::default());
    evidence
}

fn shop() -> Evidence {
    let rows = json!([
        [{"text": "Kettle", "link": "http://shop.test/520"}, {"text": "$39", "struck": "$59"}, {}],
        [{"text": "Toaster", "picture": "http://shop.test/t.png"}, {}, {"text": "New"}],
        [{"text": "Mixer"}, {"text": "$80"}, {}],
    ]);
    let rows: Vec<_> = serde_json::from_value(rows).unwrap();
    let view = ListView {
        columns: ["Item", "Price", "Note"].map(|name| Column { name: name.into(), ..Column::default() }).into(),
        rows: rows.into_iter().map(|cells| Row { cells, ..Row::default() }).collect(),
        ..ListView::default()
    };
    let mut evidence = Evidence::default();
    evidence.add_rows(&view, Sighting::default());
    let kettle = Passage { standing: passage("Kettle|$39").cells, ..passage("Kettle|$39 ~~$59~~") };
    evidence.add(&[kettle, passage("Toaster||New")], Sighting::default());
    evidence
}

/// Empty if there is none.
fn fault(evidence: &Evidence, data: Value, fields: &[&str]) -> String {
    let data: Vec<Record> = serde_json::from_value(data).unwrap();
    let fields: Vec<_> = fields.iter().map(|field| field.to_string()).collect();
    evidence.vouch(&data, &[], &fields).err().map(|finding| Fact::from(finding).to_string()).unwrap_or_default()
}

#[test]
fn an_address_counts_whole_and_in_its_own_row() {
    let fault = |record| fault(&shop(), json!([record]), &[]);
    assert_eq!(fault(json!({"item": "Kettle", "url": "http://shop.test/520"})), "");
    assert_eq!(fault(json!({"item": "Toaster", "photo": "http://shop.test/t.png"})), "");
    for wrong in [json!(520), json!("http://shop.test/52"), json!("http://shop.test/t.png")] {
        assert!(fault(json!({"item": "Kettle", "it": wrong})).contains("not in its row \"Kettle"), "{wrong}");
    }
}

#[test]
fn what_is_struck_out_counts_only_if_it_is_asked_for() {
    let mut shop = shop();
    let names = "Price before,was,old_price,listPrice,regular,full price,MSRP,rrp,crossed out,struck,strikethrough,\
        former,previous,original,原价,划线价,旧价,吊牌价,门市价,市场价";
    for name in names.split(',') {
        assert_eq!(fault(&shop, json!([{"item": "Kettle", name: 59}]), &[]), "", "{name}");
    }
    for name in ["price", "sold for", "listing", "现价"] {
        assert!(fault(&shop, json!([{"item": "Kettle", name: 59}]), &[]).contains("struck out"), "{name}");
    }
    shop.ask_for_struck("price");
    assert_eq!(fault(&shop, json!([{"item": "Kettle", "price": 59}]), &[]), "");
}

#[test]
fn a_gap_is_no_fault_where_the_row_has_it_too() {
    let gap = |item| json!({"item": item, "cost": null});
    let kettle = json!({"item": "Kettle", "cost": 39});
    let fault = |data, field| fault(&shop(), data, &[field]);
    assert_eq!(fault(json!([kettle, gap("Toaster")]), "cost"), "");
    assert_eq!(fault(json!([{"item": "Toaster", "price": ""}]), "price"), "");
    assert_eq!(fault(json!([kettle, gap("Mixer")]), "cost"), "record 2 has no \"cost\"");
    assert_eq!(fault(json!([gap("Mixer")]), "cost"), "record 1 has no \"cost\"");
}

#[test]
fn a_number_is_found_however_its_cell_spells_it() {
    let evidence = having(&["Refund|(25.00)", "Fee|-$7.50", "Rent|1.234,50 €"].map(passage));
    let data = json!([{"a": "Rent", "b": 1234.5}, {"a": "Fee", "b": -7.5}, {"a": "Refund", "b": -25}]);
    assert_eq!(fault(&evidence, data, &[]), "");
    assert!(fault(&evidence, json!([{"a": "Rent", "b": -25}]), &[]).contains("b=-25"));
}

#[test]
fn nothing_is_forgotten_and_the_limit_is_named() {
    let mut evidence = having(&[passage("Early|1")]);
    let later: Vec<_> = (0..50_000).map(|number| passage(&format!("{number:0100}"))).collect();
    evidence.add(&later, Sighting::default());
    assert_eq!((evidence.order.len(), evidence.order[0].shown()), (50_001, "Early\t1"));

    let mut full = Evidence { bytes: MOST_MEGABYTES << 20, ..having(&[passage("Early|1")]) };
    full.add(&[passage("Late|2")], Sighting::default());
    assert_eq!(fault(&full, json!([{"name": "Early"}]), &[]), "");
    assert!(fault(&full, json!([{"name": "Late"}]), &[]).contains("256 MB"));
}

#[test]
fn a_record_is_compared_with_few_rows_and_the_work_comes_in_slices() {
    let evidence = having(&(0..500).map(|n| passage(&format!("Part {n}|$1.50|in stock"))).collect::<Vec<_>>());
    let record = |n| json!({"stock": "In stock", "price": 1.5, "name": format!("part {n}")});
    let data: Vec<Record> = serde_json::from_value((0..500).rev().map(record).collect()).unwrap();
    assert_eq!(evidence.study(&data, &[]).count(), 1_000 / SLICE);
    assert_eq!(evidence.study(&data, &[]).count(), 0);
    assert!(evidence.search().index.candidates(&evidence.values(&data[100], &[])).eq([399]));
    assert_eq!(evidence.ground(&data[..1], &[]).remove(0).ok().flatten().unwrap().text, "Part 499 $1.50 in stock");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_index_misses_no_row_that_holds_a_value(
        rows in prop::collection::vec(prop::collection::vec(spelling(), 1..4), 1..6),
        value in spelling(),
    ) {
        let rows: Vec<_> = rows.iter().map(|cells| passage(&cells.join("|"))).collect();
        let is_held = rows.iter().any(|row| Plain::new(&row.cells.join(" ")).holds(&Plain::new(value)));
        prop_assert_eq!(fault(&having(&rows), json!([{"it": value}]), &[]).is_empty(), is_held);
    }
}

fn spelling() -> impl Strategy<Value = &'static str> {
    let all =
        "¥1,280|1280元|1280|$1280.00|¥|元|2027-01-15|1月15日|15 Jan 2028|一月十五日|15|ＭＵ５１０１|mu 5101|上海|海";
    prop::sample::select(all.split('|').collect::<Vec<_>>())
}
