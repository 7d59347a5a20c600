//! Key presses, as a US keyboard sends them.

use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchKeyEventType::{self, KeyDown, KeyUp, RawKeyDown};
use chromiumoxide_cdp::cdp::browser_protocol::input::{DispatchKeyEventParams, InsertTextParams};

use super::effect::Deed;
use super::turn::Turn;
use crate::cdp::Call;
use crate::facts::Effect;
use crate::fault::{Result, refuse};
use crate::page::PATIENCE;

const ALT: u8 = 1;
const CONTROL: u8 = 2;
const META: u8 = 4;
const SHIFT: u8 = 8;

/// Each key's name, its other spellings, and its Windows key code, which pages still read.
const NAMED: &[(&str, &[&str], u32)] = &[
    ("Backspace", &[], 8),
    ("Tab", &[], 9),
    ("Enter", &["return"], 13),
    ("Shift", &[], 16),
    ("Control", &["ctrl"], 17),
    ("Alt", &["option"], 18),
    ("Escape", &["esc"], 27),
    ("PageUp", &[], 33),
    ("PageDown", &[], 34),
    ("End", &[], 35),
    ("Home", &[], 36),
    ("ArrowLeft", &["left"], 37),
    ("ArrowUp", &["up"], 38),
    ("ArrowRight", &["right"], 39),
    ("ArrowDown", &["down"], 40),
    ("Insert", &[], 45),
    ("Delete", &["del"], 46),
    ("Meta", &["cmd", "command"], 91),
];

/// Each key's characters without and with Shift, its code, and its Windows key code.
const PUNCTUATION: &[(char, char, &str, u32)] = &[
    (' ', ' ', "Space", 32),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];

/// What pages are told while an input method is composing.
const COMPOSING: u32 = 229;

const MOST_PRESSES: u32 = 200;

#[derive(Debug, PartialEq)]
pub(crate) struct Key {
    key: String,
    pub code: String,
    number: u32,
    modifiers: u8,
}

/// How a key moves text that nobody has looked at.
pub(super) enum Transfer {
    /// Or cut.
    Copy,
    Paste,
    /// Or redo.
    Undo,
}

impl Key {
    /// Reads a name such as `Enter`, `a` or `Control+Shift+z`.
    pub fn parse(chord: &str) -> Option<Self> {
        let (held, name) = match chord.strip_suffix('+') {
            Some(held) => (held.trim_end_matches('+'), "+"),
            None => chord.rsplit_once('+').unwrap_or(("", chord)),
        };
        let mut modifiers = 0;
        for modifier in held.split('+').filter(|modifier| !modifier.is_empty()) {
            let bits = [("Alt", ALT), ("Control", CONTROL), ("Meta", META), ("Shift", SHIFT)];
            let modifier = Self::named(modifier)?;
            modifiers |= bits.iter().find(|(name, _)| *name == modifier.key)?.1;
        }
        let mut characters = name.chars();
        let key = match (characters.next()?, characters.next()) {
            (character, None) if modifiers & SHIFT != 0 => Self::of(character.to_ascii_uppercase())?,
            (character, None) if modifiers != 0 => Self::of(character.to_ascii_lowercase())?,
            (character, None) => Self::of(character)?,
            _ => Self::named(name)?,
        };
        Some(Self { modifiers: key.modifiers | modifiers, ..key })
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let key = |key: String, number| Self { code: key.clone(), key, number, modifiers: 0 };
        if let Some(function) =
            name.strip_prefix('f').and_then(|n| n.parse::<u32>().ok()).filter(|n| (1..=12).contains(n))
        {
            return Some(key(format!("F{function}"), 111 + function));
        }
        let found = NAMED.iter().find(|(usual, others, _)| usual.to_lowercase() == name || others.contains(&&*name));
        found
            .map(|(usual, _, number)| key((*usual).to_owned(), *number))
            .or_else(|| Self::of(' ').filter(|_| name == "space"))
    }

    fn composing() -> Self {
        Self { key: "Process".to_owned(), code: String::new(), number: COMPOSING, modifiers: 0 }
    }

    /// None for a character that no key gives.
    pub fn of(character: char) -> Option<Self> {
        let digit = character.to_digit(10).or_else(|| ")!@#$%^&*(".find(character).map(|at| at as u32));
        let upper = character.to_ascii_uppercase();
        let (code, number, shifted) = match digit {
            Some(digit) => (format!("Digit{digit}"), 48 + digit, !character.is_ascii_digit()),
            None if character.is_ascii_alphabetic() => (format!("Key{upper}"), upper as u32, character == upper),
            None => {
                let (plain, _, code, number) =
                    PUNCTUATION.iter().find(|key| key.0 == character || key.1 == character)?;
                ((*code).to_owned(), *number, character != *plain)
            }
        };
        Some(Self { key: character.to_string(), code, number, modifiers: if shifted { SHIFT } else { 0 } })
    }

    fn is_arrow(&self) -> bool {
        self.key.starts_with("Arrow")
    }

    fn moves_caret(&self) -> bool {
        self.is_arrow() || matches!(&*self.key, "Home" | "End" | "PageUp" | "PageDown")
    }

    fn selects(&self) -> bool {
        (self.moves_caret() && self.modifiers & SHIFT != 0) || self.is_shortcut("a")
    }

    fn copies(&self) -> bool {
        self.is_shortcut("c")
    }

    fn is_shortcut(&self, letter: &str) -> bool {
        self.key == letter && matches!(self.modifiers, CONTROL | META)
    }

