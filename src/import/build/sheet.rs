//! The scenario as it is written, one value at a time, each with where it came from.

use crate::import::inventory::{Resource, Wrapper};
use crate::import::kind::Kind;
use crate::import::lack::Lack;
use crate::import::node::{Found, Node};
use crate::import::{Dialect, Edits, Naming, names, unknown};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::{Origin, Unmodelled};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// One value, as the page's table shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub pointer: String,
    pub owner: Owner,
    /// In the user's own format.
    pub name: String,
    pub text: String,
    pub origin: Origin,
    /// What an unresolved value waits for.
    pub variable: Option<String>,
    pub choices: &'static [&'static str],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Owner {
    Service(String),
    Definition(String),
    Instance(String),
    #[default]
    Cluster,
}

/// What stands in when a file is silent.
pub type Fallback = (Value, Origin);

pub fn default(value: impl Into<Value>) -> Fallback {
    (value.into(), Origin::Default)
}

pub fn assumed(value: impl Into<Value>) -> Fallback {
    (value.into(), Origin::Assumed)
}

/// Sets the value at a JSON pointer, and makes the objects on the way. A list grows by one at its end.
pub fn set(root: &mut Value, pointer: &str, value: Value) {
    let mut place = root;
    for step in pointer.split('/').skip(1) {
        place = match (place, step.parse::<usize>()) {
            (Value::Array(items), Ok(index)) => {
                let index = index.min(items.len());
                items.resize(items.len().max(index + 1), Value::Null);
                &mut items[index]
            }
            (place, _) => {
                if !place.is_object() {
                    *place = json!({});
                }
                &mut place[step]
            }
        };
    }
    *place = value;
}

pub struct Sheet<'a> {
    pub root: Value,
    pub fields: Vec<Field>,
    pub naming: Naming,
    pub ignored: Vec<Phrase>,
    pub notes: Vec<Phrase>,
    /// The first value that is not of its kind.
    pub fault: Option<Phrase>,
    pub edits: &'a Edits,
    /// By pointer, the settings that ECS gave for the service being written, if the files declare it too.
    pub described: BTreeMap<String, String>,
    /// The pointers of settings whose names are misspelt.
    misspelt: Vec<String>,
    /// What is being written.
    owner: Owner,
    owner_pointer: String,
}

impl<'a> Sheet<'a> {
    pub fn new(edits: &'a Edits, notes: Vec<Phrase>) -> Self {
        let root = json!({
            "version": crate::scenario::VERSION, "instances": [], "capacityProviders": [], "taskDefinitions": {},
            "services": [], "initialTasks": [], "origins": {},
        });
        Self {
            root,
            fields: Vec::new(),
            naming: Naming::default(),
            ignored: Vec::new(),
            notes,
            fault: None,
            edits,
            described: BTreeMap::new(),
            misspelt: Vec::new(),
            owner: Owner::default(),
            owner_pointer: String::new(),
        }
    }

    /// Paths are inside this owner from now on.
    pub fn open(&mut self, owner: Owner, pointer: String, dialect: Dialect) {
        self.naming.dialects.push((pointer.clone(), dialect));
        self.owner = owner;
        self.owner_pointer = pointer;
    }

    /// Remembers what the open owner is written through.
    pub fn note_wrapper(&mut self, resource: Option<&Resource>) {
        let wrapper = resource.map(|each| each.source.wrapper).filter(|&wrapper| wrapper != Wrapper::None);
        self.naming.wrappers.extend(wrapper.map(|wrapper| (self.owner_pointer.clone(), wrapper)));
    }

    /// Remembers which file declares the open owner.
    pub fn note_file(&mut self, file: Option<&String>) {
        self.naming.files.extend(file.map(|file| (self.owner_pointer.clone(), file.clone())));
    }

    /// The same for a part of it that is a resource of its own.
    pub fn note_file_of_part(&mut self, path: &str, file: Option<&String>) {
        let pointer = self.pointer(path);
        self.naming.files.extend(file.map(|file| (pointer, file.clone())));
    }

    /// The pointer of the open owner.
    pub fn owner(&self) -> &str {
        &self.owner_pointer
    }

    /// Remembers the arguments of the open owner that Terraform will not apply.
    pub fn note_lifecycle(&mut self, resource: Node) {
        for each in resource.get("lifecycle.ignoreChanges").items() {
            let name = each.variable().or(each.text()).unwrap_or_default();
            let argument = names::label(name.split(['.', '[']).next().unwrap_or_default());
            self.naming.ignored.push((self.owner_pointer.clone(), argument));
        }
    }

    pub fn pointer(&self, path: &str) -> String {
        format!("{}/{}", self.owner_pointer, path.replace('.', "/"))
    }

