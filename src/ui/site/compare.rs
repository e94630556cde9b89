//! Choosing a comparison, and keeping its score.

use super::dialog::Modal;
use super::{Site, UNFOLDED};
use crate::phrase::Arg;
use crate::playback::{Change, Comparison, Lane};
use crate::say;
use crate::timeline::Score;
use crate::ui::browser;
use crate::ui::player::{button, tag};
use yew::prelude::*;

impl Site {
    pub(super) fn compare(&self, comparison: Option<Comparison>) {
        browser::remember(UNFOLDED, Some("yes"));
        self.set_unfolded(true);
        self.show(None);
        if let Err(problem) = self.controller.change(&mut |session| session.compare(comparison.clone())) {
            self.complain(&problem);
        }
    }

    pub(super) fn compare_dialog(&self) -> Html {
        let session = self.controller.session();
        let scenario = session.scenario();
        let services = scenario.services.get(session.service).into_iter().chain(&scenario.services);
        let choices = (0..3).map(|index| {
            let mut candidates = services.clone().map(|service| Comparison::presets(&service.service_name)[index].clone());
            let suitable = candidates.find(|comparison| comparison.suits(scenario));
            let preset = &Comparison::presets("")[index];
            let about = match (&preset.change, &suitable) {
                (_, None) => say!("compare.unsuitable"),
                (Change::Strategy, _) => say!("compare.about_strategy"),
                (Change::Rebalancing, _) => say!("compare.about_rebalancing"),
                _ => say!("compare.about_throttle"),
            };
            html! {
                <button type="button" class="choice" disabled={suitable.is_none()} onclick={self.callback(move |site, _| site.compare(suitable.clone()))}>
                    <strong>{self.say(preset.title())}</strong><span class="hint">{self.say(about)}</span>
                </button>
            }
        });
        html! {
            <Modal site={self.clone()} title={say!("site.compare")}>
                <p>{self.say(say!("compare.about"))}</p>
                {choices.collect::<Html>()}
                <p class="hint">{self.say(say!("compare.any"))}</p>
            </Modal>
        }
    }

    pub(super) fn lane_titles(&self) -> Vec<Html> {
        let names = self.controller.session().comparison().map(Comparison::side_names);
        names.into_iter().flatten().map(|name| tag("strong", "lane-title", vec![self.say(name).into()])).collect()
    }

    pub(super) fn scoreboard(&self) -> Html {
        let session = self.controller.session();
        let Some(comparison) = session.comparison() else { return Html::default() };
        let score =
            |lane: &Lane| lane.timeline.series(session.service).map(|series| series.score(session.moment().second()));
        let scores: Vec<Score> = session.lanes.iter().map(|lane| score(lane).unwrap_or_default()).collect();
        let count = |n: u32| (say!("just", it = n), n);
        let recovery = |score: &Score| {
            let time = Arg::Duration(score.recovery);
            let words = match score.recovery {
                _ if score.recovering => say!("score.recovering", time = time),
                0 => say!("why.blank"),
                _ => say!("just", it = time),
            };
            (words, score.recovery)
        };
        // Each cell comes with a badness, so that the better side can be marked.
        let cells = |score: &Score| {
            let fewest = score.fewest_healthy.map_or((say!("why.blank"), u32::MAX), |n| (count(n).0, u32::MAX - n));
            [fewest, recovery(score), count(score.now.launched), count(score.now.hosts_used), count(score.now.skew)]
        };
        let rows = comparison.side_names().into_iter().zip(&scores).map(|(name, score)| {
            let cells = cells(score).into_iter().enumerate().map(|(column, (words, badness))| {
                let better = scores.iter().any(|other| cells(other)[column].1 > badness);
                tag("td", if better { "better" } else { "" }, vec![self.say(words).into()])
            });
            html! { <tr><th scope="row">{self.say(name)}</th>{cells.collect::<Html>()}</tr> }
        });
        let headings = [
            say!("score.so_far"),
            say!("score.fewest"),
            say!("score.recovery"),
            say!("score.launches"),
            say!("score.hosts"),
            say!("score.skew"),
        ];
        html! {
            <section class="card scoreboard">
                <table aria-label={self.say(comparison.title())}>
                    <thead>{tag("tr", "", headings.map(|name| tag("th", "", vec![self.say(name).into()])).to_vec())}</thead>
                    <tbody>{rows.collect::<Html>()}</tbody>
                </table>
                {button("", self.say(say!("compare.stop")), self.callback(|site, _| site.compare(None)))}
            </section>
        }
    }
}
