//! How the room's page looks.

use super::{Message, Props, Replay, Room, grid, polls, wrong_answers};
use crate::course::room::{Damaged, Names, Totals};
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::element::{button, element};
use crate::ui::form::checkbox;
use crate::ui::sections::course::attempt::Attempt;
use crate::ui::sections::course::route::Place;
use crate::ui::sections::course::{notice, surroundings};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Of damaged codes.
const MOST_LISTED: usize = 10;

/// A paste goes on a line of its own at the end, and not into the middle of a code. It still replaces a selection.
fn make_room_for_paste(event: Event) {
    let area: HtmlTextAreaElement = event.target_unchecked_into();
    let chat = area.value();
    if area.selection_start() == area.selection_end() && !chat.trim().is_empty() {
        area.set_value(&format!("{}\n", chat.trim_end()));
        area.set_selection_range(u32::MAX, u32::MAX).expect("a text area has a selection");
    }
}

impl Room {
    pub(super) fn page(&self, context: &Context<Self>) -> Html {
        let Props { desk, source, sequence } = context.props();
        let list = match source.as_ref().zip(sequence.as_ref()) {
            Some((source, it)) => {
                surroundings::Link { address: source.address(Place::List), label: it.name().to_owned() }
            }
            None => surroundings::course_link(desk),
        };
        let results = match self.grader.percent() {
            Some(percent) => html! {
                <label class="row judging">{desk.say(say!("room.judging"))}<progress max="100" value={percent.to_string()} /></label>
            },
            None if self.roll.learners.is_empty() => Html::default(),
            None => self.results(context),
        };
        html! {
            <div class="room">
                <div class="row trail"><a href={list.address}>{"← "}{list.label}</a></div>
                <div class="welcome">
                    <h1 tabindex="-1">{desk.say(say!("room.title"))}</h1>
                    <p role="status">{desk.say(self.summary(context))}</p>
                </div>
                {self.intake(context)}
                {results}
                <div ref={self.stage.clone()} class="replay">{self.replay.as_ref().map(|it| self.replayed(context, it))}</div>
            </div>
        }
    }

    fn summary(&self, context: &Context<Self>) -> Phrase {
        let learners = &self.roll.learners;
        if learners.is_empty() {
            return if self.chat.trim().is_empty() { say!("room.about") } else { say!("room.no_codes") };
        }
        let sequence = self.shown_sequence(context);
        let exercises = sequence.exercises().count();
        if exercises == 0 || self.grader.percent().is_some() {
            return say!("room.learners", n = learners.len());
        }
        let mut standings = Vec::new();
        for exercise in sequence.exercises() {
            standings.extend(learners.iter().map(|learner| self.grader.standing(exercise, &learner.progress)));
        }
        let totals = Totals::of(standings.into_iter());
        say!(
            "room.summary",
            n = learners.len(),
            solved = totals.solved,
            exercises = exercises,
            first = totals.solved_at_first
        )
    }

    fn intake(&self, context: &Context<Self>) -> Html {
        let desk = &context.props().desk;
        let link = context.link();
        let oninput = link
            .callback(|event: InputEvent| Message::Type(event.target_unchecked_into::<HtmlTextAreaElement>().value()));
        let onchange = link.callback(|event: Event| Message::Files(browser::chosen_files(&event)));
        let can_save = !self.roll.learners.is_empty() && self.grader.percent().is_none();
        let save = element("button", "").clicks(can_save.then(|| link.callback(|_| Message::Save)));
        let problems = self.problems();
        let remarks = self.roll.remarks(&self.sequence, if self.hides_names { Names::Hidden } else { Names::Shown });
        html! {
            <section class="card">
                <label class={classes!("field", self.hides_names.then_some("masked"))}>
                    {desk.say(if self.hides_names { say!("room.chat_hidden") } else { say!("room.chat") })}
                    <textarea rows={if self.hides_names { "1" } else { "3" }} spellcheck="false" value={self.chat.clone()} {oninput}
                        onpaste={make_room_for_paste} />
                </label>
                <div class="row">
                    <label class="button">{desk.say(say!("room.add_files"))}<input type="file" multiple=true {onchange} /></label>
                    {save.labelled(&desk.say(say!("room.save")))}
                    {checkbox(desk.say(say!("room.hide")).into(), self.hides_names, link.callback(|_| Message::HideNames))}
                </div>
                <div>{problems.iter().map(|problem| notice(&desk.page, Some(problem))).collect::<Html>()}</div>
                <div>{remarks.into_iter().map(|it| html! { <p class="remark">{desk.say(it)}</p> }).collect::<Html>()}</div>
            </section>
        }
    }

    /// A file's name has its learner's in it, so with the names hidden they are only counted.
    fn problems(&self) -> Vec<Phrase> {
        let skipped =
            |it: &Damaged| say!("room.skipped", name = &it.label, line = it.line.to_string(), cause = it.cause.clone());
        let all: Vec<Phrase> = self.roll.damaged.iter().map(skipped).chain(self.unread_files.clone()).collect();
        let listed = if self.hides_names { 0 } else { MOST_LISTED };
        let unlisted = (all.len() > listed).then(|| say!("room.skipped_count", n = all.len()));
        self.refusal.clone().into_iter().chain(all.into_iter().take(listed)).chain(unlisted).collect()
    }

    fn results(&self, context: &Context<Self>) -> Html {
        let desk = &context.props().desk;
        let sequence = self.shown_sequence(context);
        let on_play = context.link().callback(|(exercise, answer)| Message::Play(Some(Replay { exercise, answer })));
        html! {
            <>
                {grid::view(&desk.page, &sequence, &self.shown_learners(desk), &self.grader)}
                {polls::view(&desk.page, &sequence, &self.roll)}
                {wrong_answers::view(&desk.page, &sequence, &self.roll, &self.grader, &on_play)}
            </>
        }
    }

    fn replayed(&self, context: &Context<Self>, replay: &Replay) -> Html {
        let desk = &context.props().desk;
        html! {
            <>
                <div class="row">{button("push", desk.say(say!("room.close")), context.link().callback(|_| Message::Play(None)))}</div>
                <div>
                    <Attempt key={self.replays} page={desk.page.clone()} exercise={replay.exercise.clone()}
                        earlier={replay.answer.clone()} replays=true on_verdict={Callback::noop()} />
                </div>
            </>
        }
    }
}
