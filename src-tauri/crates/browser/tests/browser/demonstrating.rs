//! A person's input becomes the actions that they meant.

use std::time::Duration;

use serde_json::json;
use waymark_browser::Demonstrated;
use waymark_protocol::{Action, PersonInput, Point, Verdict};

use crate::stage::Stage;

/// Every control has its own line of 40 pixels, so that a place can be named without a look.
const STYLE: &str =
    "<style>body{margin:0} body>*,form>*{display:block;box-sizing:border-box;width:300px;height:40px;margin:0}
    form{height:auto} .list{position:absolute;left:0;z-index:9;background:white;height:auto;width:300px}
    .list>*{display:block;height:40px;cursor:pointer} [hidden]{display:none!important}</style>";

fn line(number: u32) -> Point {
    Point { x: 20.0, y: f64::from(number) * 40.0 + 20.0 }
}

fn click(point: Point) -> Vec<PersonInput> {
    vec![PersonInput::Move { point }, PersonInput::Down { point, clicks: 1 }, PersonInput::Up { point, clicks: 1 }]
}

fn keys(text: &str) -> Vec<PersonInput> {
    text.chars().map(|it| PersonInput::Text { text: it.into() }).collect()
}

fn key(name: &str) -> Vec<PersonInput> {
    vec![PersonInput::Key { key: name.into() }]
}

struct Lesson {
    stage: Stage,
    done: Vec<Demonstrated>,
}

impl Lesson {
    async fn on(&mut self, html: &str) {
        self.stage.browser.end_demonstration().await;
        self.stage.show(&format!("{STYLE}{html}")).await;
        self.stage.browser.begin_demonstration().await;
        self.done.clear();
    }

    /// Nothing is taken in between, as when the person is quicker than Waymark.
    async fn hurry(&self, inputs: &[Vec<PersonInput>]) {
        // A dialog is told as an error.
        let _ = self.stage.browser.remote().send(&inputs.concat()).await;
    }

    async fn take(&mut self, inputs: &[Vec<PersonInput>]) {
        self.hurry(inputs).await;
        let stirred = tokio::time::timeout(Duration::from_secs(30), self.stage.browser.stirred()).await;
        assert!(stirred.is_ok(), "nothing was heard after {} steps", self.done.len());
        self.done.extend(self.stage.browser.demonstrated().await);
    }

    async fn steps(&mut self) -> Vec<String> {
        self.done.extend(self.stage.browser.flush_demonstration().await);
        self.done.iter().map(worded).collect()
    }
}

/// The call, with the element's name for its id.
fn worded(Demonstrated { action, before, reply, .. }: &Demonstrated) -> String {
    let element = action.element().map(|id| before.elements.iter().find(|it| it.id == id).unwrap());
    assert_eq!(element.map(|it| it.id), action.element().and(reply.report.target.as_ref()).map(|it| it.element.id));
    let name = element.map_or("", |it| &it.name);
    match action {
        Action::Click { count, .. } => format!("click {name}{}", if count.is_some() { " twice" } else { "" }),
        Action::Hover { .. } => format!("hover {name}"),
        Action::Type { text, submit, .. } => format!("type {name}: {text}{}", if *submit { " ⏎" } else { "" }),
        Action::Select { option, .. } => format!("select {name}: {}", option.labels().join(", ")),
        Action::SetDate { date, .. } => format!("date {name}: {date}"),
        Action::Navigate { url } => format!("open /{}", url.rsplit('/').next().unwrap()),
        other => json!(other).to_string(),
    }
}

