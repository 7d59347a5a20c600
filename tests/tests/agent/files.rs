//! The file tools, the `file` check, and what becomes of the files that a run makes.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use axum::Router;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::get;
use calamine::{Data, Reader, Xlsx, open_workbook};
use serde_json::{Value, json};
use tempfile::TempDir;
use waymark_engine::{Config, Engine};
use waymark_tests::{Reply, Running, ScriptedModel, Server, StandIn};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shop::{Shop, click, ended, events};

/// `城市;价格`, `上海;520` and `北京;95`, as Chinese Windows saves them.
const GBK: &[u8] = b"\xb3\xc7\xca\xd0;\xbc\xdb\xb8\xf1\r\n\xc9\xcf\xba\xa3;520\r\n\xb1\xb1\xbe\xa9;95\r\n";
const PAGE: &str = r#"<a href="/stock" download="stock.csv">Stock</a> <input type="file" aria-label="Receipt">"#;

/// One page with this content, a Chinese font `/F`, and a drawing `/Loop` that places itself.
fn pdf(content: &str, trailer: &str) -> String {
    repeating_pdf(content, 1, trailer)
}

fn repeating_pdf(content: &str, times: usize, trailer: &str) -> String {
    let stream = |keys: &str, body: &str| format!("<<{keys}/Length {}>>\nstream\n{body}\nendstream", body.len());
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents[{}]\
             /Resources<</Font<</F 5 0 R>>/XObject<</Loop 6 0 R>>>>>>",
            "4 0 R ".repeat(times)
        ),
        stream("", content),
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H\
         /DescendantFonts[<</Type/Font/Subtype/CIDFontType0/FontDescriptor<<>>>>]>>"
            .into(),
        stream("/Subtype/Form", "/Loop Do"),
        format!("<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>", "AB".repeat(32)),
    ];
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), "xref\n0 8\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{index}trailer\n<</Size 8/Root 1 0 R{trailer}>>\nstartxref\n{}\n%%EOF\n", file.len())
}

