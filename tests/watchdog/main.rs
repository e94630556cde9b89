//! Workers, their watchdog, and the incident that they replay.

mod faults;
mod incident;
mod input;
mod playback;
mod properties;
mod support;