#[tokio::test]
async fn what_a_person_enters_and_chooses_is_kept_as_they_meant_it() {
    let mut lesson = Lesson { stage: Stage::showing("").await, done: Vec::new() };
    lesson.stage.put("/in", "<h1>Welcome</h1>");
    let form =
        "<form method=post action=/in><input aria-label=User name=u><input aria-label=Password name=p type=password>
        <select aria-label=Team name=t><option>Red<option>Blue</select><button>Sign in</button></form>
        <script>document.forms[0].u.oninput = () => history.replaceState(0, '', '#' + Date.now())</script>";
    lesson.on(form).await;
    let (name, password) = ([keys("Anx"), key("Backspace"), keys("n")].concat(), keys("s3cret-word"));
    lesson.hurry(&[click(line(0)), name, key("Tab"), password, key("Tab"), key("ArrowDown"), click(line(3))]).await;
    let secret = "{{secret:PASSWORD_127_0_0_1}}";
    let typed = format!("type Password: {secret}");
    assert_eq!(lesson.steps().await, ["type User: Ann", &typed, "select Team: Blue", "click Sign in"]);
    let sent = &lesson.done[3].reply;
    assert!(sent.observation.text.contains("Welcome") && sent.report.verdict == Verdict::Changed, "{sent:?}");
    let fields = &sent.place.as_ref().unwrap().fields;
    assert_eq!((fields[0].value.as_deref(), fields[1].typed.as_deref()), (Some("Ann"), Some(secret)));
    let writes = lesson.stage.browser.dispatches();
    assert_eq!(Vec::from_iter(writes.iter().map(|it| Some(it.deed))), [sent.deed]);
    assert!(!format!("{:?}{writes:?}", lesson.done).contains("s3cret"));
    assert!(lesson.done[0].screenshot.is_some());

    let lists = "<input aria-label=City id=city><div role=combobox aria-label=Size tabindex=0 id=size>Any</div>
        <div class=list id=cities style=top:40px hidden><div>Paris, France</div><div>Parma, Italy</div></div>
        <div class=list id=sizes style=top:80px hidden><div role=option>Small</div><div role=option>Large</div></div>
        <script>const take = (it) => { city.value = it.textContent.split(',')[0]; cities.hidden = true };
        city.oninput = () => cities.hidden = false; cities.onclick = (e) => take(e.target);
        city.onkeydown = (e) => { if (e.key == 'Enter' && !cities.hidden) take(cities.lastChild) };
        size.onclick = () => sizes.hidden = false; onkeydown = (e) => { if (e.key == 'Escape') sizes.hidden = true };
        sizes.onclick = (e) => { size.textContent = e.target.textContent; sizes.hidden = true }</script>";
    lesson.on(lists).await;
    lesson.take(&[click(line(0)), keys("Par"), click(line(1))]).await;
    lesson.hurry(&[click(line(1)), key("Escape"), click(line(1)), click(line(3))]).await;
    lesson.hurry(&[click(line(0)), key("Control+a"), keys("Pa"), key("Enter")]).await;
    let chosen = ["type City: Par", "click Paris, France", "select Size: Large", "type City: Pa", "click Parma, Italy"];
    assert_eq!(lesson.steps().await, chosen);

    let calendar = "<input aria-label=Day id=day readonly><div class=list id=picker style=top:40px hidden></div>
        <script>let month = 0; const draw = () => { const first = new Date(2027, month, 1); let days = '';
        for (let at = -first.getDay(); at < new Date(2027, month + 1, 0).getDate(); at++)
            days += (at + first.getDay()) % 7 ? '' : '<tr>', days += at < 0 ? '<td>' : `<td style=height:40px>${at + 1}`;
        picker.innerHTML = `<button aria-label='Next month'>›</button><div>${first.toLocaleString('en', {month: 'long'})} 2027</div>
            <table style='display:table;border-spacing:0;width:280px'>${days}</table>` };
        day.onclick = () => { picker.hidden = false; draw() };
        picker.onclick = ({ target }) => { if (target.localName == 'button') month++, draw();
            else day.value = `2027-0${month + 1}-${target.textContent.padStart(2, 0)}`, picker.hidden = true }</script>";
    lesson.on(calendar).await;
    lesson.take(&[click(line(0))]).await;
    lesson.hurry(&[click(line(1)), click(line(1)), click(line(5))]).await;
    assert_eq!(lesson.steps().await, ["date Day: 2027-03-14"]);
}

#[tokio::test]
async fn a_person_is_followed_through_menus_frames_dialogs_and_tabs_and_a_page_forges_nothing() {
    let mut lesson = Lesson { stage: Stage::showing("").await, done: Vec::new() };
    lesson.stage.put("/inner", &format!("{STYLE}<form><input aria-label=Note name=n></form>"));
    lesson.stage.put("/other", &format!("{STYLE}<button onclick=\"this.after('Liked')\">Like</button>"));
    let page = "<style>#menu .list{display:none;top:40px;z-index:auto} #menu:hover .list{display:block}</style>
        <div id=menu>More<div class=list><button onclick=\"if (confirm('Sure?')) out.append('Gone')\">Remove</button></div></div>
        <p id=out></p><iframe src=OTHER_SITE/inner style=border:0></iframe><a href=/other target=_blank>Other</a>
        <button id=forged onclick=\"out.append('.')\">Forged</button><input id=field>
        <script>menu.addEventListener('click', () => { forged.click(); field.focus();
            document.execCommand('insertText', false, 'forged'); forged.dispatchEvent(new PointerEvent('pointerdown', {bubbles: true}));
            window.waymarkShown?.('{}') })</script>";
    lesson.on(page).await;
    lesson.take(&[vec![PersonInput::Move { point: line(0) }], click(line(1))]).await;
    lesson.take(&[key("Enter")]).await;
    lesson.take(&[click(line(2))]).await;
    lesson.take(&[keys("Hi"), key("Enter")]).await;
    lesson.steps().await;
    lesson.take(&[click(line(3))]).await;
    lesson.take(&[click(line(0))]).await;
    let accepted = r#"{"dialog":{"accept":true,"text":null}}"#;
    let steps = ["hover More", "click Remove", accepted, "type Note: Hi ⏎", "click Other", "click Like"];
    assert_eq!(lesson.steps().await, steps);
    // A routine keeps a hover only if it brought up what comes next.
    let lists_remove = |at: usize| lesson.done[at].before.elements.iter().any(|it| it.name == "Remove");
    assert_eq!([lists_remove(0), lists_remove(1)], [false, true]);
    let said = |at: usize| lesson.done[at].reply.report.summary.clone();
    assert!(said(1).contains("Sure?") && said(2).contains("Gone"), "{} {}", said(1), said(2));
    assert!(said(4).contains("new tab") && said(5).contains("Liked"), "{} {}", said(4), said(5));

    // To the page, these are the browser's own address bar and Back button.
    lesson.done.clear();
    lesson.stage.act("navigate", json!({ "url": lesson.stage.url("/inner") })).await;
    lesson.steps().await;
    lesson.stage.act("back", json!({})).await;
    assert_eq!(lesson.steps().await, ["open /inner", r#"{"back":{}}"#]);
}
