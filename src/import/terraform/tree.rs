//! The Terraform files of an import, by directory.

use crate::import::budget::Budget;
use crate::import::inventory::only;
use crate::import::syntax::{self, Document};
use crate::import::{Input, paths};
use hcl::{Block, Body, Expression};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub struct File<'a> {
    pub name: String,
    pub body: &'a Body,
    pub position: usize,
}

pub struct Tree<'a> {
    directories: BTreeMap<String, Vec<File<'a>>>,
    /// Those that were read only because a module's source names them.
    only_called: BTreeSet<String>,
    inputs: BTreeMap<String, &'a Input>,
    pub budget: &'a Budget,
    /// The names of the inputs that `file` or `templatefile` read.
    pub files_read: RefCell<BTreeSet<String>>,
}

pub fn labels(block: &Block) -> Vec<&str> {
    block.labels.iter().map(|label| label.as_str()).collect()
}

pub fn attribute<'a>(body: &'a Body, name: &str) -> Option<&'a Expression> {
    body.attributes().find(|attribute| attribute.key() == name).map(|attribute| &attribute.expr)
}

pub fn source(call: &Body) -> &str {
    match attribute(call, "source") {
        Some(Expression::String(source)) => source,
        _ => "",
    }
}

/// The directory of the module that a call in `directory` names. Any other source is one that Terraform downloads.
pub fn local_source(directory: &str, call: &Body) -> Option<String> {
    local_path(directory, source(call))
}

fn local_path(directory: &str, source: &str) -> Option<String> {
    let is_local = [".", ".."].contains(&source.split(['/', '\\']).next()?);
    is_local.then(|| paths::join(directory, source))
}

/// What lies uncalled under `modules` is seldom deployed as it is.
pub fn is_library(root: &str) -> bool {
    root.split('/').any(|step| step == "modules")
}

fn calls(directory: &str, body: &Body) -> Vec<String> {
    let blocks = body.blocks().filter(|block| block.identifier() == "module");
    blocks.filter_map(|block| local_source(directory, &block.body)).collect()
}

/// The module sources that a text seems to name, line by line.
pub fn apparent_sources(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let (before, after) = line.split_once("source")?;
        let is_comment = before.contains(['#', '/']);
        let quoted = after.trim_start().strip_prefix('=')?.split('"').nth(1);
        quoted.filter(|_| !is_comment)
    })
}

/// The directories of the local modules that a broken file seems to call.
pub fn apparent_calls(input: &Input) -> Vec<String> {
    let directory = paths::directory(&input.name);
    apparent_sources(&input.text).filter_map(|source| local_path(&directory, source)).collect()
}

/// The directories of the local modules that an input calls.
pub fn called_directories(input: &Input) -> Vec<String> {
    if !input.name.ends_with(".tf") || !input.text.contains("module") {
        return Vec::new();
    }
    let of_document = |document: &Document| match document {
        Document::Terraform(body) => calls(&paths::directory(&input.name), body),
        _ => Vec::new(),
    };
    match syntax::documents(&input.name, &input.text, &Budget::default()) {
        Ok(documents) => documents.iter().flat_map(of_document).collect(),
        Err(_) => apparent_calls(input),
    }
}

impl<'a> Tree<'a> {
    pub fn new(inputs: &'a [Input], budget: &'a Budget) -> Self {
        let inputs = inputs.iter().map(|input| (paths::normal(&input.name), input)).collect();
        Self {
            directories: BTreeMap::new(),
            only_called: BTreeSet::new(),
            inputs,
            budget,
            files_read: RefCell::default(),
        }
    }

    pub fn add(&mut self, input: &Input, body: &'a Body, position: usize, is_only_called: bool) {
        if body.blocks().next().is_none() || input.name.ends_with(".tfvars") {
            return;
        }
        let directory = paths::directory(&input.name);
        if is_only_called {
            self.only_called.insert(directory.clone());
        }
        self.directories.entry(directory).or_default().push(File { name: input.name.clone(), body, position });
    }

    pub fn files(&self, directory: &str) -> &[File<'a>] {
        self.directories.get(directory).map_or(&[], Vec::as_slice)
    }

    pub fn blocks(&self, directory: &str) -> impl Iterator<Item = &'a Block> + use<'a, '_> {
        self.files(directory).iter().flat_map(|file| file.body.blocks())
    }

    pub fn directories(&self) -> impl Iterator<Item = &str> {
        self.directories.keys().map(String::as_str)
    }

    /// The other directories that one calls as modules.
    pub fn calls(&self, directory: &str) -> Vec<String> {
        let all = self.files(directory).iter().flat_map(|file| calls(directory, file.body));
        all.filter(|other| other != directory).collect()
    }

    /// The directories that no other calls.
    pub fn roots(&self) -> Vec<&str> {
        let mut called = self.only_called.clone();
        for directory in self.directories().filter(|directory| !self.only_called.contains(*directory)) {
            called.extend(self.calls(directory));
        }
        self.directories().filter(|directory| !called.contains(*directory)).collect()
    }

    pub fn has_service(&self, directory: &str) -> bool {
        self.blocks(directory).any(|block| labels(block).first() == Some(&"aws_ecs_service"))
    }

    /// The first file of a directory whose text has this reference.
    pub fn file_that_has(&self, directory: &str, reference: &str) -> Option<&str> {
        let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        let has_it = |input: &&Input| input.text.split(reference).skip(1).any(|rest| !goes_on(rest));
        let mut names = self.files(directory).iter().map(|file| file.name.as_str());
        names.find(|name| self.inputs.get(&paths::normal(name)).is_some_and(has_it))
    }

    /// Whether a root has this variable.
    pub fn declares(&self, variable: &str) -> bool {
        let is_it = |block: &Block| block.identifier() == "variable" && labels(block) == [variable];
        self.roots().into_iter().any(|root| self.blocks(root).any(is_it))
    }

    /// The input at a path. Files that were given one by one may have lost their directories, so one that has none is
    /// found by its name, as is the only one of a name. Nothing is opened.
    pub fn read(&self, path: &str) -> Option<&'a str> {
        let name = paths::file_name(path);
        let by_name =
            || only(self.inputs.iter().filter(|(each, _)| paths::file_name(each) == name)).map(|(_, input)| input);
        let input = self.inputs.get(path).or(self.inputs.get(name)).or_else(by_name)?;
        self.files_read.borrow_mut().insert(input.name.clone());
        Some(&input.text)
    }
}
