//! The scenario's tools, and its title.

use super::{Dialog, Site, library};
use crate::phrase::Phrase;
use crate::scenario::{Problem, Scenario};
use crate::ui::browser;
use crate::ui::player::{button, tag};
use crate::{say, text};
use yew::prelude::*;

impl Site {
    pub(super) fn toolbar(&self) -> Html {
        let on_file = self.callback(|site, event: Event| site.open_file(browser::chosen_files(&event)));
        html! {
            <div class="toolbar">
                {button("icon-gallery", self.say(say!("site.scenarios")), self.opener(Some(Dialog::Gallery)))}
                <div class="row push">
                    <label class="button">
                        {self.say(say!("site.open"))}
                        <input type="file" accept=".json,.jsonc,.yaml,.yml,.txt" onchange={on_file} />
                    </label>
                    {button("", self.say(say!("site.edit")), self.opener(Some(Dialog::Editor)))}
                    {button("", self.say(say!("site.compare")), self.opener(Some(Dialog::Compare)))}
                    {button("", self.say(say!("site.share")), self.opener(Some(Dialog::Share)))}
                </div>
            </div>
        }
    }

    pub(super) fn introduction(&self) -> Html {
        let session = self.controller.session();
        let scenario = session.scenario();
        let id = library::recognise(scenario).map(|each| each.id);
        let title =
            self.translated(id, "title", scenario.title.as_deref()).unwrap_or_else(|| self.say(say!("site.own")));
        let is_reworded =
            id.and_then(|id| self.at_hand(id)).is_none_or(|it| it.scenario().description != scenario.description);
        let original = if is_reworded { None } else { id };
        let description = self.translated(original, "description", scenario.description.as_deref());
        let warning = |problem| tag("li", "", vec![self.say(warning(scenario, problem)).into()]);
        let warnings: Vec<Html> = session.script().warnings.iter().take(3).map(warning).collect();
        html! {
            <div class="introduction">
                <h1 tabindex="-1">{title}</h1>
                if let Some(offer) = self.offer_after(id) {
                    <p class="offered in-place"><span aria-hidden="true">{description}</span><span role="status">{offer}</span></p>
                } else {
                    <p>{description}</p>
                }
                if let Some(remark) = session.comparison_remark() {
                    <div class="remark">{self.say(remark)}</div>
                }
                if !warnings.is_empty() {
                    {tag("ul", "warnings", warnings)}
                }
            </div>
        }
    }
}

/// A warning names its action or its service as the page does, since a click or a form has no path in any file.
fn warning(scenario: &Scenario, problem: &Problem) -> Phrase {
    let owner = || {
        let (list, rest) = problem.path.as_str().split_once('[')?;
        let index: usize = rest.split_once(']')?.0.parse().ok()?;
        match list {
            "actions" => scenario.actions.get(index).map(|action| {
                say!("compare.action", what = text::action_label(&action.effect), at = text::clock(scenario, action.at))
            }),
            "services" => scenario.services.get(index).map(|service| say!("just", it = &service.service_name)),
            _ => None,
        }
    };
    match owner() {
        Some(owner) => {
            say!("site.warning_of", field = problem.path.split_field().1, owner = owner, it = problem.cause.clone())
        }
        None => say!("site.warning", it = text::problem(problem)),
    }
}
