//! The Terraform files of an import, by directory.

use crate::import::budget::Budget;
use crate::import::inventory::only;
use crate::import::syntax::{self, Document};
use crate::import::{Input, paths};
use hcl::{Block, Body, Expression};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub struct File<'a> {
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
    let source = source(call);
    let is_local = [".", ".."].contains(&source.split(['/', '\\']).next()?);
    is_local.then(|| paths::join(directory, source))
}

fn calls(directory: &str, body: &Body) -> Vec<String> {
    let blocks = body.blocks().filter(|block| block.identifier() == "module");
    blocks.filter_map(|block| local_source(directory, &block.body)).collect()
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
    syntax::documents(&input.name, &input.text, &Budget::default()).iter().flatten().flat_map(of_document).collect()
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
        self.directories.entry(directory).or_default().push(File { body, position });
    }

    pub fn files(&self, directory: &str) -> &[File<'a>] {
        self.directories.get(directory).map_or(&[], Vec::as_slice)
    }

    pub fn blocks(&self, directory: &str) -> impl Iterator<Item = &'a Block> + use<'a, '_> {
        self.files(directory).iter().flat_map(|file| file.body.blocks())
    }

    /// The directories that no other calls.
    pub fn roots(&self) -> Vec<&str> {
        let mut called = self.only_called.clone();
        for (directory, files) in
            self.directories.iter().filter(|(directory, _)| !self.only_called.contains(*directory))
        {
            called.extend(files.iter().flat_map(|file| calls(directory, file.body)).filter(|other| other != directory));
        }
        self.directories.keys().filter(|directory| !called.contains(*directory)).map(String::as_str).collect()
    }

    pub fn has_service(&self, directory: &str) -> bool {
        self.blocks(directory).any(|block| labels(block).first() == Some(&"aws_ecs_service"))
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
