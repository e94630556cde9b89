//! Edits the scenario as a form, or as JSON or YAML with errors in place. A draft outlives the dialog and a reload.

use super::dialog::{Modal, error_line};
use super::{Site, SiteProps};
use crate::playback::editing::{Editing, has_comments};
use crate::scenario::read::{self, Document};
use crate::scenario::{Problem, Script};
use crate::text::pretty;
use crate::ui::code_box::{CodeBox, select_line};
use crate::ui::form::Form;
use crate::ui::player::button;
use crate::ui::store::BrowserStore;
use crate::ui::yaml_worker;
use crate::{say, text};
use gloo::timers::callback::Timeout;
use serde_json::Value;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

const CHECK_DELAY_MS: u32 = 350;
const STORE: &BrowserStore = &BrowserStore::Tab;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Form,
    Json,
    Yaml,
}

pub(super) struct Editor {
    draft: Editing,
    tab: Tab,
    /// The form's value, while its tab is open.
    value: Value,
    text: String,
    problem: Option<Problem>,
    /// A change of tab has left the comments behind.
    lost_comments: bool,
    /// Rises with each edit, so that a slow check of older text is dropped.
    edits: u32,
    timer: Option<Timeout>,
    area: NodeRef,
}

pub(super) enum Message {
    Typed(String),
    Filled(Value),
    Check,
    Checked(u32, Option<Problem>),
    Switch(Tab),
    Switched(Tab, Value, String),
    ShowError,
    Apply,
    Applicable(Box<Script>),
    Discard,
    Undo,
}

impl Editor {
    /// Shows the draft as text, or the scenario as a form if there is none.
    fn show_draft(&mut self, context: &Context<Self>) {
        self.value = context.props().site.controller.session().scenario().to_value();
        self.text = self.draft.text().unwrap_or_default().to_owned();
        self.tab = match self.draft.text() {
            None => Tab::Form,
            Some(text) if read::json::looks_like(text) => Tab::Json,
            Some(_) => Tab::Yaml,
        };
        self.problem = None;
        self.lost_comments &= !has_comments(&self.text);
        self.edits += 1;
        context.link().send_message(Message::Check);
    }

    fn apply(&mut self, site: &Site, script: &Script) -> Result<(), Problem> {
        let mut kept_comments = false;
        site.controller.change(&mut |session| {
            kept_comments = self.draft.apply(STORE, session, script)?;
            Ok(())
        })?;
        site.controller.tell(kept_comments.then(|| say!("editor.comments")));
        site.set_fold(super::Fold::Unfolded);
        site.show(None);
        Ok(())
    }

    /// Reads what is being edited, which for YAML takes a trip to the worker, and sends what `then` makes of it.
    fn read<F: Future<Output = Result<Message, Problem>>>(
        &self,
        context: &Context<Self>,
        then: impl FnOnce(Document) -> F + 'static,
    ) {
        let link = context.link().clone();
        let edits = self.edits;
        let form = (self.tab == Tab::Form).then(|| self.value.clone());
        let text = self.text.clone();
        spawn_local(async move {
            let outcome = async {
                match form {
                    Some(value) => then(value.into()).await,
                    None => then(yaml_worker::parse(&read::decode(text.as_bytes())?).await?).await,
                }
            };
            link.send_message(outcome.await.unwrap_or_else(|problem| Message::Checked(edits, Some(problem))));
        });
    }

    fn edited(&mut self, context: &Context<Self>, text: String) {
        self.edits += 1;
        self.draft.type_in(STORE, text);
        let link = context.link().clone();
        self.timer = Some(Timeout::new(CHECK_DELAY_MS, move || link.send_message(Message::Check)));
    }

    fn error_line(&self) -> Option<u32> {
        self.problem.as_ref()?.line
    }

    fn text_area(&self, context: &Context<Self>) -> Html {
        let label = context.props().site.say(say!("editor.text"));
        let on_input = context.link().callback(Message::Typed);
        CodeBox { text: &self.text, error_line: self.error_line(), label, area: &self.area, on_input }.view()
    }
}

impl Component for Editor {
    type Message = Message;
    type Properties = SiteProps;

