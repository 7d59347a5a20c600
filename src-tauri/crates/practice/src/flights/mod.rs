//! The flight site's API. It answers late on purpose, as real sites do.

mod calendar;
mod holidays;
mod name;
mod places;
mod schedule;
mod search;

use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::sleep;
use waymark_protocol::Language;

use super::layout::Layout;
use super::record::SiteRecord;
use calendar::SellingWindow;
use places::{Place, PlaceView};
use schedule::{Flight, Route};
use search::{BadParameter, Parameters};

/// The path of the search form.
pub fn home(language: Language) -> &'static str {
    name::say(language, "/flights/", "/en/flights/")
}

pub fn cities(language: Language) -> Vec<String> {
    places::CITIES.iter().map(|city| city.name.get(language).into()).collect()
}

/// What the site calls a city or an airport that is given in either language, or by its code.
pub fn place_name(given: &str, language: Language) -> Option<String> {
    Place::named(given).map(|place| place.name(language))
}

const SUGGESTION_DELAY: Duration = Duration::from_millis(300);
const RESULTS_DELAY: Duration = Duration::from_millis(600);
const PAGE_SIZE: usize = 8;

type Asked = Query<Parameters>;
type Reply = Result<Json<Value>, BadParameter>;

pub fn api(record: SiteRecord, layout: watch::Receiver<Layout>) -> Router {
    Router::new()
        .route("/window", get(window).with_state(layout))
        .route("/suggest", get(suggest))
        .route("/calendar", get(two_months))
        .route("/trip", get(trip))
        .route("/flights", get(flights))
        .route("/seat", post(seat))
        .with_state(record)
}

async fn window(State(layout): State<watch::Receiver<Layout>>) -> Json<Value> {
    let SellingWindow { today, last } = SellingWindow::now();
    let tomorrow = today.saturating_add(1.day());
    Json(json!({
        "today": today.to_string(),
        "tomorrow": tomorrow.to_string(),
        "last": last.to_string(),
        "layout": *layout.borrow(),
    }))
}

async fn suggest(State(record): State<SiteRecord>, Query(parameters): Asked) -> Json<Vec<PlaceView>> {
    let typed = parameters.get("q").unwrap_or_default();
    let found = Place::suggest(typed);
    record.note("place", json!({ "q": typed, "count": found.len() }));
    sleep(SUGGESTION_DELAY).await;
    Json(found.iter().map(|place| place.view(parameters.language())).collect())
}

async fn two_months(State(record): State<SiteRecord>, Query(parameters): Asked) -> Reply {
    let (route, first) = (parameters.route()?, parameters.month()?);
    record.note("dates", json!({ "asked": parameters.get("month") }));
    let window = SellingWindow::now();
    Ok(Json(json!([first, first.saturating_add(1.month())].map(|month| window.month(month, &route)))))
}

async fn trip(State(record): State<SiteRecord>, Query(parameters): Asked) -> Reply {
    let codes = ["from", "to"].into_iter().filter_map(|key| parameters.get(key));
    for unknown in codes.filter(|code| Place::from_code(code).is_none()) {
        record.note("place", json!({ "q": unknown, "count": 0 }));
    }
    let route = parameters.route()?;
    record.note("dates", json!({ "asked": parameters.get("depdate") }));
    let date = parameters.departure(SellingWindow::now())?;
    let [from, to] = [route.from, route.to].map(|place| place.view(route.language));
    Ok(Json(json!({ "from": from, "to": to, "date": date.to_string() })))
}

async fn flights(State(record): State<SiteRecord>, Query(parameters): Asked) -> Reply {
    let (route, date) = (parameters.route()?, parameters.departure(SellingWindow::now())?);
    let (all, offset) = (route.flights_on(date), parameters.offset()?);
    let page: Vec<_> = all.iter().skip(offset).take(PAGE_SIZE).collect();
    sleep(RESULTS_DELAY).await;
    if offset == 0 {
        record.note("search", search_facts(route, date, &all));
    }
    Ok(Json(json!({ "total": all.len(), "flights": page })))
}

fn search_facts(route: Route, date: Date, flights: &[Flight]) -> Value {
    let cheapest = flights.iter().map(|flight| flight.price).min();
    json!({
        "from": route.from.code(),
        "to": route.to.code(),
        "date": date.to_string(),
        "count": flights.len(),
        "cheapest": cheapest,
        "cheapest_shown": cheapest.map(as_shown),
        "first_flight": flights.first().map(|flight| &flight.number),
        "last_flight": flights.last().map(|flight| &flight.number),
    })
}

/// A fare as the page writes it, such as 1,230.
fn as_shown(fare: u32) -> String {
    if fare < 1000 { fare.to_string() } else { format!("{},{:03}", fare / 1000, fare % 1000) }
}

async fn seat(State(record): State<SiteRecord>, Query(parameters): Asked) -> Result<StatusCode, BadParameter> {
    record.note("seat", json!({ "seat": parameters.seat()? }));
    Ok(StatusCode::NO_CONTENT)
}

#[cfg(test)]
mod tests;
