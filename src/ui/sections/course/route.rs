//! The course's addresses, which are in the page's fragment.

use crate::phrase::Phrase;
use crate::say;
use gloo::utils::window;

const URL_MARK: &str = "url=";

pub enum Route {
    Home,
    Lesson(String, Option<String>),
    Exercise(String),
    /// An instructor's sequence. With no place given, a lone item opens at once.
    Set(Source, Option<Place>),
    /// With no source, it is about the built-in course.
    Room(Option<Source>),
    Kubernetes,
    /// With the link of a moment in the playground, to write a step about.
    Build(Option<String>),
}

/// Where a sequence comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    Link(String),
    Url(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    List,
    /// Both are counted from 0.
    Item {
        index: usize,
        step: usize,
    },
}

impl Place {
    /// `2` is the second item, `2.3` its third step, and `0` the list.
    fn parse(text: &str) -> Option<Self> {
        let (number, step) = text.split_once('.').unwrap_or((text, "1"));
        let step = step.parse::<usize>().ok()?.checked_sub(1)?;
        Some(number.parse::<usize>().ok()?.checked_sub(1).map_or(Self::List, |index| Self::Item { index, step }))
    }
}

impl Source {
    fn parse(text: &str) -> Self {
        match text.strip_prefix(URL_MARK) {
            Some(url) => Self::Url(js_sys::decode_uri_component(url).map_or_else(|_| url.to_owned(), String::from)),
            None => Self::Link(text.to_owned()),
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Link(link) => link.clone(),
            Self::Url(url) => format!("{URL_MARK}{}", js_sys::encode_uri_component(url)),
        }
    }

    pub fn handout_address(&self) -> String {
        format!("#set/{}", self.written())
    }

    pub fn room_address(&self) -> String {
        format!("#room/{}", self.written())
    }

    pub fn address(&self, place: Place) -> String {
        let place = match place {
            Place::List => "0".to_owned(),
            Place::Item { index, step: 0 } => (index + 1).to_string(),
            Place::Item { index, step } => format!("{}.{}", index + 1, step + 1),
        };
        format!("#set/{place}/{}", self.written())
    }
}

impl Route {
    pub fn parse(fragment: &str) -> Result<Self, Phrase> {
        // A URL that was typed by hand has slashes of its own.
        let (path, url) = fragment.split_at(fragment.find(URL_MARK).unwrap_or(fragment.len()));
        let source = |link: &str| Source::parse(&[link, url].concat());
        match path.split('/').collect::<Vec<_>>()[..] {
            [""] => Ok(Self::Home),
            ["kubernetes"] => Ok(Self::Kubernetes),
            ["build"] => Ok(Self::Build(None)),
            ["build", link] => Ok(Self::Build(Some(link.to_owned()))),
            ["lesson", id] => Ok(Self::Lesson(id.to_owned(), None)),
            ["lesson", id, step] => Ok(Self::Lesson(id.to_owned(), Some(step.to_owned()))),
            ["exercise", id] => Ok(Self::Exercise(id.to_owned())),
            ["set", link] => Ok(Self::Set(source(link), None)),
            ["set", place, link] => Ok(Self::Set(source(link), Place::parse(place))),
            ["room"] => Ok(Self::Room(None)),
            ["room", link] => Ok(Self::Room(Some(source(link)))),
            _ => Err(say!("course.no_such")),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Set(source, _) | Self::Room(Some(source)) => Some(source),
            _ => None,
        }
    }
}

pub fn go(address: &str) {
    let _ = window().location().set_hash(address);
}

/// So that neither Back nor a reload comes to the address that is left.
pub fn replace(address: &str) {
    let _ = window().location().replace(address);
}
