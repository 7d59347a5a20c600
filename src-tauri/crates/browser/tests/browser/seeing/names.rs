use serde_json::json;

use super::{assert_listings, without_ids};
use crate::stage::Stage;

const ICONS: &str = "<style>i { display: inline-block; width: 16px; height: 16px }</style>";
const SWITCH: &str = "<style>.switch { position: relative; width: 40px; height: 20px; cursor: pointer }
    .knob, .drawn::after { content: ''; position: absolute; left: 2px; width: 16px; height: 16px }
    .far .knob, .far.drawn::after { transform: translateX(20px) }</style>";

#[tokio::test]
async fn a_control_goes_by_what_a_person_would_call_it() {
    let dropdown = |shown: &str| {
        format!("<div role=combobox class='ui dropdown'>{shown}<ul role=listbox hidden><li>Bug<li>Idea</ul></div>")
    };
    assert_listings(&[
        (&dropdown("Labels"), &[r#"[] select "Labels""#]),
        (&dropdown("Bug"), &[r#"[] select value="Bug""#]),
        (
            "Customer <span role=combobox><span role=textbox aria-readonly=true title=Acme>Acme</span></span>",
            &["Customer", r#"[] select "Customer" value="Acme""#],
        ),
        (
            "<section aria-labelledby=h><h2 id=h>Body</h2><button>Fold</button><div contenteditable>Hi</div></section>",
            &["## Body", r#"[] button "Fold""#, r#"[] textarea "Body" value="Hi""#],
        ),
        (
            "<div><input placeholder=Signed><span>-</span><input placeholder=Signed></div>",
            &[r#"[] input "Signed" (from)"#, "-", r#"[] input "Signed" (to)"#],
        ),
        (
            "<div role=alert onclick=';'>Ann was saved</div><button class=fade-enter-active>Undo</button>",
            &["Ann was saved", r#"[] button "Undo""#],
        ),
        ("City <input title=Kiel value=Kiel>", &["City", r#"[] input "City" value="Kiel""#]),
        (
            "<label>City <input><div role=listbox><div>Kiel</div></div></label>",
            &[r#"[] input "City""#, "Kiel"],
        ),
        (
            "<b>Due</b><div>No date is set.<div><input></div></div>",
            &["Due", "No date is set.", r#"[] input "Due""#],
        ),
        (
            &format!("{ICONS}<button class='is-circle waves-effect'><i class='fas fa-bars'></i></button><button data-tooltip=Add><i></i></button>"),
            &[r#"[] button "bars" (name guessed)"#, r#"[] button "Add""#],
        ),
        (
            &format!("{ICONS}<div onclick=';'><i class=icon-smiley></i><p hidden><a>Like</a><a>Love</a></div>"),
            &[r#"[] clickable "smiley" (name guessed)"#],
        ),
        (
            &format!("{SWITCH}<div style='display:flex'>Alerts<div class='switch far'><div class=knob></div></div></div>"),
            &["Alerts", r#"[] switch "Alerts" checked"#],
        ),
        (
            &format!("{SWITCH}<div class='switch drawn' title=Mail></div><div class='switch drawn far' title=Post></div>"),
            &[r#"[] switch "Mail" unchecked"#, r#"[] switch "Post" checked"#],
        ),
        (
            "<table><thead><tr><th><input type=checkbox><th>Item<th>Amount</thead>
             <tr><td><input type=checkbox name=pick-12><td onclick=';'>Rope<td><input name=n1><td>m</table>",
            &[
                "-  | Item | Amount",
                "  [] checkbox unchecked",
                "-  | Rope |  | m",
                r#"  [] checkbox "Rope" unchecked"#,
                r#"  [] clickable "Rope""#,
                r#"  [] input "Amount""#,
            ],
        ),
        (
            "<div style='border:1px solid'><button>Back</button> <span>3/4</span> <button>Next</button> <button>Save</button></div><p>Staff",
            &[r#"[] button "Back""#, "3/4", r#"[] button "Next""#, r#"[] button "Save""#, "Staff"],
        ),
        (
            &format!("{ICONS}<table><tr><td>A-1<td><img alt=Paid width=16 height=16><tr><td>A-2<td><i class=icon-lock></i></table>"),
            &["- A-1 | (icon: Paid)", "- A-2 | (icon: lock)"],
        ),
        (
            "<table><tr><td><a href=/7>7</a><td><a href=/7>Rope</a><td><a href=/ann>Ann</a></table>",
            &[r#"[] link "7 | Rope | Ann""#, r#"  [] link "Ann""#],
        ),
        (
            "<style>[role=row] { display: flex } [role=row] * { width: 90px }</style><div role=grid>
             <div role=row><b role=columnheader></b><b role=columnheader>Item</b><b role=columnheader>Note</b><b role=columnheader>Sum</b></div>
             <div role=row><i role=gridcell tabindex=-1></i><i role=gridcell tabindex=-1>Rope</i><i role=gridcell tabindex=-1></i><i role=gridcell tabindex=-1>4</i></div></div>",
            &["- Item | Note | Sum", r#"[] cell "Rope |  | 4""#],
        ),
        (
            "<div role=combobox aria-label=Tags>Bug<div style='position:absolute'><a href=# class='active selected'>Clear</a><br>
             <a href=# class=active>Bug</a><br><a href=# class=checked>Idea</a></div></div>",
            &[r#"[] select "Tags" value="Bug""#, r#"[] link "Clear""#, r#"[] link "Bug" selected"#, r#"[] link "Idea" selected"#],
        ),
        (
            "<div ondrop=';' style='width:300px'><div contenteditable aria-label=Code>old</div></div>",
            &[r#"[] textarea "Code" value="old""#],
        ),
        (
            "<div style='height:20px;overflow:hidden'><div>First</div><br><div>Second</div></div>
             <div style='width:40px;overflow:hidden;white-space:nowrap'>Given whole all the same</div>",
            &["First", "(clipped)", "Given whole all the same"],
        ),
    ])
    .await;
}

#[tokio::test]
async fn what_repeats_takes_one_line_and_stays_in_reach() {
    let row = |code: &str, name: &str| {
        let cells = ["", code, name, ""].map(|text| format!("<td onclick=';'>{text}")).concat();
        format!("<tr onclick='this.className=`selected`'>{cells}")
    };
    let table = format!("<table><tr><th><th>Code<th>Name<th>Note{}{}</table>", row("4", "Albers"), row("5", "Berg"));
    let mut stage = Stage::showing(&table).await;
    assert_eq!(without_ids(&stage), "-  | Code | Name | Note\n[] clickable \"4 | Albers\"\n[] clickable \"5 | Berg\"");
    stage.click("Berg").await;
    stage.assert_shows(r#"clickable "5""#);
    stage.assert_shows("clickable (empty Note)");

    let square = |day: u32| {
        let (x, y) = (day / 7 * 12, day % 7 * 12);
        format!("<rect x={x} y={y} width=10 height=10 aria-label='Day {day}.' onclick='out.append(`Chose {day}`)' />")
    };
    let squares: String = (0..122).map(square).collect();
    stage.show(&format!("<svg width=300 height=90>{squares}</svg><p id=out>")).await;
    assert_eq!(stage.listing().len(), 1, "{:?}", stage.listing());
    stage.assert_shows("and 121 more shapes");
    let found = stage.reply("find", json!({"text": "Day 77."})).await.report.output.unwrap();
    let id: u32 = found[1..found.find(']').unwrap()].parse().unwrap();
    stage.act("click", json!({"id": id})).await;
    stage.assert_shows("Chose 77");
}
