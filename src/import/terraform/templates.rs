//! Text with `${}` and `%{}` in it: strings, heredocs and template files.

use super::declarations::Module;
use super::evaluate::Scope;
use super::values::{entries, truth};
use crate::import::kind::{as_text, plain};
use crate::import::unknown;
use hcl::Template;
use hcl::template::{Directive, Element};
use serde_json::Value;

impl Module<'_> {
    pub fn render_text(&self, text: &Value, variables: &Value) -> Value {
        let scope = Scope::of(unknown::unwrap(variables).0.as_object().cloned().unwrap_or_default());
        plain(text).parse().map_or(text.clone(), |template| self.render(&template, &scope))
    }

    pub fn render(&self, template: &Template, scope: &Scope) -> Value {
        let part = |element: &Element| match element {
            Element::Literal(text) => text.as_str().into(),
            Element::Interpolation(interpolation) => self.evaluate(&interpolation.expr, scope),
            Element::Directive(directive) => self.budget.spend(|| self.direct(directive, scope)),
        };
        match template.elements() {
            // As in Terraform 0.11's "${var.list}", a lone value keeps its type.
            [only] => part(only),
            elements => elements.iter().map(|element| as_text(&part(element))).collect::<String>().into(),
        }
    }

    fn direct(&self, directive: &Directive, scope: &Scope) -> Value {
        match directive {
            Directive::If(choice) => {
                let condition = self.evaluate(&choice.cond_expr, scope);
                let branch = match truth(&condition) {
                    Some(true) => Some(&choice.true_template),
                    Some(false) => choice.false_template.as_ref(),
                    None => return unknown::made_from(&[condition], ""),
                };
                branch.map_or("".into(), |branch| self.render(branch, scope))
            }
            Directive::For(each) => {
                let collection = self.evaluate(&each.collection_expr, scope);
                let Some(entries) = entries(&collection) else { return unknown::made_from(&[collection], "") };
                let turn = |entry| {
                    let scope = scope.in_loop(each.key_var.as_deref(), &each.value_var, entry);
                    as_text(&self.budget.spend(|| self.render(&each.template, &scope)))
                };
                entries.into_iter().map(turn).collect::<String>().into()
            }
        }
    }
}
