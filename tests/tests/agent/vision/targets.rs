//! A scrolled page with two 12-pixel targets: a red one on a canvas, and a green one in a cross-site frame.

use waymark_tests::{Finished, Pages, ScriptedModel};

use super::picture::{Patch, Picture};
use crate::shop::Shop;

pub const RED: &str = "Click the red square";
pub const GREEN: &str = "Click the green square";

/// Where the red target's corner lies in the viewport, in CSS pixels.
pub const RED_CORNER: (f64, f64) = (411.0, 357.0);

const PAGE: &str = r#"<title>Targets</title><body style="margin: 0; height: 4000px">
<p id="log" style="position: fixed; top: 0; left: 20px">Hits:</p>
<div style="position: absolute; top: 1700px; left: 100px">CANVAS</div>
<iframe src="FRAME" style="position: absolute; top: 1850px; left: 700px; width: 440px; height: 280px; border: 5px solid gray"></iframe>
<script>
addEventListener("message", (event) => document.getElementById("log").append(` ${event.data} was hit`));
scrollTo(0, 1500);
</script>"#;

const CANVAS: &str = r##"<canvas id="board" width="400" height="240"></canvas><script>
const board = document.getElementById("board"), pen = board.getContext("2d");
const paint = (colour, ...box) => { pen.fillStyle = colour; pen.fillRect(...box); };
paint("#ddd", 0, 0, 400, 240);
paint("COLOUR", 311, 157, 12, 12);
board.onclick = ({offsetX: x, offsetY: y}) => {
  if (x < 311 || x >= 323 || y < 157 || y >= 169) return;
  paint("black", 301, 147, 32, 32);
  parent.postMessage("COLOUR", "*");
};
</script>"##;

pub struct Targets {
    pub shop: Shop,
    _frame: Pages,
}

impl Targets {
    pub fn with(model: ScriptedModel) -> Self {
        let green = CANVAS.replace("COLOUR", "green");
        let frame = Pages::serve(&[("/", green.as_str())]);
        let elsewhere = frame.url("/").replace("127.0.0.1", "localhost");
        let page = PAGE.replace("CANVAS", &CANVAS.replace("COLOUR", "red")).replace("FRAME", &elsewhere);
        let shop = Shop { task: "Hit the squares", ..Shop::of(&[("/", page.as_str())], model) };
        Self { shop, _frame: frame }
    }

    /// Runs with a vision model of this name, and a user's check that the page ends up showing `proof`.
    pub fn run(&self, vision: &ScriptedModel, name: &str, scale: &str, proof: &str) -> Finished {
        let checks = self.shop.home.file("checks.toml", format!("[[check]]\nkind = 'text'\ncontains = '{proof}'"));
        let url = vision.base_url();
        self.shop.run(&[
            "--vision-base-url",
            &url,
            "--vision-model",
            name,
            "--device-scale",
            scale,
            "--checks",
            &checks,
        ])
    }
}

/// The square that the picture's instruction names.
pub fn square(picture: &Picture) -> Patch {
    let colour = if picture.text.contains(GREEN) { [0, 128, 0] } else { [255, 0, 0] };
    let found = picture.patches(colour, 50, 6);
    assert_eq!(found.len(), 1, "{found:?} for {}", picture.text);
    found[0]
}
