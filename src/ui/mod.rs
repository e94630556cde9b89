//! The browser: one player, and the two things that host it.

mod controller;
pub mod figure;
mod options;
mod player;
mod root;
pub mod site;
pub mod yaml_worker;
