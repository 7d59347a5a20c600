mod examined;
mod properties;
mod stage;
