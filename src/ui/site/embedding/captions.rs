//! The captions, and the form that adds or edits one.

use super::Embedding;
use crate::figure::{Caption, Goal, limits};
use crate::phrase::{Arg, Phrase};
use crate::picture::name_of;
use crate::playback::{Command, Condition, Selection};
use crate::scenario::Seconds;
use crate::ui::element::element;
use crate::ui::form::checkbox;
use crate::{say, text};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// A change longer ago than this is not what the author is looking at.
const RECENT: Seconds = 30;

pub(super) struct CaptionForm {
    /// The index of the caption that is being edited. `None` for a new one.
    replaces: Option<usize>,
    caption: Caption,
    /// What holds at the moment in the preview.
    conditions: Vec<Condition>,
    /// An index into `conditions`. `None` keeps the caption's own.
    chosen: Option<usize>,
    keeps_highlight: bool,
    text_box: NodeRef,
    has_had_focus: bool,
}

impl CaptionForm {
    pub fn focus_once(&mut self) {
        if !self.has_had_focus {
            self.has_had_focus = true;
            let _ = self.text_box.cast::<HtmlInputElement>().map(|input| input.focus());
        }
    }

    /// The entries of the menu of conditions, as values of `chosen`.
    fn choices(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let own = self.replaces.map(|_| None);
        own.into_iter().chain((0..self.conditions.len()).map(Some))
    }
}

fn wording(goals: &[Goal]) -> Phrase {
    let bound = |goal: &Goal| match (goal.at_least, goal.at_most) {
        (Some(n), None) => say!("embedding.at_least", what = goal.measure.name(), n = n),
        (None, Some(n)) => say!("embedding.at_most", what = goal.measure.name(), n = n),
        (least, most) => {
            say!("embedding.between", what = goal.measure.name(), least = least.unwrap_or(0), most = most.unwrap_or(0))
        }
    };
    if goals.is_empty() { say!("embedding.at_once") } else { say!("just", it = Arg::list(goals.iter().map(bound))) }
}

impl Embedding {
    fn open_caption_form(&mut self, replaces: Option<usize>) {
        self.preview.run(Command::Pause);
        let conditions = self.preview.session().conditions();
        let now = self.preview.session().moment().second();
        let recent = conditions.iter().position(|condition| condition.from.second + RECENT >= now).unwrap_or(0);
        if replaces.is_some() {
            // An earlier selection must not take the place of what the caption points at.
            self.preview.run(Command::Deselect);
        }
        self.caption_form = Some(CaptionForm {
            replaces,
            caption: replaces.map_or_else(Caption::default, |index| self.figure.captions[index].clone()),
            conditions,
            chosen: replaces.is_none().then_some(recent),
            keeps_highlight: true,
            text_box: NodeRef::default(),
            has_had_focus: false,
        });
    }

    fn selected_in_preview(&self) -> Option<String> {
        match self.preview.session().selected() {
            Some((frame, &Selection::Subject(subject))) => name_of(subject, frame.world()),
            _ => None,
        }
    }

    /// It points at whatever is selected in the preview. With a new condition it goes to that condition's place.
    fn save_caption(&mut self) {
        let Some(form) = &self.caption_form else { return };
        let mut caption = form.caption.clone();
        if !form.keeps_highlight {
            caption.highlight = None;
        }
        caption.highlight = self.selected_in_preview().or(caption.highlight);
        let replaces = form.replaces;
        let place = match form.chosen {
            None => replaces.expect("only a saved caption has conditions of its own"),
            Some(index) => {
                let Condition { when, from } = form.conditions[index].clone();
                caption.when = when;
                // The conditions on offer are about the last run, which is the default.
                caption.variant = None;
                self.preview.session().place_for_caption(from)
            }
        };
        self.reword(|figure| {
            figure.captions.insert(place, caption);
            if let Some(old) = replaces {
                figure.captions.remove(if place <= old { old + 1 } else { old });
            }
        });
        if self.refusal.is_none() {
            self.caption_form = None;
            self.preview.run(Command::Deselect);
        }
    }

    /// It is disabled while the form is open, which holds unsaved words and a caption's index.
    fn list_button(&self, class: &str, label: Phrase, action: impl Fn(&mut Self) + Clone + 'static) -> Html {
        let onclick = self.caption_form.is_none().then(|| self.edit(move |this, _: MouseEvent| action(this)));
        element("button", class).clicks(onclick).labelled(&self.say(label))
    }

