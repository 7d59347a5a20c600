//! 竹简客户通, a Chinese back office behind a login.

mod customers;
mod pages;

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{self, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use serde_json::json;
use tokio::sync::Mutex;

use self::customers::Customer;
use super::markup::{Fields, Markup};
use super::record::SiteRecord;

const USER: &str = "admin";
const PASSWORD: &str = "practice-only";

struct Office {
    record: SiteRecord,
    /// The cookie of a signed-in visitor. Cookies ignore ports, so each server names its own.
    session: String,
    customers: Vec<Customer>,
    next_id: usize,
    /// Shown once, above the next table.
    notice: Option<String>,
}

impl Office {
    fn customer(&self, id: usize) -> Result<&Customer, StatusCode> {
        self.customers.iter().find(|customer| customer.id == id).ok_or(StatusCode::NOT_FOUND)
    }

    fn changed(&mut self, event: &str, verb: &str, customer: &Customer) -> Redirect {
        self.record.note(event, json!(customer));
        self.notice = Some(format!("已{verb}客户 {}（编号 {}）", customer.name, customer.id));
        Redirect::to("/office/")
    }
}

type Shared = State<Arc<Mutex<Office>>>;

pub fn routes(record: SiteRecord) -> Router {
    let session = format!("office{:x}={:x}", fastrand::u32(..), fastrand::u128(..));
    let customers = customers::seed();
    let next_id = customers.last().map_or(1, |customer| customer.id + 1);
    let office = Arc::new(Mutex::new(Office { record, session, customers, next_id, notice: None }));
    Router::new()
        .route("/office/", get(list))
        .route("/office/export", get(export))
        .route("/office/customers/new", get(async || pages::form("新增客户", &Fields::default(), &[])).post(create))
        .route("/office/customers/{id}", get(edit).post(update))
        .route("/office/customers/{id}/delete", get(confirm).post(delete))
        .route_layer(from_fn_with_state(office.clone(), require_login))
        .route("/office", get(async || Redirect::temporary("/office/")))
        .route("/office/login", get(async || pages::login("", &[])).post(login))
        .with_state(office)
}

async fn require_login(State(office): Shared, request: Request, next: Next) -> Response {
    let session = office.lock().await.session.clone();
    let cookies = request.headers().get(header::COOKIE).and_then(|cookies| cookies.to_str().ok());
    if !cookies.is_some_and(|cookies| cookies.split("; ").any(|cookie| cookie == session)) {
        return Redirect::to("/office/login").into_response();
    }
    next.run(request).await
}

async fn login(State(office): Shared, Form(form): Form<Fields>) -> Response {
    let office = office.lock().await;
    let accepted = form.get("user") == USER && form.get("password") == PASSWORD;
    office.record.note("login", json!({ "user": form.get("user"), "accepted": accepted }));
    if !accepted {
        return pages::login(form.get("user"), &["账号或密码不正确。"]).into_response();
    }
    let cookie = format!("{}; Path=/office; HttpOnly; SameSite=Lax", office.session);
    ([(header::SET_COOKIE, cookie)], Redirect::to("/office/")).into_response()
}

async fn list(State(office): Shared, Query(filter): Query<Fields>) -> Markup {
    let mut office = office.lock().await;
    let notice = office.notice.take();
    let (found, facts) = customers::filtered(&office.customers, &filter);
    office.record.note("list", facts);
    pages::table(&filter, &found, notice)
}

async fn export(State(office): Shared, Query(filter): Query<Fields>) -> Result<Response, StatusCode> {
    let office = office.lock().await;
    let (found, facts) = customers::filtered(&office.customers, &filter);
    let sheet = customers::to_csv(&found).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    office.record.note("export", facts);
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=customers.csv"),
    ];
    Ok((headers, sheet).into_response())
}

async fn create(State(office): Shared, Form(form): Form<Fields>) -> Result<Redirect, Markup> {
    let mut office = office.lock().await;
    let customer = Customer::read(office.next_id, &form, &office.customers)
        .map_err(|faults| pages::form("新增客户", &form, &faults))?;
    office.next_id += 1;
    office.customers.push(customer.clone());
    Ok(office.changed("create", "新增", &customer))
}

async fn edit(State(office): Shared, Path(id): Path<usize>) -> Result<Markup, StatusCode> {
    let office = office.lock().await;
    let customer = office.customer(id)?;
    office.record.note("open", json!(customer));
    Ok(pages::form("编辑客户", &customer.fields(), &[]))
}

async fn update(State(office): Shared, Path(id): Path<usize>, Form(form): Form<Fields>) -> response::Result<Redirect> {
    let mut office = office.lock().await;
    office.customer(id)?;
    let customer =
        Customer::read(id, &form, &office.customers).map_err(|faults| pages::form("编辑客户", &form, &faults))?;
    office.customers.iter_mut().filter(|old| old.id == id).for_each(|old| *old = customer.clone());
    Ok(office.changed("update", "保存", &customer))
}

async fn confirm(State(office): Shared, Path(id): Path<usize>) -> Result<Markup, StatusCode> {
    Ok(pages::confirm(office.lock().await.customer(id)?, &[]))
}

async fn delete(State(office): Shared, Path(id): Path<usize>) -> response::Result<Redirect> {
    let mut office = office.lock().await;
    let customer = office.customer(id)?.clone();
    if customer.locked {
        return Err(pages::confirm(&customer, &[customers::LOCKED_COMPLAINT]).into());
    }
    office.customers.retain(|other| other.id != id);
    Ok(office.changed("delete", "删除", &customer))
}
