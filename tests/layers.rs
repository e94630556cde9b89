//! Dependencies point one way, as `docs/architecture.md` lays them out.

use regex_lite::Regex;
use std::fs;
use std::path::Path;

/// Each row of the architecture page's table of modules, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = include_str!("../docs/architecture.md");
    let table = page.split("## ").find(|section| section.starts_with("Modules")).unwrap();
    let names = |row: &str| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect();
    table.lines().filter(|line| line.starts_with("| `")).map(names).collect()
}

/// `depth` is how many modules down from the crate's root `path` is. A chain of `super` that gets there reads `crate`.
fn source_under(path: &Path, depth: usize) -> String {
    let Ok(entries) = fs::read_dir(path) else {
        let depth = depth - usize::from(path.ends_with("mod.rs"));
        return fs::read_to_string(path).unwrap().replace(&"super::".repeat(depth), "crate::");
    };
    entries.map(|entry| source_under(&entry.unwrap().path(), depth + 1)).collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    let layers = layers();
    let depth = |name: &str| layers.iter().position(|layer| layer.iter().any(|each| each == name));
    let uses = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["bin", "lib"].contains(&module) {
            continue;
        }
        let own = depth(module).unwrap_or_else(|| panic!("the architecture page lacks {module}"));
        for found in uses.captures_iter(&source_under(&path, 1)) {
            for used in found[1].split(|c: char| !c.is_alphanumeric()).filter(|&used| used != module) {
                assert!(depth(used).is_none_or(|other| other > own), "{module} uses {used}");
            }
        }
    }
}
