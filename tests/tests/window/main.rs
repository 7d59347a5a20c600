//! The real window, on its own display, with a real browser behind it.

mod chinese;
mod citizen;
mod conversation;
mod desktop;
mod faults;
mod first_run;
mod focus;
mod history;
mod launch;
mod lists;
mod logins;
mod model_run;
mod models;
mod notes;
mod panel;
mod picture;
mod proof;
mod question;
mod review;
mod routine_login;
mod routines;
mod steering;
mod survey;
mod tool_settings;
mod tools;
mod window;
