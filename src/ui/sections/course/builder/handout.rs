//! Gives the sequence as a link with its QR code, as a file and as an embed.

use super::draft;
use super::proofs::Proofs;
use super::qr::Qr;
use crate::course::Sequence;
use crate::phrase::Phrase;
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::form::checkbox;
use crate::ui::sections::course::background::use_background;
use crate::ui::sections::course::route::Source;
use crate::ui::sections::course::{Desk, notice, source};
use crate::{say, text};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    pub sequence: Rc<Sequence>,
}

fn link(desk: &Desk, source: &Source, label: Phrase) -> Html {
    let link = browser::page_url() + &source.handout_address();
    html! {
        <div class="handout-link">
            <CopyBox words={desk.page.words.clone()} {label} text={link.clone()} />
            <Qr page={desk.page.clone()} {link} />
        </div>
    }
}

/// What learners would get from that address. `given` is what it should be.
async fn try_url(desk: &Desk, url: &str, given: &Sequence) -> Result<Phrase, Phrase> {
    let found = source::fetch(url).await.and_then(|document| Sequence::read(&document, &desk.course));
    let found = found.map_err(|problem| source::blame(url, &problem))?;
    if found.to_value() == given.to_value() { Ok(say!("build.url_same")) } else { Err(say!("build.url_differs")) }
}

/// A short link to the file, wherever the instructor has put it.
#[component]
fn ByUrl(Props { desk, sequence }: &Props) -> Html {
    let url = use_state(draft::file_url);
    let input = use_typed(&url);
    let outcome = use_state(|| None);
    let report = outcome.setter();
    let trying = desk.clone();
    use_background(((*url).clone(), sequence.clone()), move |(url, given)| async move {
        report.set(None);
        if !url.is_empty() {
            report.set(Some(try_url(&trying, &url, &given).await));
        }
    });
    let take = Callback::from({
        let (typed, input) = (url.setter(), input.clone());
        move |()| {
            let url = input.cast::<HtmlInputElement>().expect("it is drawn").value().trim().to_owned();
            draft::keep_file_url(&url);
            typed.set(url);
        }
    });
    let found = match &*outcome {
        None => Html::default(),
        Some(Ok(remark)) => html! { <p class="hint" role="status">{desk.say(remark.clone())}</p> },
        Some(Err(problem)) => notice(&desk.page, Some(problem)),
    };
    html! {
        <>
            <div class="copy">
                <label>{desk.say(say!("build.url"))}<input type="url" ref={input} onchange={take.reform(drop)} /></label>
                {button("", desk.say(say!("build.make_link")), take.reform(drop))}
            </div>
            if !url.is_empty() { {found}{link(desk, &Source::Url((*url).clone()), say!("build.short_link"))} }
        </>
    }
}

/// Fills an input once, and then leaves it to whoever types in it.
#[hook]
fn use_typed(value: &str) -> NodeRef {
    let input = use_node_ref();
    let (filled, value) = (input.clone(), value.to_owned());
    use_effect_with((), move |()| filled.cast::<HtmlInputElement>().into_iter().for_each(|it| it.set_value(&value)));
    input
}

#[component]
pub fn Handout(Props { desk, sequence }: &Props) -> Html {
    let page = &desk.page;
    let with_solutions = use_state(draft::gives_solutions);
    let given = if *with_solutions { sequence.clone() } else { Rc::new((**sequence).clone().without_solutions()) };
    let name = browser::slug(given.name()) + ".json";
    let address = browser::page_url();
    let site = address.rsplit_once('/').map_or("", |(site, _)| site);
    let attribute = if given.lessons().next().is_some() { "lesson" } else { "exercise" };
    let snippet = format!(
        "<script src=\"{site}/loopscope.js\" defer></script>\n<loop-scope {attribute} src=\"{name}\"></loop-scope>"
    );
    let for_learners = match given.to_link() {
        Ok(packed) => link(desk, &Source::Link(packed), say!("build.link")),
        Err(problem) => notice(page, Some(&text::problem(&problem))),
    };
    let room = sequence.to_link().ok().map(|packed| Source::Link(packed).room_address());
    let grade = say!("build.grade", name = &name);
    let file = text::pretty(&given.to_value());
    let download = Callback::from(move |_| browser::save(&name, &file, "application/json"));
    let (checked, choose) = (*with_solutions, with_solutions.setter());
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
