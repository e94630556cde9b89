//! Shows that each exercise can be solved, and gives the sequence as a link, a file and an embed.

use super::draft;
use crate::course::{Exercise, Workbook, words};
use crate::phrase::{Arg, Phrase};
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::form::checkbox;
use crate::ui::sections::course::{judging, notice};
use crate::ui::sections::page::Page;
use crate::{say, text};
use std::rc::{Rc, Weak};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub workbook: Rc<Workbook>,
}

/// What is wrong with an exercise, or `None` if the page stopped wanting to know.
async fn prove(exercise: &Exercise, wanted: &Weak<()>) -> Option<Result<(), Phrase>> {
    for (answer, must_pass, complaint) in exercise.proofs() {
        judging::breathe().await;
        let verdict = judging::judge(Rc::new(exercise.clone()), answer, |_| wanted.strong_count() > 0).await?;
        if verdict.passed() != must_pass {
            let cause = words::failure(&verdict, exercise).filter(|_| exercise.solution.is_some());
            let advice = cause.or(must_pass.then(|| say!("build.solve_it")));
            let sentences = [complaint].into_iter().chain(advice).collect();
            return Some(Err(say!("just", it = Arg::Sentences(sentences))));
        }
    }
    wanted.upgrade().map(|_| Ok(()))
}

#[component]
pub fn Handout(Props { page, workbook }: &Props) -> Html {
    let (results, with_solutions) = (use_state(Vec::new), use_state(draft::gives_solutions));
    let report = results.setter();
    use_effect_with(workbook.clone(), move |workbook| {
        let (alive, workbook, mut so_far) = (Rc::new(()), workbook.clone(), Vec::new());
        let wanted = Rc::downgrade(&alive);
        report.set(Vec::new());
        wasm_bindgen_futures::spawn_local(async move {
            for exercise in &workbook.exercises {
                let Some(result) = prove(exercise, &wanted).await else { return };
                so_far.push(result);
                report.set(so_far.clone());
            }
        });
        move || drop(alive)
    });
    let proofs = workbook.exercises.iter().enumerate().map(|(index, exercise)| {
        let (class, phrase) = match results.get(index) {
            None => ("later", say!("ui.working")),
            Some(Ok(())) => ("ticked", say!("build.sound", seeds = exercise.seeds())),
            Some(Err(complaint)) => ("missed", complaint.clone()),
        };
        html! { <li {class}><b>{&exercise.title}</b><p>{page.say(phrase)}</p></li> }
    });

    let mut given = (**workbook).clone();
    given.exercises.iter_mut().filter(|_| !*with_solutions).for_each(|it| (it.solution, it.explanation) = (None, None));
    let name = browser::slug(given.title.as_ref().unwrap_or(&given.exercises[0].title)) + ".json";
    let (address, file) = (browser::page_url(), text::pretty(&given.to_value()));
    let site = address.rsplit_once('/').map_or("", |(site, _)| site);
    let snippet = format!(
        "<script src=\"{site}/loopscope.js\" defer></script>\n<loop-scope exercise src=\"{name}\"></loop-scope>"
    );
    let link = match given.to_link() {
        Ok(link) => {
            html! { <CopyBox words={page.words.clone()} label={say!("build.link")} text={format!("{address}#set/{link}")} /> }
        }
        Err(problem) => notice(page, Some(&text::problem(&problem))),
    };
    let grade = say!("build.grade", name = &name);
    let download = Callback::from(move |_| browser::save(&name, &file, "application/json"));
    let (checked, choose) = (*with_solutions, with_solutions.setter());
    let toggle = Callback::from(move |_| {
        draft::keep_giving_solutions(!checked);
        choose.set(!checked);
    });
    html! {
        <section class="card">
            <div class="checklist" aria-live="polite"><ol>{proofs.collect::<Html>()}</ol></div>
            {checkbox(page.say(say!("build.with_solutions")).into(), checked, toggle)}
            {link}
            <div class="row">{button("", page.say(say!("build.download")), download)}</div>
            <CopyBox words={page.words.clone()} label={say!("build.snippet")} text={snippet} />
            <p class="hint">{page.say(grade)}</p>
        </section>
    }
}
