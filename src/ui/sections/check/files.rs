//! Files and whole folders, chosen or dropped. Of a folder, only what may bear on a service is kept.

use crate::import::Input;
use crate::import::given::Change;
use crate::import::repository::{self, MOST_ENTRIES, Selection};
use crate::phrase::Phrase;
use crate::ui::browser;
use crate::{say, text};
use gloo::events::EventListener;
use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, Event, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};
use yew::Callback;

pub(super) enum Offered {
    /// With its path from the folder that was chosen, or else its name.
    File(String, File),
    Folder(FileSystemDirectoryEntry),
}

pub(super) fn chosen(event: &Event) -> Vec<Offered> {
    let offered = |file: File| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        Offered::File(path.filter(|path| !path.is_empty()).unwrap_or(file.name()), file)
    };
    browser::chosen_files(event).into_iter().map(offered).collect()
}

/// A drop's items can be asked for only while its event lasts.
fn dropped(data: &DataTransfer) -> Vec<Offered> {
    let offered = |index: u32| {
        let item = data.items().get(index)?;
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => Some(Offered::Folder(folder.unchecked_into())),
            None => item.get_as_file().ok()?.map(|file| Offered::File(file.name(), file)),
        }
    };
    (0..data.items().length()).filter_map(offered).collect()
}

/// Takes what is dropped anywhere, as the browser would otherwise open it in place of the page.
pub(super) fn on_drop(take: Callback<Vec<Offered>>) -> [EventListener; 2] {
    browser::on_drop(Callback::from(move |data: DataTransfer| take.emit(dropped(&data))))
}

async fn entries(folder: &FileSystemDirectoryEntry) -> Option<Vec<FileSystemEntry>> {
    let reader = folder.create_reader();
    let mut all = Vec::new();
    loop {
        let batch =
            Promise::new(&mut |done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed)));
        let batch: Array = JsFuture::from(batch).await.ok()?.unchecked_into();
        if batch.length() == 0 {
            return Some(all);
        }
        all.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
    }
}

async fn file_of(entry: &FileSystemFileEntry) -> Option<File> {
    let file = Promise::new(&mut |done, failed| entry.file_with_callback_and_callback(&done, &failed));
    JsFuture::from(file).await.ok().map(JsCast::unchecked_into)
}

async fn walk(top: FileSystemDirectoryEntry) -> Result<Vec<(String, File)>, Phrase> {
    let mut files = Vec::new();
    let mut folders = vec![top];
    let mut seen = 0;
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder).await.ok_or(say!("site.unreadable"))? {
            seen += 1;
            if seen > MOST_ENTRIES {
                return Err(say!("import.deep_directory", limit = MOST_ENTRIES));
            }
            let path = entry.full_path().trim_start_matches('/').to_owned();
            if entry.is_directory() {
                if !repository::is_skipped(&entry.name()) {
                    folders.push(entry.unchecked_into());
                }
            } else if repository::is_candidate(&path) {
                files.push((path, file_of(entry.unchecked_ref()).await.ok_or(say!("site.unreadable"))?));
            }
        }
    }
    Ok(files)
}

fn refusal(source: &str, cause: Phrase) -> Phrase {
    say!("check.refused", source = source, cause = cause)
}

/// Reads the files that may bear on a service. A limit, or Terraform that cannot be read, refuses them all.
async fn sift(mut all: Vec<(String, File)>) -> Result<Vec<Input>, Phrase> {
    let folder = all.first().and_then(|(path, _)| path.split('/').next()).unwrap_or_default().to_owned();
    all.retain(|(path, _)| repository::is_candidate(path) && !path.split('/').skip(1).any(repository::is_skipped));
    all.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut selection = Selection::default();
    for (name, file) in all {
        match browser::text_of(&file).await {
            Ok(text) => selection.offer(Input { name, text }).map_err(|cause| refusal(&folder, cause))?,
            Err(problem) if name.ends_with(".tf") && problem.cause != say!("problem.empty") => {
                return Err(refusal(&name, text::problem(&problem)));
            }
            Err(_) => {}
        }
    }
    let kept = selection.take();
    if kept.is_empty() { Err(say!("check.empty_folder")) } else { Ok(kept) }
}

pub(super) async fn read(offered: Vec<Offered>) -> Change {
    let mut files = Vec::new();
    let mut refused = Vec::new();
    let mut in_folders: Option<Vec<(String, File)>> = None;
    for each in offered {
        match each {
            Offered::File(path, file) if path.contains('/') => in_folders.get_or_insert_default().push((path, file)),
            Offered::File(name, file) => match browser::text_of(&file).await {
                Ok(text) => files.push(Input { name, text }),
                Err(problem) => refused.push(refusal(&name, text::problem(&problem))),
            },
            Offered::Folder(folder) => match walk(folder.clone()).await {
                Ok(found) => in_folders.get_or_insert_default().extend(found),
                Err(cause) => refused.push(refusal(&folder.name(), cause)),
            },
        }
    }
    if let Some(all) = in_folders {
        match sift(all).await {
            Ok(kept) => files.extend(kept),
            Err(cause) => refused.push(cause),
        }
    }
    Change::Drop { files, refused }
}
