//! Which of a directory's files are worth reading. The command line and the page choose alike.

use super::{Input, paths};
use crate::phrase::Phrase;
use crate::say;

/// Files and directories that a walk looks at.
pub const MOST_ENTRIES: usize = 200_000;
/// Files that it keeps.
pub const MOST_FOUND: usize = 3000;
/// Of all inputs together.
pub const TOTAL_BYTES: usize = 16_000_000;

const SKIPPED: [&str; 5] = [".git", ".terraform", ".terragrunt-cache", "node_modules", ".venv"];
const TERRAFORM: [&str; 3] = [".tf", ".tfvars", ".tfvars.json"];
const DATA: [&str; 4] = [".json", ".yaml", ".yml", ".template"];
const TEMPLATES: [&str; 4] = [".tpl", ".tftpl", ".tmpl", ".sh"];
/// These tell of a tool whose source is not read, so that the refusal can say what to give instead.
const MARKERS: [&str; 4] = ["Pulumi.yaml", "cdk.json", "cdktf.json", "terragrunt.hcl"];
/// Words by which a file may bear on a service, in lower case and with no underscores.
const SIGNS: [&str; 16] = [
    "aws::",
    "awsecs",
    "parameterkey",
    "\"parameters\"",
    "containerdefinitions",
    "taskdefinition",
    "portmappings",
    "essential",
    "memory",
    "desiredcount",
    "launchtype",
    "capacityprovider",
    "registeredresources",
    "primarycontainer",
    "healthcheck",
    "ecscluster",
];

pub fn is_skipped(directory_name: &str) -> bool {
    SKIPPED.contains(&directory_name)
}

pub(super) fn is_terraform(name: &str) -> bool {
    TERRAFORM.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file is worth opening, by its name alone. The caller leaves out the directories that are skipped.
pub fn is_candidate(path: &str) -> bool {
    let name = paths::file_name(path);
    is_terraform(name) || MARKERS.contains(&name) || DATA.iter().chain(&TEMPLATES).any(|ending| name.ends_with(ending))
}

/// Whether a file in a directory is only text for something else to use, and no document of its own.
pub(super) fn is_template(name: &str) -> bool {
    MARKERS.contains(&paths::file_name(name)) || TEMPLATES.iter().any(|ending| name.ends_with(ending))
}

/// The files that are kept of one walk or more.
#[derive(Default)]
pub struct Selection {
    inputs: Vec<Input>,
    count: usize,
    bytes: usize,
}

impl Selection {
    /// Keeps a candidate if it may bear on a service, and refuses to go past a limit.
    pub fn offer(&mut self, input: Input) -> Result<(), Phrase> {
        let letters = input.text.to_ascii_lowercase().replace('_', "");
        let is_wanted = is_terraform(&input.name) || MARKERS.contains(&paths::file_name(&input.name));
        if !is_wanted && !SIGNS.iter().any(|sign| letters.contains(sign)) {
            return Ok(());
        }
        self.bytes += input.text.len();
        self.count += 1;
        if self.count > MOST_FOUND || self.bytes > TOTAL_BYTES {
            return Err(say!("import.large_directory", files = MOST_FOUND, bytes = TOTAL_BYTES));
        }
        self.inputs.push(input);
        Ok(())
    }

    /// Hands over what was kept since the last time. It still counts toward the limits.
    pub fn take(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }
}
