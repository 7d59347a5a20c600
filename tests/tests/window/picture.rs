//! The pixels of a window screenshot.

use std::io::Cursor;

use waymark_protocol::Rect;

/// Enough for JPEG's noise, and far less than lies between any two colours that the tests use.
const TOLERANCE: u8 = 40;

pub struct Picture {
    width: usize,
    channels: usize,
    bytes: Vec<u8>,
}

impl Picture {
    pub fn decode(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { width: frame.width as usize, channels: frame.color_type.samples(), bytes }
    }

    /// The smallest rectangle around every pixel of a colour.
    pub fn bounds_of(&self, colour: [u8; 3]) -> Rect {
        let (xs, ys): (Vec<_>, Vec<_>) = (self.bytes.chunks(self.channels).enumerate())
            .filter(|(_, pixel)| pixel.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= TOLERANCE))
            .map(|(index, _)| (index % self.width, index / self.width))
            .unzip();
        assert!(!xs.is_empty(), "the window shows nothing in {colour:?}");
        let span = |values: &[usize]| {
            let (first, last) = (values.iter().min().unwrap(), values.iter().max().unwrap());
            (*first as f64, (last - first + 1) as f64)
        };
        let ((x, width), (y, height)) = (span(&xs), span(&ys));
        Rect { x, y, width, height }
    }
}
