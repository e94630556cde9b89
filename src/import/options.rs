//! What is known of the inputs beside their text.

use super::Input;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A later one wins, and all win over the inputs' own.
    pub assignments: Vec<Assignment>,
    /// The names of the inputs that a directory held. One that is not plainly of ECS is passed over.
    pub found: BTreeSet<String>,
    /// The names of the inputs that count only as parts of a module that another calls.
    pub called: BTreeSet<String>,
    /// A value for a name that no input has is kept for later, where a command line refuses it.
    pub(super) is_forgiving: bool,
    /// The variables and parameters whose defaults are not to be taken.
    pub(super) withheld: BTreeSet<String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Assignment {
    /// Of a Terraform variable, a CloudFormation parameter or `terraform.workspace`.
    Value { name: String, text: String },
    /// A `.tfvars` or parameters file.
    File(Input),
}

impl Options {
    /// Whether the user pointed at this very input.
    pub(super) fn is_named(&self, input: &Input) -> bool {
        !self.found.contains(&input.name) && !self.called.contains(&input.name)
    }
}
