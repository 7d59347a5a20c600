//! The recording bar, and pointing with it.

use std::time::Duration;

use serde_json::json;
use tokio::time::{sleep, timeout};
use waymark_browser::{Bar, BarEvent, Pointed, PointedValue};
use waymark_protocol::{Aim, Language, PersonInput, Point};

use crate::stage::Stage;

const PAGE: &str = r#"<meta http-equiv=Content-Security-Policy content="style-src 'unsafe-inline'">
<body style="margin:0" onclick="document.title = 'clicked'"><title>quiet</title>
<button style="position:absolute; left:600px; top:12px" onclick="d.showModal()">Under the bar</button>
<dl style="position:absolute; top:100px; margin:0"><dt style="height:20px">Total<dd style="margin:0">$12.00</dl>
<label style="position:absolute; top:200px">Remember me <input type=checkbox></label>
<iframe src="OTHER_SITE/rows" style="position:absolute; top:300px; border:0"></iframe><dialog id=d>Sure?</dialog>"#;
const ROWS: &str = r#"<body style="margin:0" onclick="this.remove()"><table><tr><th>Item<th>City<th>Price
<tr style="height:40px"><td>Kettle<td>Bath<td>$9<tr style="height:40px"><td>Mug<td>Ely<td>$4</table>"#;

async fn drag(stage: &Stage, from: (f64, f64), to: (f64, f64)) {
    let [from, to] = [from, to].map(|(x, y)| Point { x, y });
    let inputs = [
        PersonInput::Move { point: from },
        PersonInput::Down { point: from, clicks: 1 },
        PersonInput::Move { point: to },
        PersonInput::Up { point: to, clicks: 1 },
    ];
    stage.browser.remote().send(&inputs).await.unwrap();
}

/// The page and its frames have heard of the bar's last change once the picture shows it.
async fn redrawn(stage: &Stage, change: impl FnOnce()) {
    let before = stage.browser.remote().picture().await;
    change();
    while stage.browser.remote().picture().await == before {}
    sleep(Duration::from_millis(400)).await;
}

async fn next(bar: &mut Bar) -> BarEvent {
    timeout(Duration::from_secs(20), bar.next()).await.unwrap()
}

async fn point(stage: &Stage, bar: &mut Bar, aim: Aim, at: (f64, f64)) -> Pointed {
    redrawn(stage, || bar.ask(Some(aim))).await;
    drag(stage, at, at).await;
    let BarEvent::Pointed(pointed) = next(bar).await else { panic!("it was taken for Done") };
    pointed
}

#[tokio::test]
async fn the_bar_is_in_no_look_or_picture_and_pointing_never_reaches_the_page() {
    let mut stage = Stage::showing("").await;
    stage.put("/rows", ROWS);
    stage.show(PAGE).await;
    let (listing, picture) = (stage.listing().join("\n"), stage.browser.picture().await);
    stage.browser.remote().lend().await;
    let mut bar = None;
    redrawn(&stage, || bar = Some(stage.browser.bar(Language::En))).await;
    let mut bar = bar.unwrap();
    stage.act("observe", json!({})).await;
    assert_eq!(stage.listing().join("\n"), listing);
    assert!(stage.browser.picture().await == picture, "the bar is in the picture");

    let pointed = point(&stage, &mut bar, Aim::List, (20.0, 385.0)).await;
    let views = stage.browser.lists().await.unwrap();
    assert_eq!(stage.browser.pointed_list(&pointed, &views).await.unwrap().rows.len(), 2);
    for (at, label, text, row) in [((20.0, 385.0), "", "Mug", Some(1)), ((20.0, 128.0), "Total", "$12.00", None)] {
        let pointed = point(&stage, &mut bar, Aim::Value, at).await;
        let expected = PointedValue { label: label.into(), label_follows: false, text: text.into(), row };
        assert_eq!(stage.browser.pointed_value(&pointed).await, Some(expected));
    }
    let pointed = point(&stage, &mut bar, Aim::Element, (20.0, 210.0)).await;
    assert_eq!(stage.browser.pointed_elements(&pointed).await.first(), Some(&stage.element("Remember me").id));
    stage.act("observe", json!({})).await;
    assert_eq!((stage.seen.title.as_str(), stage.listing().join("\n")), ("quiet", listing));

    // It is dragged off what it covers, and still works over a modal dialog.
    redrawn(&stage, || bar.ask(None)).await;
    drag(&stage, (500.0, 25.0), (1270.0, 25.0)).await;
    drag(&stage, (620.0, 22.0), (620.0, 22.0)).await;
    stage.act("observe", json!({})).await;
    stage.assert_shows("Sure?");
    drag(&stage, (1250.0, 25.0), (1250.0, 25.0)).await;
    assert!(matches!(next(&mut bar).await, BarEvent::Done));
}