    fn create(context: &Context<Self>) -> Self {
        let mut editor = Self {
            draft: Editing::open(STORE, &context.props().site.controller.session()),
            tab: Tab::Form,
            value: Value::Null,
            text: String::new(),
            problem: None,
            lost_comments: false,
            edits: 0,
            timer: None,
            area: NodeRef::default(),
        };
        editor.show_draft(context);
        editor
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let site = context.props().site.clone();
        let edits = self.edits;
        match message {
            Message::Typed(text) => {
                self.edited(context, text.clone());
                self.text = text;
            }
            Message::Filled(value) => {
                self.edited(context, pretty(&value));
                self.value = value;
            }
            Message::Check => {
                self.read(context, async move |document| document.script().map(|_| Message::Checked(edits, None)))
            }
            Message::Checked(of, problem) => {
                if of != edits || problem == self.problem {
                    return false;
                }
                self.problem = problem;
            }
            Message::Switch(tab) => self.read(context, async move |document| {
                let value = document.scenario()?.to_value();
                let text = if tab == Tab::Yaml { yaml_worker::write(value.clone()).await? } else { pretty(&value) };
                Ok(Message::Switched(tab, value, text))
            }),
            Message::Switched(tab, value, text) => {
                // The new text has lost the comments, and Undo must be able to bring them back.
                if self.draft.text().is_some_and(has_comments) {
                    self.draft.replace(STORE, Some(text.clone()));
                    self.lost_comments = true;
                }
                self.tab = tab;
                self.value = value;
                self.text = text;
                self.problem = None;
                context.link().send_message(Message::Check);
            }
            Message::ShowError => {
                if let Some(line) = self.error_line() {
                    select_line(&self.area, line);
                }
            }
            Message::Apply => {
                self.read(context, async move |document| Ok(Message::Applicable(document.script()?.into())))
            }
            Message::Applicable(script) => self.problem = self.apply(&site, &script).err(),
            Message::Discard => {
                self.draft.replace(STORE, None);
                self.show_draft(context);
            }
            Message::Undo => {
                self.draft.undo(STORE);
                self.show_draft(context);
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let site = &context.props().site;
        let link = context.link();
        let tabs = [(Tab::Form, say!("editor.form")), (Tab::Json, say!("editor.json")), (Tab::Yaml, say!("editor.yaml"))].map(|(tab, label)| {
            let onclick = (tab != self.tab).then(|| link.callback(move |_| Message::Switch(tab)));
            html! { <button type="button" aria-pressed={(tab == self.tab).to_string()} {onclick}>{site.say(label)}</button> }
        });
        let body = match self.tab {
            Tab::Form => Form {
                words: site.controller.words.borrow().clone(),
                value: &self.value,
                on_change: link.callback(Message::Filled),
            }
            .scenario(),
            _ => self.text_area(context),
        };
        html! {
            <Modal site={site.clone()} title={say!("editor.title")} wide=true>
                <div class="row tabs">
                    {tabs.into_iter().collect::<Html>()}
                    <a class="push" href="scenario.schema.json" target="_blank">{site.say(say!("editor.schema"))}</a>
                </div>
                <div>{body}</div>
                <div class="footer">
                    if self.lost_comments {
                        <p class="warnings" role="status">{site.say(say!("editor.comments_left"))}</p>
                    }
                    {error_line(site, self.problem.as_ref().map(text::problem).as_ref())}
                    <div class="row">
                        {button("primary", site.say(say!("editor.apply")), link.callback(|_| Message::Apply))}
                        if self.problem.as_ref().is_some_and(|problem| problem.line.is_some()) {
                            {button("", site.say(say!("editor.show_error")), link.callback(|_| Message::ShowError))}
                        }
                        if self.draft.can_undo() {
                            {button("", site.say(say!("ui.undo")), link.callback(|_| Message::Undo))}
                        }
                        if self.draft.text().is_some() {
                            <span class="hint push">
                                {site.say(if self.draft.is_kept() { say!("editor.draft") } else { say!("editor.not_kept") })}
                            </span>
                            {button("", site.say(say!("editor.revert")), link.callback(|_| Message::Discard))}
                        }
                    </div>
                </div>
            </Modal>
        }
    }
}
