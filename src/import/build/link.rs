//! Decides which services there are and which task definition each runs, and makes up what the files lack.

use super::sheet::{Fallback, Owner, Sheet, assumed, default};
use crate::import::inventory::{Inventory, Resource, ResourceType, Source, only};
use crate::import::node::Node;
use crate::import::notes::Guess;
use crate::import::{Dialect, Event, api, names, unknown};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Origin;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// A service with its task definition.
pub struct Pair<'a> {
    pub name: String,
    /// Where its name comes from.
    pub named: Origin,
    pub service: Option<&'a Resource>,
    pub definition: Option<&'a Resource>,
    pub key: String,
    /// How it is known that it runs that task definition.
    pub linked: Origin,
    pub outgoing: Option<Outgoing<'a>>,
}

/// The revision that a deployment under way is replacing.
pub struct Outgoing<'a> {
    pub key: String,
    pub definition: Option<&'a Resource>,
    /// Its tasks, of which there is at least one.
    pub running: u64,
    /// The new revision's tasks.
    pub replaced: u64,
}

impl<'a> Pair<'a> {
    /// What ECS printed of a service that the files declare too.
    pub fn described(&self) -> Option<&'a Resource> {
        self.service?.described.as_deref()
    }

    /// Where to read how it is doing, as against how it is set up.
    pub fn state(&self) -> Node<'a> {
        self.described().or(self.service).map_or(Node::absent(), Resource::node)
    }

    pub fn node(&self) -> Node<'_> {
        self.service.map_or(Node::absent(), Resource::node)
    }

    pub fn dialect(&self) -> Dialect {
        self.service.or(self.definition).map_or(Dialect::Api, |resource| resource.dialect)
    }

    /// A value that AWS fills in, which is only our guess if the service itself was never seen.
    pub fn usual(&self, value: impl Into<Value>) -> Fallback {
        let seen = self.service.is_some() && (!self.node().has("runningCount") || self.node().has("desiredCount"));
        if seen { default(value) } else { assumed(value) }
    }

    pub fn open(&self, sheet: &mut Sheet, index: usize) {
        sheet.open(Owner::Service(self.name.clone()), format!("/services/{index}"), self.dialect());
    }

    /// Its running tasks, if it was described. A definition that is kept in a repository may hold a stale count.
    pub fn running_count(&self, inventory: &Inventory) -> Option<u64> {
        let node = self.state();
        let is_live = node.has(LIVE)
            || [ResourceType::Instance, ResourceType::Task]
                .into_iter()
                .any(|resource_type| inventory.all(resource_type).next().is_some());
        if is_live { node.get("runningCount").number() } else { None }
    }

    /// The service's events. One whose name is not known takes them all.
    pub fn events<'p>(&self, inventory: &'p Inventory) -> impl Iterator<Item = &'p Event> {
        let is_nameless = self.named != Origin::File && inventory.all(ResourceType::Service).nth(1).is_none();
        inventory.messages.events.iter().filter(move |event| is_nameless || event.service.as_ref() == Some(&self.name))
    }
}

const NAME: &str = "serviceName name serviceArn service";
const FAMILY: &str = "family taskDefinitionArn";
/// A service's fields that only ECS's own output has.
const LIVE: &str = "serviceArn deployments events createdAt";

pub fn is_described(service: &Resource) -> bool {
    service.dialect == Dialect::Api && service.node().has(LIVE)
}

