//! A text box with line numbers, which marks the line of an error.

use std::ops::RangeInclusive;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub struct CodeBox<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub error_line: Option<u32>,
    pub label: String,
    pub area: &'a NodeRef,
    pub on_input: Callback<String>,
}

impl CodeBox<'_> {
    pub fn view(self) -> Html {
        let count = self.text.split('\n').count();
        let marked = self.error_line.map(|line| (line as usize).clamp(1, count));
        let numbers = |lines: RangeInclusive<usize>| lines.map(|line| format!("{line}\n")).collect::<String>();
        let oninput =
            self.on_input.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
        html! {
            <div class="code">
                <pre aria-hidden="true">
                    {numbers(1..=marked.map_or(count, |line| line - 1))}
                    if let Some(line) = marked {
                        <mark>{line}</mark>{numbers(line + 1..=count)}
                    }
                </pre>
                <textarea ref={self.area.clone()} rows={(count + 1).to_string()} wrap="off" spellcheck="false" {oninput}
                    value={self.text.to_owned()} aria-label={self.label} aria-invalid={marked.map(|_| "true")} />
            </div>
        }
    }
}

/// Selects a line of a [`CodeBox`], and brings its mark into sight.
pub fn select_line(area: &NodeRef, line: u32) -> Option<()> {
    let area = area.cast::<HtmlTextAreaElement>()?;
    let text = area.value();
    let index = line.checked_sub(1)? as usize;
    let length = |line: &str| line.encode_utf16().count() as u32;
    let start: u32 = text.lines().take(index).map(|line| length(line) + 1).sum();
    area.set_selection_range(start, start + text.lines().nth(index).map_or(0, length)).ok()?;
    area.focus().ok()?;
    area.parent_element()?.query_selector("mark").ok()??.scroll_into_view_with_bool(false);
    Some(())
}
