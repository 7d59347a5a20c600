//! Codes that a workbook keeps as numbers, and pads with zeros only for show.

/// A whole number as a format such as `000000`, `000-0000` or `"AB"0000` shows it. None for any other format.
pub fn padded(number: f64, format: &str) -> Option<String> {
    let places = places(format)?;
    let width = places.iter().filter(|place| place.is_none()).count();
    if width < 2 || number.fract() != 0.0 || !(0.0..1e15).contains(&number) {
        return None;
    }
    let digits = format!("{:0width$}", number as u64);
    // The first place also takes the digits that have none.
    let (first, rest) = digits.split_at(digits.len() - width + 1);
    let mut digits = [first.to_owned()].into_iter().chain(rest.chars().map(String::from));
    places.into_iter().map(|place| place.map(String::from).or_else(|| digits.next())).collect()
}

/// Each character that the format shows, with None for a digit.
fn places(format: &str) -> Option<Vec<Option<char>>> {
    let (mut marks, mut places) = (format.chars(), Vec::new());
    while let Some(mark) = marks.next() {
        match mark {
            '0' => places.push(None),
            '-' | ' ' => places.push(Some(mark)),
            '\\' => places.push(Some(marks.next()?)),
            '"' => places.extend(marks.by_ref().take_while(|it| *it != '"').map(Some)),
            '_' => _ = marks.next(),
            ';' => break,
            _ => return None,
        }
    }
    Some(places)
}

#[test]
fn only_a_format_that_pads_changes_a_number() {
    for (format, shown) in
        [("000000", "000123"), ("00", "123"), (r"000\-0000", "000-0123"), ("\"AB\"0000_);@", "AB0123")]
    {
        assert_eq!(padded(123.0, format).as_deref(), Some(shown));
    }
    assert!(["General", "0", "0.00", "#,##0", "00%", "0\"kg\""].iter().all(|it| padded(123.0, it).is_none()));
    assert_eq!([1.5, -1.0].map(|number| padded(number, "000")), [None, None]);
}
