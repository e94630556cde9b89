//! Follows an element's width.

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// Zero until the element is on the page.
#[hook]
pub fn use_width(node: &NodeRef) -> f64 {
    let width = use_state_eq(|| 0);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let (element, node) = (node.cast::<Element>(), node.clone());
        let measure = move || setter.set(node.cast::<Element>().map_or(0, |element| element.client_width()));
        measure();
        // Redrawing inside the observer's own callback would make it report a loop.
        let on_resize = Closure::<dyn Fn()>::new(move || drop(Timeout::new(0, measure.clone()).forget()));
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
        observer.iter().zip(&element).for_each(|(observer, element)| observer.observe(element));
        move || {
            observer.inspect(ResizeObserver::disconnect);
            drop(on_resize);
        }
    });
    (*width).into()
}
