use jiff::ToSpan;
use jiff::civil::Date;
use waymark_protocol::ElementState;

use super::page;
use crate::stage::Stage;

fn dates(stage: &Stage) -> Vec<String> {
    stage.seen.elements.iter().filter_map(|element| element.date.clone()).collect()
}

fn span(first: &str, last: &str) -> Vec<String> {
    let days = first.parse::<Date>().unwrap().series(1.day()).map(|day| day.to_string());
    days.take_while(|day| day.as_str() <= last).collect()
}

#[tokio::test]
async fn every_day_has_its_date_whatever_the_layout() {
    let lunar = "label:(day,n)=>(day.endsWith('01')?'元旦':n)+'<br>初八 ¥'+n*70";
    let cases = [
        ("neighbours:true", "2030-12-29", "2031-02-08"),
        ("neighbours:true,start:1,month:'2032-02'", "2032-01-26", "2032-03-07"),
        ("start:6", "2031-01-01", "2031-01-31"),
        ("weekNumbers:true,start:1", "2031-01-01", "2031-01-31"),
        ("watermark:true", "2031-01-01", "2031-01-31"),
        (lunar, "2031-01-01", "2031-01-31"),
        ("label:(_,n)=>n+'<br>'+(n%9+1)+' left'", "2031-01-01", "2031-01-31"),
        ("month:'2031-03',label:(_,n)=>n==1?'Fest':n", "2031-03-01", "2031-03-31"),
        ("panels:2,month:'2030-12'", "2030-12-01", "2031-01-31"),
        ("panels:2,month:'2030-12',heading:'',shared:'December 2030 – January 2031'", "2030-12-01", "2031-01-31"),
        ("panels:2,month:'2030-12',heading:'',shared:'Dec – Jan 2031'", "2030-12-01", "2031-01-31"),
        ("panels:2,month:'2031-02',heading:'',shared:'2031年2月 - 2031年3月'", "2031-02-01", "2031-03-31"),
        ("dropdowns:true,heading:''", "2031-01-01", "2031-01-31"),
        ("heading:'2031.01'", "2031-01-01", "2031-01-31"),
        ("heading:'2031<br>January'", "2031-01-01", "2031-01-31"),
        ("blankBefore:'2031-01-13'", "2031-01-13", "2031-01-31"),
        ("blankBefore:'2031-01-25'", "2031-01-25", "2031-01-31"),
        ("blankBefore:'2031-01-30',panels:2", "2031-01-30", "2031-02-28"),
    ];
    let mut stage = Stage::showing("").await;
    for (options, first, last) in cases {
        stage.show(&page("", &format!("inline({{{options}}})"))).await;
        assert_eq!(dates(&stage), span(first, last), "{options}\n{}", stage.seen.text);
    }
}

#[tokio::test]
async fn months_are_read_in_any_language_declared_or_not() {
    let plain = ["de", "fr", "ru", "pl", "vi", "ja", "ko", "zh-TW", "hi", "fi", "pt", "th", "ar-EG", "he", "fa"];
    let special =
        [("tr", "capitals:true"), ("el", "capitals:true"), ("th", "era:'buddhist'"), ("es", "weekday:'narrow'")];
    let mut stage = Stage::showing("").await;
    for (locale, options) in plain.map(|locale| (locale, "")).into_iter().chain(special) {
        for lang in [locale, ""] {
            let dir = if ["ar-EG", "he", "fa"].contains(&locale) { "rtl" } else { "ltr" };
            let script = format!("inline({{locale:'{locale}',month:'2031-11',start:1,{options}}})");
            stage.show(&page(&format!("<html lang='{lang}' dir={dir}>"), &script)).await;
            assert_eq!(dates(&stage), span("2031-11-01", "2031-11-30"), "{locale} as {lang:?}\n{}", stage.seen.text);
        }
    }
}

#[tokio::test]
async fn a_heading_without_a_year_gets_the_year_that_its_weekdays_fit() {
    let mut stage = Stage::showing("").await;
    for (locale, months) in [("en", -2), ("de", 5), ("zh", 14)] {
        let first = jiff::ZonedDateTime::now().date().first_of_month() + months.months();
        let month = first.strftime("%Y-%m");
        stage.show(&page("", &format!("inline({{noYear:true,start:1,locale:'{locale}',month:'{month}'}})"))).await;
        assert_eq!(dates(&stage), span(&first.to_string(), &first.last_of_month().to_string()), "{locale}");
    }
}

#[tokio::test]
async fn other_numbers_are_not_days() {
    let mut stage = Stage::showing("").await;
    for (heading, columns, count) in
        [("January 2031", 31, 31), ("June 2031", 7, 42), ("May Hall", 7, 28), ("June 2031", 6, 30)]
    {
        let seats: String = (1..=count).map(|seat| format!("<button>{seat}</button>")).collect();
        stage
            .show(&format!(
                "<h2>{heading}</h2><p style='display:grid;grid-template-columns:repeat({columns},36px)'>{seats}"
            ))
            .await;
        assert_eq!(dates(&stage), [""; 0], "{heading} in {columns} columns");
    }
}

#[tokio::test]
async fn only_days_that_do_not_respond_are_disabled() {
    let disabled = |stage: &Stage| {
        let days = stage.seen.elements.iter().filter(|day| day.is(ElementState::Disabled));
        days.map(|day| day.name.clone()).collect::<Vec<_>>()
    };
    let mut stage = Stage::showing(&page("", "inline({off:['2031-01-09']})")).await;
    assert_eq!(disabled(&stage), ["9"]);

    let days: String = (1..=30).map(|day| format!("<b>{day}</b>")).collect();
    let style = "<style>p{display:grid;grid-template-columns:repeat(7,40px)}b:hover{cursor:pointer}</style>";
    stage.show(&format!("{style}<h2>June 2031</h2><p onclick='document.title=1'>{days}")).await;
    stage.click("12").await;
    assert_eq!((dates(&stage).len(), disabled(&stage).len()), (30, 0));
}
