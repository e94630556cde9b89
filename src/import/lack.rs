//! An input that was not given, and that could change the answer.

use super::{names, unknown};
use crate::phrase::{Arg, Phrase};
use crate::say;
use std::collections::BTreeSet;

const MOST_NAMED: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    /// Files of variables or parameters that a directory held, and that their tool reads only when told to.
    Choice(Vec<String>),
    /// Modules whose directories were not given, with the files that call them.
    LocalModules {
        callers: BTreeSet<String>,
        sources: BTreeSet<String>,
    },
    /// Modules to be downloaded, or a nested stack, that may hold a service.
    RemoteModules(BTreeSet<String>),
    Stack(String),
    /// The variable that an argument of a module's call is for.
    Variable {
        file: String,
        module: String,
        argument: String,
        nearest: String,
    },
    /// A variable or a local that an expression names and its module does not have.
    Declaration {
        file: String,
        name: String,
        nearest: String,
    },
    /// Which of the declared services is the described one of this name and cluster.
    Twin {
        service: String,
        cluster: Option<String>,
    },
    /// Proof that the described service of this name is the declared one that it was joined to.
    Proof(String),
    /// The settings in which a described service differs from its files.
    Drift {
        service: String,
        differences: Vec<Phrase>,
    },
    /// The right name of a service's setting.
    Spelling {
        owner: Phrase,
        field: String,
    },
    /// A file of a directory that does not parse.
    Unreadable {
        name: String,
        cause: Phrase,
    },
    /// What a service's `count` or `for_each` waits for.
    Copies {
        service: String,
        variable: String,
    },
    /// What decides whether a service exists at all.
    Switch {
        service: String,
        variable: String,
    },
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> Arg {
    let mut names = names.into_iter().map(String::as_str);
    let mut first: Vec<&str> = names.by_ref().take(MOST_NAMED).collect();
    first.extend(names.next().map(|_| "…"));
    Arg::list(first)
}

impl Lack {
    /// Takes in another that calls for the same advice, so that it is given once. Gives whether it did.
    pub fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::LocalModules { callers, sources }, Self::LocalModules { callers: files, sources: paths }) => {
                callers.extend(files.iter().cloned());
                sources.extend(paths.iter().cloned());
            }
            (Self::RemoteModules(names), Self::RemoteModules(others)) => names.extend(others.iter().cloned()),
            (own, other) => return own == other,
        }
        true
    }

    /// The mark of what decides which services there are.
    pub fn awaited(&self) -> Option<&str> {
        if let Self::Copies { variable, .. } | Self::Switch { variable, .. } = self { Some(variable) } else { None }
    }

    pub fn local_sources(&self) -> Option<&BTreeSet<String>> {
        if let Self::LocalModules { sources, .. } = self { Some(sources) } else { None }
    }

    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Spelling { owner, field } => say!("import.misspelt", owner = owner.clone(), field = field),
            Self::Declaration { file, name, nearest } => {
                say!("import.undeclared", file = file, name = name, nearest = nearest)
            }
            Self::Twin { service, cluster: None } => say!("import.not_joined", name = service),
            Self::Twin { service, cluster: Some(cluster) } => {
                say!("import.not_joined", name = say!("import.in_cluster", service = service, cluster = cluster))
            }
            Self::Proof(service) => say!("import.loosely_joined", service = service),
            Self::Drift { service, differences } => {
                say!("import.drift", service = service, differences = Arg::list(differences.iter().cloned()))
            }
            Self::Choice(files) => say!("import.choose_variables", files = listed(files)),
            Self::LocalModules { callers, sources } => {
                say!("import.local_modules", callers = listed(callers), sources = listed(sources))
            }
            Self::RemoteModules(names) if names.len() == 1 => say!("import.module", name = listed(names)),
            Self::RemoteModules(names) => say!("import.modules", names = listed(names)),
            Self::Variable { file, module, argument, nearest } => {
                say!("import.stray_argument", file = file, module = module, argument = argument, nearest = nearest)
            }
            Self::Stack(name) => say!("import.nested_stack", name = name),
            Self::Unreadable { name, cause } => say!("import.passed_over", name = name, cause = cause.clone()),
            Self::Copies { service, .. } => say!("import.one_copy", name = service),
            Self::Switch { service, variable } => {
                say!("import.taken_on", name = service, variable = names::label(&unknown::shown(variable)))
            }
        }
    }
}
