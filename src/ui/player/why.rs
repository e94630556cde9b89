//! The panel that answers "why?".

use super::{View, tag};
use crate::playback::{Command, Selection};
use crate::say;
use crate::text::about::Tone;
use crate::text::why::{Answer, Table};
use crate::timeline::Moment;
use crate::world::{Entry, ServiceEvent};
use yew::prelude::*;

impl View<'_> {
    pub fn why(&self) -> Html {
        let mut parts = vec![self.lane_title(self.session.answered_lane())];
        parts.extend(self.session.answers().into_iter().map(|answer| self.answer(answer)));
        parts.push(match self.session.selected() {
            None => self.line("p", "hint", say!("ui.why_hint")),
            Some((_, selection)) => {
                let visit = match selection {
                    Selection::Event(ServiceEvent { at, .. }) | Selection::Log(Entry { at, .. }) => {
                        self.button("", say!("ui.go_there"), Command::Seek(Moment::end_of(*at)))
                    }
                    Selection::Subject(_) => Html::default(),
                };
                tag("div", "row", vec![visit, self.button("", say!("ui.follow_loop"), Command::Deselect)])
            }
        });
        tag("section", "card why", parts)
    }

    fn answer(&self, answer: Answer) -> Html {
        let parts = vec![
            self.line("h2", "", answer.title),
            self.line("p", "", answer.narration.phrase()),
            answer.table.map(|table| self.table(table)).unwrap_or_default(),
            self.sources(&answer.narration.rules),
        ];
        tag("div", "answer", parts)
    }

    fn table(&self, table: Table) -> Html {
        let headings = table.headings.into_iter().map(|heading| self.line("th", "", heading)).collect();
        let rows = table.rows.into_iter().map(|(tone, cells)| {
            let class = match tone {
                Tone::Good => "good",
                Tone::Plain => "plain",
                Tone::Bad => "bad",
            };
            tag("tr", class, cells.into_iter().map(|cell| self.line("td", "", cell)).collect())
        });
        let mut parts = vec![tag(
            "table",
            "",
            vec![tag("thead", "", vec![tag("tr", "", headings)]), tag("tbody", "", rows.collect())],
        )];
        parts.extend(table.rest.into_iter().map(|line| self.line("p", "hint", line)));
        parts.into_iter().collect()
    }
}
