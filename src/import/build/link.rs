//! Decides which services there are and which task definition each runs, and makes up what the files lack.

use crate::import::node::Node;
use crate::import::pile::{Pile, Resource, Sort};
use crate::import::{Dialect, api, names, unknown};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::Origin;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// A service with its task definition.
pub struct Pair<'a> {
    pub name: String,
    pub named: Origin,
    pub service: Option<&'a Resource>,
    pub definition: Option<&'a Resource>,
    pub key: String,
    pub linked: Origin,
}

const FAMILY: &str = "family taskDefinitionArn";

/// Rounds the pile out: containers get a task definition, and running tasks speak for what was not pasted.
pub fn complete(pile: &mut Pile) {
    place_containers(pile);
    let tasks: Vec<Resource> = pile.all(Sort::Task).cloned().collect();
    let tasks = || tasks.iter().map(Resource::node);
    let mut families: BTreeSet<String> = pile.all(Sort::Definition).filter_map(|each| identity(each).0).collect();
    // The tasks that each service runs, until that service has been made up.
    let mut running = BTreeMap::<String, usize>::new();
    if pile.all(Sort::Service).count() == 0 {
        for (name, task) in tasks().filter_map(|task| Some((api::service_of(task)?, task))) {
            *running.entry(name).or_default() += usize::from(!task.get("desiredStatus").is("STOPPED"));
        }
    }
    for task in tasks() {
        let arn = task.get("taskDefinitionArn");
        if names::known_family(&arn.text().unwrap_or_default()).0.is_none_or(|family| families.insert(family)) {
            pile.add(Sort::Definition, Dialect::Api, "", definition_of(task));
        }
        if let Some((name, count)) = api::service_of(task).and_then(|name| running.remove_entry(&name)) {
            let body = json!({
                "serviceName": name, "taskDefinition": arn.value, "launchType": task.get("launchType").value,
                "runningCount": count,
            });
            pile.add(Sort::Service, Dialect::Api, "", body);
        }
    }
}

fn definition_of(task: Node) -> Value {
    let has_interface =
        task.get("attachments").items().iter().any(|each| each.get("type").is("ElasticNetworkInterface"));
    json!({
        "taskDefinitionArn": task.get("taskDefinitionArn").value,
        "cpu": task.get("cpu").value,
        "memory": task.get("memory").value,
        "networkMode": has_interface.then_some("awsvpc"),
    })
}

/// Loose containers fill the one task definition that lacks them, or else are a task definition themselves.
fn place_containers(pile: &mut Pile) {
    let lacks = |each: &Resource| {
        let containers = each.node().get("containerDefinitions");
        each.sort == Sort::Definition
            && (!containers.exists()
                || containers.text().is_some_and(|text| unknown::known_part(&text).trim().is_empty()))
    };
    let lacking: Vec<usize> = (0..pile.resources.len()).filter(|&at| lacks(&pile.resources[at])).collect();
    if let (Some(containers), &[at]) = (pile.only(Sort::Containers).map(|each| each.body.clone()), &lacking[..])
        && let Some(fields) = pile.resources[at].body.as_object_mut()
    {
        fields.retain(|key, _| !key.replace('_', "").eq_ignore_ascii_case("containerDefinitions"));
        fields.insert("containerDefinitions".to_owned(), containers);
        pile.resources.retain(|each| each.sort != Sort::Containers);
        pile.note(say!("import.containers_joined"));
    }
    for loose in pile.resources.iter_mut().filter(|each| each.sort == Sort::Containers) {
        loose.address = loose.node().get("name").text().and_then(|name| names::valid(&name)).unwrap_or_default();
        (loose.sort, loose.body) = (Sort::Definition, json!({ "containerDefinitions": loose.body }));
    }
}

fn identity(definition: &Resource) -> (Option<String>, Option<u64>) {
    let text = definition.node().get(FAMILY).text().unwrap_or_default();
    let arn = definition.node().get("taskDefinitionArn arn").text().unwrap_or_default();
    let revision = definition.node().get("revision").number().filter(|&revision| revision > 0);
    (names::known_family(&text).0, revision.or(names::family_and_revision(&arn).1))
}

/// The task definitions, by their family and then their revision.
struct Families<'a>(BTreeMap<String, BTreeMap<Option<u64>, &'a Resource>>);

