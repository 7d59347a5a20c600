//! Draws on a screenshot: numbered boxes round the elements, and where an action landed.

mod canvas;
mod digits;

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, ImageResult};
use waymark_protocol::{Element, ElementState, Gesture, Observation, Point, Rect};

use self::canvas::{Canvas, Colour};

pub const CLICK: Colour = [225, 29, 42];
pub const VISION: Colour = [192, 38, 211];
const WHITE: Colour = [255; 3];
/// Neighbours differ, so that a number is easily matched to its box. None is near a marker's colour.
const BOXES: [Colour; 4] = [[29, 78, 216], [4, 120, 87], [146, 84, 14], [51, 65, 85]];
const LABEL_PADDING: f64 = 2.5;

/// A screenshot with its elements numbered.
pub struct Annotated(Canvas);

impl Annotated {
    /// A screenshot of more than `most_pixels` is shrunk before it is drawn on.
    pub fn new(screenshot: &[u8], observation: &Observation, most_pixels: Option<u32>) -> ImageResult<Self> {
        let mut image = image::load_from_memory(screenshot)?;
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        let shrink = most_pixels.map_or(1.0, |most| (f64::from(most) / (width * height)).sqrt().min(1.0));
        if shrink < 1.0 {
            image = image.thumbnail_exact((width * shrink).max(1.0) as u32, (height * shrink).max(1.0) as u32);
        }
        let device_scale = if observation.viewport.scale > 0.0 { observation.viewport.scale } else { 1.0 };
        let mut annotated = Self(Canvas { image: image.into_rgb8(), scale: device_scale * shrink });
        annotated.number(&observation.elements);
        Ok(annotated)
    }

    /// A ring with a dot, for an action on an element.
    pub fn mark_click(&mut self, point: Point) {
        for (halo, colour) in [(3.0, WHITE), (0.0, CLICK)] {
            self.0.ring(point, 12.0, 3.0 + halo, colour);
            self.0.ring(point, 0.0, 6.0 + halo, colour);
        }
    }

    /// A diamond with cross hairs, for an action by sight. A drag also gets a line to its end.
    pub fn mark_gesture(&mut self, gesture: &Gesture) {
        let Some(point) = gesture.point() else { return };
        let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
        let out = |(x, y): (f64, f64), reach: f64| Point { x: point.x + x * reach, y: point.y + y * reach };
        for (thickness, colour) in [(5.5, WHITE), (2.5, VISION)] {
            self.0.stroke(&corners.map(|corner| out(corner, 15.0)), thickness, colour);
            for corner in corners {
                self.0.stroke(&[out(corner, 8.0), out(corner, 23.0)], thickness, colour);
            }
            self.0.ring(point, 0.0, thickness + 1.0, colour);
            if let Gesture::Drag { to, .. } = gesture {
                self.0.stroke(&[point, *to], thickness, colour);
                self.0.ring(*to, 0.0, thickness + 6.0, colour);
            }
        }
    }

    pub fn png(&self) -> ImageResult<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.0.image.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    }

    pub fn jpeg(&self) -> ImageResult<Vec<u8>> {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&self.0.image)?;
        Ok(bytes)
    }

    fn number(&mut self, elements: &[Element]) {
        let (width, height) = self.0.size();
        let view = Rect { x: 0.0, y: 0.0, width, height };
        let shown: Vec<_> = elements
            .iter()
            .filter(|element| !element.is(ElementState::Covered))
            .filter_map(|element| Some((element.id, overlap(element.pictured()?, view)?)))
            .collect();
        let colour = |id: u32| BOXES[id as usize % BOXES.len()];
        for &(id, rect) in &shown {
            self.0.frame(rect, 2.0, colour(id));
        }
        // Labels come last, so that no box crosses one.
        let mut labels = Vec::new();
        for &(id, rect) in &shown {
            let label = label_place(id, rect, view, &labels);
            self.0.fill(label, colour(id));
            digits::write(&mut self.0, id, Point { x: label.x + LABEL_PADDING, y: label.y + LABEL_PADDING }, WHITE);
            labels.push(label);
        }
    }
}

/// A corner of the box that no other label has taken: inside a tall box, and above a low one, whose text it would hide.
fn label_place(id: u32, rect: Rect, view: Rect, taken: &[Rect]) -> Rect {
    let (width, height) = (digits::width(id) + 2.0 * LABEL_PADDING, digits::HEIGHT + 2.0 * LABEL_PADDING);
    let top = if rect.height < 2.5 * height { rect.y - height } else { rect.y };
    let (right, below) = (rect.x + rect.width - width, rect.y + rect.height);
    let places = [(rect.x, top), (right, top), (rect.x, below), (right, below)].map(|(x, y)| Rect {
        x: x.min(view.width - width).max(0.0).round(),
        y: y.min(view.height - height).max(0.0).round(),
        width,
        height,
    });
    places.into_iter().find(|place| taken.iter().all(|other| overlap(*place, *other).is_none())).unwrap_or(places[0])
}

fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (width, height) = ((a.x + a.width).min(b.x + b.width) - x, (a.y + a.height).min(b.y + b.height) - y);
    (width > 0.0 && height > 0.0).then_some(Rect { x, y, width, height })
}
