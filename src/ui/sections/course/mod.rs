//! A course in container scheduling.

use super::page::SectionProps;
use crate::ui::worker::Progress;
use yew::prelude::*;

/// The worker's side.
pub fn answer(_request: &str, _progress: Progress) -> Option<String> {
    None
}

#[function_component]
pub(super) fn Section(_: &SectionProps) -> Html {
    Html::default()
}