    fn caption_row(&self, index: usize, caption: &Caption) -> Html {
        if let Some(form) = self.caption_form.as_ref().filter(|form| form.replaces == Some(index)) {
            return html! { <li class="row"><div class="grow">{self.form_view(form)}</div></li> };
        }
        let remove = move |this: &mut Self| this.reword(|figure| drop(figure.captions.remove(index)));
        html! {
            <li class="row">
                <span class="grow">{&caption.text}<br /><span class="hint">{self.say(wording(&caption.when))}</span></span>
                {self.list_button("quiet", say!("site.edit"), move |this| this.open_caption_form(Some(index)))}
                {self.list_button("quiet", say!("embedding.remove"), remove)}
            </li>
        }
    }

    pub(super) fn captions_view(&self) -> Html {
        let rows = self.figure.captions.iter().enumerate().map(|(index, caption)| self.caption_row(index, caption));
        let adding = match &self.caption_form {
            Some(form) if form.replaces.is_none() => self.form_view(form),
            _ => self.list_button("", say!("embedding.add_caption"), |this| this.open_caption_form(None)),
        };
        self.group(say!("embedding.captions"), html! { <><ol>{rows.collect::<Html>()}</ol>{adding}</> })
    }

    fn edit_form<E: 'static>(&self, edit: fn(&mut CaptionForm, E)) -> Callback<E> {
        self.edit(move |this, event| {
            if let Some(form) = &mut this.caption_form {
                edit(form, event);
            }
        })
    }

    fn condition_menu(&self, form: &CaptionForm) -> Html {
        let onchange = self.edit_form(|form, event: Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize;
            form.chosen = form.choices().nth(index).expect("the menu is made of these");
        });
        let label = |choice: Option<usize>| match choice.map(|index| &form.conditions[index]) {
            None => wording(&form.caption.when),
            Some(Condition { when, from }) => {
                let at = text::clock(self.preview.session().scenario(), from.second);
                say!("embedding.condition", at = at, it = wording(when))
            }
        };
        html! {
            <label class="field">
                {self.say(say!("embedding.appears"))}
                <select {onchange}>
                    for choice in form.choices() {
                        <option selected={choice == form.chosen}>{self.say(label(choice))}</option>
                    }
                </select>
            </label>
        }
    }

    fn form_view(&self, form: &CaptionForm) -> Html {
        let oninput = self.edit_form(|form, event: InputEvent| {
            form.caption.text = event.target_unchecked_into::<HtmlInputElement>().value();
        });
        let onsubmit = self.edit(|this, ()| this.save_caption()).reform(|event: SubmitEvent| event.prevent_default());
        // Escape would close the dialog, and what was typed with it.
        let has_text = !form.caption.text.is_empty();
        let onkeydown = move |event: KeyboardEvent| {
            if has_text && event.key() == "Escape" {
                event.prevent_default();
            }
        };
        let flip_pause =
            self.edit_form(|form, _| form.caption.pause = (form.caption.pause != Some(true)).then_some(true));
        let highlight = form.caption.highlight.as_ref().map(|name| {
            let flip = self.edit_form(|form, _| form.keeps_highlight = !form.keeps_highlight);
            checkbox(self.say(say!("embedding.points_at", name = name)).into(), form.keeps_highlight, flip)
        });
        let submit = if form.replaces.is_some() { say!("embedding.save") } else { say!("embedding.add") };
        html! {
            <form class="new-caption" {onsubmit} {onkeydown}>
                <label class="field">
                    {self.say(say!("embedding.caption_text"))}
                    <input ref={form.text_box.clone()} type="text" required=true maxlength={limits::CAPTION_CHARACTERS.to_string()} value={form.caption.text.clone()} {oninput} />
                </label>
                {self.condition_menu(form)}
                {checkbox(self.say(say!("embedding.pauses")).into(), form.caption.pause == Some(true), flip_pause)}
                {highlight}
                <p class="hint">{self.say(say!("embedding.pointing"))}</p>
                <div class="row">
                    <button type="submit" class="primary">{self.say(submit)}</button>
                    <button type="button" onclick={self.edit(|this, _| this.caption_form = None)}>{self.say(say!("ui.cancel"))}</button>
                </div>
            </form>
        }
    }
}
