//! Where a lesson or an exercise stands: its list, and the pages before and after it.

use super::{Desk, presenter};
use crate::course::Sequence;
use crate::say;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct Link {
    pub address: String,
    pub label: String,
}

pub struct Surroundings {
    pub list: Link,
    /// The address of the page before.
    pub previous: String,
    pub next: Link,
    /// Shown at its end.
    pub after: Html,
    /// The instructor's sequence that it is in. `None` in the built-in course.
    pub handout: Option<Rc<Sequence>>,
}

/// The way back, over a lesson or an exercise.
pub fn trail(desk: &Desk, list: &Link, middle: Html) -> Html {
    html! {
        <div class="row trail">
            <a href={list.address.clone()}>{"← "}{&list.label}</a>
            {middle}
            <presenter::Switch page={desk.page.clone()} />
        </div>
    }
}

pub fn course_link(desk: &Desk) -> Link {
    Link { address: "#".to_owned(), label: desk.say(say!("site.course")) }
}
