//! A fix names the files that declare what it changes.

use super::*;
use assert_cmd::Command;
use loopscope::import::{self, Edits, Input};

const STUCK: &str = r#"resource "aws_ecs_service" "web" {
  launch_type                = "FARGATE"
  desired_count              = 1
  deployment_maximum_percent = 100
}"#;

const MAXIMUM_FIX: &str = "Raise the maximum";

/// Those of the deployment's fix whose summary starts so.
#[track_caller]
fn files_of(start: &str, files: &[(&str, &str)]) -> Vec<String> {
    let inputs: Vec<Input> = files.iter().map(|&(name, text)| Input { name: name.into(), text: text.into() }).collect();
    let import = import::import(&inputs, &Edits::new()).unwrap();
    let words = Catalogue::english().with(include_str!("../../static/locales/en/check.json"));
    let plan = Plan { drills: vec![Drill::Deploy], seeds: 1, ..Plan::default() };
    let checked = plan.check(import.script.as_ref().unwrap(), &import.naming, &words, &|_, _| {}).unwrap();
    let summaries = summaries(&checked.findings[0]);
    let index = summaries.iter().position(|summary| summary.starts_with(start));
    checked.metrics[0].fix_files[index.unwrap_or_else(|| panic!("{summaries:?}"))].clone()
}

#[test]
fn a_resource_of_a_module_is_in_the_modules_file_and_the_next_in_the_callers() {
    let call = "module \"app\" { source = \"./app\" }\n";
    assert_eq!(files_of(MAXIMUM_FIX, &[("main.tf", call), ("app/service.tf", STUCK)]), ["app/service.tf"]);
    let cluster = r#"resource "aws_ecs_cluster" "main" { name = "main" }"#;
    assert_eq!(
        files_of(MAXIMUM_FIX, &[("main.tf", &[call, STUCK].concat()), ("app/cluster.tf", cluster)]),
        ["main.tf"]
    );
}

#[test]
fn a_resource_of_a_nested_stack_is_in_its_own_template() {
    let top =
        "Resources:\n  App:\n    Type: AWS::CloudFormation::Stack\n    Properties:\n      TemplateURL: app.yaml\n";
    let nested = "Resources:\n  Web:\n    Type: AWS::ECS::Service\n    Properties:\n      LaunchType: FARGATE\n      \
                  DesiredCount: 1\n      DeploymentConfiguration: { MaximumPercent: 100 }\n";
    assert_eq!(files_of(MAXIMUM_FIX, &[("top.yaml", top), ("app.yaml", nested)]), ["app.yaml"]);
}

#[test]
fn a_target_group_is_in_its_own_file() {
    let service = r#"resource "aws_ecs_service" "web" {
      launch_type   = "FARGATE"
      desired_count = 2
      load_balancer { target_group_arn = aws_lb_target_group.web.arn }
    }"#;
    let group = r#"resource "aws_lb_target_group" "web" { deregistration_delay = 900 }"#;
    assert_eq!(files_of("", &[("service.tf", service), ("balancer.tf", group)]), ["balancer.tf"]);
}

#[test]
fn a_task_definition_and_a_scaling_group_are_in_their_own_files() {
    let service = r#"resource "aws_ecs_service" "web" {
      desired_count   = 2
      task_definition = aws_ecs_task_definition.web.arn
    }"#;
    let task = r#"resource "aws_ecs_task_definition" "web" {
      family                = "web"
      container_definitions = jsonencode([{ name = "web", memory = 128, portMappings = [{ hostPort = 80 }] }])
    }"#;
    let group = r#"resource "aws_autoscaling_group" "ecs" { desired_capacity = 2 }"#;
    let files = [("service.tf", service), ("task.tf", task), ("group.tf", group)];
    assert_eq!(files_of("Add ", &files), ["group.tf"]);
    assert_eq!(files_of("Use dynamic host ports", &files), ["task.tf"]);
}

#[test]
fn a_lone_input_and_an_overridden_file_are_not_named() {
    assert!(files_of(MAXIMUM_FIX, &[("main.tf", STUCK)]).is_empty());
    let overriding = r#"resource "aws_ecs_service" "web" { deployment_maximum_percent = 150 }"#;
    assert!(files_of(MAXIMUM_FIX, &[("main.tf", STUCK), ("override.tf", overriding)]).is_empty());
}

#[test]
fn the_command_prints_the_file_under_the_change() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("fix-files");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("service.tf"), STUCK).unwrap();
    std::fs::write(folder.join("variables.tf"), "variable \"unused\" {}").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.current_dir(folder).args(["check", "service.tf", "variables.tf"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("      deployment_maximum_percent = 200\n    Declared in service.tf\n"), "{text}");
}
