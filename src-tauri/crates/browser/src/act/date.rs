//! `set_date`: opens a picker, turns its months, picks the day and reads the result back.

use std::collections::HashMap;

use jiff::civil::Date;
use waymark_protocol::{Direction, ElementId, ElementState};

use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use super::typing::{Field, FieldKind};
use crate::fault::{Result, refuse};
use crate::observe::{Control, Look};
use crate::wording::{fold, quote};

/// Enough for a date of birth by year arrows, or ten years by month arrows alone.
const MOST_TURNS: usize = 130;
const CONFIRMATIONS: &[&str] = &["ok", "done", "apply", "confirm", "确定", "确认", "完成"];

impl Turn<'_> {
    pub async fn set_date(&mut self, id: ElementId, date: &str) -> Result<Deed> {
        let Ok(date) = Date::strptime("%Y-%m-%d", date.trim()) else {
            refuse!("`date` {} is not a day written as YYYY-MM-DD", quote(date, 40))
        };
        let subject = self.begin_on(id).await?;
        let field = self.field(&subject.node).await?;
        if field.kind == FieldKind::Picked {
            let time =
                if field.input_type == "datetime-local" { field.value.get(10..).unwrap_or("T00:00") } else { "" };
            return Ok(Deed::Filled(Box::new(self.set_value(&subject, &field, &format!("{date}{time}")).await?)));
        }
        let look = self.open_picker(&subject).await?;
        if days(&look).next().is_none() {
            return self.type_date(&subject, &field, date).await;
        }
        let day = self.turn_to(look, date, &subject).await?;
        if day.element.is(ElementState::Disabled) {
            refuse!("{date} is disabled in the calendar of {}", subject.label());
        }
        self.click_on(&day).await?;
        if subject.element.date.is_some() {
            return Ok(Deed::Input);
        }
        let before = subject.element.value.clone().unwrap_or_else(|| subject.element.name.clone());
        self.confirm().await?;
        Ok(Deed::Filled(Box::new(Filling { day: Some(date), ..Filling::new(&subject, &before, String::new()) })))
    }

    async fn open_picker(&mut self, subject: &Subject) -> Result<Look> {
        let is_part_of_it = |control: &Control| control.element.id == subject.element.id && control.turn.is_some();
        let before = || self.before.iter().flat_map(Look::controls);
        if subject.element.date.is_some() || before().any(|(_, control)| is_part_of_it(control)) {
            return self.look_again().await;
        }
        let was_open = before().any(|(_, control)| control.element.date.is_some());
        self.click_on(subject).await?;
        let look = self.look_again().await?;
        if days(&look).next().is_some() {
            return Ok(look);
        }
        // The click closed it, or it opens by a button at the field's end.
        let field = subject.element.rect;
        let is_beside = |other: &Subject| {
            let rect = other.element.rect;
            let gap = rect.center().x - field.x - field.width;
            let says_so = ["date", "calendar", "日"].iter().any(|word| fold(&other.element.name).contains(word));
            says_so
                && other.element.value.is_none()
                && gap.abs() < 60.0
                && (rect.center().y - field.center().y).abs() < 20.0
        };
        let opener = if was_open { Some(subject.clone()) } else { look.controls().map(Subject::new).find(is_beside) };
        let Some(opener) = opener else { return Ok(look) };
        self.click_on(&opener).await?;
        self.look_again().await
    }

    /// Learns what each arrow does by trying it, since one that looks like "next" may turn a year.
    async fn turn_to(&mut self, mut look: Look, date: Date, field: &Subject) -> Result<Subject> {
        let wanted = month_number(date);
        let mut learned: HashMap<(i32, usize), i32> = HashMap::new();
        for _ in 0..MOST_TURNS {
            if let Some(day) = find_day(&look, date, field) {
                return Ok(day);
            }
            let Some(shown) = shown_months(&look) else { break };
            let distance = if wanted < shown.0 { wanted - shown.0 } else { (wanted - shown.1).max(1) };
            let arrows = arrows(&look, distance.signum());
            let step = |slot: &(i32, usize)| learned.get(slot).copied();
            let fits = |slot| {
                step(slot).filter(|step| {
                    step.signum() == distance.signum() && step.abs() <= distance.abs() + shown.1 - shown.0
                })
            };
            let best =
                arrows.iter().filter(|(slot, _)| fits(slot).is_some()).max_by_key(|(slot, _)| step(slot).map(i32::abs));
            let untried = arrows.iter().find(|(slot, _)| step(slot).is_none());
            let is_far =
                distance.abs() > 12 && best.is_some_and(|(slot, _)| step(slot).is_some_and(|step| step.abs() < 12));
            let arrow = if is_far { untried.or(best) } else { best.or(untried) };
            match arrow {
                Some((_, arrow)) => self.click_on(arrow).await?,
                None if self.jump_or_scroll(&look, date, distance).await? => {}
                None => break,
            }
            look = self.look_again().await?;
            let Some(now) = shown_months(&look) else { break };
            match arrow {
                Some((slot, _)) => drop(learned.insert(*slot, now.0 - shown.0)),
                None if now == shown && !learned.contains_key(&(0, 0)) => drop(learned.insert((0, 0), 0)),
                None if now == shown => break,
                None => drop(learned.remove(&(0, 0))),
            }
        }
        let dates: Vec<_> = days(&look).map(|(day, _)| day).collect();
        match dates.iter().min().zip(dates.iter().max()) {
            Some((first, last)) => refuse!("the calendar does not go to {date}; it got as far as {first} to {last}"),
            None => refuse!("the calendar closed before it got to {date}"),
        }
    }

    /// For pickers with no arrows: month and year dropdowns, or months in one long list. Says whether it could.
    async fn jump_or_scroll(&mut self, look: &Look, date: Date, distance: i32) -> Result<bool> {
        let Some((node, cell)) = look.controls().find(|(_, control)| control.element.date.is_some()) else {
            return Ok(false);
        };
        let top = cell.element.rect;
        let is_heading =
            |it: &Subject| it.element.role == "select" && (0.0..150.0).contains(&(top.y - it.element.rect.y));
        let mut jumped = false;
        for dropdown in look.controls().map(Subject::new).filter(is_heading) {
            let options: Vec<serde_json::Value> = self.page.ask(&dropdown.node, "options").await?;
            let year = options
                .iter()
                .position(|option| option["label"].as_str().is_some_and(|it| it.contains(&date.year().to_string())));
            if let Some(at) = year.or((options.len() == 12).then(|| date.month() as usize - 1)) {
                self.page.run::<()>(&dropdown.node.frame, "choose", serde_json::json!([dropdown.node.key, at])).await?;
                jumped = true;
            }
        }
        let direction = if distance < 0 { Direction::Up } else { Direction::Down };
        Ok(jumped || self.scroll_by(direction, Some(node)).await?.moved > 0.0)
    }

    /// Some pickers keep the day to themselves until their own button is pressed.
    async fn confirm(&mut self) -> Result<()> {
        let look = self.look_again().await?;
        let was_there = |id| self.before.as_ref().is_some_and(|before| before.by_id(id).is_some());
        let button = look.controls().map(Subject::new).find(|Subject { element, .. }| {
            CONFIRMATIONS.contains(&fold(&element.name).as_str())
                && !was_there(element.id)
                && !element.is(ElementState::Disabled)
        });
        match button {
            Some(button) if days(&look).next().is_some() => self.click_on(&button).await,
            _ => Ok(()),
        }
    }

    async fn type_date(&mut self, subject: &Subject, field: &Field, date: Date) -> Result<Deed> {
        if field.kind != FieldKind::Text {
            refuse!("{} opened no calendar that could be read, and does not take typing", subject.label());
        }
        let (year, month, day) = (date.year(), date.month(), date.day());
        let pattern = field.placeholder.to_lowercase();
        let written =
            match ["yyyy", "mm", "dd"].iter().all(|part| pattern.contains(part)) && pattern.chars().count() <= 14 {
                true => pattern
                    .replace("yyyy", &year.to_string())
                    .replace("mm", &format!("{month:02}"))
                    .replace("dd", &format!("{day:02}")),
                false => date.to_string(),
            };
        let filling = self.replace_text(subject, &written).await?;
        self.strike("Tab").await?;
        Ok(Deed::Filled(Box::new(Filling { day: Some(date), wanted: None, ..filling })))
    }
}

