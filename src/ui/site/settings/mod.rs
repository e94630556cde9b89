//! A service's settings and its task definition: as an update now, from the start, or as a comparison.

mod fields;
mod providers;
mod refusal;
mod strategy;
mod value;

use super::dialog::{Modal, error_line};
use super::{Site, SiteProps};
use crate::playback::{Change, Comparison, offers};
use crate::say;
use crate::scenario::{Effect, Problem, Script};
use crate::ui::form::Form;
use crate::ui::player::button;
use serde_json::Value;
use std::rc::Rc;
use value::{changes, initial};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum When {
    Now,
    FromStart,
    Compare,
}

impl Site {
    fn apply_settings(&self, before: &Value, after: &Value, when: When) -> Result<(), Problem> {
        let (mut update, definition) = changes(before, after)?;
        let key = before["service"]["taskDefinition"].as_str().unwrap_or_default();
        if when == When::Compare {
            if definition.is_some() {
                return Err(say!("settings.compare_definition").into());
            }
            let comparison = Comparison::new(&update.service.clone(), Change::Settings(Box::new(update)));
            self.controller.change(&mut |session| session.compare(Some(comparison.clone())))?;
            return Ok(());
        }
        self.controller.change(&mut |session| {
            let mut scenario = session.scenario().clone();
            if when == When::Now {
                let definition =
                    definition.clone().map(|definition| (offers::next_revision(&scenario, key), definition));
                update.task_definition = definition.as_ref().map(|(key, _)| key.clone());
                let effect = Effect::UpdateService(Box::new(update.clone()));
                return session.add_actions(&[effect], definition, session.present().second() + 1);
            }
            scenario.task_definitions.extend(definition.clone().map(|definition| (key.to_owned(), definition)));
            scenario
                .services
                .iter_mut()
                .filter(|each| each.service_name == update.service)
                .for_each(|each| *each = each.updated(&update));
            session.edit(Rc::new(Script::new(scenario)?))
        })
    }
}

#[component]
pub(super) fn Settings(SiteProps { site }: &SiteProps) -> Html {
    let session = site.controller.session();
    let found = session.frame().and_then(|frame| Some((frame.world(), frame.world().services.get(session.service)?)));
    let before = use_memo((), |()| found.map(|(_, service)| initial(session.scenario(), service)).unwrap_or_default());
    let value = use_state(|| (*before).clone());
    let error = use_state(|| None);
    let Some((world, service)) = found else { return Html::default() };
    let setter = value.setter();
    let form = Form {
        words: site.controller.words.borrow().clone(),
        value: &value,
        on_change: Callback::from(move |value| setter.set(value)),
    };
    let apply = |when: When| {
        let (before, value, error) = (before.clone(), value.clone(), error.clone());
        site.callback(move |site, _| match site.apply_settings(&before, &value, when) {
            Ok(()) => {
                site.show(None);
                site.reveal(".warnings, .remark, .column");
            }
            Err(problem) => error.set(Some(refusal::point_out(problem))),
        })
    };
    let from_the_start = session.service < session.scenario().services.len();
    html! {
        <Modal site={site.clone()} title={say!("settings.title", service = service.name())} wide=true>
            {fields::all(&form, world, service)}
            <div class="footer">
                {error_line(site, error.as_ref())}
                <div class="row">
                    {button("primary", site.say(say!("settings.now")), apply(When::Now))}
                    if from_the_start {
                        {button("", site.say(say!("settings.from_start")), apply(When::FromStart))}
                        <button type="button" disabled={*value == *before} onclick={apply(When::Compare)}>{site.say(say!("settings.compare"))}</button>
                    }
                </div>
            </div>
        </Modal>
    }
}
