//! "Embed this": a figure made by pointing and clicking, with its preview and both snippets.

mod attributes;
mod captions;
mod comparison;
mod draft;
mod knobs;
mod preview;
mod settings;
mod snippets;

use super::dialog::{Modal, error_line};
use super::{Site, SiteProps};
use crate::figure::Figure;
use crate::phrase::Phrase;
use crate::playback::{Command, Session};
use crate::scenario::Problem;
use crate::ui::controller::Controller;
use crate::ui::options::Options;
use crate::{say, text};
use attributes::Attributes;
use captions::CaptionForm;
use draft::Draft;
use yew::prelude::*;

pub(super) struct Embedding {
    site: Site,
    draft: Draft,
    /// It always opens: a change that would break it is refused.
    figure: Figure,
    /// The paths of knobs that the comparison has pushed out. They return when it lets them.
    overridden_knobs: Vec<String>,
    attributes: Attributes,
    preview: Controller,
    caption_form: Option<CaptionForm>,
    refusal: Option<Phrase>,
    /// Makes a change to all of this from a control.
    on_edit: Callback<Edit>,
}

type Edit = Box<dyn FnOnce(&mut Embedding)>;

impl Component for Embedding {
    type Message = Edit;
    type Properties = SiteProps;

    fn create(context: &Context<Self>) -> Self {
        let site = context.props().site.clone();
        let script = site.controller.session().script().clone();
        let words = site.controller.words.borrow().clone();
        let figure = site.figure_on_show();
        let draft = Draft::of(figure.clone());
        let mut this = Self {
            figure,
            overridden_knobs: Vec::new(),
            attributes: draft.recall_attributes().unwrap_or_else(|| Attributes::like(&site)),
            preview: Controller::new(Session::new(script), words, Options::of_figure()),
            caption_form: None,
            refusal: None,
            on_edit: context.link().callback(|edit: Edit| edit),
            site,
            draft,
        };
        this.show(this.draft.recall_figure().unwrap_or(this.figure.clone()), this.opening());
        this
    }

    fn update(&mut self, _: &Context<Self>, edit: Edit) -> bool {
        let before = self.attributes.clone();
        edit(self);
        if self.attributes != before {
            self.draft.remember_attributes(&self.attributes);
        }
        self.preview.options.replace(self.attributes.options(&self.preview.session()));
        self.preview.repaint();
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.caption_form.iter_mut().for_each(CaptionForm::focus_once);
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.preview.run(Command::Pause);
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <Modal site={self.site.clone()} title={say!("embedding.title")} wide=true>
                <div class="composer">
                    <div class="previewing">{self.preview_view()}</div>
                    <div class="composing">
                        <div class="snippets">{self.snippets_view()}</div>
                        {self.comparison_view()}
                        {self.knobs_view()}
                        {self.captions_view()}
                        {error_line(&self.site, self.refusal.as_ref())}
                        {self.attributes_view()}
                    </div>
                </div>
            </Modal>
        }
    }
}

impl Embedding {
    fn say(&self, phrase: Phrase) -> String {
        self.site.say(phrase)
    }

    fn edit<E: 'static>(&self, edit: impl Fn(&mut Self, E) + Clone + 'static) -> Callback<E> {
        self.on_edit.reform(move |event: E| {
            let edit = edit.clone();
            Box::new(move |this: &mut Self| edit(this, event)) as Edit
        })
    }

    /// A change to the runs themselves, which starts the preview again at the moment that it had reached.
    fn revise(&mut self, change: impl FnOnce(&mut Figure)) {
        let mut figure = self.figure.clone();
        change(&mut figure);
        let moment = self.preview.session().moment();
        self.show(figure, moment);
    }

    /// A change to the captions, which leaves the preview's clicks and knobs as they are.
    fn reword(&mut self, change: impl FnOnce(&mut Figure)) {
        let mut figure = self.figure.clone();
        change(&mut figure);
        let outcome = self.preview.change(&mut |session| session.refigure(figure.clone()));
        self.conclude(figure, outcome);
    }

    fn conclude(&mut self, figure: Figure, outcome: Result<(), Problem>) {
        self.refusal = outcome.err().map(|problem| text::problem(&problem));
        if self.refusal.is_none() {
            self.draft.remember_figure(&figure);
            self.figure = figure;
        }
    }

    fn group(&self, heading: Phrase, inside: Html) -> Html {
        html! { <details class="group" open=true><summary>{self.say(heading)}</summary>{inside}</details> }
    }
}
