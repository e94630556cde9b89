//! Figures share their catalogues, by the text of their files.

use crate::text::Catalogue;
use std::cell::RefCell;
use std::rc::Rc;

thread_local! {
    static CATALOGUES: RefCell<Vec<(String, Rc<Catalogue>)>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn catalogue(files: &[&str]) -> Rc<Catalogue> {
    let translation = files.concat();
    CATALOGUES.with_borrow_mut(|known| {
        let found = known.iter().find(|(text, _)| *text == translation).map(|(_, words)| words.clone());
        found.unwrap_or_else(|| {
            let words = Rc::new(files.iter().fold(Catalogue::default(), |words, file| words.with(file)));
            known.push((translation.clone(), words.clone()));
            words
        })
    })
}
