//! Scenarios as files.

use super::Site;
use crate::scenario::{Problem, Script, read};
use crate::ui::{browser, yaml_worker};
use crate::{say, text};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, File, FileList};

pub(super) async fn read_text(text: &str) -> Result<Script, Problem> {
    yaml_worker::parse(&read::decode(text.as_bytes())?).await?.script()
}

async fn read_file(file: &File) -> Result<Script, Problem> {
    read_text(&browser::text_of(file).await?).await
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
        let title = self.controller.session().scenario().title.clone().unwrap_or_else(|| "scenario".to_owned());
        format!("{}.{extension}", browser::slug(&title))
    }
}
