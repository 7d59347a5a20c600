//! Where in its text a routine is wrong.

use serde_path_to_error::Segment;
use toml_edit::{Document, Item};
use waymark_files::line_at;
use waymark_protocol::RoutineFlaw;

use super::format::{self, File, Script};

/// None if the text can be read.
pub fn flaw(source: &str) -> Option<RoutineFlaw> {
    let problem = format::read_unfilled(source).err()?.into();
    let (step, offset) = match toml::from_str::<File>(source) {
        Ok(_) => by_meaning(source).unwrap_or_default(),
        Err(error) => error.span().map(|span| (step_around(source, span.start), Some(span.start))).unwrap_or_default(),
    };
    Some(RoutineFlaw { problem, step, line: offset.map(|offset| line_at(source, offset)) })
}

/// The step and the offset of what is good TOML and no good routine.
fn by_meaning(source: &str) -> Option<(Option<usize>, Option<usize>)> {
    let path = match serde_path_to_error::deserialize::<_, Script>(format::parse(source).ok()?.script) {
        Err(error) => error.path().iter().cloned().collect(),
        Ok(script) => {
            let (section, index, _) = script.fault()?;
            vec![Segment::Map { key: section.into() }, Segment::Seq { index }]
        }
    };
    let step = match &path[..] {
        [Segment::Map { key }, Segment::Seq { index }, ..] if key == "step" => Some(index + 1),
        _ => None,
    };
    let document = Document::parse(source).ok()?;
    let inward = path.iter().scan(document.as_item(), |item, segment| {
        *item = match segment {
            Segment::Map { key } => Item::get(item, key)?,
            Segment::Seq { index } => Item::get(item, *index)?,
            _ => return None,
        };
        Some(item.span())
    });
    Some((step, inward.flatten().last().map(|span| span.start)))
}

/// Goes by the headings above, as the text cannot be parsed.
fn step_around(source: &str, offset: usize) -> Option<usize> {
    let above = source.lines().take(line_at(source, offset));
    let headings: Vec<_> = above.map(str::trim_start).filter(|line| line.starts_with('[')).collect();
    let count = headings.iter().filter(|line| line.starts_with("[[step]]")).count();
    let last = headings.last()?;
    (count > 0 && (last.starts_with("[[step]]") || last.starts_with("[step."))).then_some(count)
}

#[test]
fn a_fault_is_placed_at_its_step_and_line() {
    let head = "version = 2\ntask = 'Pay'\nstart = '/'\n\n[[step]]\ntool = 'back'\n\n[[step]]\n";
    for (rest, step, line) in [
        ("tool = “back”", Some(2), 9),
        ("tool = 'fly'", Some(2), 8),
        ("tool = 'click'\ntarget = { nme = 'Go' }", Some(2), 10),
        ("tool = 'back'\noptional = 'yes'", Some(2), 10),
        ("tool = 'back'\n[[check]]\nkind = ", None, 11),
        ("tool = 'back'\n[output]", None, 10),
        ("tool = 'back'\n[inputs]\nday = { kind = 'week' }", None, 11),
    ] {
        let flaw = flaw(&format!("{head}{rest}")).unwrap();
        assert_eq!((flaw.step, flaw.line), (step, Some(line)), "{rest}");
    }
    assert_eq!(flaw(&format!("{head}tool = 'back'")), None);
}
