//! The real window, on its own display, with a real browser behind it.

mod desktop;
mod faults;
mod first_run;
mod model_run;
mod picture;
mod question;
mod survey;
mod window;