impl<'a> Families<'a> {
    fn of(pile: &'a Pile) -> Self {
        let mut families = Self(BTreeMap::new());
        for definition in pile.all(Sort::Definition) {
            if let (Some(family), revision) = identity(definition) {
                families.0.entry(family).or_default().insert(revision, definition);
            }
        }
        families
    }

    /// The revision that a name asks for, or else the family's latest.
    fn find(&self, reference: Node) -> Option<&'a Resource> {
        let (family, revision) = names::known_family(&reference.text()?);
        let revisions = self.0.get(&family?)?;
        revision.and(revisions.get(&revision)).or(revisions.values().next_back()).copied()
    }
}

pub fn pairs<'a>(pile: &'a Pile, note: &mut dyn FnMut(Phrase)) -> Vec<Pair<'a>> {
    let (mut pairs, families) = (Pairs::default(), Families::of(pile));
    for service in pile.all(Sort::Service) {
        let (node, reference) = (service.node(), service.node().get("taskDefinition"));
        let found = pile.follow(Sort::Definition, reference, "arn").or_else(|| families.find(reference));
        let is_open = !reference.exists() || reference.is_unknown() || pile.only(Sort::Service).is_some();
        let definition = found.or(pile.only(Sort::Definition).filter(|_| is_open));
        let given = node.get("serviceName name serviceArn service");
        let name = given.text().or(pile.service_name.clone()).and_then(|name| names::valid(&name));
        let named = match name {
            _ if given.is_unknown() => Origin::Unresolved,
            Some(_) => Origin::File,
            None => Origin::Assumed,
        };
        let name = name.or(service.short_name()).or(definition.and_then(|each| identity(each).0));
        let linked = if found.is_some() { Origin::File } else { Origin::Assumed };
        let pair = pairs.add(name, named, Some(service), definition, linked);
        let wanted = reference.text().and_then(|text| names::family_and_revision(&text).1);
        let other_revision =
            found.and_then(|each| identity(each).1).zip(wanted).is_some_and(|(has, wanted)| has != wanted);
        match (found, definition) {
            (_, None) => note(say!("import.no_definition", service = &pair.name)),
            _ if found.is_none() || other_revision => {
                note(say!("import.paired", service = &pair.name, key = &pair.key))
            }
            _ => {}
        }
    }
    let had_services = !pairs.all.is_empty();
    for definition in pile.all(Sort::Definition) {
        let name = identity(definition).0.or(definition.short_name());
        if !had_services {
            let pair = pairs.add(name, Origin::Assumed, None, Some(definition), Origin::Assumed);
            note(say!("import.no_service", key = &pair.key));
        } else if pairs.key_of(definition).is_none() {
            note(say!("import.definition_unused", name = name.unwrap_or_default()));
        }
    }
    if pairs.all.is_empty() {
        let name = pile.messages.events.iter().find_map(|event| event.service.clone());
        pairs.add(name, Origin::Assumed, None, None, Origin::Assumed);
        note(say!("import.all_assumed"));
    }
    pairs.all
}

#[derive(Default)]
struct Pairs<'a> {
    all: Vec<Pair<'a>>,
    names: BTreeSet<String>,
    keys: BTreeSet<String>,
}

impl<'a> Pairs<'a> {
    fn key_of(&self, definition: &Resource) -> Option<String> {
        let uses = |pair: &&Pair| pair.definition.is_some_and(|own| std::ptr::eq(own, definition));
        self.all.iter().find(uses).map(|pair| pair.key.clone())
    }

    fn add(
        &mut self,
        name: Option<String>,
        named: Origin,
        service: Option<&'a Resource>,
        definition: Option<&'a Resource>,
        linked: Origin,
    ) -> &Pair<'a> {
        let name = names::unique(name.as_deref().unwrap_or("service"), |name| self.names.contains(name));
        let key = definition.and_then(|definition| self.key_of(definition)).unwrap_or_else(|| {
            let asked = service.and_then(|each| each.node().get("taskDefinition").text()).unwrap_or_default();
            let (family, revision) = definition.map_or(names::known_family(&asked), identity);
            let (family, revision) = (family.unwrap_or(name.clone()), revision.unwrap_or(1));
            let is_taken = |family: &str| self.keys.contains(&format!("{family}:{revision}"));
            format!("{}:{revision}", names::unique(&family, is_taken))
        });
        self.names.insert(name.clone());
        self.keys.insert(key.clone());
        self.all.push(Pair { name, named, service, definition, key, linked });
        &self.all[self.all.len() - 1]
    }
}
