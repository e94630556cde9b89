//! A service's settings and its task definition: as an update now, from the start, or as a comparison.

use super::dialog::{Modal, error_line};
use super::{Site, SiteProps, providers};
use crate::playback::{Change, Comparison, Offer, offers};
use crate::scenario::patch::put;
use crate::scenario::read::Document;
use crate::scenario::*;
use crate::ui::form::{Form, plain_options};
use crate::ui::player::button;
use crate::world::{Service as Record, World};
use crate::{say, text};
use serde_json::{Value, json};
use std::rc::Rc;
use yew::prelude::*;

const MOST_RULES: usize = 5;

fn rule_code(rule: &PlacementRule) -> String {
    brief_value(&rule.rule().map_or_else(|| rule.clone(), |rule| (&rule).into())).to_string()
}

/// The form's value: the settings with their defaults spelt out, the task definition, and flat forms of the lists.
fn initial(scenario: &Scenario, service: &Record) -> Value {
    let (spec, breaker) = (&service.spec, service.spec.breaker());
    let mut value = json!({ "service": brief_value(&***spec), "task": brief_value(&service.current().revision.definition), "rules": {}, "expressions": {} });
    let mut set = |pointer: &str, to: Value| put(&mut value, pointer, Some(to));
    if !spec.is_daemon() {
        set("/service/desiredCount", service.desired.into());
    }
    set("/service/deploymentConfiguration/minimumHealthyPercent", spec.minimum_percent().into());
    set("/service/deploymentConfiguration/maximumPercent", spec.maximum_percent().into());
    set(
        "/service/deploymentConfiguration/deploymentCircuitBreaker/resetOnHealthyTask",
        breaker.resets_on_healthy().into(),
    );
    set("/service/healthCheckGracePeriodSeconds", spec.grace_period().into());
    if let Some(group) = spec.target_group {
        set("/service/targetGroup", target_group(group));
    }
    if let Some(rule) = spec.watchdog {
        set("/service/watchdog", watchdog(rule));
    }
    set("/shares", providers::initial(scenario, spec));
    set("/distinct", spec.constraints.distinct_instance.into());
    spec.strategy().iter().zip(0..).for_each(|(rule, index)| set(&format!("/rules/{index}"), rule_code(rule).into()));
    let expressions = spec.constraints().iter().filter_map(|constraint| constraint.expression.clone());
    expressions.zip(0..).for_each(|(expression, index)| set(&format!("/expressions/{index}"), expression.into()));
    value
}

fn target_group(group: TargetGroup) -> Value {
    json!({ "interval": group.interval(), "unhealthyThreshold": group.unhealthy_threshold(), "deregistrationDelay": group.deregistration_delay() })
}

fn watchdog(rule: Watchdog) -> Value {
    brief_value(&Watchdog {
        limit_mb: Some(rule.limit()),
        poll_seconds: Some(rule.poll()),
        restart_seconds: Some(rule.restart()),
        cooldown_seconds: Some(rule.cooldown()),
        gate_jobs: Some(rule.gates()),
        ..rule
    })
}

/// The service that a form's value stands for.
fn service_of(form: &Value) -> Value {
    let listed = |name: &'static str| (0..10).filter_map(move |index: u32| form[name][index.to_string()].as_str());
    let mut service = form["service"].clone();
    // An update keeps what is left out, so a field that was emptied has to say so.
    for (pointer, none) in [("/jobs/arrivals", Value::Array(Vec::new())), ("/jobs/perHour", 0.into())] {
        if service.get("jobs").is_some() && service.pointer(pointer).is_none() {
            put(&mut service, pointer, Some(none));
        }
    }
    service["placementStrategy"] =
        listed("rules").filter_map(|code| serde_json::from_str::<Value>(code).ok()).collect();
    service["capacityProviderStrategy"] = providers::strategy(form);
    let distinct = (form["distinct"] == true).then(|| json!({ "type": "distinctInstance" }));
    service["placementConstraints"] = distinct
        .into_iter()
        .chain(listed("expressions").map(|text| json!({ "type": "memberOf", "expression": text })))
        .collect();
    service
}

