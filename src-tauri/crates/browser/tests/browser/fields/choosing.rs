use serde_json::json;

use super::fill;
use crate::script::Script;
use crate::stage::Stage;

/// Forty cities in a list that draws only the rows in view.
fn dropdown(search_box: &str, several: bool) -> String {
    format!(
        "<div id=d role=combobox aria-label=City tabindex=0 style='border:1px solid;min-height:24px'><span id=v></span></div>
        <div id=pop hidden>{search_box}<div id=box style='height:200px;overflow:auto'><div id=rows style='position:relative'></div></div></div>
        <script>
        let chosen = [];
        const show = open => {{ pop.hidden = !open; d.ariaExpanded = open; draw(); if (open) window.q?.focus() }};
        function draw() {{
          const all = Array.from({{ length: 40 }}, (_, n) => 'City ' + n).filter(it => it.includes(window.q?.value ?? ''));
          const first = box.scrollTop / 20 | 0;
          rows.style.height = all.length * 20 + 'px';
          rows.innerHTML = all.slice(first, first + 11).map((it, at) => `<div role=option aria-selected=${{chosen.includes(it)}}
            style='position:absolute;top:${{(first + at) * 20}}px'>${{it}}</div>`).join('');
        }}
        d.onclick = () => show(pop.hidden);
        d.onblur = () => window.q || show(false);
        box.onscroll = pop.oninput = draw;
        rows.onmousedown = () => false;
        rows.onclick = ({{ target: {{ textContent: it }} }}) => {{
          chosen = !{several} ? [it] : chosen.includes(it) ? chosen.filter(other => other != it) : [...chosen, it];
          v.textContent = chosen.join(', ');
          show({several});
        }};
        </script>"
    )
}

#[tokio::test]
async fn a_native_dropdown_is_chosen_from_by_label() {
    let mut stage = Stage::showing(
        "<select aria-label=Cabin><option>Economy<option>Premium economy<option>Business<option disabled>First
        <option>Club class<option>Sleeper class</select>",
    )
    .await;
    for (option, expected) in [
        ("business", r#"now holds "Business""#),
        ("Premium", r#"now holds "Premium economy""#),
        ("Busi", "has no option"),
        ("class", "fits several options"),
        ("First", "is disabled"),
        ("Cargo", r#"has no option "Cargo"; it has "Economy""#),
    ] {
        fill(&mut stage, "select", "Cabin", option, expected).await;
    }
}

#[tokio::test]
async fn a_drawn_dropdown_is_scrolled_or_searched() {
    let mut stage = Stage::showing(&dropdown("", false)).await;
    fill(&mut stage, "select", "City", "City 25", r#"now holds "City 25""#).await;
    stage.click("City").await;
    fill(&mut stage, "select", "City", "City 2", r#"now holds "City 2""#).await;
    fill(&mut stage, "select", "City", "14", r#"now holds "City 14""#).await;

    stage.show(&dropdown("<input id=q aria-label=Search>", false)).await;
    fill(&mut stage, "select", "City", "Lhasa", r#"has no option "Lhasa"; it has "City 0""#).await;
    assert_eq!(stage.element("Search").value.as_deref(), Some(""));
    fill(&mut stage, "select", "City", "City 17", r#"now holds "City 17""#).await;
}

#[tokio::test]
async fn choosing_again_never_takes_a_choice_back() {
    let mut stage = Stage::showing(&dropdown("", true)).await;
    fill(&mut stage, "select", "City", "City 1", r#"now holds "City 1""#).await;
    fill(&mut stage, "select", "City", "City 3", r#"now holds "City 1, City 3""#).await;
    fill(&mut stage, "select", "City", "City 1", r#"already holds "City 1, City 3""#).await;
    assert_eq!(stage.seen.elements.len(), 1, "the list is closed afterwards");
}

/// It shows no choice, marks the cursor's row as selected, and hands over its ticks when a second click closes it.
const TICKS: &str = "<div id=d role=combobox aria-label=Labels tabindex=0 style='position:relative;width:200px'>Tags
    <div id=m hidden style='position:absolute;top:24px;background:#fff'><a href=# class=selected>Clear</a><br>
    <a href=# class=checked>access</a><br><a href=#>network</a><br><a href=#>urgent</a></div></div><p style='height:99px'>
    <script>d.onclick = ({ target }) => {
      if (target.matches('a')) target.classList.toggle('checked');
      else if (m.hidden = !m.hidden) say('Took ' + [...m.querySelectorAll('.checked')].map(it => it.text).join('+'));
      return false }</script>";

/// Its choices are chips, and are left out of the list.
const CHIPS: &str = "<div id=d role=combobox aria-label=Team tabindex=0 style='border:1px solid;width:400px;height:24px'></div>
    <div id=m hidden style='position:absolute'></div><script>let held = ['Ann'];
    function draw() {
      d.innerHTML = held.map(it => `<span>${it}<i class=remove data-it=${it}>×</i></span> `).join('');
      m.innerHTML = ['Ann', 'Bo', 'Cy'].filter(it => !held.includes(it)).map(it => `<div role=option>${it}</div>`).join('') }
    d.onclick = ({ target }) => { held = held.filter(it => it != target.dataset.it); m.hidden = target != d; draw() };
    m.onclick = ({ target }) => { held.push(target.textContent); m.hidden = true; draw() };
    draw()</script>";

#[tokio::test]
async fn a_list_of_labels_becomes_the_whole_choice() {
    let native = "<select aria-label=To multiple><option selected>All<option>Legal<option>Sales</select>
        <select aria-label=Size><option>S<option>M</select>";
    let mut script = Script::new().await;
    for (html, name, option, expected) in [
        (native, "To", json!(["Sales", "Legal"]), r#"changed: *now holds "Legal, Sales""#),
        ("", "To", json!(["All", "Nobody"]), "refused: *has no option"),
        ("", "To", json!("All"), r#"changed: *now holds "All, Legal, Sales""#),
        ("", "Size", json!(["S", "M"]), "refused: *takes exactly one option"),
        (TICKS, "Labels", json!("urgent"), r#"changed: *now holds "access, urgent"*Took access+urgent"#),
        ("", "Labels", json!(["network", "urgent"]), r#"changed: *now holds "network, urgent"*Took network+urgent"#),
        (CHIPS, "Team", json!(["Bo", "Cy"]), r#"changed: *now holds "Bo*Cy"#),
        ("", "Team", json!(["Cy"]), r#"changed: *now holds "Cy"#),
        (&dropdown("", true), "City", json!(["City 1", "City 30"]), r#"changed: *now holds "City 1, City 30""#),
        ("", "City", json!(["City 2"]), r#"changed: *now holds "City 2""#),
    ] {
        if !html.is_empty() {
            script.show(html).await;
        }
        let id = script.id(name).await;
        script.act("select", json!({ "id": id, "option": option }), expected).await;
    }
    script.end();
}
