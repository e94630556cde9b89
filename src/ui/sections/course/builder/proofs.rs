//! Shows that each exercise can be solved, and that each step of each lesson can be finished.

use crate::course::{Exercise, Item, Lesson, Sequence, words};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::ui::sections::course::background::use_background;
use crate::ui::sections::course::judging;
use crate::ui::sections::page::Page;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub sequence: Rc<Sequence>,
}

/// What has been shown, or else what is wrong.
type Proof = Result<Phrase, Phrase>;

async fn solve(exercise: &Rc<Exercise>) -> Proof {
    exercise.admit_work(&Default::default())?;
    for (answer, must_pass, complaint) in exercise.proofs() {
        judging::yield_to_browser().await;
        let verdict = judging::judge(exercise.clone(), answer, |_| ()).await;
        if verdict.passed() != must_pass {
            let cause = if exercise.solution.is_some() { words::failure(&verdict, exercise) } else { None };
            let advice = cause.or(must_pass.then(|| say!("build.solve_it")));
            let sentences = [complaint].into_iter().chain(advice).collect();
            return Err(say!("just", it = Arg::Sentences(sentences)));
        }
    }
    Ok(say!("build.sound", seeds = exercise.seeds()))
}

async fn walk(lesson: &Lesson) -> Proof {
    let mut faults = Vec::new();
    for (n, step) in (1_usize..).zip(&lesson.steps) {
        if let Err(cause) = judging::finish(step).await {
            faults.push(say!("build.step_fault", n = n, title = &step.title, cause = cause));
        }
    }
    if faults.is_empty() {
        Ok(say!("build.walked", n = lesson.steps.len()))
    } else {
        Err(say!("just", it = Arg::Sentences(faults)))
    }
}

async fn prove(item: &Item, sequence: &Sequence) -> Proof {
    match item {
        _ if sequence.is_built_in(item) => Ok(say!("build.is_built_in")),
        Item::Exercise(exercise) => solve(exercise).await,
        Item::Lesson(lesson) => walk(lesson).await,
    }
}

#[component]
pub fn Proofs(Props { page, sequence }: &Props) -> Html {
    let results = use_state(Vec::<Proof>::new);
    let report = results.setter();
    use_background(sequence.clone(), move |sequence| async move {
        let mut so_far = Vec::new();
        report.set(Vec::new());
        for item in &sequence.items {
            so_far.push(prove(item, &sequence).await);
            report.set(so_far.clone());
        }
    });
    let proofs = sequence.items.iter().enumerate().map(|(index, item)| {
        let (class, phrase) = match results.get(index) {
            None => ("later", say!("ui.working")),
            Some(Ok(shown)) => ("ticked", shown.clone()),
            Some(Err(complaint)) => ("missed", complaint.clone()),
        };
        html! { <li {class}><b>{item.title()}</b><p>{page.say(phrase)}</p></li> }
    });
    html! { <div class="checklist" aria-live="polite"><ol>{proofs.collect::<Html>()}</ol></div> }
}