/// Gives loose containers a task definition, and makes the task definitions and services that only running tasks name.
pub fn complete(inventory: &mut Inventory) {
    place_containers(inventory);
    // What is made up from here on is in no file.
    inventory.source = Source::default();
    let tasks: Vec<Resource> = inventory.all(ResourceType::Task).cloned().collect();
    let tasks = || tasks.iter().map(Resource::node);
    let mut families: BTreeSet<String> =
        inventory.all(ResourceType::Definition).filter_map(|each| identity(each).0).collect();
    // The tasks that each service runs, until that service has been made up.
    let mut running = BTreeMap::<String, usize>::new();
    if inventory.all(ResourceType::Service).count() == 0 {
        for (name, task) in tasks().filter_map(|task| Some((api::service_of(task)?, task))) {
            *running.entry(name).or_default() += usize::from(!task.get("desiredStatus").is("STOPPED"));
        }
    }
    for task in tasks() {
        let arn = task.get("taskDefinitionArn");
        let (family, _) = names::known_family(&arn.text().unwrap_or_default());
        if family.as_ref().is_none_or(|family| !families.contains(family)) {
            families.extend(family);
            inventory.add(ResourceType::Definition, Dialect::Api, "", definition_of(task));
        }
        let unmade = api::service_of(task).and_then(|name| running.remove_entry(&name));
        if let Some((name, count)) = unmade {
            let body = json!({
                "serviceName": name, "taskDefinition": arn.value, "launchType": task.get("launchType").value,
                "runningCount": count,
            });
            inventory.add(ResourceType::Service, Dialect::Api, "", body);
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
fn place_containers(inventory: &mut Inventory) {
    let lacks = |each: &Resource| {
        let containers = each.node().get("containerDefinitions");
        each.resource_type == ResourceType::Definition
            && (!containers.exists()
                || containers.text().is_some_and(|text| unknown::known_part(&text).trim().is_empty()))
    };
    let lacking: Vec<usize> = (0..inventory.resources.len()).filter(|&at| lacks(&inventory.resources[at])).collect();
    if let (Some(containers), &[at]) =
        (inventory.only(ResourceType::Containers).map(|each| each.body.clone()), &lacking[..])
        && let Some(fields) = inventory.resources[at].body.as_object_mut()
    {
        fields.retain(|key, _| !key.replace('_', "").eq_ignore_ascii_case("containerDefinitions"));
        fields.insert("containerDefinitions".to_owned(), containers);
        // It is now made of two files.
        inventory.resources[at].source.declared_in = None;
        inventory.resources.retain(|each| each.resource_type != ResourceType::Containers);
        inventory.note(say!("import.containers_joined"));
    }
    for loose in inventory.resources.iter_mut().filter(|each| each.resource_type == ResourceType::Containers) {
        loose.address = loose.node().get("name").text().and_then(|name| names::valid(&name)).unwrap_or_default();
        loose.resource_type = ResourceType::Definition;
        loose.body = json!({ "containerDefinitions": loose.body });
    }
}

fn family_name(definition: &Resource) -> Option<String> {
    identity(definition).0.or(definition.short_name())
}

/// A task definition's family and revision, as far as they are known.
fn identity(definition: &Resource) -> (Option<String>, Option<u64>) {
    let text = definition.node().get(FAMILY).text().unwrap_or_default();
    let arn = definition.node().get("taskDefinitionArn arn").text().unwrap_or_default();
    let revision = definition.node().get("revision").number().filter(|&revision| revision > 0);
    (names::known_family(&text).0, revision.or(names::family_and_revision(&arn).1))
}

type Revisions<'a> = BTreeMap<Option<u64>, &'a Resource>;

/// The task definitions, by their family, their scope and then their revision.
struct Families<'a>(BTreeMap<String, BTreeMap<usize, Revisions<'a>>>);

impl<'a> Families<'a> {
    fn of(inventory: &'a Inventory) -> Self {
        let mut families = Self(BTreeMap::new());
        for definition in inventory.all(ResourceType::Definition) {
            if let (Some(family), revision) = identity(definition) {
                let scopes = families.0.entry(family).or_default();
                scopes.entry(definition.source.scope).or_default().insert(revision, definition);
            }
        }
        families
    }

    /// Those in the scope of `owner`, or else in the only scope that has the family.
    fn revisions(&self, family: &str, owner: &Resource) -> Option<&Revisions<'a>> {
        let scopes = self.0.get(family)?;
        scopes.get(&owner.source.scope).or(only(scopes.values()))
    }

    /// The revision that a service names, or else the family's latest.
    fn find(&self, service: &Resource) -> Option<&'a Resource> {
        let (family, revision) = names::known_family(&service.node().get("taskDefinition").text()?);
        let revisions = self.revisions(&family?, service)?;
        revision.and(revisions.get(&revision)).or(revisions.values().next_back()).copied()
    }

    fn has_later_copy_of(&self, definition: &Resource) -> bool {
        let (family, revision) = identity(definition);
        let kept = family.and_then(|family| self.revisions(&family, definition)?.get(&revision));
        kept.is_some_and(|kept| !std::ptr::eq(*kept, definition))
    }

    fn exactly(&self, family: &str, revision: u64, service: &Resource) -> Option<&'a Resource> {
        self.revisions(family, service)?.get(&Some(revision)).copied()
    }
}

