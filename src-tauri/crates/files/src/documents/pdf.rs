//! The text of a PDF.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Dictionary, Document, Object, ObjectId, PlainTextOutput, Stream, output_doc_page};

use super::ending;
use crate::child::Job;
use crate::facts::DocumentFault;

pub const TEXT: Job<String> =
    Job { flag: "--read-pdf", read: |bytes| Ok(text(bytes)?), crashed: DocumentFault::PdfIllegible };
const MOST_PAGES: usize = 1000;

pub fn is_pdf(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF-") || (ending(name) == "pdf" && bytes.windows(5).take(1024).any(|it| it == b"%PDF-"))
}

fn text(bytes: &[u8]) -> Result<String, DocumentFault> {
    let document = open(bytes)?;
    let pages = document.get_pages();
    if pages.len() > MOST_PAGES {
        return Err(DocumentFault::TooManyPages { pages: pages.len(), most: MOST_PAGES });
    }
    let (mut text, mut has_text, mut has_faults) = (String::new(), false, pages.is_empty());
    for number in pages.keys() {
        let page = catch_unwind(AssertUnwindSafe(|| page_text(&document, *number))).ok().flatten();
        has_faults |= page.is_none();
        has_text |= page.as_ref().is_some_and(|page| !page.is_empty());
        let shown = match page.as_deref() {
            None => "(This page could not be read.)",
            Some("") => "(This page has no text.)",
            Some(page) => page,
        };
        text += &format!("## Page {number}\n{shown}\n");
    }
    match (has_text, has_faults) {
        (true, _) => Ok(text),
        (false, true) => Err(DocumentFault::PdfIllegible),
        (false, false) => Err(DocumentFault::PdfScanned),
    }
}

fn open(bytes: &[u8]) -> Result<Document, DocumentFault> {
    let mut document =
        Document::load_mem(bytes).map_err(|error| match bytes.windows(8).any(|it| it == b"/Encrypt") {
            true => DocumentFault::PdfEncrypted,
            false => DocumentFault::PdfDamaged { cause: error.to_string() },
        })?;
    if document.is_encrypted() && document.decrypt("").is_err() {
        return Err(DocumentFault::PdfEncrypted);
    }
    let identity = document.add_object(identity_map());
    for object in document.objects.values_mut() {
        match object {
            // The library would parse a picture's bytes as if they were text.
            Object::Stream(stream) if name(&stream.dict, b"Subtype") == b"Image" => {
                stream.set_plain_content(Vec::new())
            }
            Object::Dictionary(font) => respell_unicode_font(font, identity),
            _ => {}
        }
    }
    Ok(document)
}

/// Chinese PDFs often name an encoding such as UniGB-UCS2-H, which the library lacks. Its codes are Unicode.
fn respell_unicode_font(font: &mut Dictionary, identity: ObjectId) {
    let encoding = String::from_utf8_lossy(name(font, b"Encoding"));
    if encoding.starts_with("Uni") && (encoding.contains("-UCS2-") || encoding.contains("-UTF16-")) {
        font.set("Encoding", Object::Name(b"Identity-H".into()));
        font.set("ToUnicode", identity);
    }
}

fn identity_map() -> Stream {
    let blocks = (0..=0xff_u8).filter(|high| !(0xd8..=0xf8).contains(high));
    let ranges: Vec<_> = blocks.map(|high| format!("<{high:02X}00> <{high:02X}FF> <{high:02X}00>")).collect();
    let map = format!("{} beginbfrange\n{}\nendbfrange\n", ranges.len(), ranges.join("\n"));
    Stream::new(Dictionary::new(), map.into_bytes())
}

fn page_text(document: &Document, number: u32) -> Option<String> {
    let mut text = String::new();
    output_doc_page(document, &mut PlainTextOutput::new(&mut text), number).ok()?;
    let lines = text.lines().map(|line| line.trim().replace('\0', "")).filter(|line| !line.is_empty());
    Some(lines.collect::<Vec<_>>().join("\n"))
}

fn name<'a>(holder: &'a Dictionary, key: &[u8]) -> &'a [u8] {
    holder.get(key).and_then(Object::as_name).unwrap_or_default()
}
