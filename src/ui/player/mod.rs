//! The player. The site, an embed and each half of a comparison are all made of these views.

mod canvas;
mod cards;
mod chart;
mod faults;
mod keys;
mod panels;
mod stage;
mod transport;
mod why;

pub use keys::handle_key;

use super::controller::Controller;
use super::options::Options;
use crate::phrase::Phrase;
use crate::picture::colour_class;
use crate::playback::{Command, Session};
use crate::say;
use crate::text::{Catalogue, Span};
use yew::prelude::*;

/// From this width on, the two halves of a comparison stand side by side.
const SIDE_BY_SIDE: i32 = 700;
const LANE_GAP: i32 = 16;

/// What every view draws from.
pub struct View<'a> {
    pub controller: &'a Controller,
    pub session: &'a Session,
    pub words: &'a Catalogue,
    pub options: &'a Options,
    pub extras: &'a Extras,
}

/// What the site adds to the player.
#[derive(Default)]
pub struct Extras {
    pub lane_titles: Vec<Html>,
    pub beside_controls: Html,
    pub under_lanes: Html,
    pub on_settings: Option<Callback<MouseEvent>>,
}

pub fn player(controller: &Controller, extras: &Extras) -> Html {
    let (session, words, options) = (controller.session(), controller.words.borrow(), controller.options.borrow());
    View { controller, session: &session, words: &words, options: &options, extras }.player()
}

pub fn notice(controller: &Controller) -> Html {
    let Some(notice) = controller.notice.borrow().clone() else { return Html::default() };
    let owner = controller.clone();
    let dismiss = Callback::from(move |_| owner.tell(None));
    html! {
        <div class="notice" role="alert">
            <p>{controller.say(notice)}</p>
            {button("quiet", controller.say(say!("ui.dismiss")), dismiss)}
        </div>
    }
}

pub fn button(class: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{label}</button> }
}

/// An element with a class around some children. Building the plain ones in one place keeps an embed light.
pub fn tag(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    let mut element = yew::virtual_dom::VTag::new(name);
    if !class.is_empty() {
        element.add_attribute("class", class);
    }
    element.add_children(children);
    element.into()
}

pub fn rich(words: &Catalogue, phrase: &Phrase) -> Html {
    let span = |span: Span| match span {
        Span::Text(text) => Html::from(text),
        Span::Name(name) => tag("b", "", vec![name.into()]),
        Span::Service(service, name) => html! { <span class={["chip ", colour_class(service)].concat()}>{name}</span> },
    };
    words.spans(phrase).into_iter().map(span).collect()
}

impl View<'_> {
    fn say(&self, phrase: Phrase) -> String {
        self.words.plain(&phrase)
    }

    /// An element that holds one phrase.
    fn line(&self, name: &'static str, class: &'static str, phrase: Phrase) -> Html {
        tag(name, class, vec![rich(self.words, &phrase)])
    }

    fn button(&self, class: &'static str, label: Phrase, command: Command) -> Html {
        button(class, self.say(label), self.controller.on_click(command))
    }

    fn panel(&self, name: &str, view: fn(&Self) -> Html) -> Html {
        if self.options.panels.has(name) { view(self) } else { Html::default() }
    }

    fn player(&self) -> Html {
        let has = |name: &str| self.options.panels.has(name);
        let has_side = self.session.frame().is_some() && ["why", "services", "events"].into_iter().any(has);
        let (width, count) = (self.controller.width.get(), self.session.lanes.len() as i32);
        let across = if width >= SIDE_BY_SIDE { count } else { 1 };
        let lanes = (0..count as usize).map(|lane| self.lane(lane, (width + LANE_GAP) / across - LANE_GAP)).collect();
        let side = has_side.then(|| {
            let first = tag("div", "side", vec![self.fault_panel(), self.panel("why", Self::why)]);
            let second = tag(
                "div",
                "side below",
                vec![self.panel("services", Self::services), self.panel("events", Self::events)],
            );
            [first, second].into_iter().collect::<Html>()
        });
        let class = classes!(
            "player",
            has_side.then_some("with-side"),
            (count > 1).then_some("comparing"),
            self.controller.is_animating().then_some("playing")
        );
        html! {
            <div {class}>
                <div class="column" ref={self.controller.column.clone()}>
                    {tag("div", if across > 1 { "lanes across" } else { "lanes" }, lanes)}
                    {self.extras.under_lanes.clone()}
                    {self.transport(!has_side)}
                </div>
                {side.unwrap_or_default()}
            </div>
        }
    }

    fn lane(&self, index: usize, width: i32) -> Html {
        let Some(frame) = &self.session.lanes[index].frame else {
            return self.line("p", "waiting", say!("ui.working"));
        };
        let shown =
            |name: &str, view: &dyn Fn() -> Html| if self.options.panels.has(name) { view() } else { Html::default() };
        let parts = vec![
            self.extras.lane_titles.get(index).cloned().unwrap_or_default(),
            shown("cards", &|| self.cards(frame)),
            shown("narration", &|| self.narration(frame, index)),
            shown("stage", &|| self.stage(frame, index, width)),
        ];
        tag("div", "lane", parts)
    }
}
