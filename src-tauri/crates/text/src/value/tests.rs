use super::*;

/// The values of cells that are written with bars between them.
fn values(cells: &str) -> String {
    let told = |value: &Value| match value {
        Value::Amount(amount) => format!("{}{}", amount.number, amount.unit),
        Value::Day(day, None) => day.to_string(),
        Value::Day(day, Some(time)) => format!("{day} {time}"),
        Value::Time(time) => time.to_string(),
        other => format!("{other:?}"),
    };
    column(&cells.split('|').collect::<Vec<_>>()).iter().map(told).collect::<Vec<_>>().join("|")
}

#[test]
fn amounts_keep_their_sign_and_currency() {
    for (cells, expected) in [
        ("-$25.00|$-25|($25.00)|− $1,200.50|+$3|$.50|25.00-", "-25$|-25$|-25$|-1200.5$|3$|0.5$|-25"),
        ("(25.00)|(25)|1,23,456.78|1'234.50", "-25|25|123456.78|1234.5"),
        ("1.234,50 €|1.234 €|1\u{202f}234,5\u{a0}€|25,- €", "1234.5€|1234€|1234.5€|25€"),
        ("1.234|2,5", "1234|2.5"),
        ("1.234|1,234", "1.234|1234"),
        ("12万|￥１.５亿|3.5万元|1.2k|$2 million", "120000|150000000¥|35000¥|1200|2000000$"),
        ("15%|-0.7 %", "0.15%|-0.007%"),
        ("$5 CAD|USD 5|HK$5", "5CAD|5$|5HKD"),
        ("¥520起|¥600|售罄||免费", "520¥|600¥|Word|Gap|0¥"),
        ("$5/month|$9/month|$50/year|$5-$9|Back on 5 May", "5$|9$|Unclear|Unclear|Word"),
        ("1 comment|12 comments|none", "1comment|12comment|Word"),
        ("500g|1 kg|1 day ago|3 days ago", "500g|1kg|1day ago|3day ago"),
        ("5|6|about 120|n/a", "5|6|Unclear|Word"),
        ("89㎡|120.5㎡", "89㎡|120.5㎡"),
    ] {
        assert_eq!(values(cells), expected);
    }
}

#[test]
fn every_currency_scale_and_word_of_the_tables_is_read() {
    for spellings in units::CURRENCIES {
        for cell in spellings.iter().flat_map(|spelling| [format!("{spelling} 5"), format!("5{spelling}")]) {
            assert_eq!(values(&cell), format!("5{}", spellings[0]), "{cell}");
        }
    }
    for (word, power) in units::SCALES {
        assert_eq!(values(&format!("2{word}")), (2 * 10_u64.pow(power as u32)).to_string());
    }
    for word in FREE {
        assert_eq!(values(&format!("$1|{word}")), "1$|0$");
    }
    for (word, is_past_noon) in moment::HALVES {
        let cell = if word.is_ascii() { format!("1:05 {word}") } else { format!("{word}1:05") };
        assert_eq!(values(&cell), if is_past_noon { "13:05:00" } else { "01:05:00" });
    }
}

#[test]
fn codes_and_names_stay_text() {
    for cells in [
        "007|120",
        "13800138000|62345678",
        "4155550100|4155550199",
        "+8613800138000|12",
        "555-0100|555-0142",
        "110101199003071234|5",
        "20270115|20270116",
        "INV-001|INV-002",
        "#12|#13",
        "12A|12B|14C",
        "1.9|1.10|1.2.3",
        "192.168.100.200",
        "12 Main St|14 Main St",
        "1st|2nd|4th",
        "3a|3b",
        "1984|Emma|Ulysses",
        "Gift card $25|Kettle|Teapot",
        "1/2|3/4",
        "3:45|25:10",
    ] {
        assert!(values(cells).split('|').all(|value| value == "Text"), "{cells}: {}", values(cells));
    }
}

#[test]
fn a_column_tells_the_day_from_the_month_or_says_that_it_cannot() {
    for (cells, expected) in [
        ("03/04/2027|25/04/2027|never", "2027-04-03|2027-04-25|Word"),
        ("03/04/2027|04/25/27", "2027-03-04|2027-04-25"),
        ("03/04/2027|05/04/2027", "Unclear|Unclear"),
        ("03.04.2027|2027年1月5日|Jan 5, 2027", "2027-04-03|2027-01-05|2027-01-05"),
        ("Jan 5, 2027, 12:30 a.m.|2027-01-05T08:00:09.5+08:00", "2027-01-05 00:30:00|2027-01-05 08:00:09"),
        ("5 Mar|6 Mar", "Yearless(3, 5)|Yearless(3, 6)"),
        ("7:30|19:05", "07:30:00|19:05:00"),
    ] {
        assert_eq!(values(cells), expected);
    }
}

#[test]
fn a_long_column_is_read_as_a_short_one_is() {
    let is_numeric = |cell: fn(usize) -> String| {
        let cells: Vec<_> = (0..2_000).map(cell).collect();
        is_numeric(&cells.iter().map(String::as_str).collect::<Vec<_>>())
    };
    assert!(!is_numeric(|at| format!("Item {at}")));
    assert!(is_numeric(|at| if at % 2 == 0 { "Sold out".into() } else { format!("${at}") }));
    assert!(is_numeric(|at| (9_999_000 + at).to_string()));
}

#[test]
fn an_amount_is_written_as_it_was_read() {
    for text in ["-$1,234.50", "($25.00)", "1.234,50 €", "15.5%", "¥520起", "CHF 1'000", "12 kg", "0.125"] {
        assert_eq!(Amount::read(text, None).unwrap().to_string(), text);
    }
    assert_eq!(Amount::read("3.5万元", None).unwrap().to_string(), "35,000元");
}

#[test]
fn cells_are_ranked_by_value() {
    assert_eq!(ranks(&["$10", "Sold out", "$9.50", "", "$10.00"]), [Some(1), None, Some(0), None, Some(1)]);
    assert_eq!(ranks(&["Item 10", "item 2", "Apple"]), [2, 1, 0].map(Some));
    assert_eq!(ranks(&["Feb 1, 2027", "Dec 9, 2026"]), [1, 0].map(Some));
}

#[test]
fn no_text_makes_it_panic() {
    let signs: Vec<_> = "0019.,:-+() $€万元%年月日t’/akM".chars().collect();
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..5_000 {
        let text: String = (0..random.usize(..10)).map(|_| signs[random.usize(..signs.len())]).collect();
        assert_eq!(ranks(&[&text, "1"]).len(), 2);
        assert!(first_figure(&text).is_none_or(f64::is_finite));
    }
}
