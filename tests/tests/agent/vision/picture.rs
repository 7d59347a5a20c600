//! The image in a request to a vision model, and the patches of colour in it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, RgbImage};
use serde_json::Value;
use waymark_tests::ModelRequest;

pub struct Picture {
    pub png: Vec<u8>,
    pub pixels: RgbImage,
    /// The text that came with the image.
    pub text: String,
}

/// The box around touching pixels of one colour. `x` and `y` are its centre.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub x: f64,
    pub y: f64,
    pub width: u32,
    pub height: u32,
}

impl Picture {
    /// The newest image of a request. A second asking may put a correction after it.
    pub fn of(request: &ModelRequest) -> Self {
        let contents = request.messages().iter().filter_map(|message| message["content"].as_array());
        let parts: Vec<&Value> = contents.flatten().collect();
        let url = parts.iter().rev().find_map(|part| part["image_url"]["url"].as_str()).expect("an image");
        let png = STANDARD.decode(url.strip_prefix("data:image/png;base64,").expect("a PNG data URL")).unwrap();
        let pixels = image::load_from_memory_with_format(&png, ImageFormat::Png).unwrap().to_rgb8();
        let text: String = parts.iter().filter_map(|part| part["text"].as_str()).collect();
        Self { png, pixels, text }
    }

    /// Patches within `tolerance` of a colour on every channel, with both sides at least `side` long.
    pub fn patches(&self, colour: [u8; 3], tolerance: u8, side: u32) -> Vec<Patch> {
        let (width, height) = self.pixels.dimensions();
        let is_near = |pixel: [u8; 3]| pixel.into_iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= tolerance);
        let mut open: Vec<bool> = self.pixels.pixels().map(|pixel| is_near(pixel.0)).collect();
        let mut patches = Vec::new();
        for y in 0..height {
            for x in 0..width {
                if open[(y * width + x) as usize] {
                    patches.push(self.flood(&mut open, x, y));
                }
            }
        }
        patches.retain(|patch| patch.width >= side && patch.height >= side);
        patches
    }

    /// Closes the open pixels that touch this one, and gives their box.
    fn flood(&self, open: &mut [bool], x: u32, y: u32) -> Patch {
        let (width, height) = self.pixels.dimensions();
        let (mut left, mut right, mut top, mut bottom) = (x, x, y, y);
        let mut pending: Vec<(u32, u32)> = vec![(x, y)];
        while let Some((x, y)) = pending.pop() {
            if x < width && y < height && std::mem::take(&mut open[(y * width + x) as usize]) {
                (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
                pending.extend([(x.saturating_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)]);
            }
        }
        Patch {
            x: f64::from(left + right + 1) / 2.0,
            y: f64::from(top + bottom + 1) / 2.0,
            width: right - left + 1,
            height: bottom - top + 1,
        }
    }
}
