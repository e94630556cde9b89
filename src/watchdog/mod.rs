//! The memory watchdog.
