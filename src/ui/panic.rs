//! Tells the `<loop-scope>` loader of a panic. On a host's page it could not know whose wasm an uncaught error came from.

use std::cell::OnceCell;
use wasm_bindgen::JsValue;

thread_local! {
    static LISTENER: OnceCell<js_sys::Function> = const { OnceCell::new() };
}

/// `listener` gets the panic's message. It must not call back into the module.
pub fn listen(listener: js_sys::Function) {
    let _ = LISTENER.with(|kept| kept.set(listener));
    yew::set_custom_panic_hook(Box::new(|panic| {
        LISTENER.with(|kept| drop(kept.get().map(|it| it.call1(&JsValue::NULL, &panic.to_string().into()))));
    }));
}
