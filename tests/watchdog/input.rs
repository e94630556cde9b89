use crate::support::*;
use loopscope::text;

#[test]
fn bad_settings_are_refused_by_name() {
    let base = || day("watchdog");
    let no_jobs = || base().set("/services/0", json!({"jobs": null}));
    for (bad, expected) in [
        (base().jobs(json!({"baseMb": null})), "jobs (line 1): The field baseMb is missing"),
        (base().jobs(json!({"durationSeconds": 0})), "jobs.durationSeconds (line 1): 0 is out of range"),
        (base().jobs(json!({"arrivals": [604_801]})), "jobs.arrivals (line 1): 604,801 is out of range"),
        (base().jobs(json!({"arrivals": vec![1; 10_001]})), "10,000"),
        (base().rule(json!({"pollSeconds": 0})), "watchdog.pollSeconds (line 1): 0 is out of range"),
        (base().rule(json!({"cooldownSecond": 1})), "Did you mean cooldownSeconds?"),
        (base().act(99, "sendJob", json!({"count": 0})), "actions[0].count"),
        (base().act(99, "failNextRestart", json!({"service": "wroker"})), "There is no service “wroker”"),
        (
            base().act(99, "updateService", json!({"watchdog": {"restartSeconds": 0}})),
            "actions[0].watchdog.restartSeconds",
        ),
        (no_jobs(), "watchdog (line 1): Service worker has no jobs"),
        (no_jobs().set("/services/0", json!({"watchdog": null})).act(99, "sendJob", json!({})), "has no jobs"),
        (base().crew(5000, 1250).set("", json!({"until": 604_800})), "until"),
    ] {
        let message = WORDS.with(|words| words.plain(&text::problem(&bad.script().expect_err(expected))));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn arrivals_may_be_in_any_order() {
    assert_eq!(day("watchdog").jobs(json!({"arrivals": [1170, 60, 630]})).run().0, day("watchdog").run().0);
}

#[test]
fn a_service_with_no_jobs_has_no_log() {
    assert_eq!(day("throttle").run().0["services"][0].get("log"), None);
}
