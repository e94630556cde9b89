//! What an instructor hands out: lessons and exercises in any order, their own or built in, in a file or a link.

use super::builtin::Course;
use super::{Exercise, Lesson, Workbook, limits};
use crate::figure::validate::{at_most, field, require, within};
use crate::say;
use crate::scenario::read::{Document, json, nearest, record};
use crate::scenario::{Problem, VERSION, link};
use serde_json::{Value, json};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Lesson(Rc<Lesson>),
    Exercise(Rc<Exercise>),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sequence {
    pub title: Option<String>,
    pub items: Vec<Item>,
    /// The ids of the items that are named and not written out. They come in the reader's language.
    built_in: Vec<String>,
}

record! {
    pub struct Listing {
        pub version: u32,
        pub title: Option<String>,
        pub items: Vec<Value>,
    }
}

impl Item {
    /// A lesson, an exercise, or the id of a built-in one.
    pub(super) fn read(written: &Value, course: &Course) -> Result<Self, Problem> {
        if let Some(id) = written.as_str() {
            return Self::built_in(id, course);
        }
        let mut document = Document::from(written.clone());
        if let Some(fields) = document.root.as_object_mut() {
            fields.entry("version").or_insert(VERSION.into());
        }
        if Lesson::is_in(written) {
            return Ok(Self::Lesson(Rc::new(Lesson::read(&document)?)));
        }
        document.check_version()?;
        let exercise: Exercise = document.typed()?;
        exercise.validate()?;
        Ok(Self::Exercise(Rc::new(exercise)))
    }

    pub(crate) fn built_in(id: &str, course: &Course) -> Result<Self, Problem> {
        let lesson = course.lesson(id).map(|lesson| Self::Lesson(Rc::new(lesson.clone())));
        let exercise = course.exercise(id).map(|exercise| Self::Exercise(Rc::new(exercise.clone())));
        lesson.or(exercise).ok_or_else(|| {
            let (nearest, _) = nearest(id, &mut course.ids()).unwrap_or_default();
            let id: String = id.chars().take(limits::ID_CHARACTERS).collect();
            say!("invalid.built_in", id = id, nearest = nearest).into()
        })
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Lesson(lesson) => &lesson.id,
            Self::Exercise(exercise) => &exercise.id,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Lesson(lesson) => &lesson.title,
            Self::Exercise(exercise) => &exercise.title,
        }
    }

    /// A lesson has a page for each step.
    pub fn page_count(&self) -> usize {
        self.lesson().map_or(1, |lesson| lesson.steps.len())
    }

    pub fn lesson(&self) -> Option<&Rc<Lesson>> {
        match self {
            Self::Lesson(lesson) => Some(lesson),
            Self::Exercise(_) => None,
        }
    }

    pub fn exercise(&self) -> Option<&Rc<Exercise>> {
        match self {
            Self::Lesson(_) => None,
            Self::Exercise(exercise) => Some(exercise),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Lesson(lesson) => lesson.to_value(),
            Self::Exercise(exercise) => exercise.to_value(),
        }
    }
}

impl Course {
    fn ids(&self) -> impl Iterator<Item = &str> {
        let lessons = self.lessons.iter().map(|lesson| lesson.id.as_str());
        lessons.chain(self.exercises.iter().map(|exercise| exercise.id.as_str()))
    }

    pub fn sequence(&self) -> Sequence {
        Sequence::naming(self.ids(), self).expect("the course has its own ids")
    }
}

impl From<Workbook> for Sequence {
    fn from(workbook: Workbook) -> Self {
        let items = workbook.exercises.into_iter().map(|exercise| Item::Exercise(Rc::new(exercise)));
        Self { title: workbook.title, items: items.collect(), built_in: Vec::new() }
    }
}

impl From<Lesson> for Sequence {
    fn from(lesson: Lesson) -> Self {
        Self { title: None, items: vec![Item::Lesson(Rc::new(lesson))], built_in: Vec::new() }
    }
}

impl Sequence {
    /// A document that is one lesson or one exercise reads as a sequence of one.
    pub fn read(document: &Document, course: &Course) -> Result<Self, Problem> {
        if Lesson::is_in(&document.root) {
            return Lesson::read(document).map(Self::from);
        }
        if document.root.get("items").is_none() {
            return Workbook::read(document).map(Self::from);
        }
        document.check_version()?;
        Self::listed(document.typed()?, course).map_err(|problem| document.locate(problem))
    }

    fn listed(listing: Listing, course: &Course) -> Result<Self, Problem> {
        let path = field("items");
        at_most(listing.items.len(), limits::EXERCISES, &path)?;
        require(!listing.items.is_empty(), &path, || say!("problem.empty_list"))?;
        let mut items: Vec<Item> = Vec::new();
        for (index, written) in listing.items.iter().enumerate() {
            let path = path.item(index);
            let item = Item::read(written, course).map_err(|problem| within(&path, problem))?;
            let is_new = items.iter().all(|other| other.id() != item.id());
            require(is_new, &path, || say!("problem.duplicate_name", name = item.id()))?;
            items.push(item);
        }
        let built_in = listing.items.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        Ok(Self { title: listing.title, items, built_in })
    }

    /// Of built-in lessons and exercises.
    pub(crate) fn naming<'a>(ids: impl Iterator<Item = &'a str>, course: &Course) -> Result<Self, Problem> {
        let built_in: Vec<String> = ids.map(str::to_owned).collect();
        let items = built_in.iter().map(|id| Item::built_in(id, course)).collect::<Result<_, _>>()?;
        Ok(Self { title: None, items, built_in })
    }

    pub fn from_link(fragment: &str, course: &Course) -> Result<Self, Problem> {
        Self::read(&Document::from(json::parse(&link::inflate(fragment)?)?.root), course)
    }

    pub fn is_built_in(&self, item: &Item) -> bool {
        self.built_in.iter().any(|id| id == item.id())
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Rc<Lesson>> {
        self.items.iter().filter_map(Item::lesson)
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Rc<Exercise>> {
        self.items.iter().filter_map(Item::exercise)
    }

    /// Its own title, or else that of its first item.
    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or_else(|| self.items[0].title())
    }

    /// For examining learners. A built-in exercise is handed out by its id, so it keeps its solution.
    pub fn without_solutions(mut self) -> Self {
        for item in &mut self.items {
            if let Item::Exercise(exercise) = item {
                let exercise = Rc::make_mut(exercise);
                exercise.solution = None;
                exercise.explanation = None;
            }
        }
        self
    }

    pub(crate) fn written_items(&self) -> Vec<Value> {
        let written = |item: &Item| if self.is_built_in(item) { item.id().into() } else { item.to_value() };
        self.items.iter().map(written).collect()
    }

    pub fn to_value(&self) -> Value {
        match &self.items[..] {
            [only] if self.title.is_none() && !self.is_built_in(only) => only.to_value(),
            _ => file_of(self.title.as_deref(), self.written_items()),
        }
    }

    pub fn to_link(&self) -> Result<String, Problem> {
        link::deflate(&self.to_value().to_string())
    }
}

/// The name of the list in a file. One of exercises alone keeps the name that every release reads.
pub(super) fn list_name(items: &[Value]) -> &'static str {
    let is_exercise = |item: &Value| item.is_object() && item.get("steps").is_none();
    if items.iter().all(is_exercise) { "exercises" } else { "items" }
}

fn file_of(title: Option<&str>, items: Vec<Value>) -> Value {
    let mut file = json!({ "version": VERSION });
    if let Some(title) = title {
        file["title"] = title.into();
    }
    let name = list_name(&items);
    file[name] = items.into();
    file
}
