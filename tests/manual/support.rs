use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex_lite::Regex;
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The text of a file of the project, or of all those in a folder.
pub fn text_under(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_under(entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
    }
}

pub fn captures<'a, const N: usize>(pattern: &str, text: &'a str) -> Vec<[&'a str; N]> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.extract().1).collect()
}

/// Relative to the root.
pub fn pages() -> Vec<PathBuf> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| Path::new("docs").join(entry.unwrap().file_name()));
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain(["README.md".into()]).collect()
}

/// A code block, fenced or indented.
pub struct Block {
    pub page: PathBuf,
    pub line: usize,
    pub language: String,
    pub text: String,
}

pub fn blocks(page: &Path) -> Vec<Block> {
    let source = text_under(page);
    let (mut events, mut blocks) = (Parser::new(&source).into_offset_iter(), Vec::new());
    while let Some((event, place)) = events.next() {
        let language = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => language.to_string(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
            _ => continue,
        };
        let mut text = String::new();
        while let Some((Event::Text(part), _)) = events.next() {
            text += &part;
        }
        blocks.push(Block {
            page: page.to_owned(),
            line: 1 + source[..place.start].matches('\n').count(),
            language,
            text,
        });
    }
    blocks
}
