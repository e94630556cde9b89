//! Says why settings were refused, and takes the user to the box that it is about.

use crate::phrase::Phrase;
use crate::say;
use crate::scenario::Problem;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

pub(super) fn point_out(problem: Problem) -> Phrase {
    let field = field_of(problem.path.as_str());
    if field.is_empty() {
        return problem.cause;
    }
    let Some(label) = label_of(field) else { return say!("problem.at_path", path = field, cause = problem.cause) };
    if let Ok(Some(group)) = label.closest("details") {
        let _ = group.set_attribute("open", "");
    }
    let _ = label.unchecked_ref::<HtmlElement>().focus();
    let name = field.rsplit('.').next().unwrap_or(field);
    say!("settings.in_field", label = label.text_content().unwrap_or_default(), field = name, cause = problem.cause)
}

/// Without its owner, which may be an action or a revision that was never added.
fn field_of(path: &str) -> &str {
    let steps = match path.split(['.', '[']).next() {
        Some("actions" | "services") => 1,
        Some("taskDefinitions") => 2,
        _ => 0,
    };
    path.splitn(steps + 1, '.').last().unwrap_or(path)
}

fn label_of(field: &str) -> Option<Element> {
    let pointer = field.split('[').next()?.replace('.', "/");
    let selector = format!("[data-pointer='/service/{pointer}'], [data-pointer='/task/{pointer}']");
    gloo::utils::document().query_selector(&selector).ok()?
}
