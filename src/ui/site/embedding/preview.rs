//! The figure as a reader will have it, under a slider that goes to any moment.

use super::Embedding;
use crate::figure::Figure;
use crate::playback::{Command, Session};
use crate::scenario::Problem;
use crate::timeline::Moment;
use crate::ui::controller::Controller;
use crate::ui::root::Root;
use crate::ui::{authored, player};
use crate::{say, text};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

fn scrubber(controller: &Controller) -> Html {
    let session = controller.session();
    let second = session.moment().second();
    let owner = controller.clone();
    let oninput = move |event: InputEvent| {
        let second = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        owner.run(Command::Seek(Moment::end_of(second as u32)));
    };
    html! {
        <label class="knob scrubber">
            <span>{controller.say(say!("embedding.moment"))}</span>
            <input type="range" max={session.end().to_string()} value={second.to_string()} {oninput}
                aria-valuetext={text::clock(session.scenario(), second)} />
        </label>
    }
}

impl Embedding {
    /// The figure opens where the playground stands.
    pub(super) fn opening(&self) -> Moment {
        self.site.controller.session().moment()
    }

    /// Standing at its opening.
    pub(super) fn open(&self, figure: &Figure) -> Result<Session, Problem> {
        let mut session = Session::of_figure(figure)?;
        session.command(Command::Seek(self.opening()))?;
        session.open_here();
        Ok(session)
    }

    pub(super) fn show(&mut self, figure: Figure, moment: Moment) {
        let outcome = self.open(&figure).and_then(|mut session| {
            session.command(Command::Seek(moment))?;
            self.preview.options.replace(self.attributes.options(&session));
            self.preview.load(session);
            Ok(())
        });
        self.caption_form = None;
        self.conclude(figure, outcome);
    }

    pub(super) fn preview_view(&self) -> Html {
        let shown = self.preview.clone();
        let view: Rc<dyn Fn() -> Html> = Rc::new(move || {
            let figure = player::player(&shown, &authored::extras(&shown));
            html! { <>{player::notice(&shown)}{scrubber(&shown)}{figure}</> }
        });
        html! {
            <section class={classes!("preview", self.attributes.is_low.then_some("low"))} aria-label={self.say(say!("embedding.preview"))}>
                <Root controller={self.preview.clone()} {view} />
            </section>
        }
    }
}
