//! A Chinese window shows no English of Waymark's own. The pages, the tasks and the model speak only Chinese here,
//! so any English that shows is Waymark's.

use serde_json::json;
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel, StandIn};

use crate::desktop::Desktop;
use crate::review::STEPS;
use crate::window::Window;

const HOME: &str = "\u{E011}";
const ARROW_DOWN: &str = "\u{E015}";

const BASKET: &str = r#"<meta charset="utf-8"><title>购物车</title><body style="font: 24px sans-serif; margin: 60px">
<h1>购物车</h1><input id="remark" aria-label="备注" oninput="localStorage.remark = value">
<script>remark.value = localStorage.remark ?? ""</script><button disabled>比较</button><p id="said"></p>
<table cellpadding="16" onclick="
  event.target.closest('tr').remove(); said.textContent = `购物车里还剩 ${this.rows.length} 件`">
<tr><td>钢水壶<td>¥40<td><button>删除钢水壶</button>
<tr><td>玻璃水壶<td>¥55<td><button>删除玻璃水壶</button></table>"#;

const TABS: [&str; 7] = ["决策", "元素", "变化", "核验", "知识", "模型", "日志"];

/// Each text, tip and label with two English words in a row. The listing and the request are the model's, and
/// an element's markup is the page's.
const ENGLISH: &str = r#"const texts = [...document.querySelectorAll('body *')]
    .filter((element) => !element.closest('.listing, .request-fold, .request-raw'))
    .flatMap((element) => [
        [...element.childNodes].map((node) => node.nodeValue ?? '|').join(''),
        ...['title', 'aria-label', 'placeholder', 'alt'].map((name) => element.getAttribute(name) ?? ''),
    ]);
    return texts.filter((text) => /\b[A-Za-z][a-z]+ [a-z]+\b/.test(text.replace(/<\w+ \w+=\w+>/g, '')))"#;

/// Makes a fault of each common kind on its way to a verified end.
fn keep_one_kettle(request: &ModelRequest) -> Reply {
    let click = |name| Reply::call("click", json!({"id": request.id(name)}));
    match request.number {
        1 => Reply::call("set_checks", json!({"checks": [{"kind": "text", "contains": "购物车里还剩 1 件"}]})),
        2 => click("比较"),
        3 => Reply::call("click", json!({"id": 9999})),
        4 => Reply::text("先写备注。").and("type", json!({"id": request.id("备注"), "text": "尽快发货"})),
        5 => Reply::finish("已经完成。"),
        6 => click("删除钢水壶"),
        7 => click("删除玻璃水壶"),
        8 => Reply::finish("留下了钢水壶。"),
        _ => Reply::call("click", json!({"id": request.id("比较")})),
    }
}

fn agree(request: &ModelRequest) -> Reply {
    let evidence: Vec<_> = request.evidence().into_iter().map(|(name, _)| name).collect();
    Reply::call(
        "verdict",
        json!({"items": [{"requirement": 1, "met": true, "why": "只剩一件。", "evidence": evidence}]}),
    )
}

impl Window {
    async fn assert_chinese(&self, place: &str) {
        assert_eq!(self.script(ENGLISH, json!([])).await, json!([]), "English in {place}");
    }

    async fn submit(&self, task: &str, url: &str) {
        self.fill("task", task).await;
        self.fill("url", url).await;
        self.click("[type=submit]", "运行").await;
    }

    /// Looks at the ended run as it opens, and then at every tab of every step.
    async fn assert_review_is_chinese(&self, last_step: usize) {
        self.assert_chinese("the end of the run").await;
        self.show_steps().await;
        // The list draws only the rows in view, so the keyboard walks it.
        self.press(STEPS, HOME).await;
        for step in 0..=last_step {
            self.find(&format!("#step-{step}[aria-selected=true]"), "").await;
            for tab in TABS {
                self.click("[role=tab]", tab).await;
                self.find("[role=tab][aria-selected=true]", tab).await;
                self.assert_chinese(&format!("the tab {tab} of step {step}")).await;
            }
            self.press(STEPS, ARROW_DOWN).await;
        }
        self.find("#step-result[aria-selected=true]", "").await;
        self.assert_chinese("the result").await;
    }
}

#[tokio::test]
async fn runs_approvals_and_faults_are_told_in_chinese() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", BASKET)]));
    let model = ScriptedModel::start(keep_one_kettle).examiner(StandIn::of("state").answering("verdict", agree));
    let named = json!({"base_url": model.base_url(), "model": ScriptedModel::NAME});
    let settings = json!({"version": 1, "language": "zh", "model": named, "browser": {"headless": true}});
    home.file("settings.json", settings.to_string());
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("设置").await;
    window.go_to("浏览器").await;
    window.press("[name=certificate]", &home.file("notes.txt", "请联系管理员。")).await;
    window.find("[role=alert]", "notes.txt").await;
    window.assert_chinese("the notice of a bad file").await;
    window.picture("bad-input-zh").await;

    window.go_to("新任务").await;
    window.submit("整理购物车", &pages.url("/")).await;
    for (button, decision) in [("删除钢水壶", "不允许"), ("删除玻璃水壶", "允许")] {
        window.find(".live-approval", button).await;
        window.assert_chinese("an approval").await;
        window.click(".live-approval button:enabled", decision).await;
    }
    assert_eq!(window.outcome().await, "已核验");
    window.assert_review_is_chinese(8).await;
    window.click(".step", "删除钢水壶").await;
    window.click("[role=tab]", "决策").await;
    window.find(".decision .badge", "已拒绝").await;
    window.picture("declined-zh").await;

    window.go_to("新任务").await;
    window.click(".composer-tools button", "选项").await;
    window.fill("maxSteps", "2").await;
    window.submit("比较两件商品", &pages.url("/")).await;
    window.find(".run-header h1", "比较两件商品").await;
    assert_eq!(window.outcome().await, "失败");
    window.picture("failed-zh").await;
    window.assert_review_is_chinese(2).await;

    window.go_to("历史").await;
    window.find(".history-row", "整理购物车").await;
    window.assert_chinese("the history").await;

    // What is stored is data, so it follows a change of language. This also shows that the search finds English.
    window.go_to("设置").await;
    window.go_to("通用").await;
    window.click("[role=radio]", "English").await;
    window.go_to("History").await;
    window.click(".history-row", "比较两件商品").await;
    window.find("[role=alert]", "The run reached its step limit of 2").await;
    assert!(window.script(ENGLISH, json!([])).await.to_string().contains("step limit"));
}
