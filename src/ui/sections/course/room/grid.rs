//! People by lessons and exercises, with the totals.

use crate::course::room::{Grader, Learner, Standing, Totals};
use crate::course::{Exercise, Item, Lesson, Mark, Progress, Sequence};
use crate::phrase::Phrase;
use crate::say;
use crate::ui::sections::page::Page;
use yew::prelude::*;

/// What a cell says of a standing. Its sign tells it without the colour.
#[derive(Clone, Copy)]
enum Cell {
    Solved,
    SolvedLater,
    Wrong,
    Missing,
}

impl Cell {
    const ALL: [Self; 4] = [Self::Solved, Self::SolvedLater, Self::Wrong, Self::Missing];

    fn of(standing: Standing) -> Self {
        match (standing.first, standing.last) {
            (Mark::Failed, Mark::Solved) => Self::SolvedLater,
            (_, Mark::Solved) => Self::Solved,
            (_, Mark::Failed) => Self::Wrong,
            (_, Mark::Missing | Mark::Unjudged) => Self::Missing,
        }
    }

    fn meaning(self) -> Phrase {
        match self {
            Self::Solved => say!("home.solved"),
            Self::SolvedLater => say!("room.solved_later"),
            Self::Wrong => say!("home.not_yet"),
            Self::Missing => say!("room.missing"),
        }
    }

    fn sign(self, page: &Page) -> Html {
        let (class, sign) = match self {
            Self::Solved => ("sign solved", "✓"),
            Self::SolvedLater => ("sign solved-later", "✕✓"),
            Self::Wrong => ("sign wrong", "✕"),
            Self::Missing => ("sign", "–"),
        };
        html! { <span {class} role="img" aria-label={page.say(self.meaning())}>{sign}</span> }
    }
}

fn steps(lesson: &Lesson, progress: &Progress) -> Html {
    let done = progress.steps_done(lesson);
    let all = lesson.steps.len();
    html! { <span class={classes!("sign", (done == all).then_some("finished"))}>{format!("{done}/{all}")}</span> }
}

fn row(page: &Page, sequence: &Sequence, learner: &Learner, grader: &Grader) -> Html {
    let progress = &learner.progress;
    let cell = |item: &Item| match item {
        Item::Lesson(lesson) => steps(lesson, progress),
        Item::Exercise(exercise) => Cell::of(grader.standing(exercise, progress)).sign(page),
    };
    let totals = Totals::of(sequence.exercises().map(|exercise| grader.standing(exercise, progress)));
    html! {
        <tr>
            <th scope="row"><bdi>{&learner.name}</bdi></th>
            for item in &sequence.items { <td>{cell(item)}</td> }
            if sequence.exercises().next().is_some() { <td class="sum">{totals.solved}</td> }
        </tr>
    }
}

/// Over the rows, so that they are in sight however many learners there are.
fn totals(page: &Page, sequence: &Sequence, learners: &[Learner], grader: &Grader) -> Html {
    let of_exercise =
        |exercise: &Exercise| Totals::of(learners.iter().map(|it| grader.standing(exercise, &it.progress)));
    let done = sequence.items.iter().map(|item| match item {
        Item::Lesson(lesson) => learners.iter().filter(|it| it.progress.has_finished(lesson)).count(),
        Item::Exercise(exercise) => of_exercise(exercise).solved,
    });
    let at_first = sequence.items.iter().map(|item| Some(of_exercise(item.exercise()?).solved_at_first));
    let has_exercises = sequence.exercises().next().is_some();
    let all = learners.len().to_string();
    html! {
        <tbody class="totals">
            <tr>
                <th scope="row">{page.say(say!("room.done", all = learners.len()))}</th>
                for done in done { <td>{done}<meter max={all.clone()} value={done.to_string()} aria-hidden="true" /></td> }
                if has_exercises { <td /> }
            </tr>
            if has_exercises {
                <tr>
                    <th scope="row">{page.say(say!("room.at_first"))}</th>
                    for count in at_first { <td>{count.map(Html::from)}</td> }
                    <td />
                </tr>
            }
        </tbody>
    }
}

pub fn view(page: &Page, sequence: &Sequence, learners: &[Learner], grader: &Grader) -> Html {
    let has_exercises = sequence.exercises().next().is_some();
    html! {
        <section class="card">
            <div class="people" tabindex="0" role="region" aria-label={page.say(say!("room.grid"))}>
                <table>
                    <thead>
                        <tr>
                            <td />
                            for item in &sequence.items { <th scope="col">{item.title()}</th> }
                            if has_exercises { <th scope="col">{page.say(say!("home.solved"))}</th> }
                        </tr>
                    </thead>
                    {totals(page, sequence, learners, grader)}
                    <tbody class="learners">{learners.iter().map(|it| row(page, sequence, it, grader)).collect::<Html>()}</tbody>
                </table>
            </div>
            if has_exercises {
                <p class="row hint signs" aria-hidden="true">
                    for cell in Cell::ALL { <span>{cell.sign(page)}{" "}{page.say(cell.meaning())}</span> }
                </p>
            }
        </section>
    }
}
