//! Makes a move of each stroke: its target, and its report.

use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::page::GetNavigationHistoryParams;
use serde_json::json;
use waymark_protocol::{Action, Button, Choice, Element, Point, Report, Target, Verdict};
use waymark_text::readable_address;

use super::Demonstrated;
use super::moves::{Kind, Move, Subject};
use super::views::{Sequel, View};
use crate::act::{self, Known, Witnessed};
use crate::cdp::{Input, Press, Stroke};
use crate::facts::Effect;
use crate::page::{Node, Page};
use crate::{Browser, Reply, observe};

impl Browser {
    /// Takes the first stroke off the queue.
    pub(super) async fn take_stroke(&mut self) -> Vec<Demonstrated> {
        let first = self.cdp.state().strokes.queue.front().cloned();
        let Some(stroke) = first else { return Vec::new() };
        let before = match self.demonstration.upcoming.take() {
            Some(view) => view,
            None => self.view_at(&stroke).await,
        };
        let mut done = self.change_tab(&stroke, &before);
        let (page, frame) = (self.page_of(&stroke), self.frame_of(&stroke));
        let node = |key: Option<u32>| frame.clone().zip(key).map(|(frame, key)| Node { frame, key });
        let (mut paths, mut hovered) = (Vec::new(), Vec::new());
        match (&stroke.input, &frame) {
            (Input::Files { first, names, .. }, Some(frame)) => {
                paths = self.keep_files(&page, frame, *first, names).await
            }
            // An open menu's opener may be known only by its id, which is forgotten once the page is left.
            (Input::Press(press), _) => {
                let recall =
                    |node: Node| Some(Subject { element: self.ids.get(self.ids.of_node(&node)?)?.shown.clone(), node });
                hovered = press.hovered.iter().filter_map(|key| recall(node(Some(*key))?)).collect();
            }
            (Input::Entry(entry), _) if entry.secret.is_some() => {
                self.demonstration.passwords.extend(node(entry.key).map(|it| it.identity()).zip(entry.text.clone()));
            }
            _ => {}
        }
        if let (Some(deed), Some(look)) = (stroke.deed, &before.look) {
            let controls = look.controls().map(|(node, it)| (node.identity(), it.element.clone())).collect();
            self.cdp.update(|state| state.ledger.places.note_controls(deed, controls));
        }

        let sequel = self.sequel(&stroke).await;
        // More may have been told of it meanwhile.
        let mut stroke = stroke;
        self.cdp.update(|state| {
            stroke = state.strokes.queue.pop_front().unwrap_or_else(|| stroke.clone());
            if state.strokes.queue.is_empty() {
                stroke.notices.extend(state.ledger.take_notices());
                state.ledger.end();
            }
        });
        if let (Input::Entry(_), Some(frame)) = (&stroke.input, frame.clone()) {
            let (page, args) = (page.clone(), json!([stroke.deed]));
            tokio::spawn(async move { page.run::<()>(&frame, "forgetEntry", args).await });
        }
        let subject = |key: Option<u32>| Subject::find(&before, node(key)?);
        let (kind, subject) = match &stroke.input {
            Input::Press(press) => self.pressed(press, hovered, &page, &before, node),
            Input::Entry(entry) => match entry.text.as_ref().filter(|text| **text != entry.was) {
                Some(text) => {
                    let text = self.cdp.mask().secrets.scrub(text).into_owned();
                    (Kind::Entry { text, is_day: entry.is_day, submit: entry.is_submitted }, subject(entry.key))
                }
                None => (Kind::Nothing, None),
            },
            Input::Choice { key, labels, .. } => {
                let mut labels = labels.clone();
                self.cdp.mask().texts(&mut labels);
                let option = if labels.len() == 1 { Choice::One(labels.remove(0)) } else { Choice::Whole(labels) };
                (Kind::Choice(option), subject(*key))
            }
            Input::Files { key, .. } => (Kind::Files(paths), subject(*key)),
            Input::Key { key, name, option } => {
                (Kind::Key { name: name.clone(), option: subject(*option) }, subject(*key))
            }
            Input::Answer { dialog, accept, text } => {
                let text = (*accept && dialog.kind == "prompt").then(|| self.cdp.mask().masked(text));
                (Kind::Plain(Action::Dialog { accept: *accept, text }), None)
            }
            Input::Visit { url, is_in_history } => match *is_in_history && is_back(&page, &stroke.facts.url, url).await
            {
                true => (Kind::Plain(Action::Back {}), None),
                false => (Kind::Plain(Action::Navigate { url: self.cdp.mask().masked(url) }), None),
            },
        };
        let (after, page) = (sequel.after.clone(), sequel.page.clone());
        let is_overtaken = sequel.overtaken.is_some();
        // The input that overtook it may be the Enter that sent its form.
        let is_left = stroke.ended.is_some() && !is_overtaken;
        let reply = self.reply(stroke, &kind, subject.as_ref(), &before, sequel);
        self.note_tab(&page);
        self.demonstration.latest = Some(after.clone());
        done.extend(self.demonstration.meanings.take(Move {
            kind,
            subject,
            before,
            after: after.clone(),
            reply,
            is_left,
            is_overtaken,
        }));
        self.picture_at_rest(&after).await;
        done
    }

