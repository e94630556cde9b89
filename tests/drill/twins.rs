//! A service that the files declare and ECS describes is one service.

use super::withheld::check_repository;
use super::*;

const SOURCE: &str = r#"resource "aws_ecs_cluster" "this" { name = "shop-prod" }
resource "aws_autoscaling_group" "ecs" { desired_capacity = 2 }
resource "aws_ecs_task_definition" "api" {
  family                = "api"
  container_definitions = jsonencode([{ memory = 128, portMappings = [{ hostPort = 80 }] }])
}
resource "aws_ecs_service" "api" {
  name            = "api"
  cluster         = aws_ecs_cluster.this.id
  task_definition = aws_ecs_task_definition.api.arn
  desired_count   = 2
}
"#;

/// Stuck on its port, on the way from revision 6 to 7.
fn described() -> Value {
    let deployment = |key, running| json!({ "taskDefinition": key, "desiredCount": 2, "runningCount": running });
    json!({
        "serviceName": "api", "clusterArn": "arn:aws:ecs:eu-west-1:210987654321:cluster/shop-prod",
        "taskDefinition": "api:7", "desiredCount": 2, "runningCount": 2,
        "deployments": [deployment("api:7", 0), deployment("api:6", 2)],
        "events": [{ "message": "(service api) was unable to place a task. It is already using a port." }],
    })
}

/// Each file is named on the command line.
fn report(name: &str, files: &[(&str, &str)], described: &Value) -> Value {
    let described = described.to_string();
    let files = [files, &[("described.json", &described)]].concat();
    let arguments: Vec<&str> = files.iter().map(|(name, _)| *name).chain(["--json", "--drill", "deploy"]).collect();
    let text = check_repository(name, &files, &arguments).1;
    serde_json::from_str(&text).expect(&text)
}

fn services(report: &Value) -> Vec<&str> {
    report["services"].as_array().unwrap().iter().map(|each| each["service"].as_str().unwrap()).collect()
}

#[test]
fn the_events_confirm_the_drill_of_the_files() {
    for file in ["main.tf", "live/main.tf"] {
        let report = report("confirmed", &[(file, SOURCE)], &described());
        assert_eq!((services(&report), &report["unreproduced"]), (vec!["api"], &json!([])));
        let deploy = &report["drills"][0];
        assert_eq!((&deploy["cause"], &deploy["whatIf"]), (&json!("host-port"), &json!(false)));
        assert!(deploy["explanation"].as_str().unwrap().starts_with("Your deployment from api:6 to api:7"));
        assert_eq!(deploy["fixes"][0]["changes"], json!(["desired_capacity = 3"]));
        assert!(report["notes"].to_string().contains("drilled as one service"));
    }
}

#[test]
fn the_files_win_and_ecs_gives_what_they_leave_open() {
    let drilled = |count: &str| {
        let report = report("winner", &[("main.tf", &SOURCE.replace("desired_count   = 2", count))], &described());
        (report["drills"][0]["replay"]["services"][0]["desiredCount"].clone(), report["missing"].to_string())
    };
    let (count, missing) = drilled("desired_count = 1");
    assert!(count == 1 && missing.contains("desired_count is “1” in the files and “2” in ECS"), "{missing}");
    for open in ["desired_count = var.tasks", "desired_count = 1\nlifecycle { ignore_changes = [desired_count] }", ""] {
        let (count, missing) = drilled(open);
        assert!(count == 2 && !missing.contains("desired_count"), "{open}: {missing}");
    }
}

#[test]
fn the_cluster_picks_the_environment_and_a_doubtful_match_is_not_made() {
    let other = SOURCE.replace("shop-prod", "shop-dev");
    let unnamed = SOURCE.replace(r#""shop-prod""#, "var.cluster");
    for (files, names, is_joined) in [
        (&[("dev/main.tf", other.as_str()), ("prod/main.tf", SOURCE)][..], &["api-dev", "api"][..], true),
        (&[("dev/main.tf", &unnamed), ("prod/main.tf", &unnamed)], &["api-dev", "api-prod", "api"], false),
        (&[("main.tf", &other)], &["api-2", "api"], false),
    ] {
        let report = report("environments", files, &described());
        assert_eq!(services(&report), names);
        assert_eq!(report["missing"].to_string().contains("could not be matched"), !is_joined, "{names:?}");
    }
}

#[test]
fn a_stack_s_service_is_known_by_its_name_or_its_logical_id() {
    for (properties, name) in [("ServiceName: api", "api"), ("DesiredCount: 2", "shop-Api-Xk3f9")] {
        let template = format!("Resources:\n  Api: {{ Type: 'AWS::ECS::Service', Properties: {{ {properties} }} }}");
        let mut described = described();
        described["serviceName"] = name.into();
        assert_eq!(services(&report("stack", &[("stack.yaml", &template)], &described)), [name]);
    }
}

#[test]
fn a_difference_is_told_of_its_own_service_alone() {
    let declared = |name: &str, count: u32| {
        format!("resource \"aws_ecs_service\" \"{name}\" {{\nname = \"{name}\"\ndesired_count = {count}\n}}\n")
    };
    let described = ["a", "b"].map(|name| json!({ "serviceName": name, "desiredCount": 2, "deployments": [] }));
    let report = report("differences", &[("main.tf", &(declared("a", 1) + &declared("b", 2)))], &json!(described));
    assert_eq!(services(&report), ["a", "b"]);
    assert_eq!(report["missing"].to_string().matches("ECS runs it otherwise").count(), 1);
}
