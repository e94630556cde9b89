//! A course in container scheduling.

use super::page::SectionProps;
use yew::prelude::*;

#[function_component]
pub(super) fn Section(_: &SectionProps) -> Html {
    Html::default()
}
