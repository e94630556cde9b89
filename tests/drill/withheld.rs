//! A repository with a slip in it gets no good news.

use super::*;
use std::fs;
use std::path::Path;

const ROOT: &str = r#"module "hosts" {
  source = "../../modules/hosts"
  size   = 3
}
module "web" {
  source = "../../modules/web"
  tasks  = 2
}
"#;
const HOSTS: &str = r#"variable "size" {}
resource "aws_autoscaling_group" "ecs" { desired_capacity = var.size }
"#;
const WEB: &str = r#"variable "tasks" {}
variable "maximum" { default = 200 }
resource "aws_ecs_task_definition" "web" {
  family                = "web"
  container_definitions = jsonencode([{ memory = 128, portMappings = [{ hostPort = 80 }] }])
}
resource "aws_ecs_service" "web" {
  task_definition            = aws_ecs_task_definition.web.arn
  desired_count              = var.tasks
  deployment_maximum_percent = var.maximum
}
"#;
const ROOT_FILE: &str = "envs/prod/main.tf";

/// The exit code and all that is printed, for the repository with `changes` written over it.
pub fn check_repository(name: &str, changes: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let top = Path::new(env!("CARGO_TARGET_TMPDIR")).join("withheld").join(name);
    let files = [(ROOT_FILE, ROOT), ("modules/hosts/main.tf", HOSTS), ("modules/web/main.tf", WEB)];
    for (name, text) in files.iter().chain(changes) {
        fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
        fs::write(top.join(name), text).unwrap();
    }
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.current_dir(top).args(["check", "--seeds", "1"]).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_mistyped_argument_is_named_and_nothing_reads_as_a_pass() {
    let mistyped = ROOT.replace("size ", "sise ");
    let check = |arguments: &[&str]| check_repository("argument", &[(ROOT_FILE, &mistyped)], arguments);
    for arguments in [&["."][..], &[".", "--all"]] {
        let (code, text) = check(arguments);
        assert!(code == 0 && text.starts_with("No verdict yet") && !text.contains(": ok"), "{text}");
        assert!(text.contains("module hosts has no variable called sise") && text.contains("is size."), "{text}");
    }
    let report: Value = serde_json::from_str(&check(&[".", "--json"]).1).unwrap();
    assert_eq!(report["guessed"], true);
    assert_eq!(check(&[".", "--strict"]).0, 1);
    assert_eq!(check(&[".", "--strict", "--set", "/instances/0/count=3"]).0, 0);
}

#[test]
fn a_default_does_not_stand_for_a_mistyped_argument() {
    let mistyped = ROOT.replace("tasks  = 2", "tasks = 2\n  maximun = 100");
    let (_, text) = check_repository("default", &[(ROOT_FILE, &mistyped)], &["."]);
    assert!(text.starts_with("No verdict yet") && text.contains("is maximum."), "{text}");
}

#[test]
fn a_default_does_not_stand_for_a_mistyped_setting() {
    for (right, wrong) in
        [("deployment_maximum_percent", "deployment_maximum_precent"), ("desired_count", "desired_cuont")]
    {
        let mistyped = WEB.replace(right, wrong);
        let check = |arguments: &[&str]| check_repository("setting", &[("modules/web/main.tf", &mistyped)], arguments);
        let (_, text) = check(&["."]);
        assert!(text.starts_with("No verdict yet") && text.contains(&format!("almost like {right}.")), "{text}");
        assert_eq!(check(&[".", "--strict"]).0, 1);
    }
}

#[test]
fn a_mistyped_reference_is_named_with_its_file_and_the_nearest_name() {
    for (wrong, nearest) in [("var.maximun", "var.maximum"), ("local.celing", "local.ceiling")] {
        let mistyped = WEB.replace("var.maximum", wrong) + "locals { ceiling = 200 }";
        let (_, text) = check_repository("reference", &[("modules/web/main.tf", &mistyped)], &["."]);
        let said = format!(
            "modules/web/main.tf: {wrong} is not declared, so Terraform will refuse it. The nearest is {nearest}."
        );
        assert!(text.starts_with("No verdict yet") && text.contains(&said), "{text}");
    }
    let elsewhere = WEB.replace("var.maximum", "var.in_another_file");
    let (_, text) = check_repository("reference", &[("modules/web/main.tf", &elsewhere)], &["."]);
    assert!(!text.contains("not declared"), "{text}");
}

#[test]
fn a_mistyped_pointer_gets_the_nearest_real_one() {
    for (wrong, nearest) in [
        ("/services/0/desiredcount", "/services/0/desiredCount"),
        ("/services/web/desired_count", "/services/0/desiredCount"),
        ("/services/0/maximumPercent", "/services/0/deploymentConfiguration/maximumPercent"),
        ("/taskDefinitions/we:2/memory", "/taskDefinitions/web:1/memory"),
    ] {
        let (code, text) = check_repository("pointer", &[], &[".", "--set", &format!("{wrong}=3")]);
        assert!(code == 2 && text.contains(&format!("The nearest is {nearest},")), "{text}");
    }
}

#[test]
fn strict_passes_neither_guessed_room_nor_trouble_that_no_drill_shows() {
    let check = |service: Value, arguments: &[&str]| {
        let file = service.to_string();
        check_repository(
            "strict",
            &[("service.json", &file)],
            &[&["service.json", "--drill", "deploy"], arguments].concat(),
        )
    };
    let service = |launch_type: &str, message: &str| json!({ "serviceName": "web", "desiredCount": 2, "launchType": launch_type, "events": [{ "message": message }] });
    let steady = "(service web) has reached a steady state.";
    for (service, reason) in [
        (service("EC2", steady), "--strict: web passes only with a guess"),
        (service("FARGATE", "(service web) failed to launch a task."), "--strict: ECS reported trouble"),
    ] {
        let (code, text) = check(service.clone(), &["--strict"]);
        assert!(code == 1 && text.contains(reason), "{text}");
        let (code, text) = check(service, &["--json"]);
        let report: Value = serde_json::from_str(&text).unwrap();
        assert_eq!((code, &report["passed"], &report["proven"]), (0, &json!(true), &json!(false)));
    }
    assert_eq!(check(service("FARGATE", steady), &["--strict"]).0, 0);
}

#[test]
fn each_unresolved_value_that_decides_the_room_withholds_the_pass() {
    let passes = |pointer: &str| {
        let mut scenario = web(&[("/services/1", json!({ "serviceName": "other", "taskDefinition": "web:1" }))]);
        scenario["services"][1]["desiredCount"] = json!(1);
        scenario["origins"] = json!({ pointer: "unresolved" });
        command::check_text(&scenario.to_string(), &["--service", "web", "--drill", "deploy", "--strict"]).0 == 0
    };
    for pointer in [
        "/instances/0/count",
        "/instances/0/cpu",
        "/taskDefinitions/web:1/cpu",
        "/taskDefinitions/web:1/hostPorts",
        "/services/0/placementConstraints",
        "/services/1/desiredCount",
    ] {
        assert!(!passes(pointer), "{pointer}");
    }
    assert!(passes("/taskDefinitions/web:1/stopTimeout") && passes("/services/0/healthCheckGracePeriodSeconds"));
}

#[test]
fn a_broken_file_of_a_root_or_of_its_modules_is_an_error_with_its_place() {
    let root = ROOT.replace("= 3", "= 3\"");
    for (name, file, text, place) in [
        ("root", ROOT_FILE, root.as_str(), "line 3, column 13"),
        ("module", "modules/hosts/extra.tf", "\nlocals { a = }", "line 2, column"),
        ("words", "envs/prod/extra.tf", "to do later\n", "line 1, column"),
        ("values", "envs/prod/terraform.tfvars", "a = \"", "line 1, column 5"),
    ] {
        for given in [".", "envs/prod"] {
            let (code, said) = check_repository(name, &[(file, text)], &[given]);
            assert!(code == 2 && said.contains(&format!("{file}: {place}")), "{said}");
        }
    }
}

#[test]
fn an_unrelated_broken_file_is_a_warning_with_its_line() {
    for (name, file) in [("other", "dns/main.tf"), ("uncalled", "modules/old/main.tf"), ("stage", "envs/prod/b.tfvars")]
    {
        let (code, text) = check_repository(name, &[(file, "\na = \"")], &[".", "--strict"]);
        assert!(code == 0 && text.contains(&format!("{file} was passed over: line 2, column 5")), "{text}");
    }
}

#[test]
fn a_port_is_freed_first_only_if_a_load_balancer_can_find_the_new_one() {
    let best = |changes: &[(&str, Value)]| run(&web(changes), Drill::Deploy).fixes.remove(0).summary;
    let port = ("T/hostPorts", json!([80]));
    assert_eq!(best(std::slice::from_ref(&port)), "Add 1 instance.");
    assert_eq!(best(&[port, ("S/targetGroup/deregistrationDelay", json!(30))]), "Use dynamic host ports.");
}
