//! What a link that is pasted into the builder leads to.

use super::exercise::built_in_scenario;
use crate::course::Sequence;
use crate::course::builtin::Course;
use crate::playback::Session;
use crate::say;
use crate::scenario::patch::put;
use crate::scenario::{Problem, link};
use serde_json::{Value, json};

#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Pasted {
    /// A run: its bare scenario for an exercise, and for a lesson's step the figure that opens at the link's moment.
    Run {
        scenario: Value,
        figure: Value,
    },
    Items(Sequence),
}

impl Pasted {
    pub fn read(address: &str, course: &Course) -> Result<Self, Problem> {
        let fragment = address.trim().rsplit('#').next().unwrap_or_default();
        match fragment.split('/').collect::<Vec<_>>()[..] {
            ["set" | "room", .., link] if !fragment.contains("url=") => {
                Sequence::from_link(link, course).map(Self::Items)
            }
            ["exercise" | "lesson", id, ..] => {
                let named = Sequence::naming([id].into_iter(), course).map_err(|_| say!("build.no_scenario"))?;
                Sequence::read(&named.items[0].to_value().into(), course).map(Self::Items)
            }
            [word] if word.starts_with('v') && word.contains('.') => {
                let (script, _) = link::decode(word)?;
                Ok(Self::Run { scenario: script.scenario().to_value(), figure: figure_at(word)? })
            }
            _ => {
                let scenario = built_in_scenario(fragment).ok_or(say!("build.no_scenario"))?;
                Ok(Self::Run { scenario, figure: json!({ "scenario": fragment }) })
            }
        }
    }
}

fn figure_at(link: &str) -> Result<Value, Problem> {
    let (mut session, view) = Session::from_link(link)?;
    if let Some(code) = &view.compare {
        session.resume_comparison(code)?;
    }
    let mut figure = session.to_figure();
    figure.version = None;
    let is_declared = session.service < session.scenario().services.len();
    figure.service = Some(session.service as u32).filter(|&service| service > 0 && is_declared);
    if let Some(second) = view.at {
        put(&mut figure.scenario, "/openAt", Some(second.into()));
        put(&mut figure.scenario, "/until", Some(session.scenario().until().max(second).into()));
    }
    // A step has words of its own, and this would only lengthen the link. The title tells its author what it shows.
    put(&mut figure.scenario, "/description", None);
    Ok(figure.to_value())
}
