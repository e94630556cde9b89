//! The browser: one player, and the two things that host it.

mod controller;
mod element;
pub mod figure;
mod options;
mod player;
mod root;
pub mod site;
pub mod yaml_worker;
