//! The browser: one player, and the pages and figures that host it.

pub mod authored;
mod browser;
pub(crate) mod code_box;
mod controller;
mod copy_box;
mod double_click;
mod element;
pub mod figure;
mod form;
mod language;
mod navigation;
mod options;
pub mod panic;
mod player;
mod root;
pub mod sections;
pub mod site;
pub mod stills;
pub mod store;
pub mod worker;
pub mod yaml_worker;
