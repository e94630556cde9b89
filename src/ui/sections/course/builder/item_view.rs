//! The item on show in the builder: its form, and its try-out.

use super::{Builder, Message, exercise_form, lesson_form};
use crate::course::{Exercise, Item, Lesson};
use crate::phrase::Phrase;
use crate::say;
use crate::ui::element::{button, element};
use crate::ui::form::Form;
use crate::ui::sections::course::attempt::Attempt;
use crate::ui::sections::course::controls::tab;
use crate::ui::sections::course::step::StepView;
use serde_json::Value;
use std::rc::Rc;
use yew::prelude::*;

/// A quiet button that is greyed unless it `can` be pressed.
pub(super) fn action(context: &Context<Builder>, can: bool, label: Phrase, message: fn() -> Message) -> Html {
    let onclick = can.then(|| context.link().callback(move |_| message()));
    let repeats = matches!(message(), Message::MoveStepUp | Message::MoveUp | Message::Undo | Message::Redo);
    element("button", "quiet").repeats(repeats).clicks(onclick).labelled(&context.props().desk.say(label))
}

pub(super) fn form<'a>(context: &Context<Builder>, sequence: &'a Value) -> Form<'a> {
    let words = context.props().desk.page.words.clone();
    Form { words, value: sequence, on_change: context.link().callback(Message::Edit) }
}

impl Builder {
    fn step_tabs(&self, context: &Context<Self>, lesson: &Value) -> Html {
        let steps = lesson["steps"].as_array().into_iter().flatten().enumerate().map(|(index, step)| {
            let label = format!("{}. {}", index + 1, step["title"].as_str().unwrap_or_default());
            tab(&label, index == self.step, context.link().callback(move |_| Message::SelectStep(index)))
        });
        let label = context.props().desk.say(say!("lesson.steps"));
        html! { <div class="row tabs" role="group" aria-label={label.clone()}><b>{label}</b>{steps.collect::<Html>()}</div> }
    }

    pub(super) fn item_form(&self, context: &Context<Self>, sequence: &Value, item: &Value) -> Html {
        let desk = &context.props().desk;
        let link = context.link();
        let form = form(context, sequence);
        let at = self.pointer();
        let on_paste = link.callback(Message::Paste);
        let fields = if item.is_string() {
            html! { <p>{desk.say(say!("build.built_in_about"))}</p> }
        } else if let Some(steps) = item["steps"].as_array() {
            let step =
                (!steps.is_empty()).then(|| lesson_form::step(&form, &format!("{at}/steps/{}", self.step), &on_paste));
            html! {
                <>
                    {lesson_form::basics(&form, &at)}
                    {self.step_tabs(context, item)}
                    <div class="row">
                        {button("", desk.say(say!("build.add_step")), link.callback(|_| Message::AddStep))}
                        {action(context, self.step > 0, say!("build.step_up"), || Message::MoveStepUp)}
                        {action(context, steps.len() > 1, say!("build.remove_step"), || Message::RemoveStep)}
                    </div>
                    <div><div key={self.step}>{step}</div></div>
                </>
            }
        } else {
            exercise_form::exercise(&form, &at, &on_paste)
        };
        html! { <section class="card" key={self.current}>{fields}</section> }
    }

    /// `written` is the item as the draft has it.
    pub(super) fn try_out(&self, context: &Context<Self>, written: &Value, item: &Item) -> Html {
        match item {
            Item::Lesson(lesson) => self.try_lesson(context, lesson),
            Item::Exercise(exercise) => self.try_exercise(context, exercise, written.is_object()),
        }
    }

    fn try_lesson(&self, context: &Context<Self>, lesson: &Lesson) -> Html {
        let desk = &context.props().desk;
        let written = lesson.to_value();
        let index = self.step.min(lesson.steps.len() - 1);
        let next = (index + 1 < lesson.steps.len()).then(|| {
            let onclick = context.link().callback(move |_| Message::SelectStep(index + 1));
            html! { <div class="row">{button("primary", desk.say(say!("lesson.next")), onclick)}</div> }
        });
        // Undo and another tab can change more of it than its words.
        let key = format!("{} {}", self.current, written["steps"][index]);
        html! {
            <>
                {self.step_tabs(context, &written)}
                <div>
                    <StepView {key} page={desk.page.clone()} step={Rc::new(lesson.steps[index].clone())}
                        previous="" next="" next_label="" after={next} on_done={Callback::noop()} />
                </div>
            </>
        }
    }

    fn try_exercise(&self, context: &Context<Self>, exercise: &Exercise, is_own: bool) -> Html {
        let desk = &context.props().desk;
        // Without it, so that recording one does not make this another exercise.
        let exercise = Rc::new(Exercise { solution: None, ..exercise.clone() });
        let note = match (is_own, self.recorded) {
            (false, _) => say!("build.is_built_in"),
            (true, true) => say!("build.recorded"),
            (true, false) => say!("build.try_about"),
        };
        let key = format!("{} {}", self.current, exercise.to_value());
        let on_verdict = context.link().callback(|(answer, passed)| Message::Tried(answer, passed));
        html! { <><p class="hint" role="status">{desk.say(note)}</p><div><Attempt {key} page={desk.page.clone()} {exercise} {on_verdict} /></div></> }
    }
}
