//! The browser: one player, and the pages and figures that host it.

mod browser;
mod controller;
mod element;
pub mod figure;
mod language;
mod navigation;
mod options;
mod player;
mod root;
pub mod sections;
pub mod site;
pub mod worker;
pub mod yaml_worker;
