//! The element's attributes: which controls, faults and panels it has, how much detail, and its poster.

use super::{Embedding, Site};
use crate::picture::Theme;
use crate::playback::export::Style;
use crate::playback::{Session, offers};
use crate::say;
use crate::ui::browser;
use crate::ui::form::checkbox;
use crate::ui::options::{Names, Options};
use crate::ui::player::button;
use serde_json::{Value, json};
use yew::prelude::*;

const POSTER_WIDTH: i32 = 700;

/// A name and its value.
pub(super) type Attribute = (&'static str, String);

/// An attribute that is a list of words.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Controls,
    Faults,
    Panels,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Attributes {
    /// Each box that is not at its default.
    flipped: Vec<(List, &'static str)>,
    /// `detail="low"`.
    pub is_low: bool,
    /// The name of the file that was saved for it.
    pub poster: Option<String>,
}

impl List {
    const ALL: [Self; 3] = [Self::Controls, Self::Faults, Self::Panels];

    fn name(self) -> &'static str {
        match self {
            Self::Controls => "controls",
            Self::Faults => "faults",
            Self::Panels => "panels",
        }
    }

    fn usual(self, session: &Session) -> Names {
        match self {
            Self::Controls => Options::of_figure().controls,
            Self::Faults => Options::of_figure().faults,
            Self::Panels => session.panels().into(),
        }
    }
}

impl Attributes {
    /// With the faults that the page has on show. Where it has them all, the element's usual ones are enough.
    pub fn like(site: &Site) -> Self {
        if site.is_unfolded() {
            return Self::default();
        }
        let on_show = site.controller.options.borrow().faults.clone();
        let usual = Options::of_figure().faults;
        let differing = Self::words(List::Faults).filter(|word| on_show.has(word) != usual.has(word));
        Self { flipped: differing.map(|word| (List::Faults, word)).collect(), ..Self::default() }
    }

    /// For the tab to keep.
    pub fn to_value(&self) -> Value {
        let flipped = Value::from_iter(self.flipped.iter().map(|(list, word)| json!([list.name(), word])));
        json!({ "flipped": flipped, "isLow": self.is_low, "poster": self.poster })
    }

    pub fn from_value(kept: &Value) -> Self {
        let entry = |pair: &Value| {
            let list = List::ALL.into_iter().find(|list| pair[0] == list.name())?;
            Some((list, Self::words(list).find(|word| pair[1] == *word)?))
        };
        let flipped = kept["flipped"].as_array().into_iter().flatten().filter_map(entry).collect();
        Self { flipped, is_low: kept["isLow"] == true, poster: kept["poster"].as_str().map(String::from) }
    }

    fn has(&self, list: List, word: &'static str, session: &Session) -> bool {
        list.usual(session).has(word) != self.flipped.contains(&(list, word))
    }

    fn flip(&mut self, entry: (List, &'static str)) {
        match self.flipped.iter().position(|each| *each == entry) {
            Some(index) => drop(self.flipped.remove(index)),
            None => self.flipped.push(entry),
        }
    }

    fn words(list: List) -> impl Iterator<Item = &'static str> {
        let words = match list {
            List::Controls => "play step reset back next speed undo",
            List::Faults => offers::IDS,
            List::Panels => "cards narration stage timeline events score why",
        };
        words.split(' ')
    }

    pub fn options(&self, session: &Session) -> Options {
        let names = |list: List| {
            let on: Vec<&str> = Self::words(list).filter(|word| self.has(list, word, session)).collect();
            on.join(" ").as_str().into()
        };
        let controls = names(List::Controls);
        let faults = names(List::Faults);
        Options { controls, faults, panels: names(List::Panels), ..Options::of_figure() }
    }
}

impl Embedding {
    /// The words of a list that mean something here. A fault goes by the name of its button.
    fn offered(&self, list: List) -> Vec<(&'static str, Html)> {
        let session = self.site.controller.session();
        let faults = session.frame().map(|it| offers::for_service(it.world(), session.scenario(), session.service));
        let labelled = |word: &'static str| match list {
            List::Faults => {
                Some((word, self.say(faults.as_ref()?.iter().find(|it| it.id == word)?.label.clone()).into()))
            }
            List::Panels if word == "score" && self.preview.session().comparison().is_none() => None,
            _ => Some((word, html! { <code>{word}</code> })),
        };
        Attributes::words(list).filter_map(labelled).collect()
    }

    /// Those that are not at their defaults, less the poster.
    pub(super) fn chosen_attributes(&self) -> Vec<Attribute> {
        let session = self.preview.session();
        let is_changed = |list: &List| self.attributes.flipped.iter().any(|(flipped, _)| flipped == list);
        let written = |list: List| {
            let offered = self.offered(list).into_iter().map(|(word, _)| word);
            let on: Vec<&str> = offered.filter(|word| self.attributes.has(list, word, &session)).collect();
            (list.name(), if on.is_empty() { "none".to_owned() } else { on.join(",") })
        };
        let detail = self.attributes.is_low.then(|| ("detail", "low".to_owned()));
        List::ALL.into_iter().filter(is_changed).map(written).chain(detail).collect()
    }

    fn save_poster(&mut self) {
        let style = Style { words: &self.preview.words.borrow(), theme: Theme::Auto, width: POSTER_WIDTH };
        let name = self.site.file_name("poster.svg");
        browser::save(&name, &style.still_of(&self.preview.session()), "image/svg+xml");
        self.attributes.poster = Some(name);
    }

    fn list_view(&self, list: List) -> Html {
        let heading = match list {
            List::Controls => say!("embedding.controls"),
            List::Faults => say!("embedding.faults"),
            List::Panels => say!("embedding.panels"),
        };
        let boxes = self.offered(list).into_iter().map(|(word, label)| {
            let is_on = self.attributes.has(list, word, &self.preview.session());
            checkbox(label, is_on, self.edit(move |this, _| this.attributes.flip((list, word))))
        });
        html! { <fieldset><legend>{self.say(heading)}</legend><div class="row">{boxes.collect::<Html>()}</div></fieldset> }
    }

    pub(super) fn attributes_view(&self) -> Html {
        let flip_detail = self.edit(|this, _| this.attributes.is_low = !this.attributes.is_low);
        let inside = html! {
            <>
                {List::ALL.into_iter().map(|list| self.list_view(list)).collect::<Html>()}
                {checkbox(self.say(say!("embedding.low")).into(), self.attributes.is_low, flip_detail)}
                {button("", self.say(say!("embedding.poster")), self.edit(|this, _| this.save_poster()))}
                if let Some(name) = &self.attributes.poster {
                    <p class="hint" role="status">{self.say(say!("embedding.poster_saved", name = name))}</p>
                }
            </>
        };
        self.group(say!("embedding.looks"), inside)
    }
}
