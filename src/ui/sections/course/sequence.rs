//! An instructor's sequence, as learners get it: its list, and each of its pages.

use super::hand_in::{HandIn, whose};
use super::route::{Place, Source};
use super::surroundings::{Link, Surroundings};
use super::{Desk, exercise, lesson, source};
use crate::course::{Item, Sequence};
use crate::say;
use std::rc::Rc;
use yew::prelude::*;

fn title(desk: &Desk, sequence: &Sequence) -> String {
    let untitled = if sequence.lessons().next().is_some() { say!("build.items") } else { say!("home.exercises") };
    sequence.title.clone().unwrap_or_else(|| desk.say(untitled))
}

/// A lone item opens at once, and a place that is not there gives the list.
pub fn handed_out(desk: &Desk, sequence: &Rc<Sequence>, source: &Source, place: Option<Place>) -> Html {
    let opening = if sequence.items.len() == 1 { Place::Item { index: 0, step: 0 } } else { Place::List };
    let hand_in = html! { <HandIn desk={desk.clone()} sequence={sequence.clone()} /> };
    match place.unwrap_or(opening) {
        Place::Item { index, step } if sequence.items.get(index).is_some_and(|item| step < item.page_count()) => {
            html! { <>{whose(desk)}{page(desk, sequence, source, index, step, hand_in)}</> }
        }
        Place::Item { .. } | Place::List => list(desk, sequence, source, hand_in),
    }
}

fn page(desk: &Desk, sequence: &Rc<Sequence>, source: &Source, index: usize, step: usize, hand_in: Html) -> Html {
    let items = &sequence.items;
    let address = |index, step| source.address(Place::Item { index, step });
    let list = Link { address: source.address(Place::List), label: title(desk, sequence) };
    let next = match items.get(index + 1) {
        Some(next) => {
            Link { address: address(index + 1, 0), label: desk.say(say!("exercise.next", title = next.title())) }
        }
        None => Link { address: list.address.clone(), label: desk.say(say!("exercise.finish")) },
    };
    let previous = match index.checked_sub(1) {
        Some(earlier) => address(earlier, items[earlier].page_count() - 1),
        None => address(0, 0),
    };
    let around = |after| Surroundings { list, previous, next, after, handout: Some(sequence.clone()) };
    match &items[index] {
        Item::Exercise(exercise) => {
            let n = items[..=index].iter().filter_map(Item::exercise).count();
            let place = say!("exercise.place", n = n, all = sequence.exercises().count());
            exercise::page(desk, exercise.clone(), &address(index, 0), place, around(hand_in))
        }
        item @ Item::Lesson(lesson) => {
            // A built-in lesson's exercises would lead out of what the instructor chose.
            let after = html! { <>if !sequence.is_built_in(item) { {lesson::practice(desk, lesson)} }{hand_in}</> };
            lesson::page(desk, lesson, step, &|step| address(index, step), around(after))
        }
    }
}

fn list(desk: &Desk, sequence: &Sequence, source: &Source, hand_in: Html) -> Html {
    let has_lessons = sequence.lessons().next().is_some();
    let cards = sequence.items.iter().enumerate().map(|(index, item)| {
        let address = |step| source.address(Place::Item { index, step });
        match item {
            Item::Lesson(it) => lesson::card(desk, index + 1, it, address(lesson::step_to_do(desk, it).unwrap_or(0))),
            Item::Exercise(it) => exercise::card(desk, has_lessons.then_some(index + 1), it, address(0)),
        }
    });
    let host = match source {
        Source::Url(url) => source::web_address(url).map(|url| url.host()),
        Source::Link(_) => None,
    };
    html! {
        <div class="contents">
            {whose(desk)}
            <div class="welcome">
                <h1 tabindex="-1">{title(desk, sequence)}</h1>
                if let Some(host) = host { <p>{desk.say(say!("source.from", host = host))}</p> }
            </div>
            <ol class={if has_lessons { "lessons" } else { "exercises" }}>{cards.collect::<Html>()}</ol>
            <div class="pair">{hand_in}</div>
            <p class="hint"><a href={source.room_address()}>{desk.say(say!("room.for_instructor"))}</a></p>
        </div>
    }
}
