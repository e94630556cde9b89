//! A link, the scenario as a file, and pictures.

use super::dialog::{Modal, error_line};
use super::{Dialog, Site, SiteProps};
use crate::phrase::Phrase;
use crate::picture::Theme;
use crate::playback::export::Style;
use crate::ui::browser;
use crate::ui::browser::page_url;
use crate::ui::copy_box::CopyBox;
use crate::ui::player::button;
use crate::{say, text};
use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

const PICTURE_WIDTH: i32 = 860;
const SVG: &str = "image/svg+xml";

impl Site {
    /// Pictures take the theme that the page has now.
    fn with_style<T>(&self, draw: impl FnOnce(Style) -> T) -> T {
        let dark = gloo::utils::window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        draw(Style {
            words: &self.controller.words.borrow(),
            theme: if dark { Theme::Dark } else { Theme::Light },
            width: PICTURE_WIDTH,
        })
    }

    fn still(&self) -> String {
        let session = self.controller.session();
        session.frame().map(|frame| self.with_style(|style| style.still(frame, session.service))).unwrap_or_default()
    }

    /// Gives a remark if the run had to be cut short.
    fn save_animation(&self) -> Option<Phrase> {
        let session = self.controller.session();
        let (svg, cut) = self.with_style(|style| {
            style.animation(session.script().clone(), Some(session.service), session.opening(), session.end())
        });
        browser::save(&self.file_name("animated.svg"), &svg, SVG);
        cut.map(|second| say!("export.cut", at = text::clock(session.scenario(), second)))
    }
}

#[component]
pub(super) fn Share(SiteProps { site }: &SiteProps) -> Html {
    let remark = use_state(|| None);
    let link = match site.controller.session().link() {
        Ok(fragment) => {
            html! { <CopyBox words={site.controller.words.borrow().clone()} label={say!("share.link")} text={format!("{}#{fragment}", page_url())} /> }
        }
        Err(problem) => error_line(site, Some(&text::problem(&problem))),
    };
    let scenario = site.callback(|site, _| {
        browser::save(
            &site.file_name("json"),
            &text::pretty(&site.controller.session().scenario().to_value()),
            "application/json",
        );
    });
    let png = site.callback(|site, _| {
        let (name, svg) = (site.file_name("png"), site.still());
        spawn_local(async move { browser::save_png(&name, &svg).await.unwrap_or_default() });
    });
    let remarks = remark.setter();
    let animation = site.callback(move |site, _| {
        let (site, remarks) = (site.clone(), remarks.clone());
        remarks.set(Some(say!("ui.working")));
        Timeout::new(30, move || remarks.set(site.save_animation())).forget();
    });
    html! {
        <Modal site={site.clone()} title={say!("site.share")}>
            {link}
            <p class="hint">{site.say(say!("share.about"))}</p>
            <h3>{site.say(say!("share.files"))}</h3>
            <div class="downloads">
                {button("", site.say(say!("share.scenario")), scenario)}
                {button("", site.say(say!("share.svg")), site.callback(|site, _| browser::save(&site.file_name("svg"), &site.still(), SVG)))}
                {button("", site.say(say!("share.png")), png)}
                {button("", site.say(say!("share.animation")), animation)}
            </div>
            <p class="hint" role="status">{(*remark).clone().map(|remark| site.say(remark))}</p>
            <h3>{site.say(say!("share.in_docs"))}</h3>
            {button("", site.say(say!("embedding.title")), site.opener(Some(Dialog::Embed)))}
        </Modal>
    }
}
