//! What a newcomer gets around the player: an invitation, the three words that the picture uses, and what to try next.

use super::{Fold, Site, library};
use crate::phrase::Phrase;
use crate::playback::Command;
use crate::say;
use crate::ui::browser;
use yew::prelude::*;

struct Experiment {
    scenario: &'static str,
    action: Phrase,
    outcome: Phrase,
    /// Said once it has played out.
    takeaway: Phrase,
}

fn experiments() -> [Experiment; 4] {
    [
        Experiment {
            scenario: "throttle",
            action: say!("first.throttle"),
            outcome: say!("first.throttle_outcome"),
            takeaway: say!("first.throttle_takeaway"),
        },
        Experiment {
            scenario: "binpack",
            action: say!("first.binpack"),
            outcome: say!("first.binpack_outcome"),
            takeaway: say!("first.binpack_takeaway"),
        },
        Experiment {
            scenario: "zone-failure",
            action: say!("first.zone"),
            outcome: say!("first.zone_outcome"),
            takeaway: say!("first.zone_takeaway"),
        },
        Experiment {
            scenario: "circuit-breaker",
            action: say!("first.release"),
            outcome: say!("first.release_outcome"),
            takeaway: say!("first.release_takeaway"),
        },
    ]
}

impl Site {
    pub(super) fn is_first_screen(&self) -> bool {
        let session = self.controller.session();
        let shown = session.scenario();
        let Some(first) = self.at_hand(library::FIRST_ID) else { return false };
        let is_first = shown.title == first.scenario().title && shown.services == first.scenario().services;
        is_first && !self.is_unfolded()
    }

    /// Starts the play, unless the visitor has asked their browser for stills.
    pub(super) fn autoplay(&self) {
        if !browser::media("(prefers-reduced-motion: reduce)").is_some_and(|query| query.matches()) {
            self.controller.run(Command::Play);
        }
    }

    /// Once the service has healed, the lead offers the next experiment: there it is in sight on any screen.
    pub(super) fn invitation(&self) -> Html {
        let [next, ..] = experiments();
        let cost = self.controller.session().cost_of_recovery();
        html! {
            <div class="introduction">
                <h1 tabindex="-1">{self.say(say!("first.title"))}</h1>
                <p aria-live="polite" class={classes!(cost.is_some().then_some("offered"))}>
                    if let Some(failed) = cost {
                        {self.say(say!("first.healed", n = failed))}{" "}
                        {self.link(next.scenario, "", self.say(next.action).into(), Site::begin_experiment)}
                    } else {
                        {self.say(say!("first.lead"))}
                    }
                </p>
            </div>
        }
    }

    /// Once an experiment has played out, the next one; and after the last, the course.
    pub(super) fn offer_after(&self, scenario: Option<&str>) -> Option<Html> {
        if self.is_unfolded() || !self.controller.session().has_played_out() {
            return None;
        }
        let mut rest = experiments().into_iter().skip_while(|experiment| Some(experiment.scenario) != scenario);
        let played = rest.next()?;
        let link = match rest.next() {
            Some(next) => self.link(next.scenario, "", self.say(next.action).into(), Site::begin_experiment),
            None => html! { <a href="learn.html">{self.say(say!("first.course"))}</a> },
        };
        Some(html! { <>{self.say(say!("first.played", takeaway = played.takeaway))}{" "}{link}</> })
    }

    pub(super) fn terms(&self) -> Html {
        let terms = [
            ("term-task", say!("first.task"), say!("first.task_is")),
            ("term-instance", say!("first.instance"), say!("first.instance_is")),
            ("term-zone", say!("first.zone_term"), say!("first.zone_is")),
        ];
        html! {
            <dl class="terms">
                for (class, term, meaning) in terms {
                    <div {class}><dt>{self.say(term)}</dt><dd>{self.say(meaning)}</dd></div>
                }
            </dl>
        }
    }

    pub(super) fn experiments(&self) -> Html {
        let card = |Experiment { scenario, action, outcome, .. }| {
            let label = html! { <span><b>{self.say(action)}</b>{" "}{self.say(outcome)}</span> };
            self.card(scenario, label, Site::begin_experiment)
        };
        html! {
            <section class="experiments">
                <div class="row">
                    <h2 class="grow">{self.say(say!("first.more"))}</h2>
                    <a href="learn.html">{self.say(say!("site.invitation"))}</a>
                </div>
                <div class="cards">{experiments().into_iter().map(card).collect::<Html>()}</div>
            </section>
        }
    }

    fn begin_experiment(&self) {
        self.choose_fold(Fold::Folded);
        self.autoplay();
    }
}
