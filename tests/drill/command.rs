use assert_cmd::Command;
use serde_json::Value;

const STUCK: &str = r#"resource "aws_ecs_service" "web" {
  launch_type                = "FARGATE"
  desired_count              = var.tasks
  deployment_maximum_percent = 120
}"#;

const EVENTS: &str = "service shop registered 1 targets in target-group shop-tg
service shop port 80 is unhealthy in target-group shop-tg due to (reason Health checks failed with these codes: [503]).
";

fn check(arguments: &[&str]) -> (i32, String) {
    check_text(STUCK, arguments)
}

pub fn check_text(text: &str, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.args(["check", "-"]).args(arguments).write_stdin(text).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_report_is_stable_and_speaks_the_users_format() {
    let (code, text) = check(&["--json"]);
    assert_eq!((code, &text), (1, &check(&["--json"]).1));
    let report: Value = serde_json::from_str(&text).unwrap();
    let drills: Vec<_> =
        report["drills"].as_array().unwrap().iter().map(|each| each["drill"].as_str().unwrap()).collect();
    assert_eq!(drills, ["as-written", "deploy", "bad-deploy", "lose-zone", "zone-unreachable"]);
    let deploy = &report["drills"][1];
    assert_eq!(deploy["fixes"][0]["changes"][0], "deployment_maximum_percent = 150");
    assert_eq!(deploy["caveats"][0], "This rests on unresolved values: desired_count.");
    assert!(check(&[]).1.starts_with("web · Deploy: stuck\n  120% of 2 rounds down to 2"));
}

#[test]
fn flags_choose_what_fails() {
    for (arguments, code) in [
        (&["--set", "/services/0/desiredCount=5"][..], 0),
        (&["--drill", "lose-zone"], 0),
        (&["--drill", "lose-zone", "--fail-on", "degraded"], 1),
        (&["--drill", "nonsense"], 2),
        (&["--service", "other"], 2),
        (&["--set", "/nowhere=1"], 2),
    ] {
        assert_eq!(check(arguments).0, code, "{arguments:?}");
    }
}

#[test]
fn events_alone_are_explained_and_no_made_up_service_is_drilled() {
    let (code, text) = check_text(EVENTS, &[]);
    assert!(code == 0 && !text.contains(" · ") && !text.contains("assumed"), "{text}");
    assert!(text.find("port 80 is unhealthy").unwrap() < text.find("registered 1").unwrap());
    assert!(
        text.contains("describe-services --cluster CLUSTER --services shop")
            && text.contains("describe-task-definition")
    );
}

#[test]
fn the_next_step_for_failed_checks_can_be_taken_as_printed() {
    for events in [EVENTS, "service shop task 1 failed container health checks.\n"] {
        let paste = format!(r#"{events}{{"serviceName": "shop", "desiredCount": 2, "launchType": "FARGATE"}}"#);
        let text = check_text(&paste, &["--drill", "deploy"]).1;
        let assignment = text.split_once("--set ").unwrap().1.split_once("SECONDS").unwrap().0;
        let (code, text) = check_text(&paste, &["--drill", "deploy", "--set", &format!("{assignment}900")]);
        assert!(code == 1 && text.starts_with("shop · Deploy: looping") && !text.contains("do not show"), "{text}");
    }
}
