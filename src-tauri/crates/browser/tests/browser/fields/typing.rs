use super::fill;
use crate::stage::Stage;

#[tokio::test]
async fn typing_reports_what_the_field_really_holds() {
    let mut stage = Stage::showing(
        r"<input aria-label=Name value=old><input aria-label=Short maxlength=3><input aria-label=Fixed readonly>
        <input aria-label=Card oninput='value=value.replace(/\D/g,``).replace(/(\d{4})(?=\d)/g,`$1 `)'>
        <input aria-label=Secret type=password><input aria-label=Day type=date>
        <div aria-label=Remark contenteditable><p>Old <b>words</b><p>here</div>
        <div role=slider aria-label=Bags tabindex=0 aria-valuenow=1.0 style='height:20px'
          onkeydown='this.ariaValueNow=(+this.ariaValueNow+1).toFixed(1)'></div>",
    )
    .await;
    for (name, text, expected) in [
        ("Name", "Zoë 韩 🙂", r#"now holds "Zoë 韩 🙂""#),
        ("Short", "abcde", r#"now holds "abc", not "abcde""#),
        ("Fixed", "a", "is read-only"),
        ("Card", "12345678", r#"now holds "1234 5678""#),
        ("Secret", "hunter2", "now holds the hidden text"),
        ("Day", "soon", "write it like 2027-01-15"),
        ("Day", "2027-01-15", r#"now holds "2027-01-15""#),
        ("Remark", "靠窗", r#"now holds "靠窗""#),
        ("Bags", "3", r#"now holds "3.0""#),
    ] {
        fill(&mut stage, "type", name, text, expected).await;
    }
}

#[tokio::test]
async fn keys_go_to_the_fields_that_they_are_meant_for() {
    let boxes = |attributes: &str, full: usize| {
        let advance = format!("oninput='if(value.length=={full})nextElementSibling?.focus()'");
        format!(
            "<p>{}</p>",
            ["A", "B", "C"].map(|name| format!("<input aria-label={name} {attributes} {advance}>")).concat()
        )
    };
    let mut stage = Stage::showing(&boxes("style='width:30px'", 1)).await;
    fill(&mut stage, "type", "A", "123", r#"now holds "123""#).await;
    assert_eq!(stage.element("C").value.as_deref(), Some("3"));

    stage.show(&boxes("maxlength=2 value=00", 2)).await;
    fill(&mut stage, "type", "A", "1234", r#"now holds "1234""#).await;
    assert_eq!(stage.element("C").value.as_deref(), Some("00"));

    stage.show("<input aria-label=Name><div onmousedown='return false'>Sort</div>").await;
    fill(&mut stage, "type", "Name", "Li", "now holds").await;
    fill(&mut stage, "type", "Sort", "price", "does not take text").await;
    fill(&mut stage, "select", "Sort", "price", "has no option").await;
    assert_eq!(stage.element("Name").value.as_deref(), Some("Li"));

    let edit = "{ this.innerHTML = `<input aria-label=Phone>`; this.firstChild.focus() }";
    for (handlers, expected) in [
        (format!("onclick='if (++n == 2) {edit}'"), r#"now holds "555""#),
        (format!("ondblclick='{edit}'"), r#"now holds "555""#),
        (format!("onclick='fetch(`/slow?ms=1`, {{ method: `POST` }}); if (++n == 2) {edit}'"), "does not take text"),
    ] {
        stage.show(&format!("<table><tr><td>Ann<td {handlers}>None yet</table><script>n = 0</script>")).await;
        fill(&mut stage, "type", "None yet", "555", expected).await;
    }

    stage
        .show(
            "<div aria-label=Code onmousedown='t.focus();return false'><pre id=p style='cursor:text'>old</pre>
            <textarea id=t style='opacity:0' oninput='p.append(value);value=``'
              onkeydown='if(event.key==`Backspace`)p.textContent=``'></textarea></div>",
        )
        .await;
    fill(&mut stage, "type", "Code", "new", r#"textarea "Code" now holds "new""#).await;
}
