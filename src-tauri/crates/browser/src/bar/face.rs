//! What the bar says and offers.

use serde::{Deserialize, Serialize};
use waymark_protocol::{Aim, Fact, Language, Point, worded};

worded! {
    enum BarWords {
        Recording => "Waymark is recording", "Waymark 正在录制";
        Working => "Waymark is reading the page…", "Waymark 正在读取页面…";
        PointAtList => "Click any row or card of the list", "请点击列表中的任意一行或一张卡片";
        PointAtValue => "Click the value to return", "请点击要返回的值";
        PointAtElement => "Click the element for this step", "请点击这一步要操作的元素";
        NoList => "That is in no list. A list is outlined when you point at it.", "那里不是列表。指向列表时会出现边框。";
        NoValue => "That is no single value. A value is outlined when you point at it.", "那里不是单个值。指向值时会出现边框。";
        NoElement => "No step can act on that.", "步骤无法操作那里。";
        CollectList => "Collect a list", "采集列表";
        ReturnValue => "Return a value", "返回一个值";
        Cancel => "Cancel", "取消";
        Done => "Done", "完成";
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Command {
    List,
    Value,
    Cancel,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Recording,
    Pointing(Aim),
    /// Waymark is using the page itself.
    Working,
    Gone,
}

#[derive(Clone)]
pub(super) struct State {
    pub language: Language,
    pub mode: Mode,
    /// What the recording returns so far.
    pub note: Option<Fact>,
    /// The last click pointed at nothing of the kind that was asked for.
    pub missed: bool,
    pub at: Option<Point>,
}

#[derive(Serialize)]
pub(super) struct Face {
    title: String,
    note: String,
    buttons: Vec<(Command, String)>,
    aim: Option<Aim>,
    working: bool,
    at: Option<Point>,
}

impl State {
    pub fn aim(&self) -> Option<Aim> {
        if let Mode::Pointing(aim) = self.mode { Some(aim) } else { None }
    }

    pub fn face(&self) -> Option<Face> {
        use BarWords::*;
        let say = |fact: Fact| fact.say(self.language).unwrap_or_default();
        let (title, note, buttons) = match self.mode {
            Mode::Gone => return None,
            Mode::Working => (Working, None, Vec::new()),
            Mode::Recording => {
                let buttons = vec![(Command::List, CollectList), (Command::Value, ReturnValue), (Command::Done, Done)];
                (Recording, self.note.clone(), buttons)
            }
            Mode::Pointing(aim) => {
                let (prompt, miss) = match aim {
                    Aim::List => (PointAtList, NoList),
                    Aim::Value => (PointAtValue, NoValue),
                    Aim::Element => (PointAtElement, NoElement),
                };
                (prompt, self.missed.then(|| miss.into()), vec![(Command::Cancel, Cancel)])
            }
        };
        Some(Face {
            title: say(title.into()),
            note: note.map(say).unwrap_or_default(),
            buttons: buttons.into_iter().map(|(command, label)| (command, say(label.into()))).collect(),
            aim: self.aim(),
            working: self.mode == Mode::Working,
            at: self.at,
        })
    }
}
