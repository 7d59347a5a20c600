//! The browser tools against a real Chromium, on pages served from loopback.

mod acting;
mod bar;
mod certificates;
mod clicking;
mod dates;
mod demonstrating;
mod documents;
mod facts;
mod faults;
mod fields;
mod holding;
mod late;
mod lists;
mod profiles;
mod script;
mod seeing;
mod stage;
mod standby;
mod truth;
mod writes;
