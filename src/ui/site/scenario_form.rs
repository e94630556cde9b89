//! The editor's form: the run, its instances, its capacity providers and which services there are.

use crate::phrase::Phrase;
use crate::say;
use crate::scenario::instance_types;
use crate::ui::form::{Form, plain_options};
use crate::ui::player::button;
use serde_json::{Value, json};
use yew::prelude::*;

/// Longer lists are for the text editor.
const MOST_ROWS: usize = 12;

fn rows<'a>(scenario: &'a Value, list: &str) -> impl Iterator<Item = (usize, &'a Value)> {
    scenario[list].as_array().into_iter().flatten().enumerate().take(MOST_ROWS)
}

fn name<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap_or_default()
}

/// `stem`, or else `stem2`, `stem3`… whichever no row has yet.
fn unused(scenario: &Value, list: &str, field: &str, stem: &str) -> String {
    let is_free =
        |candidate: &String| scenario[list].as_array().into_iter().flatten().all(|row| row[field] != **candidate);
    [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{number}"))).find(is_free).unwrap_or_default()
}

fn push(scenario: &mut Value, list: &str, row: Value) {
    match &mut scenario[list] {
        Value::Array(rows) => rows.push(row),
        absent => *absent = json!([row]),
    }
}

fn add_service(scenario: &mut Value, stem: &str, definition: Value, mut service: Value) {
    let name = unused(scenario, "services", "serviceName", stem);
    let key = format!("{name}:1");
    (service["serviceName"], service["taskDefinition"]) = (name.into(), key.clone().into());
    scenario["taskDefinitions"][key] = definition;
    push(scenario, "services", service);
}

impl Form<'_> {
    fn edit_button(&self, label: Phrase, edit: impl Fn(&mut Value) + 'static) -> Html {
        let value = self.value.clone();
        let onclick = self.on_change.reform(move |_| {
            let mut value = value.clone();
            edit(&mut value);
            value
        });
        button("", self.say(label), onclick)
    }

    fn remove_button(&self, list: &'static str, index: usize, name: &str) -> Html {
        self.edit_button(say!("form.remove", name = name), move |scenario| {
            drop(scenario[list].as_array_mut().map(|rows| rows.remove(index)))
        })
    }

    fn machine(&self, at: &str) -> Vec<Html> {
        let about = |known: &instance_types::InstanceType| match known.measured {
            true => say!("form.measured", name = known.name, memory = known.memory),
            false => say!("form.estimated", name = known.name, memory = known.memory),
        };
        let mut types = plain_options(&[""]);
        types.extend(instance_types::ALL.iter().map(|known| (known.name.to_owned(), self.say(about(known)))));
        vec![
            self.number(&format!("{at}/count"), say!("field.count")),
            self.choice(&format!("{at}/instanceType"), say!("field.instance_type"), &types),
            self.number(&format!("{at}/cpu"), say!("field.cpu")),
            self.number(&format!("{at}/memory"), say!("field.memory")),
            self.number(&format!("{at}/gpu"), say!("field.gpu")),
            self.number(&format!("{at}/enis"), say!("field.enis")),
            self.number(&format!("{at}/pricePerHour"), say!("field.price")),
            self.pairs(&format!("{at}/attributes"), say!("field.attributes")),
        ]
    }

    pub(super) fn scenario(&self) -> Html {
        let run = vec![
            self.text("/title", say!("field.title")),
            self.number("/seed", say!("field.seed")),
            self.number("/until", say!("field.until")),
            self.number("/openAt", say!("field.open_at")),
            self.list("/zones", say!("field.zones")),
        ];
        let mut groups = vec![self.group(say!("group.run"), true, run)];
        for (index, instance) in rows(self.value, "instances") {
            let mut fields = self.machine(&format!("/instances/{index}"));
            fields.extend([
                self.text(&format!("/instances/{index}/zone"), say!("field.zone")),
                self.remove_button("instances", index, name(instance, "id")),
            ]);
            groups.push(self.group(say!("group.instance", name = name(instance, "id")), false, fields));
        }
        for (index, provider) in rows(self.value, "capacityProviders") {
            let at = |field: &str| format!("/capacityProviders/{index}/{field}");
            let mut fields = self.machine(&at("instance"));
            fields.extend([
                self.number(&at("minSize"), say!("field.fewest_instances")),
                self.number(&at("maxSize"), say!("field.most_instances")),
                self.number(&at("managedScaling/targetCapacity"), say!("field.target_capacity")),
                self.enabled(&at("managedTerminationProtection"), say!("field.protection")),
                self.remove_button("capacityProviders", index, name(provider, "name")),
            ]);
            groups.push(self.group(say!("group.provider", name = name(provider, "name")), false, fields));
        }
        let removals = rows(self.value, "services")
            .map(|(index, service)| self.remove_button("services", index, name(service, "serviceName")));
        let note = html! { <p class="hint long">{self.say(say!("form.services"))}</p> };
        groups.push(self.group(say!("group.services"), false, [note].into_iter().chain(removals).collect()));
        html! { <>{groups}<div class="row">{self.additions()}</div></> }
    }

    fn additions(&self) -> Vec<Html> {
        let size = || json!({ "cpu": 256, "memory": 512 });
        vec![
            self.edit_button(say!("form.add_instance"), |scenario| {
                let id = unused(scenario, "instances", "id", "extra");
                push(scenario, "instances", json!({ "id": id, "instanceType": "t3.medium" }));
            }),
            self.edit_button(say!("form.add_provider"), |scenario| {
                let name = unused(scenario, "capacityProviders", "name", "pool");
                let instance = json!({ "id": name, "instanceType": "t3.medium" });
                push(
                    scenario,
                    "capacityProviders",
                    json!({ "name": name, "instance": instance, "managedScaling": {} }),
                );
            }),
            self.edit_button(say!("form.add_service"), move |scenario| {
                add_service(scenario, "api", size(), json!({ "desiredCount": 2 }))
            }),
            self.edit_button(say!("form.add_daemon"), |scenario| {
                add_service(
                    scenario,
                    "logs",
                    json!({ "cpu": 64, "memory": 256 }),
                    json!({ "schedulingStrategy": "DAEMON" }),
                );
            }),
            self.edit_button(say!("form.add_fargate"), |scenario| {
                let definition = json!({ "cpu": 256, "memory": 512, "networkMode": "awsvpc" });
                add_service(scenario, "jobs", definition, json!({ "desiredCount": 3, "launchType": "FARGATE" }));
            }),
        ]
    }
}
