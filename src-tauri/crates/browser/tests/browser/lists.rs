//! Reading lists, and moving through them. Each case of the text files is a name, a page and what is expected.

use std::collections::HashSet;

use axum::Router;
use serde_json::json;
use waymark_browser::{Advance, LaunchOptions, Secrets, Toward};
use waymark_protocol::{Cell, ListView, Way};

use crate::stage::Stage;

const SITE: &str = concat!("<meta charset=utf-8><body><script>", include_str!("lists/site.js"), "</script>");

fn cases(file: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    file.split("=== ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (html, expected) = rest.split_once("\n---\n").unwrap();
        (name, html, expected.trim_end())
    })
}

async fn main_list(stage: &mut Stage) -> ListView {
    stage.browser.lists().await.unwrap().into_iter().next().unwrap_or_default()
}

fn spelt(view: &ListView, site: &str) -> String {
    let spell = |Cell { text, struck, link, picture }: &Cell| {
        let marked = [(struck, " ~", ""), (link, " <", ">"), (picture, " [", "]")];
        let more = marked.iter().filter_map(|(it, open, close)| Some(format!("{open}{}{close}", it.as_ref()?)));
        text.clone() + &more.collect::<String>().replace(site, "")
    };
    let mut lines = vec![view.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>()];
    lines.extend(view.rows.iter().map(|row| row.cells.iter().map(spell).collect()));
    lines.iter().map(|cells| cells.join(" | ").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// Reads the main list from its start to its end, and says how that went.
async fn read_through(stage: &mut Stage) -> String {
    let mut view = main_list(stage).await;
    while let Advance::Moved(earlier) = stage.browser.advance(&view, Toward::Start).await.unwrap() {
        view = earlier;
    }
    let mut codes = Vec::new();
    let ending = loop {
        codes.extend(view.rows.iter().map(|row| row.cells[0].text.clone()));
        match stage.browser.advance(&view, Toward::Onward).await.unwrap() {
            Advance::Moved(next) => view = next,
            Advance::End => break String::new(),
            Advance::Stuck(why) => break format!(", stuck: {why}"),
        }
    };
    let distinct = codes.iter().collect::<HashSet<_>>().len();
    let is_in_order = codes.iter().enumerate().all(|(at, code)| *code == format!("K{at}"));
    let total = view.total.map(|total| format!(" of {total}")).unwrap_or_default();
    let repeats = if is_in_order { String::new() } else { format!(", {distinct} distinct") };
    format!("{} rows{total}{repeats}{ending}", codes.len())
}

#[tokio::test]
async fn tables_grids_and_cards_give_cells_under_headings() {
    let mut stage = Stage::showing("").await;
    for (name, html, expected) in cases(include_str!("lists/cells.txt")) {
        stage.show(html).await;
        assert_eq!(spelt(&main_list(&mut stage).await, &stage.url("")), expected, "{name}");
    }
}

#[tokio::test]
async fn every_kind_of_pager_is_followed_to_the_end_or_said_to_be_stuck() {
    let mut stage = Stage::showing("").await;
    stage.put("/frame", &format!("{SITE}<script>paged(25, (p, n) => to(p + 1, '›', p < n))</script>"));
    for (name, html, expected) in cases(include_str!("lists/pagers.txt")) {
        stage.show(&format!("{SITE}{html}")).await;
        assert_eq!(read_through(&mut stage).await, expected, "{name}");
    }
}

#[tokio::test]
async fn links_lead_through_documents_and_a_page_that_fails_is_no_end() {
    let page =
        |from: u32, next: &str| format!("{SITE}<script>document.write(table({from}, {from} + 50))</script>{next}");
    let mut stage = Stage::showing(&page(0, "<a href=/b>Weiter »</a>")).await;
    stage.put("/b", &page(50, "<a href=/c rel=next>Áfram</a>"));
    assert_eq!(read_through(&mut stage).await, "100 rows, stuck: the request for its next rows failed (404)");
    stage.put("/c", &page(100, ""));
    stage.show(&page(0, "<a href=/b>Next</a>")).await;
    assert_eq!(read_through(&mut stage).await, "150 rows");
}

#[tokio::test]
async fn a_list_is_read_again_only_when_it_or_its_filters_change() {
    let controls = "<label>Status <select><option>Open<option>Paid</select></label><p id=note>…</p>\
                    <button onclick='note.textContent=`Hello`'>Greet</button><button onclick='t.rows[1].remove()'>Drop</button>";
    let lists = "<table id=t><tr><th aria-sort=descending>Code<th>Price<tr><td>A<td>1<tr><td>B<td>2</table>\
                 <aside><ul><li><a href=/x>Seen lately</a><li><a href=/y>Seen before</a></ul></aside>";
    let mut stage = Stage::showing(&format!("{controls}{lists}")).await;
    let views = stage.browser.lists().await.unwrap();
    assert_eq!(
        views.iter().map(|view| (view.aside, view.after)).collect::<Vec<_>>(),
        [(false, None::<Way>), (true, None)]
    );
    assert_eq!(views[0].filters, ["Status: Open"]);
    assert!(views[0].order.as_ref().is_some_and(|order| order.column == "Code" && order.descending));
    let link = stage.element("Seen before").id;
    assert_eq!(stage.browser.list_holding(link, &views).await, Ok(views[1].handle));
    stage.click("Greet").await;
    assert_eq!(stage.browser.lists_if_changed().await.unwrap(), None);
    stage.click("Drop").await;
    assert_eq!(stage.browser.lists_if_changed().await.unwrap().unwrap()[0].rows.len(), 1);

    let name = "<label>Name <input value=Ann></label>";
    let record = format!("{name}<input required><input><input>");
    let tab = "<title>Products - Shop</title><div role=tablist><a role=tab aria-selected=true>";
    let mut cases = vec![
        (format!("{tab}<button>×</button> Products</a></div>"), vec![]),
        (format!("{tab}Overdue <button>×</button></a></div>"), vec!["Overdue"]),
        (format!("{tab}Products</a></div>"), vec!["Products"]),
        (format!("{name}<button>Add</button>"), vec!["Name: Ann"]),
        (format!("{name}<button>Save</button>"), vec!["Name: Ann"]),
        (format!("<button>Save</button><div>{name}{}<button>Add</button></div>", "<input>".repeat(7)), vec![]),
        (format!("<div class=filters>{record}</div><button>Save</button>"), vec!["Name: Ann"]),
    ];
    for saves in ["Save", "Save changes", "保 存"] {
        cases.push((format!("<button>{saves}</button><div>{record}</div>"), vec![]));
    }
    for adds in ["Save draft", "Add", "Create issue", "保存", "添加", "创建"] {
        cases.push((format!("<form>{name}<button>{adds}</button></form>"), vec![]));
    }
    for seeks in ["Search", "Filter", "Find", "Apply filters", "Go", "Show", "搜索", "查 询", "筛选"] {
        cases.push((format!("<form>{record}<button>{seeks}</button><button>Save</button></form>"), vec!["Name: Ann"]));
    }
    for (html, filters) in cases {
        stage.show(&format!("<meta charset=utf-8>{html}{lists}")).await;
        assert_eq!(main_list(&mut stage).await.filters, filters, "{html}");
    }
}

#[tokio::test]
async fn a_rows_own_page_is_read_behind_the_list_and_no_secret_leaves_either() {
    let mut secrets = Secrets::default();
    secrets.grant("KEY", "127.0.0.1", "Zq7-walrus-Kx91").unwrap();
    let mut stage = Stage::launching(Router::new(), LaunchOptions { secrets, ..LaunchOptions::default() }).await;
    stage
        .show(
            "<table><tr><th>Key<th>For<tr><td><a href='/own?Zq7-walrus-Kx91'>Zq7-<b>walrus</b>-Kx91</a><td>Ann</table>",
        )
        .await;
    let row = format!("{:?}", main_list(&mut stage).await.rows);
    assert!(row.contains("{{secret:KEY}}") && !row.contains("walrus"), "{row}");
    let late = "<script>fetch('/slow?ms=300').then(() => colour.textContent = 'Red')</script>";
    let own = "<h1>Lamp</h1><dl><dt>Colour<dd id=colour></dl><table><tr><th>Key<td>Zq7-walrus-Kx91</table><p><b>重量：</b>2 kg";
    stage.put("/own", &format!("{own}{late}"));
    let values = stage.browser.particulars(&stage.url("/own")).await.unwrap();
    let values: Vec<_> = values.iter().map(|(label, cell)| (label.as_str(), cell.text.as_str())).collect();
    assert_eq!(values, [("Heading", "Lamp"), ("Colour", "Red"), ("Key", "{{secret:KEY}}"), ("重量", "2 kg")]);
    assert!(stage.browser.particulars(&stage.url("/none")).await.unwrap_err().to_string().contains("404"));
    assert_eq!(stage.browser.observe().await.unwrap().tabs.len(), 1);
}

#[tokio::test]
async fn read_keeps_merged_cells_in_line_gives_whole_addresses_and_owns_up_to_its_limit() {
    let long = "x".repeat(300);
    let table = "<table><tr><th>Depot<th>Item<tr><td rowspan=2>Harbour<td>Rope<tr><td>Chain</table>";
    let mut stage = Stage::showing(&format!("{table}<p><a href=/{long}>Story</a><p><img src=/地图.png alt=Map>")).await;
    let report = stage.reply("read", json!({ "links": true })).await.report;
    let (text, site) = (report.output.unwrap(), stage.url(""));
    for part in
        ["| Harbour | Chain |".to_owned(), format!("[Story]({site}/{long})"), format!("![Map]({site}/地图.png)")]
    {
        assert!(text.contains(&part), "{part} is not in {text}");
    }
    assert!(report.passages.iter().any(|passage| passage.cells == ["Harbour", "Chain"]));
    let plain = stage.reply("read", json!({})).await.report.output.unwrap();
    assert!(plain.contains("Story") && !plain.contains("]("), "{plain}");
    let deep =
        "let at = document.body; for (let n = 0; n < 900; n++) at = at.appendChild(document.createElement('span'))";
    stage.show(&format!("<p>Top</p><script>{deep}; at.append('Deep')</script>")).await;
    let said = stage.act("read", json!({})).await;
    assert!(said.contains("the page goes on") && !said.contains("this is the end"), "{said}");
}

#[tokio::test]
async fn a_pager_is_known_by_its_name_in_many_languages() {
    let next = "Next,Older posts,Go to next page,下一页,后一页,下頁,次へ,次のページ,다음,Weiter,Nächste Seite,Page suivante,Siguiente,\
                Próxima,Seguinte,Successivo,Avanti,Volgende,Następna,Dalej,Další,Далее,Следующая,Вперёд,Nästa,Neste,Næste,\
                Seuraava,Sonraki,Tiếp,Berikutnya,ถัดไป,التالي,הבא,›";
    let more = "Load more,Show 20 more results,加载更多,查看更多,もっと見る,さらに表示,더보기,Mehr laden,Voir plus,Ver más,Показать ещё";
    let none = "Next step,Next month,Show more filters,Delete";
    let mut stage = Stage::showing("").await;
    for (names, way) in [(next, Some(Way::Page)), (more, Some(Way::LoadMore)), (none, None)] {
        let section =
            |name| format!("<section><table><tr><th>By {name}<tr><td>A</table><button>{name}</button></section>");
        stage.show(&(names.split(',').map(section).collect::<String>() + "<hr style='margin-top:2000px'>")).await;
        let views = stage.browser.lists().await.unwrap();
        assert_eq!(views.len(), names.split(',').count());
        for view in views {
            assert_eq!(view.after.filter(|way| *way != Way::Scroll), way, "{}", view.columns[0].name);
        }
    }
}
