//! Short ways to a distant month: dropdowns, a field for the year, and views of years and months.

use jiff::civil::Date;
use waymark_protocol::{ElementState, Rect};

use super::picker::{Picker, controls, gap};
use super::written::year_in;
use crate::act::NativeOption;
use crate::act::turn::{Subject, Turn};
use crate::act::typing::FieldKind;
use crate::fault::Result;
use crate::observe::Look;

/// Enough to go up two views, through a century by decades, and down again.
const MOST_OVERVIEW_CLICKS: usize = 18;

impl Turn<'_> {
    /// Sets the heading's year and then its month, where they are fields. Says whether any was.
    pub(super) async fn jump(&mut self, picker: &Picker, date: Date) -> Result<bool> {
        let shown_year = picker.span().0.year();
        let holds_year = |it: &&Subject| it.element.value.as_deref().and_then(year_in) == Some(shown_year);
        let year = picker.heading.iter().find(holds_year);
        let mut jumped = false;
        if let Some(year) = year.filter(|_| shown_year != date.year()) {
            jumped = self.set_year(year, date.year()).await?;
        }
        // Either may be drawn anew when the other changes.
        let redrawn = if jumped { Picker::find(&self.look_again().await?, &picker.sought) } else { None };
        let picker = redrawn.as_ref().unwrap_or(picker);
        for dropdown in picker.heading.iter().filter(|it| it.element.role == "select") {
            let choices: Vec<NativeOption> = self.page.ask(&dropdown.node, "options").await?;
            let shown = choices.get(picker.span().0.month() as usize - 1).map(|choice| &choice.label);
            if choices.len() == 12 && shown == dropdown.element.value.as_ref() && !holds_year(&dropdown) {
                self.choose_at(dropdown, date.month() as usize - 1).await?;
                return Ok(true);
            }
        }
        Ok(jumped)
    }

    async fn set_year(&mut self, subject: &Subject, year: i16) -> Result<bool> {
        let field = self.field(&subject.node).await?;
        if field.kind == FieldKind::Text && field.value.len() == 4 {
            self.replace_text(subject, &year.to_string()).await?;
            return Ok(true);
        }
        let choices: Vec<NativeOption> = self.page.ask(&subject.node, "options").await?;
        let distances =
            choices.iter().enumerate().filter_map(|(at, it)| Some(((year_in(&it.label)? - year).abs(), at)));
        let Some((_, nearest)) = distances.min() else { return Ok(false) };
        self.choose_at(subject, nearest).await?;
        Ok(true)
    }

    /// Many headings open a view of months or years when clicked. Returns when days show again, or no way is left.
    pub(super) async fn go_by_overview(&mut self, picker: &Picker, date: Date) -> Result<()> {
        let mut next = picker.heading.iter().find(|it| it.element.value.is_none() && year_of(it).is_some()).cloned();
        for _ in 0..MOST_OVERVIEW_CLICKS {
            let Some(control) = next else { break };
            self.click_on(&control).await?;
            let look = self.look_again().await?;
            let has_days = Picker::find(&look, &picker.sought)
                .is_some_and(|now| now.days.iter().any(|day| !day.cell.element.is(ElementState::Covered)));
            next = if has_days { None } else { next_in_overview(&look, picker, date) };
        }
        Ok(())
    }
}

fn year_of(control: &Subject) -> Option<i16> {
    year_in(&control.element.name)
}

/// The view takes the place of the days, under a heading and arrows that stay where they were.
fn next_in_overview(look: &Look, picker: &Picker, date: Date) -> Option<Subject> {
    let all: Vec<Subject> = controls(look)
        .filter(|(floats, it, _)| *floats == picker.sought.floats && it.element.date.is_none())
        .map(|(_, control, _)| control)
        .filter(|it| !it.element.is(ElementState::Covered))
        .collect();
    let title = picker.heading.iter().find(|it| year_of(it).is_some())?.element.rect;
    let is_in_heading = |rect: Rect| (rect.center().y - title.center().y).abs() < title.height / 2.0;
    let near = all.iter().filter(|it| gap(it.element.rect, picker.rect) < 110.0);
    let (heading, mut cells): (Vec<_>, Vec<_>) = near.partition(|it| is_in_heading(it.element.rect));
    let years: Vec<_> = all.iter().filter(|it| it.element.name.len() < 9 && !is_in_heading(it.element.rect)).collect();
    let years: Vec<_> = years.into_iter().filter_map(|it| Some((year_of(it)?, it))).collect();
    if years.len() >= 8 {
        let arrows = heading.iter().filter(|it| year_of(it).is_none());
        let x = |it: &&&Subject| it.element.rect.x as i32;
        return match years.iter().min_by_key(|(year, _)| (year - date.year()).abs())? {
            (year, cell) if *year == date.year() => Some((*cell).clone()),
            (year, _) if *year > date.year() && arrows.clone().count() > 1 => arrows.min_by_key(x).copied().cloned(),
            _ if arrows.clone().count() > 1 => arrows.max_by_key(x).copied().cloned(),
            (_, nearest) => Some((*nearest).clone()),
        };
    }
    let title = heading.into_iter().find(|it| year_of(it).is_some())?;
    if year_of(title) != Some(date.year()) {
        return Some(title.clone());
    }
    cells.retain(|it| it.element.rect.y > title.element.rect.y && it.element.value.is_none());
    cells.get(date.month() as usize - 1).copied().cloned()
}