/// What the form changed: an update with just those fields, and the task definition if it differs.
fn changes(before: &Value, after: &Value) -> Result<(ServiceUpdate, Option<TaskDefinition>), Problem> {
    let (old, new) = (service_of(before), service_of(after));
    let changed = new.as_object().into_iter().flatten().filter(|(name, value)| old[name.as_str()] != **value);
    let mut update: Value = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
    // These keep their value one by one, so the update need name only those that differ.
    for limit in ["minimumHealthyPercent", "maximumPercent", "deploymentCircuitBreaker"] {
        let pointer = format!("/deploymentConfiguration/{limit}");
        if old.pointer(&pointer) == new.pointer(&pointer) {
            put(&mut update, &pointer, None);
        }
    }
    update["service"] = old["serviceName"].clone();
    let removed: Vec<&str> = ["/targetGroup", "/autoScaling", "/watchdog", "/watchdog/cooldownAfterProgressSeconds"]
        .into_iter()
        .filter(|&part| old.pointer(part).is_some() && new.pointer(part).is_none())
        .filter_map(|part| part.rsplit('/').next())
        .collect();
    put(&mut update, "/remove", (!removed.is_empty()).then(|| removed.into()));
    let definition =
        (before["task"] != after["task"]).then(|| Document::from(after["task"].clone()).typed()).transpose()?;
    Ok((Document::from(update).typed()?, definition))
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    Now,
    FromStart,
    Compare,
}

impl Site {
    fn apply_settings(&self, before: &Value, after: &Value, when: When) -> Result<(), Problem> {
        let (mut update, definition) = changes(before, after)?;
        let key = before["service"]["taskDefinition"].as_str().unwrap_or_default();
        if when == When::Compare {
            if definition.is_some() {
                return Err(say!("settings.compare_definition").into());
            }
            let comparison = Comparison::new(&update.service.clone(), Change::Settings(Box::new(update)));
            self.controller.change(&mut |session| session.compare(Some(comparison.clone())))?;
            return Ok(());
        }
        self.controller.change(&mut |session| {
            let mut scenario = session.scenario().clone();
            if when == When::Now {
                let definition =
                    definition.clone().map(|definition| (offers::next_revision(&scenario, key), definition));
                update.task_definition = definition.as_ref().map(|(key, _)| key.clone());
                let offer = Offer {
                    definition,
                    ..Offer::new("", say!("ui.settings"), Some(Effect::UpdateService(Box::new(update.clone()))))
                };
                return session.inject(&offer, session.moment().second() + 1);
            }
            scenario.task_definitions.extend(definition.clone().map(|definition| (key.to_owned(), definition)));
            scenario
                .services
                .iter_mut()
                .filter(|each| each.service_name == update.service)
                .for_each(|each| *each = each.updated(&update));
            session.edit(Rc::new(Script::new(scenario)?))
        })
    }
}

#[component]
pub(super) fn Settings(SiteProps { site }: &SiteProps) -> Html {
    let session = site.controller.session();
    let found = session.frame().and_then(|frame| Some((frame.world(), frame.world().services.get(session.service)?)));
    let before = use_memo((), |()| found.map(|(_, service)| initial(session.scenario(), service)).unwrap_or_default());
    let (value, error) = (use_state(|| (*before).clone()), use_state(|| None));
    let Some((world, service)) = found else { return Html::default() };
    let setter = value.setter();
    let form = Form {
        words: site.controller.words.borrow().clone(),
        value: &value,
        on_change: Callback::from(move |value| setter.set(value)),
    };
    let apply = |when: When| {
        let (before, value, error) = (before.clone(), value.clone(), error.clone());
        site.callback(move |site, _| match site.apply_settings(&before, &value, when) {
            Ok(()) => {
                site.show(None);
                site.reveal(".warnings, .remark, .player");
            }
            Err(problem) if problem.path.as_str().is_empty() => error.set(Some(problem.cause)),
            // The path's first part would name an action that was never added.
            Err(problem) => {
                error.set(Some(say!("problem.at_path", path = field_of(&problem), cause = problem.cause.clone())))
            }
        })
    };
    let from_the_start = session.service < session.scenario().services.len();
    html! {
        <Modal site={site.clone()} title={say!("settings.title", service = service.name())} wide=true>
            {workers(&form, service)}
            {counts(&form, world, service)}
            {deployments(&form)}
            {load_balancer(&form)}
            {scaling(&form, service)}
            {task(&form)}
            <div class="footer">
                {error_line(site, error.as_ref())}
                <div class="row">
                    {button("primary", site.say(say!("settings.now")), apply(When::Now))}
                    if from_the_start {
                        {button("", site.say(say!("settings.from_start")), apply(When::FromStart))}
                        <button type="button" disabled={*value == *before} onclick={apply(When::Compare)}>{site.say(say!("settings.compare"))}</button>
                    }
                </div>
            </div>
        </Modal>
    }
}

