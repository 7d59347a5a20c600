//! Elements come first. A step by sight needs one of a few named conditions.

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Action, Element, ElementState, Observation, Recall, Report, Verdict, VisionCondition};
use waymark_text::regex;

static ASKS_FOR_VISION: LazyLock<Regex> = LazyLock::new(|| {
    regex("(?i)(use|using|with|by) (the |your )?(vision|sight)|visually|vision_act|用视觉|视觉(模型|方式|点击)|看图")
});

#[derive(Default)]
pub struct Permit {
    user_said_so: bool,
    note_says_so: bool,
    /// Actions on elements that failed, since the last one that worked.
    failures: u32,
}

impl Permit {
    pub fn new(task: &str) -> Self {
        Self { user_said_so: ASKS_FOR_VISION.is_match(task), ..Self::default() }
    }

    pub fn note_recall(&mut self, recall: &Recall) {
        self.note_says_so = recall.passages.iter().any(|passage| passage.needs_vision);
    }

    /// A call that named no real element is a slip of the model's, and no failure of the route.
    pub fn note_action(&mut self, action: &Action, report: &Report) {
        match (action, report.verdict) {
            (_, Verdict::Changed) => self.failures = 0,
            (_, Verdict::NoEffect | Verdict::Refused) if report.target.is_some() => self.failures += 1,
            (Action::Press { .. }, Verdict::NoEffect) => self.failures += 1,
            (Action::Find { .. }, Verdict::Answered) if report.output.as_deref().is_none_or(str::is_empty) => {
                self.failures += 1
            }
            _ => {}
        }
    }

    pub fn condition(&self, page: &Observation) -> Option<VisionCondition> {
        let conditions = [
            (unreadable_in_view(page).is_some(), VisionCondition::UnreadableRegion),
            (self.failures >= 2, VisionCondition::ElementsFailed),
            (self.note_says_so, VisionCondition::SiteNote),
            (self.user_said_so, VisionCondition::UserSaidSo),
        ];
        conditions.into_iter().find_map(|(holds, condition)| holds.then_some(condition))
    }
}

pub fn unreadable_in_view(page: &Observation) -> Option<&Element> {
    let view = &page.viewport;
    page.elements.iter().find(|element| {
        let rect = element.rect;
        let is_in_view =
            rect.x < view.width && rect.y < view.height && rect.x + rect.width > 0.0 && rect.y + rect.height > 0.0;
        is_in_view && element.is(ElementState::Unreadable)
    })
}

#[cfg(test)]
mod tests {
    use waymark_protocol::{Fact, NotePassage, Target};

    use super::*;

    #[test]
    fn each_condition_is_named_and_none_is_assumed() {
        let (page, click) = (Observation::default(), Action::click(1));
        let said = || Fact::verbatim("");
        let mut permit = Permit::new("Price of a Vision Pro");
        let dead = Report {
            target: Some(Target { element: Element::default(), point: None }),
            ..Report::new(Verdict::NoEffect, said())
        };
        permit.note_action(&click, &dead);
        permit.note_action(&click, &Report::refused(said()));
        assert_eq!(permit.condition(&page), None);
        permit.note_action(&click, &dead);
        assert_eq!(permit.condition(&page), Some(VisionCondition::ElementsFailed));
        permit.note_action(&click, &Report::new(Verdict::Changed, said()));
        assert_eq!(permit.condition(&page), None);
        permit.note_action(&Action::Press { key: "F2".into(), times: None }, &Report::new(Verdict::NoEffect, said()));
        permit.note_action(&Action::Find { text: "handle".into() }, &Report::new(Verdict::Answered, said()));
        assert_eq!(permit.condition(&page), Some(VisionCondition::ElementsFailed));
        permit.note_action(&click, &Report::new(Verdict::Changed, said()));
        permit.note_recall(&Recall {
            passages: vec![NotePassage { needs_vision: true, ..Default::default() }],
            ..Default::default()
        });
        assert_eq!(permit.condition(&page), Some(VisionCondition::SiteNote));
        assert_eq!(Permit::new("用视觉点击红点").condition(&page), Some(VisionCondition::UserSaidSo));
    }
}
