//! How the builder looks.

use super::item_view::{action, form};
use super::{Builder, Message, New, Tab, handout};
use crate::course::Sequence;
use crate::course::builder::{Saving, faults, items};
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::ui::code_box::CodeBox;
use crate::ui::element::button;
use crate::ui::sections::course::controls::{file_button, menu, tab};
use crate::ui::sections::course::notice;
use crate::{say, text};
use serde_json::Value;
use std::rc::Rc;
use yew::prelude::*;

/// The open tab, and what is wrong with what it shows.
struct Body {
    content: Html,
    fault: Html,
}

impl Builder {
    pub(super) fn page(&self, context: &Context<Self>) -> Html {
        let desk = &context.props().desk;
        let link = context.link();
        let editor = self.editor.borrow();
        let tabs = [
            (Tab::Write, say!("build.write")),
            (Tab::Text, say!("build.text")),
            (Tab::Try, say!("build.try")),
            (Tab::HandOut, say!("build.hand_out")),
        ];
        let tabs =
            tabs.map(|(it, name)| tab(&desk.say(name), it == self.tab, link.callback(move |_| Message::Tab(it))));
        let sequence = editor.sequence();
        let Body { content, fault } = match &sequence {
            _ if self.tab == Tab::Text => self.as_text(context),
            Ok(sequence) => self.body(context, sequence),
            Err(Some(problem)) => Body { content: unreadable(context, problem), fault: Html::default() },
            Err(None) => Body { content: desk.say(say!("ui.working")).into(), fault: Html::default() },
        };
        let saving = match editor.saving() {
            Saving::Saved => None,
            Saving::Refused => Some(say!("build.not_kept")),
            Saving::TakenIn => Some(say!("build.taken_in")),
        };
        html! {
            <div class="builder">
                <div class="row trail"><a href="#">{"← "}{desk.say(say!("site.course"))}</a></div>
                <div class="welcome"><h1 tabindex="-1">{desk.say(say!("build.title"))}</h1><p>{desk.say(say!("build.about"))}</p></div>
                <div>{self.moment_offer(context)}</div>
                <div class="row tabs">
                    {Vec::from(tabs)}
                    <div class="row push">
                        {action(context, editor.can_undo(), say!("ui.undo"), || Message::Undo)}
                        {action(context, editor.can_redo(), say!("build.redo"), || Message::Redo)}
                    </div>
                </div>
                // The text holds all of the sequence, and a card that came and went with each keystroke would move it.
                if self.tab != Tab::Text { {sequence.ok().map(|sequence| self.sequence(context, &sequence))} }
                <div>{content}</div>
                <div class="faults-found">
                    {notice(&desk.page, saving.as_ref())}{notice(&desk.page, self.remark.as_ref())}{fault}
                </div>
            </div>
        }
    }

    fn sequence(&self, context: &Context<Self>, sequence: &Value) -> Html {
        let desk = &context.props().desk;
        let link = context.link();
        let course = desk.course.clone();
        let lessons =
            course.lessons.iter().map(|it| (it.id.clone(), desk.say(say!("build.a_lesson", title = &it.title))));
        let exercises = course.exercises.iter().map(|it| (it.id.clone(), it.title.clone()));
        let built_in: Vec<(String, String)> = lessons.chain(exercises).collect();
        let listed = items(sequence).iter().enumerate().map(|(index, item)| {
            let named = built_in.iter().find(|(id, _)| item == id).map(|(_, title)| title.as_str());
            let title = named.or(item.as_str()).or(item["title"].as_str()).unwrap_or_default();
            tab(
                &format!("{}. {title}", index + 1),
                index == self.current,
                link.callback(move |_| Message::Select(index)),
            )
        });
        let listed: Html = listed.collect();
        let has_form = |id: &str| course.exercise(id).is_none_or(|exercise| exercise.scenario.is_some());
        let copies = built_in.iter().filter(|(id, _)| has_form(id)).cloned();
        let copy = menu(desk.say(say!("build.copy")), copies, link.callback(|id| Message::Add(New::Copy(id))));
        let unused = built_in.iter().filter(|(id, _)| items(sequence).iter().all(|item| item != id)).cloned();
        let include = menu(desk.say(say!("build.include")), unused, link.callback(|id| Message::Add(New::BuiltIn(id))));
        let opener = link.clone();
        let open = file_button(
            desk.say(say!("build.open")),
            move |document| Sequence::read(document, &course),
            move |read| opener.send_message(Message::Opened(read)),
        );
        html! {
            <section class="card">
                <div class="fields">{form(context, sequence).text("/title", say!("build.sequence_title"))}</div>
                <div class="row tabs">
                    {listed}
                    <div class="row push">
                        {action(context, self.current > 0, say!("build.move_up"), || Message::MoveUp)}
                        {action(context, !items(sequence).is_empty(), say!("build.remove"), || Message::Remove)}
                    </div>
                </div>
                <div class="row">
                    {button("", desk.say(say!("build.new_lesson")), link.callback(|_| Message::Add(New::Lesson)))}
                    {button("", desk.say(say!("build.new")), link.callback(|_| Message::Add(New::Exercise)))}
                    {include}{copy}{open}
                </div>
            </section>
        }
    }

