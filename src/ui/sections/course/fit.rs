//! While presenting, zooms a figure as far as the screen allows: the back row must read it, and a clicker cannot scroll.

use super::presenter;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlElement, ResizeObserver};
use yew::prelude::*;

/// In the figure's own pixels. Any narrower, and it would be laid out for a phone.
const NARROWEST: f64 = 570.0;
/// The same for one that has two runs or two charts abreast.
const NARROWEST_PAIR: f64 = 710.0;
const LEAST_ZOOM: f64 = 0.6;
/// Text wraps anew at each zoom, so the height cannot be worked out and is tried in steps.
const STEP: f64 = 0.98;
const MARGIN: f64 = 6.0;

/// Works for as long as it is kept.
pub struct Fit {
    observer: ResizeObserver,
    _on_change: Closure<dyn Fn()>,
    _on_resize: EventListener,
}

impl Fit {
    pub fn new(figure: &NodeRef) -> Option<Self> {
        let (figure, zoom) = (figure.cast::<HtmlElement>()?, Rc::new(Cell::new(None)));
        let refit = {
            let (figure, zoom) = (figure.clone(), zoom.clone());
            move || zoom.set(fit(&figure, zoom.get()))
        };
        // Zooming inside the observer's own callback would make it report a loop.
        let later = refit.clone();
        let on_change = Closure::<dyn Fn()>::new(move || drop(Timeout::new(0, later.clone()).forget()));
        let observer = ResizeObserver::new(on_change.as_ref().unchecked_ref()).ok()?;
        observer.observe(&figure);
        let on_resize = EventListener::new(&window(), "resize", move |_| {
            zoom.set(None);
            refit();
        });
        Some(Self { observer, _on_change: on_change, _on_resize: on_resize })
    }
}

impl Drop for Fit {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Gives the zoom, if presenting. From `so_far` it only shrinks, or the figure would pulse with each sentence.
fn fit(figure: &HtmlElement, so_far: Option<f64>) -> Option<f64> {
    presenter::is_on().then_some(())?;
    let part = |selector| figure.query_selector(selector).ok().flatten();
    let set = |zoom: f64| drop(figure.style().set_property("--fit", &zoom.to_string()));
    let mut zoom = so_far.unwrap_or_else(|| {
        set(1.0);
        f64::from(figure.client_width())
            / if part(".comparing,.training").is_some() { NARROWEST_PAIR } else { NARROWEST }
    });
    // An exercise's events and why panel may stay under the fold, and so may a training figure's further panels.
    let needed = part(".screen .column, .training .with-side .stage-card, .training .abreast")
        .unwrap_or_else(|| figure.clone().into());
    let room = window().inner_height().ok()?.as_f64()? - MARGIN;
    loop {
        set(zoom);
        let height = needed.get_bounding_client_rect().bottom() - figure.get_bounding_client_rect().top();
        // The figure is sticky, so its parent says where it starts on the page.
        let top = figure.parent_element()?.get_bounding_client_rect().top() + window().scroll_y().ok()?;
        if top + height <= room || zoom <= LEAST_ZOOM {
            return Some(zoom);
        }
        zoom *= STEP;
    }
}
