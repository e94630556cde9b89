//! The tally of each prediction.

use crate::course::room::{Poll, Roll};
use crate::course::{Lesson, Sequence};
use crate::say;
use crate::ui::sections::page::Page;
use yew::prelude::*;

fn card(page: &Page, lesson: &Lesson, poll: &Poll) -> Html {
    let bar = |(number, (text, votes)): (u32, (&String, &usize))| {
        let is_right = number == poll.question.answer;
        html! {
            <li class={classes!(is_right.then_some("right"))}>
                <span>{text}if is_right { {" "}<span role="img" aria-label={page.say(say!("room.right"))}>{"✓"}</span> }</span>
                <b>{*votes}</b>
                <meter max={poll.voters().to_string()} value={votes.to_string()} aria-hidden="true" />
            </li>
        }
    };
    html! {
        <section class="card poll">
            <p class="hint">{page.say(say!("room.step_of", lesson = &lesson.title, step = &poll.step.title))}</p>
            <h3>{&poll.question.text}</h3>
            <ol>{(1..).zip(poll.question.options.iter().zip(&poll.votes)).map(bar).collect::<Html>()}</ol>
        </section>
    }
}

pub fn view(page: &Page, sequence: &Sequence, roll: &Roll) -> Html {
    let records = roll.learners.iter().map(|learner| &learner.progress);
    let mut cards = Vec::new();
    for lesson in sequence.lessons() {
        let polls = Poll::of_lesson(lesson, records.clone()).into_iter().filter(|poll| poll.voters() > 0);
        cards.extend(polls.map(|poll| card(page, lesson, &poll)));
    }
    html! { if !cards.is_empty() { <h2>{page.say(say!("room.predictions"))}</h2><div class="cards">{cards}</div> } }
}