    pub fn edit(&self, path: &str) -> Option<&'a String> {
        self.edits.get(&self.pointer(path))
    }

    /// Writes something that is not the user's to edit.
    pub fn write(&mut self, path: &str, value: impl Into<Value>, origin: Origin) {
        let pointer = self.pointer(path);
        let value = value.into();
        if !value.is_null() {
            self.root["origins"][&pointer] = json!(origin);
            set(&mut self.root, &pointer, value);
        }
    }

    /// Settles a value and writes it: the user's edit, else the file's, else the fallback.
    pub fn put(&mut self, path: &str, kind: Kind, found: Found, fallback: Fallback) -> Value {
        let (value, origin) = self.settle(path, kind, found, fallback);
        self.write(path, value.clone(), origin);
        value
    }

    pub fn put_number(&mut self, path: &str, found: Found, fallback: Fallback) -> u64 {
        self.put(path, Kind::Number, found, fallback).as_u64().unwrap_or(0)
    }

    /// Settles whether an object is there at all, and starts it if so.
    pub fn put_presence(&mut self, path: &str, found: Found, fallback: Fallback) -> bool {
        let (present, origin) = self.settle(path, Kind::Flag, found, fallback);
        if present == true {
            self.write(path, json!({}), origin);
        }
        present == true
    }

    fn settle(&mut self, path: &str, kind: Kind, found: Found, fallback: Fallback) -> (Value, Origin) {
        let pointer = self.pointer(path);
        let edit = self.edit(path);
        let name = self.naming.name(&pointer);
        let found = match edit.map(|text| (text, kind.parse(text))) {
            Some((_, Some(value))) => Found::Known(value),
            Some((text, None)) if !text.trim().is_empty() => Found::Invalid,
            _ => found,
        };
        let described = self.described.get(&pointer).and_then(|text| kind.parse(text));
        let described = described.map(|value| (value, Origin::File, None));
        let (value, origin, variable) = match found {
            Found::Known(value) => (value, Origin::File, None),
            Found::Absent if self.is_misspelt(&pointer) => (fallback.0, Origin::Unresolved, None),
            Found::Absent if fallback.1 == Origin::Assumed => described.unwrap_or((fallback.0, fallback.1, None)),
            Found::Absent => (fallback.0, fallback.1, None),
            Found::Unresolved { variable, guess } if variable == unknown::USUAL => {
                (guess.unwrap_or(fallback.0), Origin::Default, None)
            }
            Found::Unresolved { variable, guess } if variable == unknown::ASSUMED => {
                described.unwrap_or((guess.unwrap_or(fallback.0), Origin::Assumed, None))
            }
            Found::Unresolved { variable, guess } => {
                self.naming.awaited.push((pointer.clone(), names::scrub(&variable)));
                let shown = names::label(&unknown::shown(&variable));
                described.unwrap_or((guess.unwrap_or(fallback.0), Origin::Unresolved, Some(shown)))
            }
            Found::Damaged => {
                self.fault.get_or_insert(say!("import.damaged", owner = self.owner.phrase(), field = &name));
                (fallback.0, Origin::Unresolved, None)
            }
            Found::Invalid => {
                let owner = self.owner.phrase();
                let expected = expected(kind);
                self.fault.get_or_insert(say!("import.invalid", owner = owner, field = &name, expected = expected));
                (fallback.0, Origin::Unresolved, None)
            }
        };
        // An edit that cannot be read stays in the table, to be put right.
        let text = match edit {
            Some(text) if origin == Origin::Unresolved => text.clone(),
            _ => kind.show(&value),
        };
        self.fields.push(Field {
            text,
            variable: variable.filter(|variable| !variable.is_empty()),
            owner: self.owner.clone(),
            choices: kind.choices(),
            pointer,
            name,
            origin,
        });
        (value, origin)
    }

    /// Lists a setting of the open owner as ignored.
    pub fn ignore(&mut self, path: &str, why: Phrase) {
        let field = self.naming.dialect(&self.owner_pointer).name(path);
        let entry = say!("import.ignored", owner = self.owner.phrase(), field = field, why = why);
        if !self.ignored.contains(&entry) {
            self.ignored.push(entry);
        }
    }

    /// Leaves a setting of the open owner unresolved, and says why. The user's own spelling is never repeated.
    pub fn mark_misspelt(&mut self, path: &str) {
        self.misspelt.push(self.pointer(path));
        let field = self.naming.dialect(&self.owner_pointer).name(path);
        let lack = Lack::Spelling { owner: self.owner.phrase(), field };
        self.ignored.push(lack.phrase());
        self.naming.lacks.push(lack);
    }

    /// Whether the setting at a pointer is, or the block that holds it.
    pub fn is_misspelt(&self, pointer: &str) -> bool {
        let encloses =
            |outer: &String| pointer.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.misspelt.iter().any(encloses)
    }

    /// Withholds the verdicts that depend on a part of the open service.
    pub fn leave_unmodelled(&mut self, part: Unmodelled) {
        let part = json!(part);
        let mut parts =
            self.root.pointer(&self.pointer("unmodelled")).and_then(Value::as_array).cloned().unwrap_or_default();
        if !parts.contains(&part) {
            parts.push(part);
        }
        self.write("unmodelled", parts, Origin::File);
    }

    pub fn lack(&mut self, lack: Lack) {
        self.note(lack.phrase());
        self.naming.lacks.push(lack);
    }

    pub fn note(&mut self, note: Phrase) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn expected(kind: Kind) -> Phrase {
    match kind {
        Kind::Flag | Kind::Choice(_) => {
            say!("problem.one_of", known = crate::phrase::Arg::list(kind.choices().iter().copied()))
        }
        Kind::Ports => say!("import.like", example = "80, 443"),
        Kind::Strategy => say!("import.like", example = "spread:instanceId, binpack:memory"),
        Kind::Providers => say!("import.like", example = "FARGATE:1, FARGATE_SPOT:3"),
        Kind::Label | Kind::Labels | Kind::Constraints => say!("problem.text"),
        Kind::Percent => say!("import.percentage"),
        Kind::Number | Kind::Cpu | Kind::Memory => say!("problem.a_whole_number"),
    }
}

impl Owner {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Service(name) => say!("import.service", name = name),
            Self::Definition(name) => say!("import.definition", name = name),
            Self::Instance(name) => say!("import.instance", name = name),
            Self::Cluster => say!("import.cluster"),
        }
    }
}
