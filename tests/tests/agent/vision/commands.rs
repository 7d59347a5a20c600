//! Calibration, export, and screenshots for the main model.

use serde_json::json;
use waymark_protocol::CoordinateSpace;
use waymark_tests::{Home, Reply, ScriptedModel};

use super::picture::{Patch, Picture};
use super::stand_in::{GUI_PLUS, Profile};
use super::targets::{RED, Targets, square};
use super::vision_act;
use crate::shop::{Shop, ended, events, search};

fn button(picture: &Picture) -> Patch {
    let colours = [
        ("Red", [0xd3, 0x2f, 0x2f]),
        ("Blue", [0x15, 0x65, 0xc0]),
        ("Green", [0x2e, 0x7d, 0x32]),
        ("Orange", [0xe6, 0x6a, 0x00]),
        ("Purple", [0x7b, 0x1f, 0xa2]),
        ("Black", [0x11; 3]),
    ];
    let (_, colour) = colours.into_iter().find(|(name, _)| picture.text.contains(name)).unwrap();
    picture.patches(colour, 20, 20)[0]
}

#[test]
fn calibration_counts_hits_and_spots_the_wrong_space() {
    let calibrate = |profile: Profile| {
        let vision = profile.clicking(button);
        let model = ["--vision-base-url", &vision.base_url(), "--vision-model", profile.model];
        Home::default().waymark(&[&["calibrate", "--headless", "--json"][..], &model].concat()).json()
    };
    let right = calibrate(GUI_PLUS);
    assert!(
        right["hits"] == 6 && right["mean_error"].as_f64().unwrap() < 2.0 && right["likelier_space"].is_null(),
        "{right}"
    );
    assert_eq!(calibrate(Profile { space: CoordinateSpace::Thousandths, ..GUI_PLUS })["likelier_space"], "thousandths");
}

#[test]
fn an_export_holds_the_image_that_was_sent() {
    let targets = Targets::with(ScriptedModel::replying([vision_act(RED), Reply::finish("Hit.")]));
    let vision = GUI_PLUS.clicking(square);
    let result = ended(&targets.run(&vision, GUI_PLUS.model, "1", "red was hit"), "verified", None);
    let export = targets.shop.home.waymark(&["history", "export", result["id"].as_str().unwrap(), "out"]);
    let read = |name: &str| std::fs::read(targets.shop.home.path().join(export.stdout.trim()).join(name)).unwrap();
    let run: serde_json::Value = serde_json::from_slice(&read("run.json")).unwrap();
    let sent = run["files"].as_array().unwrap().iter().find(|file| file["shows"] == "sent").unwrap();
    assert_eq!(read(sent["file"].as_str().unwrap()), Picture::of(&vision.request(1)).png);
    assert_eq!((&run["result"], &run["missing"]), (&result, &json!([])));
}

#[test]
fn a_main_model_that_rejects_images_goes_on_with_text() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        _ if request.body.to_string().contains("data:image/") => Reply::error(400, "This model takes no image input."),
        2 => search(request),
        _ => Reply::finish("Done."),
    }));
    let result = ended(&shop.run(&["--send-screenshots"]), "verified", None);
    let warned: Vec<_> = events(&shop.home, &result, "warned").iter().map(|it| it["problem"]["code"].clone()).collect();
    assert_eq!((warned, shop.model.requests().len()), (vec![json!("images_rejected")], 3));
}
