//! Which parts of the player are on show. An embed's author chooses, with lists of names in attributes.

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub controls: Names,
    pub faults: Names,
    pub panels: Names,
    pub compact: bool,
}

/// Names set apart by spaces or commas, or `all`.
#[derive(Clone, Debug, PartialEq)]
pub struct Names(String);

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.0.split([' ', ',', '\n']).any(|each| each == name || each == "all")
    }
}

impl From<&str> for Names {
    fn from(list: &str) -> Self {
        Self(list.to_ascii_lowercase())
    }
}

impl Options {
    /// The least that a player shows.
    pub fn plain() -> Self {
        Self {
            controls: "play step reset".into(),
            faults: "kill".into(),
            panels: "cards narration stage".into(),
            compact: false,
        }
    }

    /// For the attributes that an embed's author leaves out.
    pub fn of_figure() -> Self {
        Self { faults: "kill job".into(), compact: true, ..Self::plain() }
    }

    pub fn unfolded() -> Self {
        Self { controls: "all".into(), faults: "all".into(), panels: "all".into(), compact: false }
    }
}
