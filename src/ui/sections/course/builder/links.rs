//! A link for learners with its QR code: one that holds the sequence, or one that names its file.

use super::draft;
use super::qr::Qr;
use crate::course::Sequence;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::sections::course::background::use_background;
use crate::ui::sections::course::route::Source;
use crate::ui::sections::course::{Desk, notice, source};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    pub sequence: Rc<Sequence>,
}

pub fn link(desk: &Desk, source: &Source, label: Phrase) -> Html {
    let link = browser::page_url() + &source.handout_address();
    html! {
        <div class="handout-link">
            <CopyBox words={desk.page.words.clone()} {label} text={link.clone()} />
            <Qr page={desk.page.clone()} {link} />
        </div>
    }
}

/// Whether the file at that address is `given`, or why learners could not open it.
async fn try_url(desk: &Desk, url: &str, given: &Sequence) -> Result<bool, Phrase> {
    let found = source::fetch(url).await.and_then(|document| Sequence::read(&document, &desk.course));
    let found = found.map_err(|problem| source::blame(url, &problem))?;
    Ok(found.to_value() == given.to_value())
}

/// A short link to the file, wherever the instructor has put it.
#[component]
pub fn ByUrl(Props { desk, sequence }: &Props) -> Html {
    let url = use_state(draft::file_url);
    let input = use_typed(&url);
    // Each press looks again, as the file may have been put there since.
    let presses = use_state(|| 0_u32);
    let outcome = use_state(|| None);
    let report = outcome.setter();
    let trying = desk.clone();
    use_background(((*url).clone(), sequence.clone(), *presses), move |(url, given, _)| async move {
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
            presses.set(*presses + 1);
        }
    });
    let found = match &*outcome {
        None => Html::default(),
        Some(Ok(true)) => html! { <p class="hint" role="status">{desk.say(say!("build.url_same"))}</p> },
        Some(Ok(false)) => notice(&desk.page, Some(&say!("build.url_differs"))),
        Some(Err(problem)) => notice(&desk.page, Some(problem)),
    };
    let opens = matches!(*outcome, Some(Ok(_)));
    html! {
        <>
            <div class="copy">
                <label>{desk.say(say!("build.url"))}<input type="url" ref={input} onchange={take.reform(drop)} /></label>
                {button("", desk.say(say!("build.make_link")), take.reform(drop))}
            </div>
            {found}
            if opens { {link(desk, &Source::Url((*url).clone()), say!("build.short_link"))} }
        </>
    }
}

/// Fills an input once, and then leaves it to whoever types in it.
#[hook]
fn use_typed(value: &str) -> NodeRef {
    let input = use_node_ref();
    let filled = input.clone();
    let value = value.to_owned();
    use_effect_with((), move |()| filled.cast::<HtmlInputElement>().into_iter().for_each(|it| it.set_value(&value)));
    input
}
