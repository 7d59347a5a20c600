//! Changes one part of a routine's file. All else stays as the person wrote it, and so does every comment.

use serde_json::Value;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use toml_edit::{DocumentMut, InlineTable, Item, Key, RawString, Table, TomlError};
use toml_parser::lexer::TokenKind;

use super::{format, write};

/// The position of a table that comes after all others.
const END: isize = isize::MAX;

/// `value` is a table, or a list of them. The comments of a table that goes stand above what takes its place.
pub fn with_section(source: &str, section: &str, value: &Value) -> Result<String, TomlError> {
    let mut file: DocumentMut = source.replace("\r\n", "\n").parse()?;
    let mut orphans = Vec::new();
    let old = match file.remove_entry(section) {
        Some((_, Item::ArrayOfTables(tables))) => tables.into_iter().collect(),
        Some((_, Item::Table(table))) if !table.is_dotted() => vec![table],
        inline => {
            orphans.extend(inline.map(|(key, item)| (END, alone(&key, item))));
            Vec::new()
        }
    };
    let new: Vec<_> =
        value.as_array().map_or(std::slice::from_ref(value), |all| all).iter().map(write::table).collect();
    let mut tables = merged(&old, &new, &mut orphans);
    file[section] = match value {
        Value::Array(_) => Item::ArrayOfTables(tables.into_iter().collect()),
        _ => tables.pop().map_or(Item::None, Item::Table),
    };
    orphans.iter().rev().for_each(|(position, text)| keep_comments(&mut file, *position, text));
    Ok(with_line_ends_of(source, &file))
}

/// Sets a flag in one table of a list. A flag that is off is left out.
pub fn with_flag(source: &str, section: &str, index: usize, flag: &str, is_on: bool) -> Result<String, TomlError> {
    let mut file: DocumentMut = source.replace("\r\n", "\n").parse()?;
    if let Some(table) = file.get_mut(section).and_then(|list| list.get_mut(index)?.as_table_like_mut()) {
        if is_on {
            table.insert(flag, toml_edit::value(true));
        } else {
            table.remove(flag);
        }
    }
    Ok(with_line_ends_of(source, &file))
}

/// Takes one table out of a list. Its comments stand above what follows.
pub fn without_table(source: &str, section: &str, index: usize) -> Result<String, TomlError> {
    let mut file = with_headings(source, section)?;
    if let Some(tables) = file.get_mut(section).and_then(Item::as_array_of_tables_mut)
        && let Some(table) = tables.get(index).cloned()
    {
        tables.remove(index);
        keep_comments(&mut file, table.position().unwrap_or(END), &alone(&Key::new(section), Item::Table(table)));
    }
    Ok(with_line_ends_of(source, &file))
}

/// Moves one table of a list, with its comments.
pub fn with_table_moved(source: &str, section: &str, from: usize, to: usize) -> Result<String, TomlError> {
    let mut file = with_headings(source, section)?;
    if let Some(list) = file.get_mut(section).and_then(Item::as_array_of_tables_mut) {
        let mut tables: Vec<_> = list.iter().cloned().collect();
        let positions: Vec<_> = tables.iter().map(Table::position).collect();
        let moved = tables.remove(from);
        tables.insert(to, moved);
        tables.iter_mut().zip(positions).for_each(|(table, position)| place(table, position));
        *list = tables.into_iter().collect();
    }
    Ok(with_line_ends_of(source, &file))
}

/// Writes only the values in which `new` differs from `old`, which is what `source` says.
pub fn patched(source: &str, old: &Value, new: &Value) -> Result<String, TomlError> {
    let mut file: DocumentMut = source.replace("\r\n", "\n").parse()?;
    let mut orphans = Vec::new();
    if old.get("inputs").is_none() && new.get("inputs").is_some() {
        let mut inputs = Table::new();
        inputs.set_position(Some(0));
        file["inputs"] = Item::Table(inputs);
    }
    patch(file.as_item_mut(), old, new, 0, &mut orphans);
    orphans.iter().rev().for_each(|(position, text)| keep_comments(&mut file, *position, text));
    Ok(with_line_ends_of(source, &file))
}

/// `gone` gets the text of what is taken out, and the position of the table that it stood in.
fn patch(item: &mut Item, old: &Value, new: &Value, position: isize, gone: &mut Vec<(isize, String)>) {
    let position = item.as_table().and_then(Table::position).unwrap_or(position);
    if old == new {
        return;
    }
    if let (Some(table), Some(keys)) = (item.as_table_like_mut(), new.as_object()) {
        for name in old.as_object().into_iter().flat_map(|it| it.keys()).filter(|it| !keys.contains_key(*it)) {
            let (key, item) = (table.key(name).cloned(), table.remove(name));
            gone.extend(key.zip(item).map(|(key, item)| (position, alone(&key, item))));
        }
        for (name, value) in keys {
            match table.get_mut(name) {
                Some(item) => patch(item, &old[name], value, position, gone),
                None => drop(write::inline(value).map(|value| table.insert(name, value.into()))),
            }
        }
        return item.as_inline_table_mut().into_iter().for_each(respace);
    }
    if let (Some(were), Some(are)) = (old.as_array(), new.as_array())
        && were.len() == are.len()
    {
        for (at, (old, new)) in were.iter().zip(are).enumerate() {
            item.get_mut(at).into_iter().for_each(|item| patch(item, old, new, position, gone));
        }
        return;
    }
    let Some(mut value) = write::inline(new) else { return };
    if let Some(old) = item.as_value_mut() {
        *value.decor_mut() = std::mem::take(old.decor_mut());
    }
    gone.push((position, alone(&Key::new("value"), std::mem::replace(item, value.into()))));
}

