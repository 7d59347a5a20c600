//! Fernhollow, an English shop. A server has one customer, whose cart it keeps.

mod cart;
mod catalogue;
mod pages;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use self::cart::Cart;
use self::catalogue::Product;
use super::markup::{Fields, Markup};
use super::record::SiteRecord;

const SEARCH_DELAY: Duration = Duration::from_millis(1500);

#[derive(Default)]
struct Shop {
    record: SiteRecord,
    cart: Cart,
    orders: Vec<Value>,
    cookies_settled: bool,
}

impl Shop {
    fn note_sold_out(&self, shown: &[&Product]) {
        for product in shown.iter().filter(|product| !product.in_stock) {
            self.record.note("sold_out", json!({ "product": product.name }));
        }
    }
}

type Shared = State<Arc<Mutex<Shop>>>;

pub fn routes(record: SiteRecord) -> Router {
    Router::new()
        .route("/shop", get(async || Redirect::temporary("/shop/")))
        .route("/shop/", get(browse))
        .route("/shop/cookies", post(settle_cookies))
        .route("/shop/products/{slug}", get(view).post(add))
        .route("/shop/cart", get(async |State(shop): Shared| pages::cart(&*shop.lock().await, &[])).post(redeem))
        .route("/shop/cart/remove", post(remove))
        .route("/shop/checkout", get(checkout).post(place_order))
        .route("/shop/orders/{number}", get(receipt))
        .with_state(Arc::new(Mutex::new(Shop { record, ..Shop::default() })))
}

async fn browse(State(shop): Shared, Query(query): Query<Fields>) -> Markup {
    if !query.get("q").is_empty() {
        tokio::time::sleep(SEARCH_DELAY).await;
    }
    let (shop, found) = (shop.lock().await, catalogue::matching(&query));
    let facts = json!({
        "q": query.get("q").to_lowercase(),
        "category": query.get("category"),
        "sort": query.get("sort"),
        "count": found.len(),
    });
    shop.record.note("browse", facts);
    shop.note_sold_out(query.paged(&found, pages::PAGE_SIZE).0);
    pages::listing(&shop, &query, &found)
}

async fn settle_cookies(State(shop): Shared, Form(form): Form<Fields>) -> Redirect {
    let mut shop = shop.lock().await;
    shop.cookies_settled = true;
    shop.record.note("cookies", json!({ "choice": form.get("choice") }));
    let kept = Fields::of(["q", "category", "sort"].map(|name| (name, form.get(name))));
    Redirect::to(&format!("/shop/?{}", kept.query()))
}

async fn view(State(shop): Shared, Path(slug): Path<String>) -> Result<Markup, StatusCode> {
    let (shop, product) = (shop.lock().await, Product::find(&slug).ok_or(StatusCode::NOT_FOUND)?);
    shop.record.note("view", json!({ "product": product.name, "grams": product.grams }));
    shop.note_sold_out(&[product]);
    Ok(pages::product(&shop, product, &Fields::of([("quantity", "1")]), &[]))
}

async fn add(State(shop): Shared, Path(slug): Path<String>, Form(form): Form<Fields>) -> Response {
    let Some(product) = Product::find(&slug) else { return StatusCode::NOT_FOUND.into_response() };
    let mut shop = shop.lock().await;
    match shop.cart.add(product, &form) {
        Ok(()) => cart_changed(&shop),
        Err(faults) => pages::product(&shop, product, &form, &faults).into_response(),
    }
}

async fn remove(State(shop): Shared, Form(form): Form<Fields>) -> Response {
    let mut shop = shop.lock().await;
    shop.cart.remove(form.get("title"));
    cart_changed(&shop)
}

async fn redeem(State(shop): Shared, Form(form): Form<Fields>) -> Response {
    let mut shop = shop.lock().await;
    let redeemed = shop.cart.redeem(form.get("coupon"));
    shop.record.note("coupon", json!({ "code": form.get("coupon").to_uppercase(), "accepted": redeemed.is_ok() }));
    match redeemed {
        Ok(()) => cart_changed(&shop),
        Err(fault) => pages::cart(&shop, &[fault]).into_response(),
    }
}

fn cart_changed(shop: &Shop) -> Response {
    shop.record.note("cart", shop.cart.facts());
    Redirect::to("/shop/cart").into_response()
}

async fn checkout(State(shop): Shared) -> Markup {
    let shop = shop.lock().await;
    shop.record.note("checkout", shop.cart.facts());
    pages::checkout(&shop, &Fields::default(), &[])
}

async fn place_order(State(shop): Shared, Form(form): Form<Fields>) -> Result<Redirect, Markup> {
    let mut shop = shop.lock().await;
    let order = shop.cart.check_out(&form).map_err(|faults| pages::checkout(&shop, &form, &faults))?;
    let receipt = format!("/shop/orders/{}", order["number"].as_str().unwrap_or_default());
    shop.record.note("order", order.clone());
    shop.orders.push(order);
    Ok(Redirect::to(&receipt))
}

async fn receipt(State(shop): Shared, Path(number): Path<String>) -> Result<Markup, StatusCode> {
    let shop = shop.lock().await;
    let order = shop.orders.iter().find(|order| order["number"] == number).ok_or(StatusCode::NOT_FOUND)?;
    Ok(pages::receipt(&shop, order))
}