fn field_of(problem: &Problem) -> &str {
    let path = problem.path.as_str();
    let is_placed = path.starts_with("actions[") || path.starts_with("services[");
    path.split_once('.').filter(|_| is_placed).map_or(path, |(_, field)| field)
}

fn counts(form: &Form, world: &World, service: &Record) -> Html {
    let spec = &service.spec;
    let mut fields = Vec::new();
    fields.extend((!spec.is_daemon()).then(|| form.number("/service/desiredCount", say!("field.desired"))));
    fields.push(form.number("/service/deploymentConfiguration/minimumHealthyPercent", say!("field.minimum")));
    fields.push(form.number("/service/deploymentConfiguration/maximumPercent", say!("field.maximum")));
    if !spec.is_daemon() && !spec.is_fargate() {
        let mut rules =
            vec![Rule::SpreadZone, Rule::SpreadInstance, Rule::BinpackMemory, Rule::BinpackCpu, Rule::Random];
        let attributes = world.hosts.iter().take(50).flat_map(|host| host.spec.declared.attributes.iter().flatten());
        for rule in spec
            .strategy()
            .iter()
            .filter_map(PlacementRule::rule)
            .chain(attributes.map(|(name, _)| Rule::SpreadAttribute(name.clone())))
        {
            rules.extend((!rules.contains(&rule)).then_some(rule));
        }
        let given =
            (0..MOST_RULES).filter(|index| form.is_on(&format!("/rules/{index}"))).max().map_or(0, |last| last + 1);
        for index in 0..(given + 1).min(MOST_RULES) {
            let none =
                (String::new(), form.say(if index == 0 { say!("field.default_rule") } else { say!("field.no_rule") }));
            let options: Vec<_> = [none]
                .into_iter()
                .chain(rules.iter().map(|rule| (rule_code(&rule.into()), form.say(text::rule_name(rule)))))
                .collect();
            fields.push(form.choice(
                &format!("/rules/{index}"),
                if index == 0 { say!("field.strategy") } else { say!("field.then") },
                &options,
            ));
        }
        fields.push(form.flag("/distinct", say!("field.distinct")));
    }
    fields.extend(
        (!spec.is_daemon()).then(|| form.enabled("/service/availabilityZoneRebalancing", say!("field.rebalancing"))),
    );
    let expressions = if spec.is_fargate() { 0 } else { spec.constraints.member_of.len().max(1) };
    fields.extend((0..expressions).map(|index| form.text(&format!("/expressions/{index}"), say!("field.member_of"))));
    form.group(say!("group.counts"), true, fields)
}

/// Only for a service with jobs.
fn workers(form: &Form, service: &Record) -> Html {
    if service.spec.jobs.is_none() {
        return Html::default();
    }
    let mut rule = vec![form.switch("/service/watchdog", say!("field.watchdog"), watchdog(Watchdog::default()), None)];
    if form.is_on("/service/watchdog") {
        rule.extend([
            form.number("/service/watchdog/limitMb", say!("field.limit_mb")),
            form.number("/service/watchdog/pollSeconds", say!("field.poll")),
            form.number("/service/watchdog/restartSeconds", say!("field.restart_seconds")),
            form.number("/service/watchdog/cooldownSeconds", say!("field.cooldown")),
            form.number("/service/watchdog/cooldownAfterProgressSeconds", say!("field.short_cooldown")),
            form.flag("/service/watchdog/gateJobs", say!("field.gate")),
        ]);
    }
    let jobs = vec![
        form.list("/service/jobs/arrivals", say!("field.arrivals")),
        form.number("/service/jobs/perHour", say!("field.per_hour")),
        form.number("/service/jobs/durationSeconds", say!("field.job_seconds")),
        form.number("/service/jobs/baseMb", say!("field.base_mb")),
        form.number("/service/jobs/leakMbPerJob", say!("field.leak")),
        form.number("/service/jobs/hostLimitMb", say!("field.host_limit")),
    ];
    [form.group(say!("shelf.watchdog"), true, rule), form.group(say!("group.jobs"), false, jobs)].into_iter().collect()
}

