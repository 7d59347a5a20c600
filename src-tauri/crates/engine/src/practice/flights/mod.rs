//! The flight site's API. It answers late on purpose, as real sites do.

mod calendar;
mod holidays;
mod places;
mod schedule;
mod search;

use std::time::Duration;

use axum::extract::Query;
use axum::routing::get;
use axum::{Json, Router};
use jiff::ToSpan;
use serde_json::{Value, json};
use tokio::time::sleep;

use calendar::SellingWindow;
use places::{Place, PlaceView};
use search::{BadParameter, Parameters};

pub fn cities() -> Vec<String> {
    places::CITIES.iter().map(|city| city.name.into()).collect()
}

const SUGGESTION_DELAY: Duration = Duration::from_millis(300);
const RESULTS_DELAY: Duration = Duration::from_millis(600);
const PAGE_SIZE: usize = 8;

type Reply = Result<Json<Value>, BadParameter>;

pub fn api() -> Router {
    Router::new()
        .route("/window", get(window))
        .route("/suggest", get(suggest))
        .route("/calendar", get(two_months))
        .route("/trip", get(trip))
        .route("/flights", get(flights))
}

async fn window() -> Json<Value> {
    let SellingWindow { today, last } = SellingWindow::now();
    let tomorrow = today.saturating_add(1.day());
    Json(json!({ "today": today.to_string(), "tomorrow": tomorrow.to_string(), "last": last.to_string() }))
}

async fn suggest(Query(parameters): Query<Parameters>) -> Json<Vec<PlaceView>> {
    sleep(SUGGESTION_DELAY).await;
    Json(Place::suggest(parameters.get("q").unwrap_or_default()).iter().map(Place::view).collect())
}

async fn two_months(Query(parameters): Query<Parameters>) -> Reply {
    let (route, first) = (parameters.route()?, parameters.month()?);
    let window = SellingWindow::now();
    Ok(Json(json!([first, first.saturating_add(1.month())].map(|month| window.month(month, &route)))))
}

async fn trip(Query(parameters): Query<Parameters>) -> Reply {
    let (route, date) = (parameters.route()?, parameters.departure(SellingWindow::now())?);
    Ok(Json(json!({ "from": route.from.view(), "to": route.to.view(), "date": date.to_string() })))
}

async fn flights(Query(parameters): Query<Parameters>) -> Reply {
    let all = parameters.route()?.flights_on(parameters.departure(SellingWindow::now())?);
    let page: Vec<_> = all.iter().skip(parameters.offset()?).take(PAGE_SIZE).collect();
    sleep(RESULTS_DELAY).await;
    Ok(Json(json!({ "total": all.len(), "flights": page })))
}

#[cfg(test)]
mod tests;