/// The space before a closing brace belongs to the last value, which may be the last no more.
fn respace(table: &mut InlineTable) {
    if !table.to_string().trim().contains(['\n', '#']) {
        table.fmt();
    }
}

/// The file with a heading for each table of this list, though it was written inline.
fn with_headings(source: &str, section: &str) -> Result<DocumentMut, TomlError> {
    let source = source.replace("\r\n", "\n");
    let file: DocumentMut = source.parse()?;
    match format::tree(&source) {
        Ok(tree) if file.get(section).is_some_and(Item::is_array) => {
            with_section(&source, section, &tree[section])?.parse()
        }
        _ => Ok(file),
    }
}

/// The tables in it follow it.
fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(|inner| place(inner, position));
}

fn with_line_ends_of(source: &str, file: &DocumentMut) -> String {
    let text = file.to_string();
    if source.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}

/// The new tables, as they were written if they were there before. `gone` gets the place and the text of the others.
fn merged(old: &[Table], new: &[Table], gone: &mut Vec<(isize, String)>) -> Vec<Table> {
    let text = |table: &Table| alone(&Key::new("table"), Item::Table(table.clone()));
    let place = |table: &Table| table.position().unwrap_or(END);
    let meanings: Vec<_> = old.iter().chain(new).map(|table| text(table).parse::<toml::Table>().ok()).collect();
    let kinds: Vec<_> = meanings.iter().map(|one| meanings.iter().position(|other| other == one)).collect();
    let mut tables = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &kinds[..old.len()], &kinds[old.len()..]) {
        let were = &old[change.old_range()];
        if change.tag() == DiffTag::Equal {
            tables.extend_from_slice(were);
            continue;
        }
        gone.extend(were.iter().map(|table| (place(table), text(table))));
        for (at, mut table) in new[change.new_range()].iter().cloned().enumerate() {
            // A table with no position follows the one before it.
            table.set_position(were.get(at).map(place).or(tables.is_empty().then(|| old.first().map_or(END, place))));
            tables.push(table);
        }
    }
    tables
}

fn alone(key: &Key, item: Item) -> String {
    let mut file = DocumentMut::new();
    file.insert_formatted(key, item);
    file.to_string()
}

/// Puts the comments of `text` above the first table from `position` on.
fn keep_comments(file: &mut DocumentMut, position: isize, text: &str) {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    let comments: String = comments.map(|it| format!("{}\n", &text[it.span().start()..it.span().end()])).collect();
    if comments.is_empty() {
        return;
    }
    let above =
        |rest: Option<&RawString>| format!("\n{comments}{}", rest.and_then(RawString::as_str).unwrap_or_default());
    let at_end = above(Some(file.trailing()));
    let tables = file.iter_mut().flat_map(|(_, item)| match item {
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        Item::Table(table) if !table.is_dotted() && !table.is_implicit() => vec![table],
        _ => Vec::new(),
    });
    match tables.filter(|table| table.position() >= Some(position)).min_by_key(|table| table.position()) {
        Some(table) => {
            let prefix = above(table.decor().prefix());
            table.decor_mut().set_prefix(prefix);
        }
        None => file.set_trailing(at_end),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with_section(source: &str, section: &str, value: &Value) -> String {
        super::with_section(source, section, value).unwrap()
    }

    const OLD: &str = "# Mine\nversion = 1 # not 2

# Kept as it is
[[step]]
tool   = 'type'
[step.target]
name = 'Tea'

# Sends the form
[[step]]
tool = 'click' # not #2
target = { name = 'No. #1' }

[[step]] # Slow on Mondays
tool = 'wait'

[[check]]
kind = 'url'
# The end
";

    #[test]
    fn only_the_tables_that_differ_change_and_no_comment_is_lost() {
        let steps = json!([{"tool": "back"}, {"target": {"name": "Tea"}, "tool": "type"}, {"tool": "press"}]);
        let expected = "# Mine\nversion = 1 # not 2

[[step]]
tool = \"back\"

# Kept as it is
[[step]]
tool   = 'type'
[step.target]
name = 'Tea'

# Sends the form
# not #2
[[step]]
tool = \"press\"

# Slow on Mondays

[[check]]
kind = 'url'
# The end
";
        assert_eq!(with_section(OLD, "step", &steps), expected);
        assert_eq!(with_section(&OLD.replace('\n', "\r\n"), "step", &steps), expected.replace('\n', "\r\n"));
    }

    #[test]
    fn a_section_that_was_written_inline_or_not_at_all_goes_to_the_end() {
        let old = "step = [\n  { tool = 'back' }, # First\n]\ntask = '''\n[[step]]\n# text'''";
        let new = with_section(&with_section(old, "step", &json!([{"tool": "back"}])), "output", &json!({"cells": 2}));
        assert_eq!(
            new,
            "task = '''\n[[step]]\n# text'''\n\n# First\n[[step]]\ntool = \"back\"\n\n[output]\ncells = 2\n"
        );
    }
}
