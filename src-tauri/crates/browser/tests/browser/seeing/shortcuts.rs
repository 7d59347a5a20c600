//! What a look skips, asks ahead or keeps for the sake of speed never changes what it says.

use serde_json::json;

use super::without_ids;
use crate::stage::Stage;

fn lines(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("<div style='height:20px'>Line {number}.</div>")).collect()
}

fn assert_lists(stage: &Stage, wanted: &[&str]) {
    let listing = without_ids(stage);
    assert!(wanted.iter().all(|text| listing.contains(text)), "{wanted:?} in:\n{listing}");
}

async fn long_lists_are_entered_wherever_they_show(stage: &mut Stage) {
    let mut list = lines(3_000);
    list[2_100] = "<div style='position:fixed;inset:300px 400px'>Pinned note</div>".into();
    stage.show(&format!("<main>{}</main><script>scrollTo(0, 22000)</script>", list.join("\n"))).await;
    assert_lists(stage, &["Line 1100.", "Line 1125.", "Pinned note"]);
    assert!(!without_ids(stage).contains("Line 900."));

    // The second column starts within a run whose ends are both far below.
    stage.show(&format!("<main style='columns:2;width:600px'>{}</main>", lines(760).concat())).await;
    assert_lists(stage, &["Line 0.", "Line 380.", "Line 400."]);
}

async fn each_listener_is_told_of_its_own_element(stage: &mut Stage) {
    let page = "<main id=m></main><script>for (let n = 0; n < 40; n++) {
        const host = m.appendChild(document.createElement('section'));
        const part = document.createElement('div');
        host.innerHTML = '<i hidden></i>'.repeat(n % 5);
        (n % 2 ? host.attachShadow({ mode: 'open' }) : host).append(part);
        part.textContent = 'Part ' + n;
        if (n % 7 == 0) part.addEventListener('click', () => {});
        if (n == 33) part.onmousedown = () => {};
    }</script>";
    stage.show(page).await;
    let listing = without_ids(stage);
    let clickable: Vec<_> = listing.lines().filter_map(|line| line.trim().strip_prefix("[] clickable ")).collect();
    assert_eq!(clickable, [0, 7, 14, 21, 28, 33, 35].map(|number| format!("\"Part {number}\"")));
}

async fn a_later_look_sees_every_kind_of_change(stage: &mut Stage) {
    let page = "<style>#late { display: none }</style><p id=late>Shown by a rule</p><p id=plain>Given a handler</p>
        <table><tr><td id=city>Oslo<td>Mon<td>1</tr><tr><td>Tue<td>2</tr></table><button id=b>Change</button>
        <script>b.onclick = () => {
            document.styleSheets[0].deleteRule(0);
            plain.onclick = () => {};
            city.rowSpan = 2;
        }</script>";
    stage.show(page).await;
    assert!(!without_ids(stage).contains("Oslo | Tue"));
    stage.click("Change").await;
    stage.act("observe", json!({})).await;
    assert_lists(stage, &["Shown by a rule", "[] clickable \"Given a handler\"", "Oslo | Tue | 2"]);
}

async fn a_later_look_finds_what_a_far_box_has_pinned(stage: &mut Stage) {
    let page = "<style>b { position: fixed; inset: 200px auto auto 600px }</style>
        <button id=pin>Pin</button><button id=add>Add</button>
        <footer style='margin-top:5000px'>End <i>Moved by a rule</i></footer><aside id=far>Far</aside>
        <script>
            pin.onclick = () => document.styleSheets[0].insertRule('i { position: fixed; top: 100px; left: 600px }');
            add.onclick = () => far.insertAdjacentHTML('beforeend', '<b>Added later</b>');
        </script>";
    stage.show(page).await;
    assert!(!without_ids(stage).contains("Moved by a rule"));
    stage.click("Pin").await;
    assert_lists(stage, &["Moved by a rule"]);
    stage.click("Add").await;
    assert_lists(stage, &["Added later"]);
}

/// A key restyles nothing, so each change is all that tells the look after it from the one before.
async fn a_still_page_is_walked_again_after_any_change(stage: &mut Stage) {
    let page = "<style>#ruled { visibility: hidden } [data-mood=on] #mooded { display: block !important }
            #inked { color: white } #tick:checked + p { display: none } u { display: block; margin-top: 2000px }</style>
        <p id=ruled>Shown by a rule</p><p id=inked>Inked by a rule</p><p id=mooded style=display:none>Shown by data</p>
        <p id=handled>Given a handler</p><p id=heard>Given a listener</p><button id=named></button><p id=host>Light</p>
        <input id=field aria-label=City><input id=tick type=checkbox aria-label=Tick><p>Unticked</p>
        <div id=box style='height:40px; overflow:auto'>Top<u>Scrolled to</u></div>
        <p id=faded style=opacity:0>Animated</p><u style=margin-top:4000px>The end</u>";
    let rule = |text: &str| format!("document.styleSheets[0].insertRule('{text} !important }}')");
    let changes = [
        (rule("#ruled { visibility: visible"), "Shown by a rule"),
        (rule("#inked { color: black"), "Inked by a rule"),
        ("document.body.dataset.mood = 'on'".into(), "Shown by data"),
        ("handled.onclick = () => {}".into(), "clickable \"Given a handler\""),
        ("heard.addEventListener('click', () => {})".into(), "clickable \"Given a listener\""),
        ("named.ariaLabel = 'Named late'".into(), "Named late"),
        ("host.attachShadow({ mode: 'open' }).innerHTML = 'In the shadow'".into(), "In the shadow"),
        ("field.value = 'Bergen'".into(), "Bergen"),
        ("tick.checked = true".into(), "\"Tick\" checked"),
        ("box.scrollTop = 9000".into(), "Scrolled to"),
        ("faded.animate({ opacity: [1, 1] }, 60000).pause()".into(), "Animated"),
        ("scrollTo(0, 9000)".into(), "The end"),
    ];
    let steps = changes.iter().map(|(script, _)| format!("() => {{ {script} }}")).collect::<Vec<_>>().join(",");
    stage.show(&format!("{page}<script>const steps = [{steps}]; onkeydown = () => steps.shift()()</script>")).await;
    for (script, shown) in changes {
        stage.act("observe", json!({})).await;
        assert!(!without_ids(stage).contains(shown), "before {script}");
        stage.act("press", json!({ "key": "F2" })).await;
        assert!(without_ids(stage).contains(shown), "after {script}: {}", without_ids(stage));
    }
}

#[tokio::test]
async fn shortcuts_leave_nothing_out() {
    let mut stage = Stage::showing("").await;
    long_lists_are_entered_wherever_they_show(&mut stage).await;
    each_listener_is_told_of_its_own_element(&mut stage).await;
    a_later_look_sees_every_kind_of_change(&mut stage).await;
    a_later_look_finds_what_a_far_box_has_pinned(&mut stage).await;
    a_still_page_is_walked_again_after_any_change(&mut stage).await;
}
