//! Holds the README and the pages under `docs/` true.

mod examples;
mod extending;
mod reference;
mod shell;
mod support;
mod tools;
