//! The command line. Results go to standard output and messages to standard error.

mod assignments;
mod check;
mod directory;
mod grade;
mod import;
mod input;
mod list;
mod pointers;
mod run;
mod source;
mod svg;
mod train;

use crate::phrase::Phrase;
use crate::scenario::{self, Seconds};
use crate::text::Catalogue;
use crate::{figure, say};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use serde::Serialize;
use source::Source;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Shows a container scheduler thinking: a deterministic model of the Amazon ECS service scheduler.
#[derive(Parser)]
#[command(name = "loopscope", version, propagate_version = true, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a scenario, and print what happens and why
    Run {
        #[command(flatten)]
        source: Source,
        /// The last second to simulate, instead of the scenario's own
        #[arg(long, value_name = "S")]
        until: Option<Seconds>,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
        /// Which of a figure's variants to run, counted from 0
        #[arg(long, value_name = "N", default_value_t = 0)]
        variant: usize,
    },
    /// Print a link that opens the scenario in the playground
    Link {
        #[command(flatten)]
        source: Source,
        /// The second at which it opens [default: the scenario's openAt]
        #[arg(long, value_name = "S")]
        at: Option<Seconds>,
        /// Where the playground is served
        #[arg(long, value_name = "URL", env = "LOOPSCOPE_SITE", default_value = "http://127.0.0.1:8080/")]
        site: String,
    },
    /// Draw a moment or a whole run, for READMEs and slides
    Svg(svg::Arguments),
    /// Merge real ECS files into one scenario, and print it as JSON
    Import(import::Arguments),
    /// Run the failure drills on a scenario or on real ECS files
    Check(check::Arguments),
    /// Check answers to an exercise
    Grade(grade::Arguments),
    /// Run the training-cluster experiments: one, or with no command all of them
    Train(train::Arguments),
    /// Name the built-in scenarios, lessons and exercises
    List {
        /// Print the ids as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the JSON Schema of a scenario or a figure
    Schema {
        /// Which document it describes
        #[arg(value_enum, default_value = "scenario")]
        of: Format,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Scenario,
    Figure,
}

enum Failure {
    /// Bad input, with the name of its source.
    Input(String, Phrase),
    Output(io::Error),
    /// A check or an exercise failed, as the output has already said.
    Verdict,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const EXIT_CODES: &str = "It exits with 0, with 1 when a check or an exercise fails, or with 2 for bad input.";

pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let words = english();
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = execute(command, &words, &mut out);
    let flushed = out.flush();
    match outcome.and_then(|()| Ok(flushed?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Verdict) => return ExitCode::from(FAILED),
        // A reader such as `head` has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => tell(&format!("error: {error}")),
        Err(Failure::Input(source, problem)) => tell(&format!("error: {source}: {}", words.plain(&problem))),
    }
    ExitCode::from(BAD_INPUT)
}

fn english() -> Catalogue {
    Catalogue::english()
        .with(include_str!("../../static/locales/en/course.json"))
        .with(include_str!("../../static/locales/en/check.json"))
        .with(include_str!("../../static/locales/en/train.json"))
}

fn execute(command: Command, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Run { source, until, json, variant } => {
            let session = source.open(until)?;
            let lanes = &session.lanes;
            let no_such = || Failure::Input("--variant".to_owned(), say!("embed.variant", most = lanes.len() - 1));
            run::run(lanes.get(variant).ok_or_else(no_such)?.timeline.script().clone(), json, words, out)?;
            if !json {
                run::list_captions(session, words, out)?;
            }
        }
        Command::Link { source, at, site } => {
            let mut session = source.open(None)?;
            source.seek(&mut session, at)?;
            let fragment = session.link().map_err(|problem| source.blame(&problem))?;
            writeln!(out, "{}#{fragment}", site.split('#').next().unwrap_or_default())?;
        }
        Command::Svg(arguments) => svg::run(&arguments, words, out)?,
        Command::Import(arguments) => import::run(&arguments, words, out)?,
        Command::Check(arguments) => check::run(&arguments, words, out)?,
        Command::Grade(arguments) => grade::run(&arguments, words, out)?,
        Command::Train(arguments) => train::run(&arguments, words, out)?,
        Command::List { json } => list::run(json, out)?,
        Command::Schema { of: Format::Scenario } => writeln!(out, "{:#}", scenario::schema())?,
        Command::Schema { of: Format::Figure } => writeln!(out, "{:#}", figure::schema())?,
    }
    Ok(())
}

/// Reads a flag's word as the one of `all` that JSON spells so, and lists the words in the help.
fn one_of<T: Copy + Serialize + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    let word = |each: &T| serde_json::json!(each).as_str().expect("a choice is written as a word").to_owned();
    let words = PossibleValuesParser::new(all.iter().map(word));
    words.try_map(move |given| all.iter().copied().find(|each| word(each) == given).ok_or(given))
}

/// The end of a command that judges. A reader that stops early must not turn a failure into a pass.
fn conclude(verdict: Result<(), Failure>, written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => verdict,
    }
}

/// A message on standard error. If even that is closed, there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Keeps a scenario's text from sending escape sequences to the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
