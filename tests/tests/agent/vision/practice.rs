//! The practice site's canvas calendar and seat map, done by sight.

use serde_json::{Value, json};
use waymark_tests::{Finished, Home, Reply, Running, ScriptedModel, wait_for};

use super::picture::{Patch, Picture};
use super::stand_in::GUI_PLUS;
use super::{assert_told, vision_act};
use crate::shop::{click, ended};

/// The colour of month arrows and of free seats.
const CONTROL: [u8; 3] = [0xbc, 0xd7, 0xfb];
/// The colour of days on sale.
const TILE: [u8; 3] = [0xe8, 0xf0, 0xfb];
const FIFTEENTH: &str = "Click the 15th of the month on the right";

struct Site {
    url: String,
    _server: Running,
    home: Home,
}

impl Site {
    fn start() -> Self {
        let home = Home::default();
        let server = Running::start(home.command("waymark").arg("practice"));
        let url = wait_for("the site's address", || server.stdout().strip_suffix('\n').map(String::from));
        Self { url, _server: server, home }
    }

    fn run(&self, page: &str, model: &ScriptedModel, vision: &ScriptedModel, check: &str) -> Finished {
        let mut command = self.home.command("waymark");
        command.args(["run", "Make the pick", "--headless", "--json", "--model", ScriptedModel::NAME]);
        command.arg("--url").arg(format!("{}{page}", self.url)).arg("--base-url").arg(model.base_url());
        command.arg("--vision-base-url").arg(vision.base_url()).args(["--vision-model", GUI_PLUS.model]);
        command.arg("--checks").arg(self.home.file("checks.toml", format!("[[check]]\n{check}")));
        Running::start(&mut command).wait()
    }

    /// The 15th, two months after the date that the form starts with.
    async fn later_fifteenth(&self) -> String {
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let window: Value = client.get(format!("{}api/window", self.url)).send().await.unwrap().json().await.unwrap();
        let tomorrow = window["tomorrow"].as_str().unwrap();
        let months = tomorrow[..4].parse::<u32>().unwrap() * 12 + tomorrow[5..7].parse::<u32>().unwrap() + 1;
        format!("{}-{:02}-15", months / 12, months % 12 + 1)
    }
}

/// Buttons of a colour, in reading order.
fn buttons(picture: &Picture, colour: [u8; 3]) -> Vec<Patch> {
    let mut found = picture.patches(colour, 6, 20);
    found.retain(|patch| patch.width < 50 && patch.height < 50);
    found
}

fn arrow_or_fifteenth(picture: &Picture) -> Patch {
    let arrow = buttons(picture, CONTROL).into_iter().max_by(|a, b| a.x.total_cmp(&b.x)).expect("an arrow");
    if !picture.text.contains(FIFTEENTH) {
        return arrow;
    }
    let mut days = buttons(picture, TILE);
    days.retain(|day| day.y > arrow.y && (arrow.x - 310.0..arrow.x + 10.0).contains(&day.x));
    assert!((28..=31).contains(&days.len()), "{days:?}");
    let first = days[0].y;
    days.sort_by_key(|day| (((day.y - first) / 45.0).round() as i32, day.x as i32));
    days[14]
}

/// Rows run from left to right, and A is the lowest seat of each.
fn seat_12a(picture: &Picture) -> Patch {
    let mut seats = buttons(picture, CONTROL);
    seats.sort_by(|a, b| a.x.total_cmp(&b.x));
    let rows: Vec<&[Patch]> = seats.chunk_by(|a, b| b.x - a.x < 10.0).collect();
    assert_eq!(rows.len(), 18, "{seats:?}");
    rows[11].iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
}

#[tokio::test]
async fn a_date_is_picked_on_the_canvas_calendar() {
    let site = Site::start();
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("wait", json!({"text": "新客专享"})),
        2 => Reply::call("click", json!({"id": request.id("×")})),
        3 => click(request, "出发日期"),
        4 => vision_act("Click the arrow to the next month"),
        5 => vision_act(FIFTEENTH),
        _ => Reply::finish("Picked."),
    });
    let check = format!("kind = 'field'\nname = '出发日期'\nequals = '{}'", site.later_fifteenth().await);
    let vision = GUI_PLUS.clicking(arrow_or_fifteenth);
    ended(&site.run("?calendar=canvas", &model, &vision, &check), "verified", None);
    assert!(!model.request(4).last().contains("] calendar "), "the days must not be elements");
    assert_told(&model.request(5), "changed:");
    assert_told(&model.request(6), "changed:");
}

#[test]
fn a_seat_is_picked_on_the_seat_map() {
    let model = ScriptedModel::replying([vision_act("Click seat 12A"), Reply::finish("Picked.")]);
    let vision = GUI_PLUS.clicking(seat_12a);
    ended(&Site::start().run("seats", &model, &vision, "kind = 'text'\ncontains = '已选座位 12A'"), "verified", None);
    assert_told(&model.request(2), "changed:");
}