fn month_number(date: Date) -> i32 {
    i32::from(date.year()) * 12 + i32::from(date.month())
}

fn days(look: &Look) -> impl Iterator<Item = (Date, &Control)> {
    look.controls().filter_map(|(_, control)| Some((control.element.date.as_ref()?.parse().ok()?, control)))
}

/// The first and last month on show.
fn shown_months(look: &Look) -> Option<(i32, i32)> {
    let months = || days(look).filter(|(_, control)| !control.outside).map(|(day, _)| month_number(day));
    months().min().zip(months().max())
}

/// The day in its own month's panel, and in the calendar nearest to the field.
fn find_day(look: &Look, date: Date, field: &Subject) -> Option<Subject> {
    let (written, from) = (date.to_string(), field.element.rect.center());
    let cells =
        look.controls().filter(|(_, control)| !control.outside && control.element.date.as_ref() == Some(&written));
    let away = |cell: &Subject| (cell.element.rect.x - from.x).hypot(cell.element.rect.y - from.y) as u32;
    cells.map(Subject::new).min_by_key(away)
}

/// The arrows that may turn that way, the likeliest first, each with a slot that outlasts a redraw.
fn arrows(look: &Look, direction: i32) -> Vec<((i32, usize), Subject)> {
    let mut arrows: Vec<_> =
        look.controls().filter(|(_, control)| control.turn.is_some_and(|turn| turn * direction > 0)).collect();
    // Where there are two, the inner one turns the month.
    arrows
        .sort_by_key(|(_, control)| (control.turn.map(|turn| -turn.abs()), control.element.rect.x as i32 * direction));
    let slots = arrows.into_iter().map(Subject::new).enumerate().map(|(at, arrow)| ((direction, at), arrow));
    slots.filter(|(_, arrow)| !arrow.element.is(ElementState::Disabled)).collect()
}
