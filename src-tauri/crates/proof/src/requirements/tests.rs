use jiff::civil::date;

use super::*;

fn split(asked: &[&str], items: &[(&str, &[&str])]) -> Result<Vec<String>, String> {
    let item = |(quote, dates): &(&str, &[&str])| Requirement {
        quote: quote.to_string(),
        kind: RequirementKind::Fact,
        dates: dates.iter().map(|date| date.to_string()).collect(),
    };
    let reply = Split { items: items.iter().map(item).collect() };
    let accepted = accept(asked, &["the blue one"], date(2026, 12, 31), reply).map_err(|fault| fault.to_string())?;
    Ok(accepted.into_iter().map(|it| it.quote).collect())
}

#[test]
fn every_word_is_quoted_but_for_joiners_and_numbering() {
    let task = ["Please: 1. add “Aurora” to my cart, and then 2. tell me its price."];
    assert!(split(&task, &[("Add \"Aurora\" to my cart", &[]), ("tell me its price", &[])]).is_ok());
    assert!(split(&task, &[("add Aurora to my cart", &[])]).unwrap_err().contains("tell me its price"));
    assert!(split(&task, &[("add Aurora to the cart", &[])]).unwrap_err().contains("not in the person's"));
    assert!(split(&task, &[("?", &[])]).is_err() && split(&task, &[]).is_err());
    assert!(split(&["找航班，只要直飞"], &[("找航班", &[])]).unwrap_err().contains("只要直飞"));
    assert!(split(&["请找航班，然后订票"], &[("找航班", &[]), ("订票", &[]), ("blue one", &[])]).is_ok());
    assert!(split(&["Find a kettle", "Not steel"], &[("Find a kettle", &[])]).unwrap_err().contains("Not steel"));
    assert!(split(&["Set the count to 5."], &[("Set the count to", &[])]).is_err());
}

#[test]
fn an_ellipsis_is_filled_in() {
    let quotes = split(&["Post a long, long text here."], &[("Post a … here", &[])]);
    assert_eq!(quotes.unwrap(), ["Post a long, long text here"]);
}

#[test]
fn no_date_contradicts_the_task() {
    let cases: [(&str, &[&str], bool); 12] = [
        ("Fly on 15 October 2027", &["2027-10-15"], true),
        ("Fly on 15 October 2027", &["2027-11-15"], false),
        ("Fly on 15 October 2027", &["2028-10-15"], false),
        ("Fly on 15 October 2027", &["15 Oct"], false),
        ("查 12月3日 的发票", &["2026-12-03"], true),
        ("查 12月3日 的发票", &["2027-12-03"], true),
        ("Stay 3 nights from 17 March", &["2027-03-17", "2027-03-20"], true),
        ("Out 17 March, back 20 March", &["2027-03-17", "2027-03-21"], false),
        ("明天的航班", &["2027-01-01"], true),
        ("明天的航班", &["2027-01-02"], false),
        ("Fly on Friday next week", &["2027-01-08"], true),
        ("Fly at Easter", &["2027-03-28"], true),
    ];
    for (task, dates, is_taken) in cases {
        assert_eq!(split(&[task], &[(task, dates)]).is_ok(), is_taken, "{task} {dates:?}");
    }
    let corrected = ["Fly on 15 October", "Make it 16 October"];
    assert!(split(&corrected, &[(corrected[0], &["2027-10-16"]), (corrected[1], &["2027-10-16"])]).is_ok());
}
