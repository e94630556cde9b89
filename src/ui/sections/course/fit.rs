//! While presenting, zooms a figure as far as the screen allows: the back row must read it, and a clicker cannot scroll.

use super::presenter;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

/// In the figure's own pixels. Any narrower, and it would be laid out for a phone.
const NARROWEST: f64 = 570.0;
/// The same for one that has two runs or two charts abreast.
const NARROWEST_PAIR: f64 = 710.0;
const LEAST_ZOOM: f64 = 0.6;
/// Text wraps and the picture is laid out anew at each zoom, so the height cannot be worked out and is tried in steps.
const STEP: f64 = 0.95;
/// How long a new zoom is given to be laid out. A height that is measured sooner is still the old layout's.
const LAYOUT_MS: u32 = 50;
/// The figure grows only after this long at rest, or it would pulse.
const CALM_MS: u32 = 1500;
/// And only if it fills less than this share of its room.
const SPARSE: f64 = 0.88;
const MARGIN: f64 = 6.0;

/// Works for as long as it is kept.
pub struct Fit {
    observer: ResizeObserver,
    _on_change: Closure<dyn Fn()>,
    _on_resize: EventListener,
}

struct Fitting {
    figure: HtmlElement,
    /// `None` until the first fitting to this screen.
    zoom: Option<Zoom>,
    timer: Option<Timeout>,
}

#[derive(Clone, Copy)]
struct Zoom {
    now: f64,
    /// What the width allows.
    most: f64,
    /// The share of its room that the figure filled before the step up that it has just taken.
    grew_from: Option<f64>,
    /// A step up is tried only under this share, which falls when one has to be taken back.
    sparse: f64,
}

impl Fit {
    pub fn new(figure: &NodeRef) -> Option<Self> {
        let figure = figure.cast::<HtmlElement>()?;
        let fitting = Rc::new(RefCell::new(Fitting { figure: figure.clone(), zoom: None, timer: None }));
        // Zooming inside the observer's own callback would make it report a loop.
        let observed = fitting.clone();
        let on_change = Closure::<dyn Fn()>::new(move || adjust_after(&observed, LAYOUT_MS));
        let observer = ResizeObserver::new(on_change.as_ref().unchecked_ref()).ok()?;
        observer.observe(&figure);
        let on_resize = EventListener::new(&window(), "resize", move |_| {
            fitting.borrow_mut().zoom = None;
            adjust_after(&fitting, 0);
        });
        Some(Self { observer, _on_change: on_change, _on_resize: on_resize })
    }
}

impl Drop for Fit {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

fn adjust_after(fitting: &Rc<RefCell<Fitting>>, milliseconds: u32) {
    let weak = Rc::downgrade(fitting);
    let timer = Timeout::new(milliseconds, move || {
        let Some(fitting) = weak.upgrade() else { return };
        let wait = fitting.borrow_mut().adjust(milliseconds == CALM_MS);
        if let Some(wait) = wait {
            adjust_after(&fitting, wait);
        }
    });
    fitting.borrow_mut().timer = Some(timer);
}

impl Fitting {
    /// Takes one step, and gives how long to wait before the next, if there is to be one.
    fn adjust(&mut self, is_calm: bool) -> Option<u32> {
        if !presenter::is_on() {
            self.zoom = None;
            return None;
        }
        let Some(mut zoom) = self.zoom else {
            let most = self.widest();
            return self.show(Zoom { now: most, most, grew_from: None, sparse: SPARSE });
        };
        let share = self.share_of_room()?;
        let grew_from = zoom.grew_from.take();
        if share > 1.0 && zoom.now > LEAST_ZOOM {
            let sparse = grew_from.map_or(zoom.sparse, |share| share * STEP);
            return self.show(Zoom { now: zoom.now * STEP, sparse, ..zoom });
        }
        self.zoom = Some(zoom);
        if share >= zoom.sparse || zoom.now >= zoom.most {
            return None;
        }
        if !is_calm && grew_from.is_none() {
            return Some(CALM_MS);
        }
        self.show(Zoom { now: (zoom.now / STEP).min(zoom.most), grew_from: Some(share), ..zoom })
    }

    fn show(&mut self, zoom: Zoom) -> Option<u32> {
        self.set(zoom.now);
        self.zoom = Some(zoom);
        Some(LAYOUT_MS)
    }

    fn set(&self, zoom: f64) {
        let _ = self.figure.style().set_property("--fit", &zoom.to_string());
    }

    fn part(&self, selector: &str) -> Option<Element> {
        self.figure.query_selector(selector).ok()?
    }

    fn widest(&self) -> f64 {
        self.set(1.0);
        let narrowest = if self.part(".comparing,.training").is_some() { NARROWEST_PAIR } else { NARROWEST };
        f64::from(self.figure.client_width()) / narrowest
    }

    fn share_of_room(&self) -> Option<f64> {
        // An exercise's events and why panel may stay under the fold, and so may a training figure's further panels.
        let needed = self.part(".screen .column, .training .with-side .stage-card, .training .abreast");
        let needed = needed.unwrap_or_else(|| self.figure.clone().into());
        let height = needed.get_bounding_client_rect().bottom() - self.figure.get_bounding_client_rect().top();
        // The figure is sticky, so its parent says where it starts on the page.
        let top = self.figure.parent_element()?.get_bounding_client_rect().top() + window().scroll_y().ok()?;
        Some(height / (window().inner_height().ok()?.as_f64()? - MARGIN - top))
    }
}
