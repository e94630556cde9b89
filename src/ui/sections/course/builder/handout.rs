//! Gives the sequence as a link with its QR code, as a file and as an embed.

use super::draft;
use super::links::{ByUrl, link};
use super::proofs::Proofs;
use crate::course::Sequence;
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::form::checkbox;
use crate::ui::sections::course::route::Source;
use crate::ui::sections::course::{Desk, notice};
use crate::{say, text};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    pub sequence: Rc<Sequence>,
}

#[component]
pub fn Handout(Props { desk, sequence }: &Props) -> Html {
    let page = &desk.page;
    let with_solutions = use_state(draft::gives_solutions);
    let given = if *with_solutions { sequence.clone() } else { Rc::new((**sequence).clone().without_solutions()) };
    let name = browser::slug(given.name()) + ".json";
    let script =
        web_sys::Url::new_with_base("loopscope.js", &browser::page_url()).expect("the page has an address").href();
    let attribute = if given.lessons().next().is_some() { "lesson" } else { "exercise" };
    let snippet =
        format!("<script src=\"{script}\" defer></script>\n<loop-scope {attribute} src=\"{name}\"></loop-scope>");
    let for_learners = match given.to_link() {
        Ok(packed) => link(desk, &Source::Link(packed), say!("build.link")),
        Err(problem) => notice(page, Some(&text::problem(&problem))),
    };
    let room = sequence.to_link().ok().map(|packed| Source::Link(packed).room_address());
    let grade = say!("build.grade", name = &name);
    let file = text::pretty(&given.to_value());
    let download = Callback::from(move |_| browser::save(&name, &file, "application/json"));
    let checked = *with_solutions;
    let choose = with_solutions.setter();
    let keeps_solutions =
        !checked && sequence.items.iter().any(|it| it.exercise().is_some() && sequence.is_built_in(it));
    let toggle = Callback::from(move |_| {
        draft::keep_giving_solutions(!checked);
        choose.set(!checked);
    });
    html! {
        <div class="handout">
            <section class="card">
                <Proofs page={page.clone()} sequence={sequence.clone()} />
                if sequence.exercises().next().is_some() { {checkbox(page.say(say!("build.with_solutions")).into(), checked, toggle)} }
                if keeps_solutions { <p class="hint">{page.say(say!("build.built_in_solutions"))}</p> }
                {for_learners}
            </section>
            <section class="card">
                <h2>{page.say(say!("room.title"))}</h2>
                <p class="hint">{page.say(grade)}</p>
                if let Some(href) = room { <div class="row"><a class="button" {href}>{page.say(say!("room.open"))}</a></div> }
            </section>
            <section class="card">
                <h2>{page.say(say!("build.as_file"))}</h2>
                <div class="row">{button("", page.say(say!("build.download")), download)}</div>
                <ByUrl desk={desk.clone()} sequence={given} />
                <CopyBox words={page.words.clone()} label={say!("build.snippet")} text={snippet} />
            </section>
        </div>
    }
}
