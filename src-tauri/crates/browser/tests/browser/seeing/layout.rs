use super::{assert_listings, without_ids};
use crate::stage::Stage;

fn card(flight: &str, price: u32) -> String {
    format!(
        "<div class=fare style='display:flex;gap:20px;border:1px solid'><div>{flight}</div>
         <div class=end><div>08:00</div><div>虹桥</div></div><div class=end><div>10:15</div><div>首都</div></div>
         <div><i>¥</i><b>{price}</b></div><button>订票</button></div>"
    )
}

#[tokio::test]
async fn a_price_stays_with_its_flight() {
    let (first, second) =
        ("- MU5101 | 08:00 | 虹桥 | 10:15 | 首都 | ¥520", "- CA1858 | 08:00 | 虹桥 | 10:15 | 首都 | ¥610");
    let book = r#"  [] button "订票""#;
    assert_listings(&[
        (&(card("MU5101", 520) + &card("CA1858", 610)), &[first, book, second, book]),
        (&card("MU5101", 520), &[first, book]),
        (
            "<table><tr><th>Flight<th>Meal<th>Price<tr><td onmouseenter=';'>MU1<td><td>¥5</table>",
            &["- Flight | Meal | Price", "- MU1 |  | ¥5"],
        ),
        ("<p>Read the <a href=/r>rules</a> first.", &["Read the rules first.", r#"[] link "rules""#]),
    ])
    .await;
}

#[tokio::test]
async fn nested_and_scaled_frames_are_read_in_place() {
    let mut stage = Stage::showing("").await;
    let frame = "position:absolute;left:100px;top:100px;border:0;transform:scale(.5);transform-origin:0 0";
    stage.put("/outer", &format!("Partner<iframe src=THIS_SITE/inner style='{frame}'></iframe>"));
    stage.put(
        "/inner",
        "<button style='position:absolute;left:40px;top:40px;width:80px' onclick='this.after(`Added`)'>Bag</button>",
    );
    stage
        .show(&format!("<p>Top</p><iframe src=OTHER_SITE/outer width=600 height=400 style='{frame}'></iframe><p>End"))
        .await;
    assert_eq!(without_ids(&stage), "Top\nPartner\n[] button \"Bag\"\nEnd");
    let rect = stage.element("Bag").rect;
    assert_eq!((rect.x, rect.y, rect.width), (160.0, 160.0, 20.0));
    stage.click("Bag").await;
    stage.assert_shows("Added");

    let buttons = |place: &str| {
        let button =
            |(name, top)| format!("<button style='position:absolute;top:{top}px;height:40px'>{place} {name}</button>");
        [("in", 0), ("half", 80), ("out", 150)].map(button).concat()
    };
    stage.put("/cut", &buttons("Frame"));
    let scroller = format!("<div style='position:relative;height:100px;overflow:auto'>{}</div>", buttons("Box"));
    stage.show(&format!("{scroller}<iframe src=OTHER_SITE/cut height=100></iframe>")).await;
    for place in ["Box", "Frame"] {
        let height = |name| stage.element(&format!("{place} {name}")).pictured().map(|rect| rect.height);
        assert_eq!(["in", "half", "out"].map(height), [Some(40.0), Some(20.0), None], "{place}");
    }
}
