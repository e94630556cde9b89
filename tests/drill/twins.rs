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

#[test]
fn a_cluster_that_is_looked_up_or_in_another_account_keeps_services_apart() {
    let with = |cluster: &str| SOURCE.replace("aws_ecs_cluster.this.id", cluster);
    let looked_up = |name: &str| {
        with("data.aws_ecs_cluster.c.arn") + &format!(r#"data "aws_ecs_cluster" "c" {{ cluster_name = "{name}" }}"#)
    };
    for (source, names, remark) in [
        (looked_up("shop-prod"), &["api"][..], None),
        (looked_up("shop-dev"), &["api-2", "api"], Some("api in the cluster shop-prod could not be matched")),
        (
            with(r#""arn:aws:ecs:us-east-1:111111111111:cluster/shop-prod""#),
            &["api-2", "api"],
            Some("could not be matched"),
        ),
        (with("var.cluster"), &["api"], Some("is taken to be the one in your files")),
    ] {
        let report = report("clusters", &[("main.tf", &source)], &described());
        assert_eq!(services(&report), names, "{source}");
        let missing = report["missing"].to_string();
        assert!(remark.map_or(!missing.contains("ECS's api"), |words| missing.contains(words)), "{missing}");
    }
}

#[test]
fn another_stack_s_service_of_the_same_logical_id_is_told_by_its_family() {
    for (family, count) in [("api", 1), ("billing", 2)] {
        let template = format!(
            "Resources:
  Service: {{ Type: 'AWS::ECS::Service', Properties: {{ TaskDefinition: !Ref Task }} }}
  Task: {{ Type: 'AWS::ECS::TaskDefinition', Properties: {{ Family: {family}, Memory: 512 }} }}"
        );
        let mut described = described();
        described["serviceName"] = "shop-Service-Xk3f9".into();
        assert_eq!(services(&report("families", &[("stack.yaml", &template)], &described)).len(), count);
    }
}

#[test]
fn a_failing_deployment_is_trouble_even_with_all_tasks_running_and_no_events() {
    for (newest, words) in [
        (
            json!({ "desiredCount": 2, "runningCount": 0, "failedTasks": 47 }),
            Some("47 tasks of its newest deployment failed"),
        ),
        (
            json!({ "desiredCount": 2, "runningCount": 0, "rolloutState": "FAILED" }),
            Some("its newest deployment has failed"),
        ),
        (json!({ "desiredCount": 2, "runningCount": 2, "failedTasks": 1 }), None),
    ] {
        let described = json!({
            "serviceName": "api", "launchType": "FARGATE", "desiredCount": 2, "runningCount": 2,
            "deployments": [newest, { "runningCount": 2 }],
        });
        let report = report("failing", &[], &described);
        assert_eq!((&report["passed"], &report["proven"]), (&json!(true), &json!(words.is_none())));
        assert!(report["unreproduced"].to_string().contains(words.unwrap_or("[]")), "{}", report["unreproduced"]);
    }
}
