//! How a character comes out in the address of a page that is not in UTF-8.

use encoding_rs::*;

/// All that a browser submits a form in, but UTF-8.
static ENCODINGS: [&Encoding; 35] = [
    BIG5,
    EUC_JP,
    EUC_KR,
    GB18030,
    GBK,
    IBM866,
    ISO_2022_JP,
    ISO_8859_2,
    ISO_8859_3,
    ISO_8859_4,
    ISO_8859_5,
    ISO_8859_6,
    ISO_8859_7,
    ISO_8859_8,
    ISO_8859_10,
    ISO_8859_13,
    ISO_8859_14,
    ISO_8859_15,
    ISO_8859_16,
    KOI8_R,
    KOI8_U,
    MACINTOSH,
    SHIFT_JIS,
    WINDOWS_874,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1252,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
    WINDOWS_1258,
    X_MAC_CYRILLIC,
    X_USER_DEFINED,
];

/// ISO-2022-JP changes its character set with this byte and two more. They belong to no one character.
const SHIFT: u8 = 0x1b;
pub(super) const SHIFT_PATTERN: &str = r"%(?:25)*1b(?:[$(]|%(?:25)*2[48])[bj]";

/// The bytes of a character in each encoding, the longest first. One that lacks it gives `&#23494;`.
pub(super) fn encodings_of(character: char) -> Vec<Vec<u8>> {
    if character.is_ascii() {
        return Vec::new();
    }
    let text = character.to_string();
    let unshifted = |bytes: &[u8]| match bytes {
        [SHIFT, _, _, inner @ .., SHIFT, _, _] => inner.to_vec(),
        _ => bytes.to_vec(),
    };
    let mut forms: Vec<_> = ENCODINGS.iter().map(|encoding| unshifted(&encoding.encode(&text).0)).collect();
    forms.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    forms.dedup();
    forms
}
