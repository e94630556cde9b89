//! Files in and out, and what a tab remembers.

use crate::say;
use crate::scenario::{Problem, limits, read};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

/// Kept for this tab only. A blocked or full store just means that it is forgotten.
pub fn remember(key: &str, value: Option<&str>) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = value.map_or_else(|| storage.remove_item(key), |value| storage.set_item(key, value));
    }
}

pub fn recall(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The page's own address, without a fragment.
pub fn page_url() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

pub async fn fetch(path: &str) -> Option<String> {
    let response: web_sys::Response = JsFuture::from(window().fetch_with_str(path)).await.ok()?.unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
}

/// The text of a chosen or dropped file, in whichever encoding it was saved.
pub async fn text_of(file: &File) -> Result<String, Problem> {
    if file.size() > limits::FILE_BYTES as f64 {
        return Err(say!("limit.file", limit = limits::FILE_BYTES).into());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| say!("site.unreadable"))?;
    read::decode(&js_sys::Uint8Array::new(&buffer).to_vec())
}

/// The first words of a title, as a file's name.
pub fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
    if words.is_empty() { "loopscope".to_owned() } else { words.join("-") }
}

fn save_url(name: &str, url: &str) -> Option<()> {
    let link: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(url);
    link.set_download(name);
    link.click();
    Some(())
}

fn object_url(text: &str, mime_type: &str) -> ObjectUrl {
    Blob::new_with_options(text, Some(mime_type)).into()
}

pub fn save(name: &str, text: &str, mime_type: &str) {
    let url = object_url(text, mime_type);
    save_url(name, &url);
    Timeout::new(60_000, move || drop(url)).forget();
}

/// Has the browser draw an SVG at twice its size, and saves the result.
pub async fn save_png(name: &str, svg: &str) -> Option<()> {
    let (image, url) = (HtmlImageElement::new().ok()?, object_url(svg, "image/svg+xml"));
    image.set_src(&url);
    JsFuture::from(image.decode()).await.ok()?;
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(image.natural_width() * 2);
    canvas.set_height(image.natural_height() * 2);
    let pen: web_sys::CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    pen.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        canvas.width().into(),
        canvas.height().into(),
    )
    .ok()?;
    save_url(name, &canvas.to_data_url().ok()?)
}
