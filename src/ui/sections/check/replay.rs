//! A button that plays a drill's run in place.

use super::super::page::Page;
use super::super::screen::Screen;
use crate::playback::{Command, Session};
use crate::say;
use crate::scenario::link::{self, View};
use crate::scenario::read::Document;
use crate::ui::controller::Controller;
use crate::ui::options::Options;
use gloo::timers::callback::Timeout;
use serde_json::Value;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const DRAWN_MS: u32 = 50;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub label: String,
    pub scenario: Value,
    pub service: String,
    #[prop_or_default]
    pub primary: bool,
}

/// The player, and the link that opens the same run in the playground.
fn start(page: &Page, scenario: &Value, service: &str) -> Option<(Controller, Option<String>)> {
    let script = Rc::new(Document::from(scenario.clone()).script().ok()?);
    let followed = script.scenario().services.iter().position(|each| each.service_name == service);
    let view = View { at: script.scenario().open_at, service: followed.map(|_| service.to_owned()), ..View::default() };
    let fragment = link::encode(script.scenario(), &view).ok();
    let mut session = Session::new(script);
    session.service = followed.unwrap_or(session.service);
    session.command(Command::Play).ok()?;
    let controls = "reset back play step next speed".into();
    let panels = "cards narration stage timeline".into();
    Some((
        Controller::new(
            session,
            page.words.clone(),
            Options { controls, faults: "".into(), panels, ..Options::plain() },
        ),
        fragment,
    ))
}

#[function_component]
pub fn Replay(Props { page, label, scenario, service, primary }: &Props) -> Html {
    let playing = use_state(|| None);
    let stop = playing.setter();
    use_effect_with(scenario.clone(), move |_| move || stop.set(None));
    let node = use_node_ref();
    use_effect_with((node.clone(), playing.is_some()), |(node, is_open)| {
        let node = node.cast::<Element>().filter(|_| *is_open);
        // Once the player has its height, or the page might be too short to scroll that far.
        let timer = Timeout::new(DRAWN_MS, move || node.iter().for_each(Element::scroll_into_view));
        move || drop(timer)
    });
    let onclick = {
        let playing = playing.clone();
        let page = page.clone();
        let scenario = scenario.clone();
        let service = service.clone();
        move |_| playing.set(if playing.is_some() { None } else { start(&page, &scenario, &service) })
    };
    let (class, label) = match playing.is_some() {
        true => (classes!(), page.say(say!("ui.close"))),
        false => (classes!("icon-play", primary.then_some("primary")), label.clone()),
    };
    html! {
        <div class="check-replay" ref={node}>
            <div class="row">
                <button {class} aria-expanded={playing.is_some().to_string()} {onclick}>{label}</button>
                if let Some((_, Some(fragment))) = &*playing {
                    <a href={format!("./#{fragment}")} target="_blank">{page.say(say!("check.playground"))}</a>
                }
            </div>
            if let Some((controller, _)) = (*playing).clone() {
                <Screen page={page.clone()} {controller} />
                if let Some(description) = scenario["description"].as_str() { <p class="hint">{description}</p> }
            }
        </div>
    }
}
