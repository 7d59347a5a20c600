use serde_json::json;

use super::fill;
use crate::stage::Stage;

/// Takes its keys through an unseen textarea and a paste from the clipboard, closes brackets, indents, and draws
/// three lines in reverse order.
const CODE_EDITOR: &str = r"<div aria-label=Code style='height:80px;position:relative' onmousedown='t.focus();return false'>
    <div id=view style='cursor:text;height:80px'></div><textarea id=t style='opacity:0;position:absolute;top:0'></textarea></div>
    <script>let text = 'old', all = false;
    const line = (it, at) => `<pre style='position:absolute;margin:0;top:${at * 18}px'>${it}</pre>`;
    const put = (it) => {
      text = (all ? '' : text) + it; all = false;
      view.innerHTML = text.split('\n').slice(0, 3).map(line).reverse().join('');
    };
    t.oninput = () => { put(t.value.replaceAll('(', '()').replaceAll('\n', '\n  ')); t.value = '' };
    t.onkeydown = (e) => e.key == 'Backspace' ? put('') : all = e.key == 'a' && (e.ctrlKey || e.metaKey);
    t.onpaste = (e) => { navigator.clipboard.read().then(() => navigator.clipboard.readText()).then(put); e.preventDefault() };
    t.oncopy = (e) => e.clipboardData.setData('text/plain', all ? text : '');
    put('')</script>";

async fn replace(stage: &mut Stage, name: &str, part: &str, text: &str, expected: &str) {
    let said = stage.act("type", json!({ "id": stage.element(name).id, "replace": part, "text": text })).await;
    assert!(said.contains(expected), "{expected:?} is not in {said:?}\n{}", stage.seen.text);
}

#[tokio::test]
async fn editors_take_text_letter_for_letter_and_in_parts() {
    let mut stage = Stage::showing(CODE_EDITOR).await;
    fill(&mut stage, "type", "Code", "a:\n  f(1)\nb:\n  hour: 3", "hour: 3\"").await;
    assert_eq!(stage.element("Code").value.as_deref(), Some("a:\n  f(1)\nb:"));
    replace(&mut stage, "Code", "hour: 3", "hour: 4", "hour: 4\"").await;
    assert_eq!(stage.element("Code").value.as_deref(), Some("a:\n  f(1)\nb:"));

    stage
        .show(
            "<div aria-label=Letter contenteditable><h2>Plan</h2><p>Due <b>Monday</b> at ten</p><p>Call at two</p></div>
            <textarea aria-label=Note>one\ntwo</textarea><input aria-label=Mail type=email value=li@old.example>
            <input aria-label=Key type=password value=hunter2>",
        )
        .await;
    replace(&mut stage, "Letter", "at", "by", "stands there 2 times").await;
    replace(&mut stage, "Letter", "Sunday", "Friday", "does not hold").await;
    replace(&mut stage, "Letter", "Due **Monday**", "Due **Friday**", "changed").await;
    replace(&mut stage, "Letter", " at ten", "", "changed").await;
    assert_eq!(stage.element("Letter").value.as_deref(), Some("## Plan\nDue **Friday**\nCall at two"));
    replace(&mut stage, "Mail", "old", "new", r#"now holds "li@new.example""#).await;
    replace(&mut stage, "Key", "hunter", "x", "can only be typed as a whole").await;
    replace(&mut stage, "Note", "two", "three", "changed").await;
    assert_eq!(stage.element("Note").value.as_deref(), Some("one\nthree"));
    assert_eq!(stage.act("press", json!({ "key": "Home" })).await, "changed: the caret is now at line 2, column 1");
    assert!(stage.act("press", json!({ "key": "Home" })).await.starts_with("no effect"));
}

#[tokio::test]
async fn a_field_is_judged_by_what_it_keeps() {
    let mut stage = Stage::showing(
        r"<input aria-label=Drops onchange='value=``'><input aria-label=Price onblur='value=(+value).toFixed(2)'>
        <input aria-label=Whole oninput='value=value.replace(`.`,``)'><input aria-label=Short maxlength=2>
        <input aria-label=Redrawn oninput='setAttribute(`value`,value);outerHTML=outerHTML'>
        <input aria-label=Due onchange='if(!/^(0\d|1[012])\/\d\d\/\d{4}$/.test(value))value=``'>
        <p><input id=d aria-label=End><input type=date tabindex=-1 style='opacity:0;width:9px'
          onchange='d.value=value.split(`-`).reverse().join(`/`)'></p>
        <p><span onclick='outerHTML=`<input id=c aria-label=Cell onchange=s.disabled=false>`;c.focus()'>Edit</span>
        <button id=s disabled onclick='textContent=`Saved`'>Save</button></p>
        <input aria-label=City oninput='hints.hidden=false' onblur='hints.hidden=true'><p id=hints hidden><button>Kiel</button>",
    )
    .await;
    for (name, text, submit, expected, falls_short) in [
        ("Drops", "soon", false, r#"still holds "", not "soon""#, true),
        ("Price", "12.5", false, r#"now holds "12.50""#, false),
        ("Whole", "12.5", false, r#"now holds "125""#, true),
        ("Short", "abc", true, "Enter was not pressed", true),
        ("Redrawn", "Hamburg", false, r#"now holds "Hamburg""#, false),
        ("City", "Ki", false, r#"now holds "Ki""#, false),
    ] {
        let report =
            stage.reply("type", json!({ "id": stage.element(name).id, "text": text, "submit": submit })).await.report;
        assert!(report.summary.contains(expected) && report.fell_short == falls_short, "{}", report.summary);
    }
    stage.assert_shows("Kiel");
    for (name, date, held) in [("Due", "2028-03-31", "03/31/2028"), ("End", "2028-03-04", "04/03/2028")] {
        let said = stage.act("set_date", json!({ "id": stage.element(name).id, "date": date })).await;
        assert_eq!(stage.element(name).value.as_deref(), Some(held), "{said}");
    }
    fill(&mut stage, "type", "Edit", "7", r#"now holds "7""#).await;
    let saved = stage.reply("click", json!({ "id": stage.element("Save").id })).await;
    assert!(saved.report.summary.contains("Saved"), "{}", saved.report.summary);
    assert_eq!(saved.place.unwrap().control, "Save", "the field that was left on the way is not what was pressed");
}
