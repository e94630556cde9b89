//! Text with `${}` and `%{}` in it: strings, heredocs and template files.

use super::module::Module;
use super::values::{Scope, certain_entries, error, truth, written};
use crate::import::kind::plain;
use crate::import::unknown;
use hcl::Template;
use hcl::template::{Directive, Element, Strip};
use serde_json::Value;

impl Module<'_> {
    pub fn render_text(&self, text: &Value, variables: &Value) -> Value {
        let scope = Scope::of(unknown::unwrap(variables).0.as_object().cloned().unwrap_or_default());
        let (text, doubt) = unknown::unwrap(text);
        unknown::doubted(plain(text).parse().map_or(text.clone(), |template| self.render(&template, &scope)), doubt)
    }

    pub fn render(&self, template: &Template, scope: &Scope) -> Value {
        match template.elements() {
            // As in Terraform 0.11's "${var.list}", a lone value keeps its type.
            [Element::Interpolation(only)] => self.evaluate(&only.expr, scope),
            _ => self.text(template, [Strip::None; 2], scope),
        }
    }

    /// `around` has the markers of the tags before and after the template.
    fn text(&self, template: &Template, around: [Strip; 2], scope: &Scope) -> Value {
        let elements = template.elements();
        let mut text = String::new();
        for (at, element) in elements.iter().enumerate() {
            let part = match element {
                Element::Literal(literal) => {
                    let before = at.checked_sub(1).map_or(around[0], |earlier| markers(&elements[earlier])[1]);
                    let after = elements.get(at + 1).map_or(around[1], |next| markers(next)[0]);
                    stripped(literal, before, after).into()
                }
                Element::Interpolation(interpolation) => self.evaluate(&interpolation.expr, scope),
                Element::Directive(directive) => self.budget.spend(|| self.direct(directive, scope)),
            };
            text += &written(&if part.is_null() { error() } else { part });
        }
        text.into()
    }

    fn direct(&self, directive: &Directive, scope: &Scope) -> Value {
        match directive {
            Directive::If(choice) => {
                let condition = self.evaluate(&choice.cond_expr, scope);
                match (truth(&condition), &choice.false_template) {
                    (Some(true), None) => {
                        self.text(&choice.true_template, [choice.if_strip, choice.endif_strip], scope)
                    }
                    (Some(true), Some(_)) => {
                        self.text(&choice.true_template, [choice.if_strip, choice.else_strip], scope)
                    }
                    (Some(false), Some(branch)) => self.text(branch, [choice.else_strip, choice.endif_strip], scope),
                    (Some(false), None) => "".into(),
                    (None, _) => unknown::made_from(&[condition], ""),
                }
            }
            Directive::For(each) => {
                let collection = self.evaluate(&each.collection_expr, scope);
                let Some(entries) = certain_entries(&collection) else {
                    return unknown::made_from(&[collection], "");
                };
                let turn = |entry| {
                    let scope = scope.in_loop(each.key_var.as_deref(), &each.value_var, entry);
                    written(
                        &self.budget.spend(|| self.text(&each.template, [each.for_strip, each.endfor_strip], &scope)),
                    )
                };
                entries.into_iter().map(turn).collect::<String>().into()
            }
        }
    }
}

/// The `~` markers of an element's first tag and of its last.
fn markers(element: &Element) -> [Strip; 2] {
    match element {
        Element::Literal(_) => [Strip::None; 2],
        Element::Interpolation(interpolation) => [interpolation.strip; 2],
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => [choice.if_strip, choice.endif_strip],
            Directive::For(each) => [each.for_strip, each.endfor_strip],
        },
    }
}

/// A marker takes the white space of the one line beside it.
fn stripped(mut literal: &str, before: Strip, after: Strip) -> &str {
    if before.strip_end() {
        let line = literal.split_inclusive('\n').next().unwrap_or_default();
        literal = &literal[line.len() - line.trim_start().len()..];
    }
    if after.strip_start() {
        let line = literal.split_inclusive('\n').next_back().unwrap_or_default();
        literal = &literal[..literal.len() - (line.len() - line.trim_end().len())];
    }
    literal
}
