//! The cluster query language of `memberOf` constraints (CQL-1 to CQL-7).

mod date;
mod eval;
mod parse;
mod pattern;

pub use date::{RUN_STARTS_AT, parse_date};
pub use eval::Facts;

use crate::phrase::Phrase;

pub const MAX_LENGTH: usize = 2000;
pub const MAX_NESTING: usize = 50;

#[derive(Clone, Debug)]
pub struct Query(Expr);

#[derive(Clone, Debug, PartialEq)]
pub struct QueryError {
    /// Counted in characters, from 1.
    pub column: usize,
    pub cause: Phrase,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Attribute(String),
    TaskGroup,
    AgentConnected,
    AgentVersion,
    Ec2InstanceId,
    RegisteredAt,
    RunningTasksCount,
}

#[derive(Clone, Debug)]
enum Expr {
    Any(Vec<Expr>),
    All(Vec<Expr>),
    Not(Box<Expr>),
    Simple(Subject, Test),
}

/// The positive operators. The parser turns each negated one into `Not` around its positive.
#[derive(Clone, Debug)]
enum Test {
    Exists,
    OneOf(Vec<String>),
    Matches(pattern::Pattern),
    Compare { accepts: &'static [std::cmp::Ordering], with: String },
}

impl Query {
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        parse::parse(text, false).map(Self)
    }

    /// Also takes what format 1 allows though it is surely a slip, such as `== "web"`, whose value keeps its quotes.
    pub fn parse_leniently(text: &str) -> Option<Self> {
        parse::parse(text, false).or_else(|_| parse::parse(text, true)).ok().map(Self)
    }

    pub fn matches(&self, instance: &dyn Facts) -> bool {
        self.0.holds(instance)
    }

    pub fn mentions(&self, subject: &Subject) -> bool {
        self.0.mentions(subject)
    }
}

impl Expr {
    fn mentions(&self, wanted: &Subject) -> bool {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().any(|part| part.mentions(wanted)),
            Self::Not(inner) => inner.mentions(wanted),
            Self::Simple(subject, _) => subject == wanted,
        }
    }
}
