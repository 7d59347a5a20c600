//! Turns the parameters of an address into a search, or says what is wrong with them.

use std::collections::HashMap;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::json;

use super::calendar::SellingWindow;
use super::places::Place;
use super::schedule::Route;

const MAX_QUOTED_CHARS: usize = 40;
const SEAT_ROWS: u8 = 18;

/// A refusal, worded for the site's visitor.
#[derive(Debug)]
pub struct BadParameter(String);

impl IntoResponse for BadParameter {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, Json(json!({ "error": self.0 }))).into_response()
    }
}

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Parameters(HashMap<String, String>);

impl Parameters {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn route(&self) -> Result<Route, BadParameter> {
        let from = self.parse("from", "出发城市", "请使用城市代码，如 sha", Place::from_code)?;
        let to = self.parse("to", "到达城市", "请使用城市代码，如 bjs", Place::from_code)?;
        if from.city == to.city {
            return Err(BadParameter("出发城市和到达城市不能相同。".into()));
        }
        Ok(Route { from, to })
    }

    pub fn departure(&self, window: SellingWindow) -> Result<Date, BadParameter> {
        let date = self.parse("depdate", "出发日期", "请使用 YYYY-MM-DD 格式的有效日期", |text| {
            text.parse::<Date>().ok().filter(|date| date.to_string() == text)
        })?;
        if !window.contains(date) {
            let SellingWindow { today, last } = window;
            let why = if date < today { "已经过去" } else { "尚未开售" };
            return Err(BadParameter(format!("出发日期 {date} {why}，可查询 {today} 至 {last} 的航班。")));
        }
        Ok(date)
    }

    pub fn month(&self) -> Result<Date, BadParameter> {
        self.parse("month", "月份", "请使用 YYYY-MM 格式", |text| format!("{text}-01").parse().ok())
    }

    pub fn offset(&self) -> Result<usize, BadParameter> {
        self.get("offset")
            .map_or(Ok(0), |_| self.parse("offset", "起始位置", "请使用整数", |text| text.parse().ok()))
    }

    pub fn seat(&self) -> Result<String, BadParameter> {
        self.parse("seat", "座位", "请使用排号加字母，如 12A", |text| {
            let row: u8 = text.strip_suffix(|letter| ('A'..='F').contains(&letter))?.parse().ok()?;
            (1..=SEAT_ROWS).contains(&row).then(|| text.to_owned())
        })
    }

    fn parse<T>(&self, key: &str, label: &str, hint: &str, read: fn(&str) -> Option<T>) -> Result<T, BadParameter> {
        let text = self.get(key).ok_or_else(|| BadParameter(format!("缺少{label}（参数 {key}），{hint}。")))?;
        read(text).ok_or_else(|| {
            let quoted: String = text.chars().take(MAX_QUOTED_CHARS).collect();
            BadParameter(format!("无法识别{label}“{quoted}”（参数 {key}），{hint}。"))
        })
    }
}
