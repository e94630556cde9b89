//! The deployment strategy and the alarm in a service's settings.
//!
//! The form keeps every strategy's parameters under `/strategies`, so that none is lost or left blank by choosing another.

use crate::scenario::patch::put;
use crate::scenario::{
    Alarm, CanaryConfiguration, DeploymentStrategy, LinearConfiguration, Service, ServiceUpdate, brief_value,
};
use crate::ui::form::Form;
use crate::{say, text};
use serde_json::{Value, json};
use yew::Html;

const STRATEGY: &str = "/service/deploymentConfiguration/strategy";
const ALARMS: &str = "/service/deploymentConfiguration/alarms";
const ALL: [DeploymentStrategy; 4] = [
    DeploymentStrategy::Rolling,
    DeploymentStrategy::BlueGreen,
    DeploymentStrategy::Canary,
    DeploymentStrategy::Linear,
];

fn word(strategy: DeploymentStrategy) -> String {
    brief_value(&strategy).as_str().expect("a strategy is written as a word").to_owned()
}

fn chosen(form: &Value) -> &str {
    form.pointer(STRATEGY).and_then(Value::as_str).unwrap_or_default()
}

/// Spells out what `service` leaves to the defaults.
pub(super) fn fill_in(form: &mut Value, service: &Service) {
    let mut set = |pointer: &str, to: Value| put(form, pointer, Some(to));
    set(STRATEGY, word(service.deployment_strategy()).into());
    for strategy in ALL {
        set(&format!("/strategies/{}", word(strategy)), parameters(service, strategy));
    }
    if service.deployment().alarms.is_none_or(|alarms| alarms.alarm_names.is_empty()) {
        set(ALARMS, json!({ "alarmNames": ["errors"], "enable": false, "rollback": true }));
    }
    let alarm = service.alarm();
    set(
        "/service/alarm",
        brief_value(&Alarm { error_percent: Some(alarm.threshold()), minutes: Some(alarm.minutes()) }),
    );
}

/// The fields of `deploymentConfiguration` that go with a strategy, as they would be if the service chose it.
fn parameters(service: &Service, strategy: DeploymentStrategy) -> Value {
    let mut change = ServiceUpdate::default();
    change.deployment_configuration.get_or_insert_default().strategy = Some(strategy);
    let service = service.updated(&change);
    let mut parameters = json!({ "bakeTimeInMinutes": service.bake_time() / 60 });
    if strategy == DeploymentStrategy::Canary {
        let given = service.deployment().canary_configuration.unwrap_or_default();
        let canary_percent = Some(given.share());
        let canary_bake_time_in_minutes = Some(given.bake() / 60);
        parameters["canaryConfiguration"] =
            brief_value(&CanaryConfiguration { canary_percent, canary_bake_time_in_minutes });
    }
    if strategy == DeploymentStrategy::Linear {
        let given = service.deployment().linear_configuration.unwrap_or_default();
        let step_percent = Some(given.step());
        let step_bake_time_in_minutes = Some(given.step_bake() / 60);
        parameters["linearConfiguration"] =
            brief_value(&LinearConfiguration { step_percent, step_bake_time_in_minutes });
    }
    parameters
}

/// Gives `service` the parameters of the strategy that is chosen, and no other's.
pub(super) fn apply(form: &Value, service: &mut Value) {
    let parameters = &form["strategies"][chosen(form)];
    for field in ["bakeTimeInMinutes", "canaryConfiguration", "linearConfiguration"] {
        put(service, &format!("/deploymentConfiguration/{field}"), parameters.get(field).cloned());
    }
}

pub(super) fn fields(form: &Form, service: &Service) -> Html {
    let is_offered = |strategy: &DeploymentStrategy| match strategy {
        DeploymentStrategy::Rolling => !service.uses_code_deploy(),
        _ => !service.is_daemon(),
    };
    let option = |strategy| (word(strategy), form.say(text::strategy_name(strategy)));
    let options: Vec<_> = ALL.into_iter().filter(is_offered).map(option).collect();
    let mut fields = vec![form.choice(STRATEGY, say!("field.deployment_strategy"), &options)];

    let at = |field: &str| format!("/strategies/{}/{field}", chosen(form.value));
    if form.is_on(&at("canaryConfiguration")) {
        fields.push(form.number(&at("canaryConfiguration/canaryPercent"), say!("field.canary_percent")));
        fields.push(form.number(&at("canaryConfiguration/canaryBakeTimeInMinutes"), say!("field.canary_minutes")));
    }
    if form.is_on(&at("linearConfiguration")) {
        fields.push(form.number(&at("linearConfiguration/stepPercent"), say!("field.step_percent")));
        fields.push(form.number(&at("linearConfiguration/stepBakeTimeInMinutes"), say!("field.step_minutes")));
    }
    let heeds_alarm = form.is_on(&format!("{ALARMS}/enable"));
    if heeds_alarm || chosen(form.value) != word(DeploymentStrategy::Rolling) {
        fields.push(form.number(&at("bakeTimeInMinutes"), say!("field.bake_minutes")));
    }
    fields.extend((!service.uses_code_deploy()).then(|| form.flag(&format!("{ALARMS}/enable"), say!("field.alarm"))));
    if heeds_alarm {
        fields.extend([
            form.flag(&format!("{ALARMS}/rollback"), say!("field.alarm_rollback")),
            form.number("/service/alarm/errorPercent", say!("field.alarm_percent")),
            form.number("/service/alarm/minutes", say!("field.alarm_minutes")),
        ]);
    }
    form.group(say!("group.strategy"), false, fields)
}
