//! A looping model is hinted at, made to plan anew, and stopped.

use waymark_tests::ScriptedModel;

use crate::shop::{Shop, click, ended};

#[test]
fn a_dead_button_costs_six_steps() {
    let shop = Shop::of(&[("/", "<button>Go</button>")], ScriptedModel::start(|request| click(request, "Go")));
    assert_eq!(ended(&shop.run(&[]), "failed", Some("loop"))["steps"], 6);
    assert!(shop.model.request(3).last().contains("You are repeating yourself: click button \"Go\" does nothing"));
    assert!(shop.model.request(5).last().contains("Write a new plan"));
    assert!(shop.model.request(6).last().starts_with("refused: not run, because this call has been tried"));
}

#[test]
fn a_cycle_between_two_pages_ends_within_twelve_steps() {
    let pages = [("/", "First <a href=/b>On</a>"), ("/b", "Second <a href=/>On</a>")];
    let shop = Shop::of(&pages, ScriptedModel::start(|request| click(request, "On")));
    let result = ended(&shop.run(&[]), "failed", Some("loop"));
    assert!(result["steps"].as_u64().unwrap() <= 12, "{result}");
}