pub fn name_of(inventory: &Inventory, service: &Resource) -> (Option<String>, Origin) {
    let service = service.described.as_deref().unwrap_or(service);
    let given = service.node().get(NAME);
    let text = given.text().map(|text| inventory.spelt_out(&text));
    let is_open = given.doubt().is_some() || text.as_ref().is_some_and(|text| unknown::names(text).next().is_some());
    let of_ecspresso = if service.dialect == Dialect::Api { inventory.service_name.clone() } else { None };
    let name = text.or(of_ecspresso).and_then(|name| names::valid(&name));
    let origin = match name {
        _ if is_open => Origin::Unresolved,
        Some(_) => Origin::File,
        None => Origin::Assumed,
    };
    (name.or(service.short_name()), origin)
}

/// That of a service's task definition, if the inputs spell it out.
pub fn family_of(inventory: &Inventory, service: &Resource) -> Option<String> {
    let reference = service.node().get("taskDefinition");
    let definition = inventory.follow(ResourceType::Definition, service, reference, "arn");
    let family = definition.map_or(reference, |own| own.node().get(FAMILY));
    names::known_family(&family.text().filter(|_| family.variable().is_none())?).0
}

fn has_name_from_ecs(service: &Resource) -> bool {
    service.described.is_some() || is_described(service)
}

/// The names that services of more than one root or stack have.
fn shared_names(inventory: &Inventory) -> BTreeSet<String> {
    let mut scopes = BTreeMap::<String, BTreeSet<usize>>::new();
    for service in inventory.all(ResourceType::Service) {
        if let (Some(name), _) = name_of(inventory, service) {
            scopes.entry(name).or_default().insert(service.source.scope);
        }
    }
    scopes.into_iter().filter(|(_, scopes)| scopes.len() > 1).map(|(name, _)| name).collect()
}

/// For a service whose reference leads nowhere: the only task definition, unless the service plainly means another.
fn likely_definition<'a>(inventory: &'a Inventory, service: &Resource) -> Option<&'a Resource> {
    let reference = service.node().get("taskDefinition");
    let is_open = !reference.exists() || reference.is_unknown() || inventory.only(ResourceType::Service).is_some();
    if is_open {
        inventory.only_beside(ResourceType::Definition, service).or(inventory.only(ResourceType::Definition))
    } else {
        None
    }
}

pub fn pairs<'a>(inventory: &'a Inventory, note: &mut dyn FnMut(Phrase)) -> Vec<Pair<'a>> {
    let described = inventory.all(ResourceType::Service).filter(|each| has_name_from_ecs(each));
    let reserved = described.filter_map(|each| name_of(inventory, each).0).collect();
    let mut pairs = Pairs { reserved, ..Pairs::default() };
    let families = Families::of(inventory);
    let shared = shared_names(inventory);
    for service in inventory.all(ResourceType::Service) {
        pairs.add_service(inventory, service, &families, &shared, note);
    }
    for index in 0..pairs.all.len() {
        pairs.follow_deployment(index, &families).into_iter().for_each(&mut *note);
    }
    if pairs.all.is_empty() {
        pairs.make_up_services(inventory, note);
    } else {
        pairs.note_unused_definitions(inventory, &families, note);
    }
    pairs.all
}

