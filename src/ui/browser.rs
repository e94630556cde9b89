//! Files in and out, and what a tab remembers.

use super::store::BrowserStore;
use crate::say;
use crate::scenario::{Problem, limits, read};
use crate::work::Store;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DragEvent, Event, File, FileList, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement, HtmlInputElement,
};
use yew::Callback;

/// Kept for this tab only. A blocked or full store just means that it is forgotten.
pub fn remember(key: &str, value: Option<&str>) {
    let _ = BrowserStore::Tab.write(key, value);
}

pub fn recall(key: &str) -> Option<String> {
    BrowserStore::Tab.read(key).ok()?
}

pub fn media(query: &str) -> Option<web_sys::MediaQueryList> {
    window().match_media(query).ok()?
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The page's own address, without a fragment.
pub fn page_url() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// The request goes out at once, so that several can be under way before any is waited for.
pub fn fetch(path: &str) -> impl Future<Output = Option<String>> + use<> {
    let request = JsFuture::from(window().fetch_with_str(path));
    async {
        let response: web_sys::Response = request.await.ok()?.unchecked_into();
        JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
    }
}

fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// What was chosen in a file input. It is emptied, so that the same file, once mended, can be chosen again.
pub fn chosen_files(event: &Event) -> Vec<File> {
    let Some(input) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return Vec::new() };
    let files = files_of(input.files());
    input.set_value("");
    files
}

/// Takes files that are dropped anywhere, as the browser would otherwise open them in place of the page.
pub fn on_dropped_files(take: Callback<Vec<File>>) -> [EventListener; 2] {
    on_drop(take.reform(|data: web_sys::DataTransfer| files_of(data.files())))
}

pub(super) fn on_drop(take: Callback<web_sys::DataTransfer>) -> [EventListener; 2] {
    ["dragover", "drop"].map(|name| {
        let take = take.clone();
        EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), move |event| {
            let data = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
            if let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                if name == "drop" {
                    take.emit(data);
                }
            }
        })
    })
}

/// The text of a chosen or dropped file, in whichever encoding it was saved.
pub async fn text_of(file: &File) -> Result<String, Problem> {
    if file.size() > limits::FILE_BYTES as f64 {
        return Err(say!("limit.file", limit = limits::FILE_BYTES).into());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| say!("site.unreadable"))?;
    read::decode(&js_sys::Uint8Array::new(&buffer).to_vec())
}

pub fn name_the_tab(title: &str) {
    document().set_title(&format!("{title} · Loopscope"));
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

/// As `first-words.js` found, which has told the reader.
pub fn is_too_old() -> bool {
    gloo::utils::document_element().matches(".old-browser").unwrap_or(false)
}

/// Scrolls no further than it takes.
pub(super) fn scroll_just_into_view(element: &web_sys::Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