    fn as_text(&self, context: &Context<Self>) -> Body {
        let desk = &context.props().desk;
        let editor = self.editor.borrow();
        let label = desk.say(say!("build.text_label"));
        let read = editor.read_text(&desk.course);
        let code = CodeBox {
            text: &editor.text(),
            error_line: read.as_ref().err().and_then(|problem| problem.line),
            label: label.clone(),
            area: &self.area,
            on_input: context.link().callback(Message::Type),
        };
        let content = html! { <><p class="hint">{label}</p>{code.view()}</> };
        let fault = match read {
            Ok(sequence) => notice(&desk.page, first_warning(&sequence).as_ref()),
            Err(problem) => html! {
                <div class="notice" role="alert">
                    <p>{desk.say(text::problem(&problem))}</p>
                    if problem.line.is_some() { {to_line(context, &problem)} }
                </div>
            },
        };
        Body { content, fault }
    }

    fn body(&self, context: &Context<Self>, sequence: &Value) -> Body {
        let desk = &context.props().desk;
        let shown = |content, fault: Option<Phrase>| Body { content, fault: notice(&desk.page, fault.as_ref()) };
        let Some(current) = items(sequence).get(self.current) else { return shown(Html::default(), None) };
        if self.tab == Tab::HandOut {
            return match faults::check_all(sequence, &desk.course) {
                Ok(sequence) => {
                    let warning = first_warning(&sequence);
                    shown(html! { <handout::Handout desk={desk.clone()} sequence={Rc::new(sequence)} /> }, warning)
                }
                Err(fault) => shown(Html::default(), Some(fault)),
            };
        }
        let checked = faults::check_item(current, &desk.course);
        let fault = match &checked {
            Ok(item) => item.exercise().and_then(|exercise| faults::warning(exercise)),
            Err(fault) => Some(fault.clone()),
        };
        match self.tab {
            Tab::Try => shown(checked.map(|item| self.try_out(context, current, &item)).unwrap_or_default(), fault),
            _ => shown(self.item_form(context, sequence, current), fault),
        }
    }
}

fn first_warning(sequence: &Sequence) -> Option<Phrase> {
    sequence.exercises().find_map(|exercise| faults::warning(exercise))
}

fn to_line(context: &Context<Builder>, problem: &Problem) -> Html {
    let line = problem.line;
    let label = line.map_or_else(|| say!("build.to_text"), |line| say!("build.to_line", line = line.to_string()));
    button("", context.props().desk.say(label), context.link().callback(move |_| Message::ToLine(line)))
}

/// In place of a tab that would otherwise show an older version than the one that was typed.
fn unreadable(context: &Context<Builder>, problem: &Problem) -> Html {
    let desk = &context.props().desk;
    html! {
        <div class="notice" role="alert">
            <p>{desk.say(say!("build.unreadable", problem = text::problem(problem)))}</p>
            {to_line(context, problem)}
            {action(context, true, say!("build.discard"), || Message::DiscardText)}
        </div>
    }
}
