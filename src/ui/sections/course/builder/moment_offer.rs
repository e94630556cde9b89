//! Asks where a moment from the playground is to go, and then says where it went.

use super::{Builder, Destination, Message};
use crate::say;
use crate::ui::element::button;
use crate::ui::sections::course::controls::menu;
use serde_json::Value;
use yew::prelude::*;

fn title(part: &Value) -> &str {
    part["title"].as_str().unwrap_or_default()
}

impl Builder {
    pub(super) fn moment_offer(&self, context: &Context<Self>) -> Html {
        let desk = &context.props().desk;
        if self.moment.is_none() {
            let placed = self.placed.clone().map(|it| html! { <p class="placed" role="status">{desk.say(it)}</p> });
            return placed.unwrap_or_default();
        }
        let take = context.link().callback(Message::TakeMoment);
        let choice = |label, destination| button("", desk.say(label), take.reform(move |_| destination));
        let mut additions = Vec::new();
        let mut steps = Vec::new();
        let mut labels = Vec::new();
        for (lesson, written) in self.own_lessons() {
            additions.push(choice(say!("build.moment_to", title = title(&written)), Destination::NewStep { lesson }));
            for (step, part) in written["steps"].as_array().into_iter().flatten().enumerate() {
                labels.push((steps.len().to_string(), format!("{}: {}", title(&written), title(part))));
                steps.push(Destination::Step { lesson, step });
            }
        }
        let replace = take.reform(move |index: String| steps[index.parse::<usize>().expect("the menu has indexes")]);
        html! {
            <div class="newcomer">
                <p>{desk.say(say!("build.moment"))}</p>
                <div class="row">
                    {additions}
                    {choice(say!("build.moment_new"), Destination::NewLesson)}
                    {menu(desk.say(say!("build.moment_replace")), labels.into_iter(), replace)}
                </div>
            </div>
        }
    }
}
