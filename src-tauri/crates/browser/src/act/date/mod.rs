//! `set_date`: opens a picker, turns its months, picks the day and reads the result back.

mod arrows;
mod jump;
mod picker;
mod travel;
mod written;

use jiff::civil::Date;
use serde_json::json;
use waymark_protocol::{ElementId, ElementState};
use waymark_text::{Meaning, day, fold_tight};

use self::picker::{Picker, Sought, gap};
use super::effect::Deed;
use super::filling::{Filling, successor};
use super::turn::{Subject, Turn};
use super::typing::{Field, FieldKind};
use crate::fault::{Result, refuse};
use crate::observe::Look;

impl Turn<'_> {
    pub async fn set_date(&mut self, id: ElementId, date: &str) -> Result<Deed> {
        let date = written::asked(date)?;
        let subject = self.begin_on(id).await?;
        let field = self.field(&subject.node).await?;
        if field.kind == FieldKind::Picked {
            return self.set_native_date(&subject, &field, date).await;
        }
        if let Some(filling) = self.set_native_picker(&subject, &field, date).await? {
            return Ok(Deed::Filled(Box::new(filling)));
        }
        let Some(picker) = self.open_picker(&subject, &field).await? else {
            return self.type_date(&subject, &field, date).await;
        };
        let sought = picker.sought.clone();
        let day = self.travel_to(picker, date).await?;
        if day.element.is(ElementState::Disabled) {
            refuse!(DayDisabled { day: date.to_string(), element: subject.label() });
        }
        self.click_on(&day).await?;
        self.confirm(&sought, date).await?;
        if sought.is_part_of_it {
            return Ok(Deed::Input);
        }
        let before = subject.element.value.as_ref().unwrap_or(&subject.element.name);
        Ok(Deed::Filled(Box::new(Filling { day: Some(date), ..Filling::new(&subject, before, String::new()) })))
    }

    async fn set_native_date(&mut self, subject: &Subject, field: &Field, date: Date) -> Result<Deed> {
        let value = match field.input_type.as_str() {
            "datetime-local" => format!("{date}{}", field.value.get(10..).unwrap_or("T00:00")),
            "month" => date.strftime("%Y-%m").to_string(),
            "week" => date.strftime("%G-W%V").to_string(),
            _ => date.to_string(),
        };
        Ok(Deed::Filled(Box::new(self.set_value(subject, field, &value).await?)))
    }

    /// A text field may borrow the browser's own picker, and then writes the day in its own form.
    async fn set_native_picker(&mut self, subject: &Subject, field: &Field, date: Date) -> Result<Option<Filling>> {
        let picker: Option<u32> = self.page.ask(&subject.node, "nativePicker").await?;
        let Some(key) = picker.filter(|_| field.kind == FieldKind::Text) else { return Ok(None) };
        self.click_on(subject).await?;
        self.page.run::<bool>(&subject.node.frame, "setValue", json!([key, date.to_string()])).await?;
        let filling = Filling { day: Some(date), ..Filling::new(subject, &field.value, String::new()) };
        Ok((!filling.falls_short(Some(&self.look_again().await?))).then_some(filling))
    }

    async fn open_picker(&mut self, subject: &Subject, field: &Field) -> Result<Option<Picker>> {
        let before = self.look_again().await?;
        if let Some(picker) = Picker::holding(&before, subject) {
            return Ok(Some(picker));
        }
        let popup_was_open = Picker::any_floats(&before);
        if popup_was_open && subject.element.is(ElementState::Covered) {
            // Another field's picker lies over this one.
            self.strike("Escape").await?;
            self.look_again().await?;
        }
        self.click_on(subject).await?;
        let look = self.look_again().await?;
        if let Some(picker) = Picker::opened(&before, &look, subject) {
            return Ok(Some(picker));
        }
        let closed_it = Picker::opened(&look, &before, subject).is_some();
        let opener = if closed_it { Some(subject.clone()) } else { button_beside(&look, subject, field) };
        let Some(opener) = opener else { return Ok(None) };
        self.click_on(&opener).await?;
        Ok(Picker::opened(&look, &self.look_again().await?, subject))
    }

    /// Some pickers keep the day to themselves until their own button is pressed.
    async fn confirm(&mut self, sought: &Sought, date: Date) -> Result<()> {
        let look = self.look_again().await?;
        let Some(picker) = Picker::find(&look, sought) else { return Ok(()) };
        let shown = look.by_node(&sought.field.node).map(|field| field.value.as_ref().unwrap_or(&field.name));
        let is_withheld = sought.floats && shown.is_some_and(|shown| !day::may_show(shown, date));
        // A button that was there all along may be the form's, so it takes more to press that one.
        let is_the_pickers = |button: &Subject| match self.before.as_ref().and_then(|it| it.by_id(button.element.id)) {
            Some(_) => is_withheld && picker.has_at_its_foot(button),
            None => true,
        };
        let button = look.controls().map(Subject::new).find(|button| {
            let is_usable = !button.element.is(ElementState::Disabled) && !button.element.is(ElementState::Covered);
            Meaning::KeepChoice.is_in(&fold_tight(&button.element.name)) && is_usable && is_the_pickers(button)
        });
        match button {
            Some(button) => self.click_on(&button).await,
            None => Ok(()),
        }
    }

    async fn type_date(&mut self, subject: &Subject, field: &Field, date: Date) -> Result<Deed> {
        if field.kind != FieldKind::Text {
            refuse!(NoCalendar { element: subject.label() });
        }
        let others = self.before.iter().flat_map(Look::elements).filter_map(|it| it.value.as_deref());
        let others = others.filter(|value| day::read(value).is_ok());
        let own = [&*field.placeholder, &subject.element.name, &field.value];
        let mut texts = written::spellings(&own, &others.collect::<Vec<_>>(), date).into_iter().peekable();
        let mut subject = subject.clone();
        loop {
            let filling = self.replace_text(&subject, &texts.next().unwrap_or_default()).await?;
            let filling = Filling { day: Some(date), wanted: None, before: field.value.clone(), ..filling };
            self.strike("Tab").await?;
            let look = self.look_again().await?;
            match successor(&look, &filling.node, &filling.element) {
                Some(now) if texts.peek().is_some() && filling.falls_short(Some(&look)) => subject = now,
                _ => return Ok(Deed::Filled(Box::new(filling))),
            }
        }
    }
}

/// The button at a field's end that opens its picker.
fn button_beside(look: &Look, subject: &Subject, field: &Field) -> Option<Subject> {
    let own = look.by_node(&subject.node).unwrap_or(&subject.element).rect;
    look.controls().map(Subject::new).find(|Subject { element, .. }| {
        let name = fold_tight(&element.name);
        let says_so = Meaning::Calendar.is_in(&name);
        let is_the_only_way = field.kind == FieldKind::Readonly && !name.contains(char::is_alphabetic);
        let is_beside = gap(own, element.rect) < 40.0 && (element.rect.center().y - own.center().y).abs() < 20.0;
        let does_more = Meaning::AlterDate.is_in(&name);
        (says_so || is_the_only_way)
            && is_beside
            && !does_more
            && element.value.is_none()
            && element.id != subject.element.id
    })
}
