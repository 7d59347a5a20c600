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
        (
            "<h1>Desk</h1><div style='display:flex;gap:20px;border:1px solid'><a href=/o>26 Open</a><a href=/c>9 Closed</a></div>",
            &["# Desk", r#"[] link "26 Open""#, r#"[] link "9 Closed""#],
        ),
    ])
    .await;
}

#[tokio::test]
async fn what_rows_repeat_is_listed_once() {
    let row = |at: usize| {
        let (title, owner) = (format!("Printer jams on floor {at}"), ["ann", "bo"][at % 2]);
        format!(
            "<tr><td><input type=checkbox aria-label='Select &quot;{title}&quot;'><td><a href=/{at}>{title}</a>\
             <td><a href=/{owner}>{owner}</a><td><a href=/edit>Edit</a><td><a href=#>Call {owner}</a>"
        )
    };
    let stage = Stage::showing(&format!("<table>{}</table>", (0..8).map(row).collect::<String>())).await;
    let listing = without_ids(&stage);
    let counts = [
        ("| ann | Edit", 4),
        (r#"link "ann""#, 1),
        (r#"link "Edit""#, 8),
        (r#"link "Call ann""#, 4),
        (r#"link "Printer jams on floor "#, 8),
        (r#"checkbox "Select …""#, 8),
        ("listed under the first", 1),
    ];
    for (text, count) in counts {
        assert_eq!(listing.matches(text).count(), count, "{text} in\n{listing}");
    }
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
