//! What is not on the page yet: answers that are on their way, and sections that are closed.

use serde_json::json;

use crate::script::Script;

#[tokio::test]
async fn answers_are_waited_for_and_closed_sections_are_searched() {
    let mut script = Script::new().await;
    let worker = |work: &str| {
        format!(
            "<button onclick='w.postMessage(1)'>Go</button><p id=out></p><script>
            const w = new Worker(URL.createObjectURL(new Blob([`onmessage = () => {{ {work} }}`])));
            w.onmessage = ({{ data }}) => out.textContent = data</script>"
        )
    };
    let late = "setTimeout(() => postMessage('Total 42'), 700)";
    script.go(&worker(late), "changed: *Total 42").await;
    script.go(&worker(&format!("postMessage('Calculating…'); {late}")), "changed: *Total 42").await;
    let rounds = "say('Begun'); n = 0; (function poll() { if (++n == 25) say('Too late'); setTimeout(poll, 100) })()";
    let said = script.go(&format!("<button onclick=\"{rounds}\">Go</button>"), "changed: *Begun").await;
    assert!(!said.contains("Too late"), "an idle poll was waited for: {said}");

    script
        .show(
            "<details><summary>Returns</summary><p>Within 30 <b>days</b></p><p hidden>never shown</p></details>
            <button role=tab aria-controls=fees>Fees</button><div id=fees hidden>Postage is 4 euros</div>
            <div><h3 onclick=''>Warranty</h3><div hidden>Two years of cover</div></div><p hidden>stray words</p>",
        )
        .await;
    for (text, opener, words) in
        [("30 days", "Returns", "Within 30 days"), ("postage", "Fees", "4 euros"), ("two years", "Warranty", "inside")]
    {
        let id = script.id(opener).await;
        let found = script.stage.reply("find", json!({ "text": text })).await.report.output.unwrap_or_default();
        assert!(found.starts_with(&format!("[{id}]")) && found.contains(words), "{text}: {found}");
    }
    for text in ["never shown", "stray words"] {
        script.act("find", json!({ "text": text }), "no match").await;
    }
    script.end();
}
