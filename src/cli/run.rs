//! `loopscope run`.

use super::{printable, tell};
use crate::figure::inline;
use crate::phrase::Arg;
use crate::playback::Session;
use crate::report::{self, ClusterReport, Report};
use crate::say;
use crate::scenario::Script;
use crate::text::{self, Catalogue};
use crate::timeline::{Position, Simulation};
use std::io::{self, Write};
use std::rc::Rc;

pub(super) fn run(script: Rc<Script>, json: bool, words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    let simulation = if json { Simulation::finished(script) } else { narrate(script, words, out)? };
    if json {
        serde_json::to_writer_pretty(&mut *out, &Report::new(&simulation, words))?;
        writeln!(out)?;
    }
    out.flush()?;
    report::warnings(&simulation, words).iter().for_each(|warning| tell(&format!("warning: {warning}")));
    Ok(())
}

/// When each of a figure's captions appears, for its author to see that they do.
pub(super) fn list_captions(mut session: Session, words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    let Some(captions) = session.figure().map(|figure| figure.captions.clone()).filter(|it| !it.is_empty()) else {
        return Ok(());
    };
    session.settle();
    writeln!(out, "\n{}", words.plain(&say!("embedding.captions")))?;
    for (index, caption) in captions.iter().enumerate() {
        let time = match session.appearances().iter().find(|each| each.index == index) {
            Some(appearance) => text::clock(session.scenario(), appearance.from.second),
            None => words.plain(&say!("figure.never")),
        };
        writeln!(out, "  {time}  {}", printable(&inline::plain(&caption.text)))?;
    }
    Ok(())
}

fn narrate(script: Rc<Script>, words: &Catalogue, out: &mut dyn Write) -> io::Result<Simulation> {
    let scenario = script.scenario();
    let mut simulation = Simulation::new(script.clone());
    if let Some(title) = &scenario.title {
        writeln!(out, "{}\n", printable(title))?;
    }
    let mut printed_events = 0;
    while let Some(eventful) = simulation.step_toward(Position::end_of(scenario.until())) {
        let world = &simulation.world;
        let clock = text::clock(scenario, world.now);
        if let Some(beat) = &simulation.latest
            && eventful
        {
            writeln!(out, "{clock}  {}", printable(&words.plain(&text::narrate(world, scenario, beat).phrase())))?;
        }
        let events = &world.history.events;
        for event in
            (printed_events..events.total()).filter_map(|index| events.get(index.checked_sub(events.omitted())?))
        {
            writeln!(out, "{:1$}    > {2}", "", clock.len(), report::message(world, event))?;
        }
        printed_events = events.total();
    }
    summarise(&simulation, words, out)?;
    Ok(simulation)
}

fn summarise(simulation: &Simulation, words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    let world = &simulation.world;
    let scenario = simulation.script().scenario();
    writeln!(
        out,
        "\n{}",
        words.plain(&say!("summary.at", clock = text::clock(scenario, world.now), digest = world.history.digest()))
    )?;
    for (index, service) in world.services.iter().enumerate() {
        let line = say!(
            "summary.service",
            service = Arg::name(service.name()),
            healthy = service.count(|task| task.is_serving()),
            desired = service.desired,
            launched = service.launched,
            key = &service.current().revision.key,
            state = service.current().rollout.name(),
        );
        writeln!(out, "  {}", words.plain(&line))?;
        if let Some(requests) = text::traffic::summary(simulation, index) {
            writeln!(out, "    {}", words.plain(&requests))?;
        }
    }
    if !scenario.capacity_providers.is_empty() || ClusterReport::new(world).cost.is_some() {
        writeln!(out, "  {}", words.plain(&ClusterReport::new(world).usage()))?;
    }
    Ok(())
}
