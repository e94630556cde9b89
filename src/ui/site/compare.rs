//! Choosing a comparison, and keeping its score.

use super::dialog::Modal;
use super::{Site, UNFOLDED, files};
use crate::phrase::{Arg, Phrase};
use crate::playback::{Change, Comparison, Lane};
use crate::say;
use crate::timeline::Score;
use crate::ui::player::{button, tag};
use yew::prelude::*;

impl Site {
    pub(super) fn compare(&self, comparison: Option<Comparison>) {
        files::remember(UNFOLDED, Some("yes"));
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
        let row = |name: Phrase, cell: &dyn Fn(&Score) -> (Phrase, u32)| {
            let worst = scores.iter().map(|score| cell(score).1).max();
            let cells = scores.iter().map(cell).map(|(words, badness)| {
                tag("td", if Some(badness) < worst { "better" } else { "" }, vec![self.say(words).into()])
            });
            html! { <tr><th scope="row">{self.say(name)}</th>{cells.collect::<Html>()}</tr> }
        };
        html! {
            <section class="card scoreboard">
                <div class="row">
                    <h2 class="grow">{self.say(comparison.title())}</h2>
                    {button("", self.say(say!("compare.stop")), self.callback(|site, _| site.compare(None)))}
                </div>
                <table>
                    <thead><tr>
                        <th>{self.say(say!("score.so_far"))}</th>
                        {comparison.side_names().map(|name| tag("th", "", vec![self.say(name).into()])).into_iter().collect::<Html>()}
                    </tr></thead>
                    <tbody>
                        {row(say!("score.fewest"), &|score| score.fewest_healthy.map_or((say!("why.blank"), u32::MAX), |n| (count(n).0, u32::MAX - n)))}
                        {row(say!("score.recovery"), &recovery)}
                        {row(say!("score.launches"), &|score| count(score.now.launched))}
                        {row(say!("score.hosts"), &|score| count(score.now.hosts_used))}
                        {row(say!("score.skew"), &|score| count(score.now.skew))}
                    </tbody>
                </table>
            </section>
        }
    }
}
