use assert_cmd::Command;
use serde_json::Value;

const STUCK: &str = r#"resource "aws_ecs_service" "web" {
  launch_type                = "FARGATE"
  desired_count              = var.tasks
  deployment_maximum_percent = 120
}"#;

fn check(arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.args(["check", "-"]).args(arguments).write_stdin(STUCK).output().unwrap();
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
