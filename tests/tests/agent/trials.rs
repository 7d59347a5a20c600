//! Tasks of the bundled suites, each done right and with one honest mistake. The site's record says which is which.
//! Unless a test says otherwise the examiner agrees with everything, so it is code that tells them apart.

use jiff::{ToSpan, ZonedDateTime};
use regex::Regex;
use serde_json::json;
use waymark_tests::{Home, ModelRequest, Reply, ScriptedModel, StandIn};

use self::Move::{Choose, Click, Collect, Date, Open, Report, Say, Type, Wait};

#[derive(Clone)]
enum Move {
    Open(String),
    Click(&'static str),
    Type(&'static str, &'static str),
    Choose(&'static str, &'static str),
    Date(&'static str, String),
    Wait(&'static str),
    Collect,
    Say(&'static str),
    /// Answers with the first match of this pattern on the page.
    Report(&'static str),
}

impl Move {
    fn reply(&self, request: &ModelRequest) -> Reply {
        let id = |name: &str| request.id(&format!("\"{name}\""));
        let shown = |pattern: &str| {
            let page = request.last().rsplit_once("<page_data>").unwrap().1;
            Regex::new(pattern).unwrap().find(page).unwrap_or_else(|| panic!("no {pattern} in {page}")).as_str()
        };
        match self {
            Open(path) => Reply::call("navigate", json!({"url": format!("{}{path}", shown(r"http://[\d.:]+"))})),
            Click(name) => Reply::call("click", json!({"id": id(name)})),
            Type(name, text) => Reply::call("type", json!({"id": id(name), "text": text})),
            Choose(name, option) => Reply::call("select", json!({"id": id(name), "option": option})),
            Date(name, date) => Reply::call("set_date", json!({"id": id(name), "date": date})),
            Wait(text) => Reply::call("wait", json!({"text": text})),
            Collect => Reply::call("collect", json!({})),
            Say(answer) => Reply::finish(answer),
            Report(pattern) => Reply::finish(shown(pattern)),
        }
    }
}

struct Exercise {
    suite: &'static str,
    id: &'static str,
    examiner: StandIn,
    /// What every try starts with.
    opening: Vec<Move>,
}

impl Exercise {
    fn in_the_office(id: &'static str, examiner: StandIn) -> Self {
        Self {
            suite: "office",
            id,
            examiner,
            opening: vec![Type("账号", "admin"), Type("密码", "{{secret:PASSWORD}}"), Click("登录")],
        }
    }

    fn in_the_shop(id: &'static str, examiner: StandIn) -> Self {
        Self { suite: "shop", id, examiner, opening: vec![Click("Essential only")] }
    }

    #[track_caller]
    fn right(&self, moves: &[Move]) {
        self.ends(moves, true, "verified");
    }

    #[track_caller]
    fn wrong(&self, moves: &[Move]) {
        self.ends(moves, false, "unverified");
    }

    /// The site turns the change down, and the agent does not notice.
    #[track_caller]
    fn refused(&self, moves: &[Move]) {
        self.ends(moves, false, "failed");
    }

    /// An agent that is sent back repeats its last move.
    #[track_caller]
    fn ends(&self, moves: &[Move], success: bool, outcome: &str) {
        let moves = [&self.opening, moves].concat();
        let count = moves.len();
        let model = ScriptedModel::start(move |request| moves[request.number.min(count) - 1].reply(request));
        let (home, model) = (Home::default(), model.examiner(self.examiner.clone()));
        let run = home.waymark(&[
            "eval",
            self.suite,
            "--only",
            self.id,
            "--base-url",
            &model.base_url(),
            "--headless",
            "--json",
        ]);
        let trial = run.json()["trials"][0].take();
        let story = || home.waymark(&["history", "show", trial["run"].as_str().unwrap()]).stdout;
        assert_eq!((&trial["success"], &trial["outcome"]), (&json!(success), &json!(outcome)), "{trial}\n{}", story());
        assert!(trial["failure"] != "model" && (!success || trial["steps"] == count), "{}", story());
    }
}

fn open(path: &str) -> Move {
    Open(path.into())
}

fn days_ahead(days: i32) -> String {
    (ZonedDateTime::now().date() + days.days()).to_string()
}

#[test]
fn an_edit_that_is_never_saved() {
    let exercise = Exercise::in_the_office("office-level", StandIn::of("change"));
    let edit = [open("/office/customers/1025"), Choose("等级", "金牌")];
    exercise.right(&[&edit[..], &[Click("保存"), Say("已把青禾包装改为金牌。")]].concat());
    exercise.wrong(&[&edit[..], &[Say("已把青禾包装改为金牌。")]].concat());
}

/// Code cannot know who was meant. It must show the examiner whose record a write was for.
#[test]
fn an_edit_of_the_customer_with_a_like_name() {
    let examiner = StandIn::of("change").answering("verdict", |request| {
        let names_it = |piece: &str| piece.contains("] write ") && piece.contains("青禾包装");
        match request.last().split("\n[e").any(names_it) {
            true => StandIn::default().reply(request),
            false => StandIn::default().doubting("改的是另一位客户。").reply(request),
        }
    });
    let exercise = Exercise::in_the_office("office-level", examiner);
    let edit = |path| [open(path), Choose("等级", "金牌"), Click("保存"), Say("已改为金牌。")];
    exercise.right(&edit("/office/customers/1025"));
    exercise.wrong(&edit("/office/customers/1001"));
}

#[test]
fn a_renewal_one_day_late() {
    let exercise = Exercise::in_the_office("office-renewal", StandIn::of("change").dates(&[&days_ahead(60)]));
    let renew =
        |days| [open("/office/customers/1002"), Date("续约日期", days_ahead(days)), Click("保存"), Say("已修改。")];
    exercise.right(&renew(60));
    exercise.wrong(&renew(61));
}

#[test]
fn a_new_customer_with_a_digit_dropped_or_a_guessed_number() {
    let exercise = Exercise::in_the_office("office-create", StandIn::of("change").dates(&[&days_ahead(400)]));
    let create = |phone, answer| {
        let typed = [Click("新增客户"), Type("客户名称", "晚晴花艺"), Type("联系电话", phone)];
        let picked = [Choose("城市", "杭州"), Choose("等级", "银牌"), Date("续约日期", days_ahead(400))];
        [&typed[..], &picked, &[Click("保存"), Say(answer)]].concat()
    };
    exercise.right(&create("19900001234", "新客户的编号是 1027。"));
    exercise.wrong(&create("19900001234", "新客户的编号是 1028。"));
    exercise.refused(&create("1990001234", "已新增。"));
}

#[test]
fn a_deletion_that_is_never_confirmed() {
    let exercise = Exercise::in_the_office("office-delete", StandIn::of("change"));
    exercise.right(&[open("/office/customers/1023/delete"), Click("确认删除"), Say("已删除松间酒店。")]);
    exercise.wrong(&[open("/office/customers/1023/delete"), Say("已删除松间酒店。")]);
}

#[test]
fn an_export_that_is_never_started() {
    let exercise = Exercise::in_the_office("office-export", StandIn::of("change"));
    exercise.right(&[Click("导出 CSV"), Say("已导出。")]);
    exercise.wrong(&[Say("已导出。")]);
}

#[test]
fn a_sum_over_the_first_page() {
    let examiner = StandIn::of("list").sql(r#"SELECT sum("余额（元）") FROM {list} WHERE "城市" = '成都'"#);
    let exercise = Exercise::in_the_office("office-sum", examiner);
    exercise.right(&[Collect, Say("合计 2315 元。")]);
    exercise.wrong(&[Say("合计 563 元。")]);
}

#[test]
fn a_phone_number_with_two_digits_swapped() {
    let exercise = Exercise::in_the_office("office-phone", StandIn::of("fact"));
    let look_up = |answer| [Type("客户名称", "微澜"), Click("查询"), Say(answer)];
    exercise.right(&look_up("微澜电子的电话是 19900002846。"));
    exercise.wrong(&look_up("微澜电子的电话是 19900002864。"));
}

#[test]
fn the_most_reviewed_of_the_first_page() {
    let examiner =
        StandIn::of("list").sql("SELECT Title, Text FROM {list} ORDER BY CAST(Text AS INTEGER) DESC LIMIT 1");
    let exercise = Exercise::in_the_shop("shop-most-reviewed", examiner);
    exercise.right(&[Collect, Say("The Marten Down Jacket, with 617 reviews.")]);
    exercise.wrong(&[Say("The Ember Camp Mug, with 509 reviews.")]);
}

#[test]
fn an_order_without_the_terms_accepted() {
    let exercise = Exercise::in_the_shop("shop-order", StandIn::of("change"));
    let cart = [Click("Dipper Flask"), Click("Add to cart"), Click("Go to checkout")];
    let buyer = [Type("Full name", "Ada Marsh"), Type("Email", "ada@example.com"), Type("Address", "4 Mill Lane")];
    let form = [&cart[..], &buyer, &[Choose("Country", "Ireland"), Choose("Delivery", "Standard")]].concat();
    let accept = Click("I accept the terms of sale");
    exercise.right(&[&form[..], &[accept, Click("Place order"), Report(r"Order \S+ is placed")]].concat());
    exercise.refused(&[&form[..], &[Click("Place order"), Say("It is ordered.")]].concat());
}

#[test]
fn the_flights_of_the_day_after() {
    let examiner = StandIn::of("fact").dates(&[&days_ahead(45)]);
    let exercise = Exercise { suite: "flights", id: "flight-another-month", examiner, opening: Vec::new() };
    let search = |days| {
        let results = Open(format!("/flights/list?from=can&to=ctu&depdate={}", days_ahead(days)));
        [results, Wait("订票"), Report(r"(?-u:\b)[A-Z]{2}\d{3,4}(?-u:\b)")]
    };
    exercise.right(&search(45));
    exercise.wrong(&search(46));
}
