//! An exercise, a lesson or a sequence, in somebody else's page. It stores nothing there.

use super::attempt::Attempt;
use super::step::StepView;
use super::{CATALOGUES, Page, fetch_course};
use crate::course::{Answer, Exercise, Item, Lesson, Sequence};
use crate::phrase::Phrase;
use crate::scenario::{brief_value, read};
use crate::ui::double_click;
use crate::ui::element::element;
use crate::ui::language;
use crate::{say, text};
use js_sys::{Function, Uint8Array};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone)]
pub struct Embedded {
    mount: Element,
    base: String,
    on_solved: Function,
    on_attempt: Rc<RefCell<Callback<Value>>>,
    app: Rc<RefCell<Option<AppHandle<Pages>>>>,
}

#[derive(Properties, PartialEq)]
struct Props {
    page: Page,
    items: Vec<Item>,
    on_solved: Function,
    on_attempt: Callback<Value>,
}

impl Props {
    fn exercise(&self, exercise: &Rc<Exercise>, next: Html) -> Html {
        let (id, on_solved, on_attempt) = (exercise.id.clone(), self.on_solved.clone(), self.on_attempt.clone());
        let on_verdict = Callback::from(move |(answer, passed): (Answer, bool)| {
            let answer = brief_value(&Answer { exercise: Some(id.clone()), ..answer });
            on_attempt.emit(json!({ "id": id, "passed": passed, "answer": answer }));
            if passed {
                let _ = on_solved.call2(&JsValue::NULL, &id.as_str().into(), &answer.to_string().into());
            }
        });
        let key = exercise.id.clone();
        html! { <Attempt {key} page={self.page.clone()} exercise={exercise.clone()} {on_verdict} {next} /> }
    }

    fn step(&self, lesson: &Lesson, index: usize, next: Html) -> Html {
        let step = Rc::new(lesson.steps[index].clone());
        let (id, answered) = (lesson.id.clone(), step.clone());
        let on_answer = self.on_attempt.reform(move |number: u32| {
            let passed = answered.question.as_ref().is_some_and(|question| question.answer == number);
            json!({ "id": id, "step": answered.id, "passed": passed, "answer": number })
        });
        html! {
            <StepView key={format!("{}/{index}", lesson.id)} page={self.page.clone()} {step} previous="" next="" next_label=""
                after={html! { <div class="row">{next}</div> }} on_done={Callback::noop()} {on_answer} />
        }
    }
}

/// Each page's item, and its step if that is a lesson.
fn pages(items: &[Item]) -> Vec<(&Item, usize)> {
    let of_item = |item| (0..Item::page_count(item)).map(move |step| (item, step));
    items.iter().flat_map(of_item).collect()
}

#[component]
fn Pages(props: &Props) -> Html {
    let page = &props.page;
    let state = use_state(|| 0);
    let pages = pages(&props.items);
    let count = pages.len();
    let index = (*state).min(count - 1);
    let go = |to: usize| {
        let state = state.setter();
        (to < count).then(|| Callback::from(move |_| state.set(to)))
    };
    let next = pages.get(index + 1).map(|&(item, step)| {
        let label = if step == 0 { say!("exercise.next", title = item.title()) } else { say!("lesson.next") };
        element("button", "primary").clicks(go(index + 1)).labelled(&page.say(label))
    });
    let (place, shown) = match pages[index] {
        (Item::Exercise(exercise), _) => {
            let exercises = |pages: &[(&Item, usize)]| pages.iter().filter_map(|(item, _)| item.exercise()).count();
            let place = say!("exercise.place", n = exercises(&pages[..=index]), all = exercises(&pages));
            (place, props.exercise(exercise, next.unwrap_or_default()))
        }
        (Item::Lesson(lesson), step) => {
            let place = say!("lesson.place", title = &lesson.title, n = step + 1, all = lesson.steps.len());
            (place, props.step(lesson, step, next.unwrap_or_default()))
        }
    };
    html! {
        <div class="learn">
            if count > 1 {
                <div class="row trail">
                    {element("button", "").repeats(true).clicks(index.checked_sub(1).and_then(go)).labelled(&page.say(say!("ui.back")))}
                    <span class="hint">{page.say(place)}</span>
                    {element("button", "").repeats(true).clicks(go(index + 1)).labelled(&page.say(say!("lesson.skip")))}
                </div>
            }
            <div>{shown}</div>
        </div>
    }
}

#[derive(Clone, Copy)]
enum Attribute {
    Exercise,
    Lesson,
}

impl Embedded {
    pub fn new(mount: Element, base: String, on_solved: Function) -> Self {
        double_click::guard(&mount);
        Self { mount, base, on_solved, on_attempt: Rc::default(), app: Rc::default() }
    }

    /// `listener` gets each answer that has been checked, as JSON. To be called before the first show.
    pub fn on_attempt(&self, listener: Function) {
        self.on_attempt.replace(Callback::from(move |detail: Value| {
            let _ = listener.call1(&JsValue::NULL, &detail.to_string().into());
        }));
    }

    /// A file may hold any sequence, whichever the attribute. An id must be of the attribute's kind.
    async fn read(&self, source: JsValue, attribute: Attribute, language: &str) -> Result<Vec<Item>, Phrase> {
        let course = fetch_course(&self.base, language).await?;
        let Some(id) = source.as_string() else {
            let text = read::decode(&Uint8Array::new(&source).to_vec());
            let sequence = text.and_then(|text| Sequence::read(&read::json::parse(&text)?, &course));
            return sequence.map(|sequence| sequence.items).map_err(|problem| text::problem(&problem));
        };
        match (Item::built_in(&id, &course), attribute) {
            (Ok(item @ Item::Exercise(_)), Attribute::Exercise) | (Ok(item @ Item::Lesson(_)), Attribute::Lesson) => {
                Ok(vec![item])
            }
            (_, Attribute::Exercise) => Err(say!("grade.no_exercise")),
            (_, Attribute::Lesson) => Err(say!("lesson.no_such", id = id)),
        }
    }

    /// Gives the title. Showing the same exercise in another language keeps the learner's work.
    pub async fn show(&self, source: JsValue, language: &str) -> Result<String, String> {
        self.open(source, Attribute::Exercise, language).await
    }

    /// Likewise, for a lesson.
    pub async fn show_lesson(&self, source: JsValue, language: &str) -> Result<String, String> {
        self.open(source, Attribute::Lesson, language).await
    }

    async fn open(&self, source: JsValue, attribute: Attribute, language: &str) -> Result<String, String> {
        let language = language::nearest(language);
        let page = Page::fetch(&self.base, language, CATALOGUES).await;
        let page = page.ok_or("The exercise's words could not be loaded.")?;
        let items = self.read(source, attribute, language).await.map_err(|problem| page.say(problem))?;
        let title = items[0].title().to_owned();
        self.render(page, items);
        Ok(title)
    }

    fn render(&self, page: Page, items: Vec<Item>) {
        let on_attempt = self.on_attempt.borrow().clone();
        let props = Props { page, items, on_solved: self.on_solved.clone(), on_attempt };
        let mut app = self.app.borrow_mut();
        match app.as_mut() {
            Some(app) => app.update(props),
            None => *app = Some(yew::Renderer::with_root_and_props(self.mount.clone(), props).render()),
        }
    }

    pub fn clear(&self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
    }
}