#[test]
fn a_pdf_behind_a_login_and_a_printout_are_saved_and_read() {
    let invoice =
        async |headers: HeaderMap| match headers.get(AUTHORIZATION).is_some_and(|it| it == "Basic YW5uOmd1ZXN0") {
            true => ([(CONTENT_TYPE, "application/pdf")], pdf("BT /F 12 Tf 50 700 Td <53D1796891D1989D> Tj ET", ""))
                .into_response(),
            false => (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Basic realm=Bills")]).into_response(),
        };
    let bills = Server::start(Router::new().route("/invoice", get(invoice)));
    let model = ScriptedModel::start(|request| match request.number {
        1 => click(request, "Invoice"),
        2 => Reply::call("dialog", json!({"accept": true, "text": "ann:guest"})),
        3 => read("invoice.pdf"),
        4 => click(request, "Print"),
        5 => read("Slip.pdf"),
        _ => Reply::finish("Done."),
    });
    let page = format!(
        "<title>Slip</title><a href={} target=_blank>Invoice</a><p>Paid 4711<p><button onclick=print()>Print</button>",
        bills.url("/invoice")
    );
    let shop = Shop::of(&[("/", &page)], model.examiner(StandIn::default().intent("look")));
    let result = shop.run(&[]).json();
    let acted = events(&shop.home, &result, "acted");
    let output = |at: usize| acted.get(at).map(|it| it["report"]["output"].to_string()).unwrap_or_default();
    assert!(output(3).contains("发票金额") && output(5).contains("Paid 4711"), "{acted:#?}");
}

/// One sheet, with the same text in every cell.
fn ods(text: &str, rows: u32, columns: u32) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="S"><table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell office:value-type="string" table:number-columns-repeated="{columns}"><text:p>{text}</text:p>
        </table:table-cell></table:table-row></table:table></office:document-content>"#
    );
    let content: String = content.lines().map(str::trim).collect();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, text) in [("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(path: &str) -> Reply {
    Reply::call("read_file", json!({"path": path}))
}

fn write(path: &str, text: &str) -> Reply {
    Reply::call("write_file", json!({"path": path, "text": text}))
}

fn edit(path: &str, old: &str, new: &str) -> Reply {
    Reply::call("edit_file", json!({"path": path, "old": old, "new": new}))
}

/// Each call's verdict, summary and output, after the opening of the start page.
fn reports(shop: &Shop, result: &Value) -> Vec<String> {
    let said = |event: &Value| {
        ["verdict", "summary", "output"].map(|key| event["report"][key].as_str().unwrap_or_default()).join(": ")
    };
    events(&shop.home, result, "acted").iter().skip(1).map(said).collect()
}

/// Plays each step's call in a workspace, and expects its words in the report.
fn play(shop: &mut Shop, workspace: &Path, steps: Vec<(Reply, &str)>, arguments: &[&str], outcome: &str) -> Value {
    let (replies, expected): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    shop.model = ScriptedModel::replying(replies);
    let run = shop.run(&[&["--workspace", workspace.to_str().unwrap(), "--max-steps", "40"], arguments].concat());
    let reports = reports(shop, &run.json());
    for (report, expected) in reports.iter().zip(&expected) {
        assert!(report.contains(expected), "no {expected:?} in {report:?} of {reports:#?}");
    }
    assert_eq!(reports.len(), expected.len(), "{reports:#?}");
    ended(&run, outcome, None)
}

#[test]
fn people_s_files_are_read_and_a_spreadsheet_is_saved_and_checked() {
    let (mut shop, folder) = (Shop::replying([]), TempDir::new().unwrap());
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    put("prices.csv", GBK);
    put("edited.csv", GBK);
    put("invoice.pdf", pdf("BT /F 12 Tf 50 700 Td <53D1796891D1989D> Tj ET", "").as_bytes());
    put("scan.pdf", pdf("0 0 9 9 re f", "").as_bytes());
    put("endless.pdf", pdf("/Loop Do", "").as_bytes());
    put("locked.pdf", pdf("", "/Encrypt 7 0 R/ID[<01><01>]").as_bytes());
    put("long.txt", format!("{}the end", "一行文字\n".repeat(1000)).as_bytes());
    put("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let checks = "[[check]]\nkind='file'\npath='out/价格.xlsx'\ncontains=['上海', 520]\n\
                  [[check]]\nkind='output'\nfields=['city', 'price']";
    let checks = shop.home.file("checks.toml", checks);
    let finish =
        |city, price| Reply::call("finish", json!({"answer": "Saved.", "data": [{"city": city, "price": price}]}));
    let table = "city,price,code\n上海,520,007\n=1+1,12.50,\n";
    let steps = vec![
        (Reply::call("list_files", "{}"), "prices.csv (30 bytes)"),
        (read("prices.csv"), "城市;价格\r\n上海;520"),
        (read("invoice.pdf"), "发票金额"),
        (read("scan.pdf"), "probably scanned"),
        (read("long.txt"), "go on with offset=4000"),
        (read("endless.pdf"), "the PDF is damaged"),
        (Reply::call("read_file", json!({"path": "long.txt", "offset": 4000})), "the end"),
        (read("locked.pdf"), "needs a password"),
        (edit("edited.csv", "520\n北京", "521\n上海"), "changed: edited"),
        (edit("edited.csv", "上海", "x"), "has 2 matches"),
        (read("photo.png"), "it is not text, a table"),
        (finish("上海", 520), "the workspace has no such file"),
        (write("out/价格.xlsx", table), "changed: wrote"),
        (write("out/价格.xlsx", table), "no_effect"),
        (read("out/价格.xlsx"), "上海,520,007\n=1+1,12.5\n"),
        (write("invented.csv", "city,price\n广州,1\n"), "changed"),
        (read("invented.csv"), "广州,1"),
        (finish("广州", 1), "refused: these checks are not met"),
        (finish("北京", 520), "which is not in its row"),
        (finish("北京", 95), "every check met"),
    ];
    let result = play(&mut shop, folder.path(), steps, &["--checks", &checks], "verified");

    let edited = fs::read(folder.path().join("edited.csv")).unwrap();
    assert_eq!(edited, [&GBK[..11], b"\xc9\xcf\xba\xa3;521\r\n\xc9\xcf\xba\xa3;95\r\n"].concat());
    let made: Vec<_> = result["files"].as_array().unwrap().iter().map(|file| &file["path"]).collect();
    assert_eq!(made, ["edited.csv", "out/价格.xlsx", "invented.csv"]);
    let first_table = &events(&shop.home, &result, "acted")[2]["report"]["detail"];
    assert_eq!(first_table["rows"], json!([["城市", "价格"], ["上海", "520"], ["北京", "95"]]));

    // The history's copy outlives the workspace.
    drop(folder);
    let (engine, id) = (Engine::open(Config::new(shop.home.path())).unwrap(), result["id"].as_str().unwrap());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let save = |path| runtime.block_on(engine.save_made_file(id, path, &shop.home.path().join("saved")));
    let mut book: Xlsx<_> = open_workbook(save("out/价格.xlsx").unwrap()).unwrap();
    let cells = book.worksheet_range("Sheet1").unwrap();
    assert_eq!(cells[1], [Data::from("上海"), Data::Float(520.0), "007".into()]);
    assert_eq!(cells[2][..2], [Data::from("=1+1"), Data::Float(12.5)]);
    fs::write(save("invented.csv").unwrap(), "mine").unwrap();
    assert!(save("invented.csv").unwrap().ends_with("invented (2).csv") && save("prices.csv").is_err());
}

#[test]
fn a_small_file_that_would_exhaust_memory_or_the_stack_costs_one_refusal() {
    let (mut shop, folder) = (Shop::replying([]), TempDir::new().unwrap());
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    put("swelling.pdf", repeating_pdf(&" ".repeat(1 << 20), 2000, "").as_bytes());
    put("endless.pdf", pdf("/Loop Do", "").as_bytes());
    put("swelling.ods", &ods(&"x".repeat(1 << 20), 1, 2000));
    put("flood.ods", &ods("x", 1_000_000, 9000));
    put("ordinary.ods", &ods("tea", 1, 2));
    let steps = vec![
        (read("swelling.pdf"), "it unpacks to more than the limit of 1000 MB"),
        (read("endless.pdf"), "the PDF is damaged"),
        (read("ordinary.ods"), "tea,tea"),
        (read("swelling.ods"), "it unpacks to more than the limit of 1000 MB"),
        (read("flood.ods"), "more than the limit of 2 million cells"),
        (Reply::finish("Nothing."), "finished"),
    ];
    play(&mut shop, folder.path(), steps, &[], "verified");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_workspace_is_in_reach() {
    use std::os::unix::fs::symlink;

    let (mut shop, outer) = (Shop::of(&[("/", PAGE)], ScriptedModel::replying([])), TempDir::new().unwrap());
    let (folder, private) = (outer.path().join("work"), outer.path().join("private.txt"));
    fs::create_dir(&folder).unwrap();
    fs::write(&private, "private").unwrap();
    for (target, link) in [("../private.txt", "link"), ("../new.txt", "dangling"), ("..", "up"), ("a.txt", "near")] {
        symlink(target, folder.join(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(folder.join("pipe")).status().unwrap().success());
    let steps = vec![
        (
            Reply::call("set_checks", json!({"checks": [{"kind": "file", "path": "a.txt", "contains": ["two"]}]})),
            "added: 1",
        ),
        (read("../private.txt"), "outside the workspace"),
        (read(private.to_str().unwrap()), "outside the workspace"),
        (write(folder.join("a.txt").to_str().unwrap(), "one"), "changed"),
        (read("link"), "outside the workspace"),
        (write("dangling", "x"), "a link to nowhere"),
        (edit("near", "one", "two"), "changed"),
        (write("up/new.txt", "x"), "outside the workspace"),
        (read("pipe"), "not an ordinary file"),
        (Reply::call("list_files", "{}"), "files in the workspace: 1"),
        (Reply::call("upload", json!({"id": 2, "path": "link"})), "outside the workspace"),
        (Reply::finish("Saved."), "every requirement proved"),
    ];
    play(&mut shop, &folder, steps, &[], "verified");
    assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 2);

    let steps = vec![
        (read("history.db"), "Waymark's own folder"),
        (write("notes/planted.md", "x"), "Waymark's own folder"),
        (Reply::call("upload", json!({"id": 2, "path": "tidy.lock"})), "not a file in the workspace"),
        (Reply::call("list_files", "{}"), "files in the workspace: 0"),
        (Reply::finish("Nothing."), "finished"),
    ];
    let home = shop.home.path().to_owned();
    play(&mut shop, &home, steps, &[], "verified");
}

#[test]
fn a_download_is_kept_listed_and_counts_as_seen() {
    let step = std::sync::atomic::AtomicUsize::new(0);
    let model = ScriptedModel::start(move |request| match step.fetch_add(1, std::sync::atomic::Ordering::SeqCst) {
        0 => click(request, "Stock"),
        _ if !request.messages().iter().any(|it| it.to_string().contains("into the workspace")) => {
            Reply::call("wait", json!({"seconds": 1}))
        }
        _ => read("stock.csv").and("finish", json!({"answer": "In stock.", "data": [{"tea": "T101", "left": 7}]})),
    });
    let shop = Shop::of(&[("/", PAGE), ("/stock", "tea,left\nT101,7\n")], model);
    let checks = shop.home.file("checks.toml", "[[check]]\nkind='output'\nfields=['tea']");
    let result = ended(&Running::start(shop.command().args(["--checks", &checks])).wait(), "verified", None);
    let id = result["id"].as_str().unwrap();
    let full = shop.home.path().join("workspaces").join(id).join("stock.csv");
    assert!(shop.home.waymark(&["history", "show", id]).stdout.contains(&format!("File: {}", full.display())));

    shop.home.waymark(&["history", "export", id, "out", "--format", "html"]);
    let report = fs::read_dir(shop.home.path().join("out")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(report).unwrap().contains("<td>stock.csv</td>"));
}
