//! A link, the scenario as a file, and pictures.

use super::dialog::{Modal, error_line};
use super::{DARK, Dialog, Site, SiteProps};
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
        let dark = browser::media(DARK).is_some_and(|query| query.matches());
        draw(Style {
            words: &self.controller.words.borrow(),
            theme: if dark { Theme::Dark } else { Theme::Light },
            width: PICTURE_WIDTH,
        })
    }

    fn still(&self, lane: usize) -> String {
        let session = self.controller.session();
        let frame = session.lanes[lane].frame.as_ref();
        frame.map(|frame| self.with_style(|style| style.still(frame, session.service))).unwrap_or_default()
    }

    /// While comparing, the name says which run the picture is of.
    fn picture_name(&self, lane: usize, extension: &str) -> String {
        match self.controller.session().side_names().into_iter().nth(lane) {
            Some(side) => self.file_name(&format!("{}.{extension}", browser::slug(&self.say(side)))),
            None => self.file_name(extension),
        }
    }

    /// Gives a remark if the run had to be cut short.
    fn save_animation(&self, lane: usize) -> Option<Phrase> {
        let session = self.controller.session();
        let script = session.lanes[lane].timeline.script().clone();
        let (svg, cut) =
            self.with_style(|style| style.animation(script, Some(session.service), session.opening(), session.end()));
        browser::save(&self.picture_name(lane, "animated.svg"), &svg, SVG);
        cut.map(|second| say!("export.cut", at = text::clock(session.scenario(), second)))
    }

    fn picture_buttons(&self, lane: usize, remarks: UseStateSetter<Option<Phrase>>) -> Html {
        let svg = self.callback(move |site, _| browser::save(&site.picture_name(lane, "svg"), &site.still(lane), SVG));
        let png = self.callback(move |site, _| {
            let name = site.picture_name(lane, "png");
            let svg = site.still(lane);
            spawn_local(async move { browser::save_png(&name, &svg).await.unwrap_or_default() });
        });
        let animation = self.callback(move |site, _| {
            let (site, remarks) = (site.clone(), remarks.clone());
            remarks.set(Some(say!("ui.working")));
            Timeout::new(30, move || remarks.set(site.save_animation(lane))).forget();
        });
        let buttons = [(say!("share.svg"), svg), (say!("share.png"), png), (say!("share.animation"), animation)];
        let buttons: Html = buttons.into_iter().map(|(label, save)| button("", self.say(label), save)).collect();
        match self.controller.session().side_names().into_iter().nth(lane) {
            Some(side) => html! { <fieldset><legend>{self.say(side)}</legend>{buttons}</fieldset> },
            None => buttons,
        }
    }
}

#[component]
pub(super) fn Share(SiteProps { site }: &SiteProps) -> Html {
    let remark = use_state(|| None);
    let packed = site.controller.session().link();
    let lesson = packed.as_ref().ok().map(|fragment| format!("learn.html#build/{fragment}"));
    let link = match packed {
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
    let lanes = 0..site.controller.session().lanes.len();
    html! {
        <Modal site={site.clone()} title={say!("site.share")}>
            {link}
            <p class="hint">{site.say(say!("share.about"))}</p>
            <h3>{site.say(say!("share.files"))}</h3>
            <div class="downloads">
                {button("", site.say(say!("share.scenario")), scenario)}
                {lanes.map(|lane| site.picture_buttons(lane, remark.setter())).collect::<Html>()}
            </div>
            <p class="hint" role="status">{(*remark).clone().map(|remark| site.say(remark))}</p>
            <h3>{site.say(say!("share.in_docs"))}</h3>
            {button("", site.say(say!("embedding.title")), site.opener(Some(Dialog::Embed)))}
            if let Some(href) = lesson {
                <h3>{site.say(say!("share.in_class"))}</h3>
                <a {href}>{site.say(say!("share.lesson"))}</a>
            }
        </Modal>
    }
}
