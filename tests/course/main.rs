//! The course: its lessons, its exercises, judging, progress and `loopscope grade`.

mod content;
mod formats;
mod grading;
mod judging;
mod lessons;
mod support;