    fn pressed(
        &mut self,
        press: &Press,
        hovered: Vec<Subject>,
        page: &Page,
        before: &View,
        node: impl Fn(Option<u32>) -> Option<Node>,
    ) -> (Kind, Option<Subject>) {
        let find = |key| Subject::find(before, node(key)?);
        let subject = find(press.key).or_else(|| {
            let text = press.text.as_ref()?;
            let (node, name) = (node(Some(text.key))?, self.cdp.mask().masked(&text.words));
            let element = Element { role: "text".into(), name, ..Element::default() };
            let element = observe::id_for_text(&mut self.ids, page, &node, element);
            Some(Subject { node, element })
        });
        let is_dragged = subject.as_ref().is_some_and(|it| it.element.role == "draggable");
        let kind = match find(press.onto).filter(|_| is_dragged) {
            Some(onto) => Kind::Drag(onto.element),
            None => {
                Kind::Press { button: press.is_right.then_some(Button::Right), is_double: press.is_double, hovered }
            }
        };
        (kind, subject)
    }

    fn reply(
        &mut self,
        stroke: Stroke,
        kind: &Kind,
        subject: Option<&Subject>,
        before: &Arc<View>,
        sequel: Sequel,
    ) -> Reply {
        let Sequel { page, after, news, overtaken } = sequel;
        // The page cannot be looked at under a dialog, so an answer's effect is measured from the input that raised it.
        let start = self.demonstration.interrupted.take().filter(|_| matches!(stroke.input, Input::Answer { .. }));
        let start = start.unwrap_or_else(|| before.clone());
        self.demonstration.interrupted = after.seen.dialog.as_ref().map(|_| start.clone());
        let filled = |text: String| {
            subject.cloned().map_or(Known::Input, |Subject { node, element }| {
                let was = element.value.clone().unwrap_or_default();
                Known::Filled { node, element: Box::new(element), was, text }
            })
        };
        let has_left_unseen = after.look.is_none() && after.seen.url != before.seen.url;
        let known = match (kind, &stroke.input) {
            (Kind::Entry { text, .. }, _) => filled(text.clone()),
            (Kind::Choice(option), _) => filled(option.labels().join(", ")),
            (_, Input::Answer { dialog, accept, .. }) => {
                let (dialog, message) = (dialog.kind.clone(), dialog.message.clone());
                Known::Did(match accept {
                    true => Effect::DialogAccepted { dialog, message },
                    false => Effect::DialogDismissed { dialog, message },
                })
            }
            _ if has_left_unseen => Known::Did(Effect::NowAt { url: readable_address(&after.seen.url).into_owned() }),
            (_, Input::Visit { .. }) => Known::Visit,
            _ => Known::Input,
        };
        let target = subject.map(|Subject { element, .. }| {
            let (rect, at) = (element.rect, if let Input::Press(press) = &stroke.input { press.at } else { None });
            let point = at.map(|at| Point { x: rect.x + at.x * rect.width, y: rect.y + at.y * rect.height });
            Target { element: element.clone(), point }
        });
        let before = start.look.clone().filter(|_| !matches!(known, Known::Visit));
        let Stroke { began, deed, notices: passing, .. } = stroke;
        let witnessed = Witnessed { page, before, began, overtaken, deed, target, news, passing };
        let mut reply = act::reply_to(self, witnessed, known, after.look.as_ref(), after.seen.clone());
        if overtaken.is_none() {
            self.tell_of_downloads(&mut reply.report);
        }
        reply
    }

    pub(super) fn note_tab(&mut self, page: &Page) {
        self.demonstration.tab = Some((page.id.clone(), self.tabs.number_of(&page.id) as u32));
    }

    /// The actions that lead to the stroke's tab, if the person has gone to another.
    fn change_tab(&mut self, stroke: &Stroke, now: &View) -> Vec<Demonstrated> {
        let Some((left, number)) = self.demonstration.tab.clone().filter(|(tab, _)| *tab != stroke.tab) else {
            return Vec::new();
        };
        // No action opens an empty tab, so its address is opened in the one that was left.
        let is_by_hand = !self.tabs.knows(&stroke.tab) && matches!(stroke.input, Input::Visit { .. });
        self.tabs.note_entered(&stroke.tab);
        let current = stroke.facts.tabs.iter().position(|tab| tab.active).map_or(1, |at| at + 1);
        let tab = current as u32;
        let (action, effect) = match self.cdp.state().tab(&left) {
            _ if is_by_hand => return Vec::new(),
            None => (Action::CloseTab { tab: number }, Effect::ClosedTab { tab: number, current }),
            Some(_) => (Action::SwitchTab { tab }, Effect::SwitchedTab { tab, url: now.seen.url.clone() }),
        };
        let (report, observation) = (Report::new(Verdict::Changed, effect), now.seen.clone());
        let reply = Reply { report, observation, deed: None, place: None, said: Vec::new() };
        let before = self.demonstration.latest.as_deref().unwrap_or(now);
        let (before, screenshot) = (before.seen.clone(), before.picture.get().cloned());
        let mut done = self.demonstration.meanings.flush();
        done.push(Demonstrated { action, before, screenshot, reply });
        done
    }
}

/// Whether the history has `to` just before `from`. A longer leap, or one forward, is a visit.
async fn is_back(page: &Page, from: &str, to: &str) -> bool {
    let history = page.call(GetNavigationHistoryParams::default()).await.unwrap_or_default();
    let entries = history["entries"].as_array().map_or(&[][..], Vec::as_slice);
    entries.windows(2).any(|pair| pair[0]["url"] == to && pair[1]["url"] == from)
}
