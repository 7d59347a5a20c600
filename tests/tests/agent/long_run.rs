//! Long runs and small contexts.

use waymark_tests::{Reply, Running, ScriptedModel};

use crate::shop::{Shop, click, ended};

const PAGER: &str = "<button onclick='draw()'>Next</button><ul id=u></ul><script>let n = 0; function draw() { n++; \
    u.innerHTML = Array.from({length: 60}, (_, i) => `<li>Order ${n}-${i} for a kettle and two cups, ¥${n + i}`).join('') } draw()</script>";

#[test]
fn two_hundred_presses_of_next_are_no_loop_and_stay_flat() {
    let model = ScriptedModel::start(|request| match request.number {
        ..200 => click(request, "Next"),
        _ => Reply::never(),
    });
    let shop = Shop::of(&[("/", PAGER)], model);
    let run = Running::start(shop.command().args(["--max-steps", "200"]));
    for number in (20..=200).step_by(20) {
        shop.model.request(number);
    }
    let sizes: Vec<_> = shop.model.requests().iter().map(|request| request.body.to_string().len()).collect();
    let (early, late) = (sizes[20..60].iter().max().unwrap(), sizes[160..].iter().max().unwrap());
    assert!(late * 100 <= early * 105, "{early} bytes grew to {late}");
    assert!(shop.model.requests().iter().all(|request| !request.last().contains("repeating yourself")));
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/status", run.pid())).unwrap();
        // Without the program's own pages, which in a debug build outweigh all that a run keeps.
        let held = status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap();
        println!("largest request {early} bytes early and {late} late; memory {held} kB");
        assert!(held.parse::<u32>().unwrap() < 60_000, "{held} kB");
    }
}

#[test]
fn a_request_that_is_too_long_is_shortened_and_sent_again() {
    const MOST_BYTES: usize = 22_000;
    let model =
        ScriptedModel::start(|request| match (request.body.to_string().len(), request.last().contains("Order 6-0")) {
            (MOST_BYTES.., _) => {
                Reply::error(400, "This model's maximum context length was exceeded (context_length_exceeded).")
            }
            (_, true) => Reply::finish("Seen."),
            _ => click(request, "Next"),
        });
    let shop = Shop::of(&[("/", &PAGER.replace("two cups", &"two cups, ".repeat(40)))], model);
    assert_eq!(ended(&shop.run(&[]), "verified", None)["steps"], 6);
    assert!(shop.model.requests().len() > 6);
}
