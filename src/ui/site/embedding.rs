//! "Embed this": both snippets for what is on screen, and a preview.

use super::SiteProps;
use super::dialog::{Modal, error_line};
use crate::phrase::Phrase;
use crate::picture::escaped;
use crate::playback::Session;
use crate::ui::browser::page_url;
use crate::ui::copy_box::CopyBox;
use crate::{say, text};
use yew::prelude::*;

/// An attribute's name, its heading, and its words with whether each is on by default.
type Choice = (&'static str, Phrase, &'static [(&'static str, bool)]);

fn choices() -> [Choice; 3] {
    let controls = &[
        ("play", true),
        ("step", true),
        ("reset", true),
        ("back", false),
        ("next", false),
        ("speed", false),
        ("undo", false),
    ];
    let faults = &[
        ("kill", true),
        ("job", true),
        ("crash", false),
        ("sicken", false),
        ("image", false),
        ("instance", false),
        ("add", false),
        ("zone", false),
        ("deploy", false),
        ("bad-deploy", false),
        ("drain", false),
        ("scale", false),
        ("unreachable", false),
        ("spot", false),
        ("agent", false),
        ("load", false),
        ("restart", false),
        ("reading", false),
        ("cooldown", false),
        ("gate", false),
    ];
    let panels = &[("cards", true), ("narration", true), ("stage", true), ("timeline", false), ("events", false)];
    [
        ("controls", say!("embedding.controls"), controls),
        ("faults", say!("embedding.faults"), faults),
        ("panels", say!("embedding.panels"), panels),
    ]
}

#[component]
pub(super) fn Embedding(SiteProps { site }: &SiteProps) -> Html {
    // The attribute and word of each box that is not at its default.
    let flipped = use_state(Vec::<(&str, &str)>::new);
    let session = site.controller.session();
    let mut attributes = Vec::new();
    let groups = choices().map(|(attribute, heading, words)| {
        let is_on = |&(word, default): &(&str, bool)| default != flipped.contains(&(attribute, word));
        if flipped.iter().any(|each| each.0 == attribute) {
            let on: Vec<&str> = words.iter().filter(|word| is_on(word)).map(|word| word.0).collect();
            attributes.push((attribute, if on.is_empty() { "none".to_owned() } else { on.join(",") }));
        }
        let boxes = words.iter().map(|word| {
            let (flipped, entry) = (flipped.clone(), (attribute, word.0));
            let onchange = Callback::from(move |_| {
                let others = flipped.iter().copied().filter(|each| *each != entry);
                flipped.set(others.chain((!flipped.contains(&entry)).then_some(entry)).collect());
            });
            html! { <label class="check"><input type="checkbox" checked={is_on(word)} {onchange} /><code>{word.0}</code></label> }
        });
        html! { <fieldset><legend>{site.say(heading)}</legend><div class="row">{boxes.collect::<Html>()}</div></fieldset> }
    });

    let page = page_url();
    let base = &page[..page.split('?').next().and_then(|path| path.rfind('/')).map_or(0, |slash| slash + 1)];
    let title = escaped(&session.scenario().title.clone().unwrap_or_else(|| site.say(say!("stage.label"))));
    let moment = (session.moment() != session.opening()).then(|| ("at", session.moment().second().to_string()));
    let followed = Some(session.service).filter(|&service| service != Session::new(session.script().clone()).service);
    let followed =
        followed.and_then(|it| session.scenario().services.get(it)).map(|it| ("service", it.service_name.clone()));
    let written: String =
        attributes.iter().chain(&moment).chain(&followed).map(|(name, value)| format!(" {name}=\"{value}\"")).collect();
    let element = match site.untouched_built_in() {
        Some(id) => format!("<loop-scope scenario=\"{id}\"{written}>{title}</loop-scope>"),
        None => {
            // Escaped, so that no name in the scenario can close the script element.
            let json = session.scenario().to_value().to_string().replace('<', "\\u003c");
            format!("<loop-scope{written}>{title}\n<script type=\"application/json\">{json}</script>\n</loop-scope>")
        }
    };
    let query: Vec<String> = attributes.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let as_it_opens = moment.is_none() && session.service == Session::new(session.script().clone()).service;
    let id = site.untouched_built_in().filter(|_| as_it_opens);
    let frame = match id.map_or_else(|| session.link(), |id| Ok(id.to_owned())) {
        Err(problem) => error_line(site, Some(&text::problem(&problem))),
        Ok(fragment) => {
            let src =
                format!("{base}embed.html{}{}#{fragment}", if query.is_empty() { "" } else { "?" }, query.join("&"));
            let snippet = format!(
                "<iframe src=\"{}\" title=\"{title}\" width=\"100%\" height=\"640\" loading=\"lazy\" frameborder=\"0\"></iframe>",
                escaped(&src)
            );
            html! {
                <>
                    <CopyBox words={site.controller.words.borrow().clone()} label={say!("embedding.iframe")} text={snippet} />
                    <h3>{site.say(say!("embedding.preview"))}</h3>
                    // Keyed, so that a change makes a new frame rather than an entry in the page's history.
                    <div>{[html! { <iframe key={src.clone()} src={src.clone()} title={site.say(say!("embedding.preview"))} /> }].into_iter().collect::<Html>()}</div>
                </>
            }
        }
    };
    html! {
        <Modal site={site.clone()} title={say!("embedding.title")} wide=true>
            if session.comparison().is_some() {
                <p class="hint">{site.say(say!("embedding.one_run"))}</p>
            }
            {groups.into_iter().collect::<Html>()}
            <CopyBox words={site.controller.words.borrow().clone()} label={say!("embedding.element")} text={format!("<script src=\"{base}loopscope.js\" defer></script>\n{element}")} />
            {frame}
        </Modal>
    }
}
