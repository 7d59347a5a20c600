//! How a batch's file becomes sheets, and what is said of that.

use encoding_rs::UTF_8;
use waymark_files::documents::is_workbook;
use waymark_files::encoding::Spelling;
use waymark_files::tables::read::{self, Headings, Sheet};
use waymark_protocol::{BatchSource, Fact, Language};

use super::facts::{BatchNote, RowsFault};

pub struct RowsFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub encoding: &'a EncodingChoice,
    pub language: Language,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EncodingChoice {
    Detect,
    Chosen(String),
    /// Chosen for the batch that is being resumed. The file may since have been saved as UTF-8.
    Kept(String),
}

impl RowsFile<'_> {
    /// None for a workbook, which says itself how its text is spelled.
    pub fn spelling(&self) -> Result<Option<Spelling>, Fact> {
        let named =
            |name: &str| Spelling::named(name, self.bytes).ok_or(RowsFault::NoSuchEncoding { name: name.into() });
        let detected = || Spelling::of(self.bytes, self.language);
        Ok(Some(match self.encoding {
            _ if is_workbook(self.name, self.bytes) => return Ok(None),
            EncodingChoice::Detect => detected(),
            EncodingChoice::Chosen(name) => named(name)?,
            EncodingChoice::Kept(name) => match detected() {
                now if now.name() == UTF_8.name() && now.decode(self.bytes).is_ok() => now,
                _ => named(name)?,
            },
        }))
    }

    pub fn sheets(&self, spelling: Option<Spelling>, headings: Headings) -> Result<Vec<Sheet>, Fact> {
        let Some(spelling) = spelling else { return read::workbook(self.bytes) };
        let rows = read::delimited(&spelling.decode(self.bytes)?, headings)?;
        Ok(vec![Sheet { name: String::new(), is_hidden: false, rows }])
    }
}

pub fn describe_source(source: &BatchSource) -> Vec<Fact> {
    let BatchSource { encoding, hidden_rows, first_hidden_rows: rows, hidden_sheets: sheets, total_row } =
        source.clone();
    let encoding = encoding.map(|encoding| match encoding == UTF_8.name() {
        true => BatchNote::ReadAs { encoding },
        false => BatchNote::ReadAsPerhaps { encoding },
    });
    let rows = (hidden_rows > 0).then(|| match hidden_rows as usize - rows.len() {
        0 => BatchNote::HiddenRows { rows },
        more => BatchNote::ManyHiddenRows { rows, more },
    });
    let sheets = (!sheets.is_empty()).then_some(BatchNote::HiddenSheets { sheets });
    let total = total_row.map(|row| BatchNote::Total { row });
    [encoding, rows, sheets, total].into_iter().flatten().map(Fact::from).collect()
}
