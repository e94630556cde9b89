//! The figure that the dialog starts from. A draft outlives the dialog and a reload, as long as the stage is the same.

use super::{Attributes, Site};
use crate::figure::Figure;
use crate::playback::Session;
use crate::random::Hash;
use crate::scenario::read::json;
use crate::ui::browser;

impl Site {
    pub(super) fn figure_on_show(&self) -> Figure {
        let session = self.controller.session();
        let mut figure = session.to_figure();
        if let Some(id) = self.untouched_built_in() {
            figure.scenario = id.into();
        }
        let is_usual = session.service == Session::new(session.script().clone()).service;
        if !is_usual && session.service < session.scenario().services.len() {
            figure.service = Some(session.service as u32);
        }
        figure
    }
}

/// Where the tab keeps the work on one stage's figure.
pub(super) struct Draft {
    on_stage: Figure,
    key: String,
}

impl Draft {
    pub fn of(on_stage: Figure) -> Self {
        let key = format!("loopscope.figure.{}", Hash::default().text(&on_stage.to_value().to_string()).finish());
        Self { on_stage, key }
    }

    pub fn remember_figure(&self, figure: &Figure) {
        let changed = (*figure != self.on_stage).then(|| figure.to_value().to_string());
        browser::remember(&self.key, changed.as_deref());
    }

    pub fn recall_figure(&self) -> Option<Figure> {
        let kept = browser::recall(&self.key)?;
        Figure::read(&json::parse(&kept).ok()?).ok()
    }

    fn attributes_key(&self) -> String {
        format!("{}.attributes", self.key)
    }

    pub fn remember_attributes(&self, attributes: &Attributes) {
        browser::remember(&self.attributes_key(), Some(&attributes.to_value().to_string()));
    }

    pub fn recall_attributes(&self) -> Option<Attributes> {
        let kept = browser::recall(&self.attributes_key())?;
        Some(Attributes::from_value(&json::parse(&kept).ok()?.root))
    }
}