#[derive(Default)]
struct Pairs<'a> {
    all: Vec<Pair<'a>>,
    names: BTreeSet<String>,
    /// The names of described services, which keep them, as their events go by name.
    reserved: BTreeSet<String>,
    keys: BTreeSet<String>,
}

impl<'a> Pairs<'a> {
    fn add_service(
        &mut self,
        inventory: &'a Inventory,
        service: &'a Resource,
        families: &Families<'a>,
        shared_names: &BTreeSet<String>,
        note: &mut dyn FnMut(Phrase),
    ) {
        let mut reference = service.node().get("taskDefinition");
        let mut found =
            inventory.follow(ResourceType::Definition, service, reference, "arn").or_else(|| families.find(service));
        if let Some(described) = service.described.as_deref().filter(|_| found.is_none()) {
            reference = described.node().get("taskDefinition");
            found = families.find(described);
        }
        let definition = found.or_else(|| likely_definition(inventory, service));
        let (name, mut named) = name_of(inventory, service);
        let mut name = name.or(definition.and_then(|each| identity(each).0));
        if let Some(own) = name.clone().filter(|_| !has_name_from_ecs(service)) {
            // Each environment's copy is called after its root or its stack.
            if let Some(scope) = inventory.scope_name(service).filter(|_| shared_names.contains(&own)) {
                name = names::valid(&format!("{own}-{scope}"));
                named = Origin::Assumed;
            } else if self.reserved.contains(&own) {
                name = Some(names::unique(&own, |name| self.reserved.contains(name)));
                named = Origin::Assumed;
            }
        }
        let linked = if found.is_some() && reference.doubt().is_none() { Origin::File } else { Origin::Assumed };
        let pair = self.add(name.clone(), named, Some(service), definition, linked);
        if let Some(name) = name
            && named == Origin::File
            && name != pair.name
        {
            note(say!("import.namesake", name = name, service = &pair.name));
        }
        let given = service.node().get(NAME);
        if !given.is_unknown() && given.text().is_some_and(|text| !names::is_valid(names::without_arn(&text))) {
            note(say!("import.renamed", service = &pair.name));
        }
        let wanted = reference.text().and_then(|text| names::family_and_revision(&text).1);
        let is_other_revision =
            found.and_then(|each| identity(each).1).zip(wanted).is_some_and(|(has, wanted)| has != wanted);
        if definition.is_none() {
            note(say!("import.no_definition", service = &pair.name));
        } else if found.is_none() || is_other_revision {
            note(say!("import.paired", service = &pair.name, key = &pair.key));
        }
    }

    /// One for each task definition, or with none a wholly assumed one.
    fn make_up_services(&mut self, inventory: &'a Inventory, note: &mut dyn FnMut(Phrase)) {
        let reported = inventory.messages.events.iter().find_map(|event| event.service.clone());
        for definition in inventory.all(ResourceType::Definition) {
            let name = inventory.only(ResourceType::Definition).and(reported.clone()).or(family_name(definition));
            let pair = self.add(name, Origin::Assumed, None, Some(definition), Origin::Assumed);
            note(say!("import.no_service", key = &pair.key));
        }
        if self.all.is_empty() {
            self.add(reported, Origin::Assumed, None, None, Origin::Assumed);
            note(Guess::WholeService.phrase());
        }
    }

