//! Bytes as text, in whichever encoding a person's program saved them, and back again.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};

use crate::files::line_at;

/// How much of a file its encoding is guessed from.
const SAMPLE_BYTES: usize = 64 << 10;
pub const NOT_TEXT: &str = "it is not text";

/// How a file spells its text.
#[derive(Clone, Copy)]
pub struct Spelling {
    encoding: &'static Encoding,
    has_mark: bool,
}

pub fn decode(bytes: &[u8]) -> Result<(String, Spelling), String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if is_binary(&text) {
        return Err(NOT_TEXT.into());
    }
    if malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(format!("line {line}: this is not {} text like the rest. Save the file as UTF-8", encoding.name()));
    }
    Ok((text.into_owned(), Spelling { encoding, has_mark: mark > 0 }))
}

impl Spelling {
    pub fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// None if the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.into() };
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(bytes).collect());
        }
        match self.encoding.encode(&text) {
            (bytes, _, false) => Some(bytes.into_owned()),
            _ if self.encoding == GBK => Some(GB18030.encode(&text).0.into_owned()),
            _ => None,
        }
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    if head.contains(&0) && bytes.len().is_multiple_of(2) {
        let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
        return if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let sample = &rest[..rest.len().min(SAMPLE_BYTES)];
    if is_damaged_utf8(sample) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(sample, sample.len() == rest.len());
    detector.guess(has_the_shape_of_gbk(sample).then_some(b"cn".as_slice()), false)
}

/// Any other encoding would turn all of it into nonsense for the sake of a few bytes.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let sound: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    sound >= 8 * bytes.utf8_chunks().count()
}

/// A word or two of Chinese is too little for the detector to go on without a hint.
fn has_the_shape_of_gbk(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).map(<[u8]>::len);
    runs().all(|length| length.is_multiple_of(2)) && runs().any(|length| length >= 4)
}

fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_ascii_control() && !c.is_whitespace() && !matches!(c, '\u{1a}' | '\u{1b}');
    text.contains('\0') || text.chars().take(1000).filter(is_odd).count() > 20
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, WINDOWS_1252};

    use super::*;

    #[test]
    fn text_is_read_and_written_back_as_it_was_saved() {
        for (encoding, has_mark, text) in [
            (UTF_8, true, "上海,520\r\n"),
            (UTF_16LE, true, "上海"),
            (UTF_16LE, false, "城市\t价格\r\n上海\t520"),
            (UTF_16BE, false, "city,一\n"),
            (GBK, false, "equals = \"上海\""),
            (GBK, false, "姓名,备注\n张伟,𠮷野家的订单\n"),
            (BIG5, false, "城市,價格\n臺北,這是繁體中文的資料\n"),
            (WINDOWS_1252, false, "Größe;Müller;café;5 €\n"),
        ] {
            let bytes = Spelling { encoding, has_mark }.encode(text).unwrap();
            let (read, spelling) = decode(&bytes).unwrap();
            assert_eq!((read.as_str(), spelling.encode(text)), (text, Some(bytes)));
        }
    }

    #[test]
    fn damage_and_binary_are_named() {
        let damaged = ["从上海到北京的航班，共有十八个班次，都是直飞\n".as_bytes(), b"\xff"].concat();
        assert!(decode(&damaged).err().unwrap().starts_with("line 2: this is not UTF-8"));
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").err().unwrap(), NOT_TEXT);
    }
}