    fn transfer(&self) -> Option<Transfer> {
        let (is_command, is_shifted) = (self.modifiers & (CONTROL | META) != 0, self.modifiers & SHIFT != 0);
        match self.key.to_lowercase().as_str() {
            "c" | "x" if is_command => Some(Transfer::Copy),
            "v" if is_command => Some(Transfer::Paste),
            "y" | "z" if is_command => Some(Transfer::Undo),
            "insert" if is_shifted => Some(Transfer::Paste),
            "insert" if is_command => Some(Transfer::Copy),
            "delete" if is_shifted => Some(Transfer::Copy),
            "backspace" if self.modifiers & ALT != 0 => Some(Transfer::Undo),
            _ => None,
        }
    }

    /// macOS binds no key to these, so they are named, and then work with Control or Meta on every system.
    fn command(&self) -> Option<&'static str> {
        if !matches!(self.modifiers & !SHIFT, CONTROL | META) {
            return None;
        }
        Some(match self.key.as_str() {
            "a" => "selectAll",
            "c" => "copy",
            "x" => "cut",
            "v" => "paste",
            "z" => "undo",
            "y" | "Z" => "redo",
            _ => return None,
        })
    }

    fn event(&self, kind: DispatchKeyEventType) -> DispatchKeyEventParams {
        DispatchKeyEventParams {
            key: Some(self.key.clone()),
            code: Some(self.code.clone()),
            windows_virtual_key_code: Some(self.number.into()),
            modifiers: Some(self.modifiers.into()),
            ..DispatchKeyEventParams::new(kind)
        }
    }

    pub fn down(&self) -> DispatchKeyEventParams {
        let text = match self.key.as_str() {
            _ if self.modifiers & !SHIFT != 0 => None,
            "Enter" => Some("\r".to_owned()),
            key => (key.len() == 1).then(|| key.to_owned()),
        };
        DispatchKeyEventParams { text, commands: self.command().map(|it| vec![it.into()]), ..self.event(KeyDown) }
    }

    pub fn up(&self) -> DispatchKeyEventParams {
        self.event(KeyUp)
    }
}

impl Turn<'_> {
    pub async fn press(&mut self, chord: &str, times: u32) -> Result<Deed> {
        let Some(key) = Key::parse(chord) else { refuse!(NotAKey { key: chord.into() }) };
        if !(1..=MOST_PRESSES).contains(&times) {
            refuse!(TimesOutOfRange { most: MOST_PRESSES });
        }
        // Another key can set something off, and one approval must not cover many.
        if times > 1 && !key.is_arrow() {
            refuse!(RepeatedKey { key: chord.into() });
        }
        self.begin().await?;
        let before = if key.selects() || key.copies() { Some(self.selected_length().await?) } else { None };
        let caret = if key.moves_caret() && !key.selects() { self.caret().await? } else { None };
        for _ in 0..times {
            self.strike(chord).await?;
        }
        if let Some(was) = caret {
            return self.caret_since(&was).await;
        }
        let Some(before) = before else { return Ok(Deed::Input) };
        Ok(match self.selected_length().await? {
            0 => Deed::Input,
            characters if key.copies() => Deed::Did(Effect::Copied { characters }),
            characters if characters != before => Deed::Did(Effect::SelectedByKeys { characters }),
            _ => Deed::Input,
        })
    }

    pub async fn strike(&mut self, chord: &str) -> Result<()> {
        let Some(key) = Key::parse(chord) else { refuse!(UnknownKey { key: chord.into() }) };
        if let Some(transfer) = key.transfer() {
            Box::pin(self.keep_secrets_from(transfer)).await?;
        }
        self.key_events(&key, None).await
    }

    /// One character by its key, or as an input method would enter it.
    pub async fn type_character(&mut self, character: char) -> Result<()> {
        match Key::of(character) {
            Some(key) => self.key_events(&key, None).await,
            None => self.compose(&character.to_string()).await,
        }
    }

    /// Enters text in one go, between the key events that listeners wait for.
    pub async fn compose(&mut self, text: &str) -> Result<()> {
        self.key_events(&Key::composing(), Some(text)).await
    }

    /// One of those events alone, for text that enters by another way.
    pub async fn compose_around(&mut self, kind: DispatchKeyEventType) -> Result<()> {
        self.acted = true;
        self.page.call(Key::composing().event(kind)).await.map(drop)
    }

    async fn key_events(&mut self, key: &Key, text: Option<&str>) -> Result<()> {
        let (down, up) = (if text.is_some() { key.event(RawKeyDown) } else { key.down() }, key.up());
        self.page.check()?;
        self.acted = true;
        let calls = [Some(Call::from(down)), text.map(|text| InsertTextParams::new(text).into()), Some(up.into())];
        let sent: Vec<_> = calls.into_iter().flatten().map(|call| self.page.send(call)).collect();
        for answer in sent {
            self.page.answer(answer, PATIENCE).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_are_read_as_models_write_them() {
        let read = |chord| Key::parse(chord).map(|key| (key.key, key.number, key.modifiers));
        assert_eq!(read("enter"), Some(("Enter".to_owned(), 13, 0)));
        assert_eq!(read("Ctrl+A"), Some(("a".to_owned(), 65, CONTROL)));
        assert_eq!(read("Shift+Tab"), Some(("Tab".to_owned(), 9, SHIFT)));
        assert_eq!(read("Control++"), Some(("+".to_owned(), 187, CONTROL | SHIFT)));
        assert_eq!(read("Space"), Some((" ".to_owned(), 32, 0)));
        assert_eq!(read("F5"), Some(("F5".to_owned(), 116, 0)));
        assert_eq!([read(""), read("Hyper+a"), read("Entr")], [None, None, None]);
    }
}