fn deployments(form: &Form) -> Html {
    let at = |field: &str| format!("/service/deploymentConfiguration/deploymentCircuitBreaker/{field}");
    let mut fields = vec![form.flag(&at("enable"), say!("field.breaker"))];
    if form.is_on(&at("enable")) {
        fields.extend([
            form.flag(&at("rollback"), say!("field.rollback")),
            form.flag(&at("resetOnHealthyTask"), say!("field.reset")),
            form.choice(
                &at("thresholdConfiguration/type"),
                say!("field.threshold_type"),
                &plain_options(&["BOUNDED_PERCENT", "UNBOUNDED_PERCENT", "COUNT"]),
            ),
            form.number(&at("thresholdConfiguration/value"), say!("field.threshold")),
        ]);
    }
    form.group(say!("group.breaker"), false, fields)
}

fn load_balancer(form: &Form) -> Html {
    let mut fields = vec![
        form.switch("/service/targetGroup", say!("field.load_balancer"), target_group(TargetGroup::default()), None),
        form.number("/service/healthCheckGracePeriodSeconds", say!("field.grace")),
    ];
    if form.is_on("/service/targetGroup") {
        fields.extend([
            form.number("/service/targetGroup/interval", say!("field.interval")),
            form.number("/service/targetGroup/unhealthyThreshold", say!("field.retries")),
            form.number("/service/targetGroup/deregistrationDelay", say!("field.deregistration")),
        ]);
    }
    form.group(say!("group.load_balancer"), false, fields)
}

fn scaling(form: &Form, service: &Record) -> Html {
    if service.spec.is_daemon() {
        return Html::default();
    }
    let load = (service.desired * (service.current().revision.needs.cpu / 2).min(100_000)).max(1);
    let policy = json!({ "minCapacity": 1, "maxCapacity": (service.desired * 3).clamp(3, 5000), "targetValue": 60, "load": [{ "at": 0, "cpu": load }] });
    let mut fields = vec![form.switch("/service/autoScaling", say!("field.auto_scaling"), policy, None)];
    if form.is_on("/service/autoScaling") {
        fields.extend([
            form.number("/service/autoScaling/minCapacity", say!("field.fewest_tasks")),
            form.number("/service/autoScaling/maxCapacity", say!("field.most_tasks")),
            form.number("/service/autoScaling/targetValue", say!("field.target")),
        ]);
    }
    fields.extend(providers::fields(form));
    form.group(say!("group.scaling"), false, fields)
}

fn task(form: &Form) -> Html {
    let mut fields = vec![
        form.number("/task/cpu", say!("field.cpu")),
        form.number("/task/memory", say!("field.memory")),
        form.number("/task/gpu", say!("field.gpu")),
        form.choice("/task/networkMode", say!("field.network"), &plain_options(&["bridge", "awsvpc", "host", "none"])),
        form.list("/task/hostPorts", say!("field.ports")),
        form.number("/task/stopTimeout", say!("field.stop_timeout")),
        form.number("/task/behavior/readyAfter", say!("field.ready_after")),
        form.number("/task/behavior/crashAfter", say!("field.crash_after")),
        form.number("/task/behavior/stopsAfter", say!("field.stops_after")),
        form.switch("/task/behavior/failsToStart", say!("field.fails"), true.into(), None),
        form.switch("/task/behavior/neverHealthy", say!("field.never_healthy"), true.into(), None),
        form.switch(
            "/task/healthCheck",
            say!("field.health_check"),
            json!({ "interval": 30, "retries": 3, "startPeriod": 0 }),
            None,
        ),
    ];
    if form.is_on("/task/healthCheck") {
        fields.extend([
            form.number("/task/healthCheck/interval", say!("field.interval")),
            form.number("/task/healthCheck/retries", say!("field.retries")),
            form.number("/task/healthCheck/startPeriod", say!("field.start_period")),
        ]);
    }
    form.group(say!("group.task"), false, fields)
}
