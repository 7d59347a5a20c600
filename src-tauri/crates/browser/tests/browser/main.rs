//! The browser tools against a real Chromium, on pages served from loopback.

mod acting;
mod certificates;
mod dates;
mod facts;
mod faults;
mod fields;
mod holding;
mod lists;
mod profiles;
mod script;
mod seeing;
mod stage;
mod standby;
mod truth;
mod writes;