    fn note_unused_definitions(&self, inventory: &Inventory, families: &Families, note: &mut dyn FnMut(Phrase)) {
        for definition in inventory.all(ResourceType::Definition).filter(|each| self.key_of(each).is_none()) {
            let name = family_name(definition).unwrap_or_default();
            if families.has_later_copy_of(definition) {
                note(say!("import.definition_twice", name = &name));
            }
            let key = name + &identity(definition).1.map_or(String::new(), |revision| format!(":{revision}"));
            let is_declared_too = self.all.iter().any(|pair| pair.described().is_some() && pair.key == key);
            note(match is_declared_too {
                true => say!("import.definition_declared", name = key),
                false => say!("import.definition_unused", name = key),
            });
        }
    }

    fn key_of(&self, definition: &Resource) -> Option<String> {
        let revisions = self.all.iter().flat_map(|pair| {
            [(pair.definition, &pair.key)].into_iter().chain(pair.outgoing.iter().map(|old| (old.definition, &old.key)))
        });
        let mut same = revisions.filter(|(own, _)| own.is_some_and(|own| std::ptr::eq(own, definition)));
        same.next().map(|(_, key)| key.clone())
    }

    fn new_key(&mut self, family: &str, revision: u64) -> String {
        let family = names::unique(family, |family| self.keys.contains(&format!("{family}:{revision}")));
        let key = format!("{family}:{revision}");
        self.keys.insert(key.clone());
        key
    }

    /// Finds the revision that a service is leaving, and says what is made of a deployment under way.
    fn follow_deployment(&mut self, index: usize, families: &Families<'a>) -> Option<Phrase> {
        let Pair { service, definition: new, .. } = self.all[index];
        let resource = self.all[index].described().or(service)?;
        let service = resource.node();
        let name = self.all[index].name.clone();
        let deployments = service.get("deployments").items();
        let count = |deployment: &Node, field| deployment.get(field).number().unwrap_or(0);
        let [newest, _, ..] = &deployments[..] else { return None };
        let replaced = count(newest, "runningCount");
        let desired = count(newest, "desiredCount");
        let revision_of = |node: &Node| names::known_family(&node.get("taskDefinition").text().unwrap_or_default());
        let older = deployments.iter().filter(|each| revision_of(each) != revision_of(&service));
        let running = older.clone().map(|each| count(each, "runningCount")).sum();
        let old = older
            .filter(|each| count(each, "runningCount") > 0)
            .max_by_key(|each| count(each, "runningCount"))
            .map(revision_of);
        let finished = say!("import.mid_deployment", service = &name, running = replaced, desired = desired);
        let (Some((Some(family), Some(revision))), Some(new)) = (old, new) else { return Some(finished) };
        let definition = families.exactly(&family, revision, resource);
        if definition.is_some_and(|old| std::ptr::eq(old, new)) {
            return Some(finished);
        }
        let key = definition.and_then(|old| self.key_of(old)).unwrap_or_else(|| self.new_key(&family, revision));
        let new = &self.all[index].key;
        let mut sentences =
            vec![say!("import.replayed", service = name, old = &key, new = new, running = replaced, desired = desired)];
        sentences.extend(definition.is_none().then(|| say!("import.old_assumed", old = &key)));
        self.all[index].outgoing = Some(Outgoing { key, definition, running, replaced });
        Some(say!("just", it = Arg::Sentences(sentences)))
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
            let (mut family, mut revision) = definition.map_or(names::known_family(&asked), identity);
            // The files do not number their revision, so it is called as ECS calls the service's.
            let running = service.and_then(|each| each.described.as_ref()?.node().get("taskDefinition").text());
            if let Some(running) = running.map(|text| names::known_family(&text))
                && (definition.is_none() || (revision.is_none() && family == running.0))
            {
                (family, revision) = running;
            }
            self.new_key(family.as_ref().unwrap_or(&name), revision.unwrap_or(1))
        });
        self.names.insert(name.clone());
        self.all.push(Pair { name, named, service, definition, key, linked, outgoing: None });
        &self.all[self.all.len() - 1]
    }
}
