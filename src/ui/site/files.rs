//! Files in and out, and the few things that a tab remembers.

use super::Site;
use crate::scenario::{Problem, Script, limits, read};
use crate::ui::yaml_worker;
use crate::{say, text};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Event, File, FileList, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

/// Kept for this tab only. A blocked or full store just means that it is forgotten.
pub(super) fn remember(key: &str, value: Option<&str>) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = value.map_or_else(|| storage.remove_item(key), |value| storage.set_item(key, value));
    }
}

pub(super) fn recall(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

pub(super) async fn read_text(text: &str) -> Result<Script, Problem> {
    yaml_worker::parse(&read::decode(text.as_bytes())?).await?.script()
}

async fn read_file(file: &File) -> Result<Script, Problem> {
    if file.size() > limits::FILE_BYTES as f64 {
        return Err(say!("limit.file", limit = limits::FILE_BYTES).into());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| say!("site.unreadable"))?;
    read_text(&read::decode(&js_sys::Uint8Array::new(&buffer).to_vec())?).await
}

impl Site {
    pub(super) fn open_file(&self, files: Option<FileList>) {
        let (site, Some(file)) = (self.clone(), files.and_then(|files| files.get(0))) else { return };
        spawn_local(async move {
            match read_file(&file).await {
                Ok(script) => site.load_script(script),
                Err(problem) => site.controller.tell(Some(say!(
                    "site.bad_file",
                    name = file.name(),
                    problem = text::problem(&problem)
                ))),
            }
        });
    }

    pub(super) fn drop_file(&self, event: &Event) {
        let files = event
            .dyn_ref::<DragEvent>()
            .and_then(|event| event.data_transfer()?.files())
            .filter(|files| files.length() > 0);
        if files.is_some() {
            event.prevent_default();
            self.show(None);
            self.open_file(files);
        }
    }

    /// A file name made of the scenario's title.
    pub(super) fn file_name(&self, extension: &str) -> String {
        let title = self.controller.session().scenario().title.clone().unwrap_or_default().to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        format!("{}.{extension}", if words.is_empty() { "scenario".to_owned() } else { words.join("-") })
    }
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

pub(super) fn save(name: &str, text: &str, mime_type: &str) {
    let url = object_url(text, mime_type);
    save_url(name, &url);
    Timeout::new(60_000, move || drop(url)).forget();
}

/// Has the browser draw an SVG at twice its size, and saves the result.
pub(super) async fn save_png(name: &str, svg: &str) -> Option<()> {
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
