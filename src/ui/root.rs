//! The component at the top of a page or a figure. It renders again whenever the controller asks.

use super::browser;
use super::controller::Controller;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

#[derive(Properties)]
pub struct Props {
    pub controller: Controller,
    pub view: Rc<dyn Fn() -> Html>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.view, &other.view)
    }
}

pub struct Root {
    observer: Option<ResizeObserver>,
    observed: Option<Element>,
    _on_resize: Closure<dyn Fn()>,
}

fn measure(controller: &Controller) {
    let width = controller.column.cast::<Element>().map_or(0, |column| column.client_width());
    if width > 0 && controller.width.replace(width) != width {
        controller.repaint();
    }
}

impl Component for Root {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let controller = context.props().controller.clone();
        controller.redraw.replace(context.link().callback(|()| ()));
        // Redrawing inside the observer's own callback would make it report a loop.
        let on_resize = Closure::<dyn Fn()>::new(move || {
            let controller = controller.clone();
            gloo::timers::callback::Timeout::new(0, move || measure(&controller)).forget();
        });
        Self {
            observer: ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok(),
            observed: None,
            _on_resize: on_resize,
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        (context.props().view)()
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let controller = &context.props().controller;
        let Some(column) = controller.column.cast::<Element>() else { return };
        controller.after_render.take().inspect(|then| then());
        if let Some(observer) = self.observer.as_ref().filter(|_| self.observed.as_ref() != Some(&column)) {
            observer.disconnect();
            observer.observe(&column);
            measure(controller);
        }
        if let Some(target) = controller.focus.take().and_then(|selector| column.query_selector(selector).ok()?) {
            let _ = target.unchecked_ref::<HtmlElement>().focus();
        }
        if let Some(target) = controller.reveal.take().and_then(|selector| column.query_selector(selector).ok()?) {
            browser::scroll_just_into_view(&target);
        }
        self.observed = Some(column);
    }
}
