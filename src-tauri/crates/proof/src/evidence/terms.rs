//! The words by which two texts can be told to speak of the same thing.

use std::collections::HashSet;

use waymark_text::{fold, is_unspaced};

const NUMBERS: [&str; 21] = [
    "zero no none nothing 零 没有 无",
    "one first single 一",
    "two both 二 两",
    "three 三",
    "four 四",
    "five 五",
    "six 六",
    "seven 七",
    "eight 八",
    "nine 九",
    "ten 十",
    "eleven 十一",
    "twelve 十二",
    "thirteen 十三",
    "fourteen 十四",
    "fifteen 十五",
    "sixteen 十六",
    "seventeen 十七",
    "eighteen 十八",
    "nineteen 十九",
    "twenty 二十",
];

pub type Terms = HashSet<String>;

/// Its folded words and numbers, and in a script without spaces each pair of characters.
pub fn terms(text: &str) -> Terms {
    let (letters, mut all) = (Vec::from_iter(fold(text).chars()), Terms::new());
    let script = |sign: &char| (sign.is_alphanumeric(), is_unspaced(*sign));
    for run in letters.chunk_by(|one, other| script(one) == script(other)) {
        match script(&run[0]) {
            (_, true) if run.len() > 1 => all.extend(run.windows(2).map(String::from_iter)),
            (true, _) => drop(all.insert(String::from_iter(run))),
            _ => {}
        }
    }
    all
}

/// Whether it has this small number in words.
pub fn spells_out(text: &str, number: usize) -> bool {
    let text = fold(text);
    let is_a_numeral = |sign: char| "一二两三四五六七八九十百千".contains(sign);
    let has = |word: &str| match word.chars().next() {
        Some(first) if first.is_ascii() => text.split(|sign: char| !sign.is_ascii_alphabetic()).any(|it| it == word),
        Some(first) if is_a_numeral(first) => {
            text.replace("一共", "").split(|sign| !is_a_numeral(sign)).any(|numeral| numeral == word)
        }
        _ => text.contains(word),
    };
    NUMBERS.get(number).is_some_and(|words| words.split(' ').any(has))
}

#[test]
fn each_word_for_a_number_is_that_number_alone() {
    for (number, words) in NUMBERS.iter().enumerate() {
        for word in words.split(' ') {
            let spelt = (0..30).filter(|number| spells_out(&format!("一共 {word} 个"), *number));
            assert_eq!(Vec::from_iter(spelt), [number], "{word}");
        }
    }
    assert_eq!(terms("Ｘ2，湖滨店 a"), ["x2", "湖滨", "滨店", "a"].map(String::from).into());
}
