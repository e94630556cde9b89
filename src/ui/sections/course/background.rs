//! Runs a future for as long as its result is wanted.

use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// Once this is dropped, its future gets no further than the `await` that it is at.
#[must_use]
pub struct Background {
    _alive: Rc<()>,
}

impl Background {
    pub fn spawn(future: impl Future<Output = ()> + 'static) -> Self {
        let alive = Rc::new(());
        let owner = Rc::downgrade(&alive);
        spawn_local(async move {
            let mut future = pin!(future);
            let is_wanted = || owner.strong_count() > 0;
            poll_fn(|context| if is_wanted() { future.as_mut().poll(context) } else { Poll::Ready(()) }).await;
        });
        Self { _alive: alive }
    }
}

/// Starts a future for each new value of `inputs`, and cancels the one before.
#[hook]
pub fn use_background<Inputs, Start, Run>(inputs: Inputs, start: Start)
where
    Inputs: Clone + PartialEq + 'static,
    Start: FnOnce(Inputs) -> Run + 'static,
    Run: Future<Output = ()> + 'static,
{
    use_effect_with(inputs, move |inputs| {
        let running = Background::spawn(start(inputs.clone()));
        move || drop(running)
    });
}
