//! Directories: each module and stack has a scope of its own.

use super::*;
use serde_json::json;

const SERVICE: &str = r#"
variable "name" {}
variable "tasks" { default = 2 }
variable "targets" { default = null }
resource "aws_ecs_task_definition" "this" {
  family                = var.name
  container_definitions = templatefile("${path.module}/task.tpl", { memory = 100 * var.tasks })
}
resource "aws_ecs_service" "this" {
  name            = aws_ecs_task_definition.this.family
  task_definition = aws_ecs_task_definition.this.arn
  desired_count   = var.tasks
  dynamic "load_balancer" {
    for_each = var.targets == null ? [] : [1]
    content { target_group_arn = var.targets }
  }
}
output "tasks" { value = var.tasks }"#;
const TASK: (&str, &str) = ("modules/service/task.tpl", r#"[{"memory": ${memory}}]"#);

fn with_module(root: &str, others: &[(&str, &str)], variables: &[(&str, &str)]) -> Result<Imported, String> {
    repository(&[&[("live/main.tf", root), ("modules/service/main.tf", SERVICE), TASK], others].concat(), variables)
}

fn call(name: &str, arguments: &str) -> String {
    format!("module \"{name}\" {{\n  source = \"../modules/service\"\n  name = \"{name}\"\n{arguments}\n}}\n")
}

#[test]
fn a_module_takes_its_arguments_and_gives_its_outputs_in_any_order() {
    let root = call("a", "tasks = module.b.tasks + 1") + &call("b", "tasks = 4") + "variable \"tasks\" { default = 9 }";
    let found = with_module(&root, &[], &[]).unwrap();
    found.has("S/serviceName", "a", "file").has("S/desiredCount", 5, "file").has("T/memory", 500, "file");
    let reversed = repository(&[TASK, ("modules/service/main.tf", SERVICE), ("live/main.tf", &root)], &[]).unwrap();
    assert_eq!(reversed.root, found.root);
}

#[test]
fn a_module_repeats_and_each_copy_has_its_own_target_group() {
    let root = r#"
locals { apps = { a = 10, b = 20 } }
resource "aws_lb_target_group" "app" {
  for_each             = local.apps
  deregistration_delay = each.value
}
module "app" {
  source   = "../modules/service"
  for_each = aws_lb_target_group.app
  name     = each.key
  targets  = each.value.arn
}"#;
    let found = with_module(&(root.to_owned() + "\n" + &call("off", "count = 0")), &[], &[]).unwrap();
    assert_eq!(found.counts(), [("a", 2), ("b", 2)]);
    found.has("S/targetGroup/deregistrationDelay", 10, "file").has(
        "/services/1/targetGroup/deregistrationDelay",
        20,
        "file",
    );
}

#[test]
fn each_root_has_its_own_variables_and_its_own_cluster() {
    let root =
        call("web", "tasks = var.tasks") + r#"resource "aws_autoscaling_group" "hosts" { min_size = var.tasks }"#;
    let others = [("live/terraform.tfvars", "tasks = 6"), ("test/main.tf", &root), ("test/a.auto.tfvars", "tasks = 1")];
    let found = with_module(&root, &others, &[]).unwrap();
    assert_eq!(found.counts(), [("web-live", 6), ("web-test", 1)]);
    for index in 0..2 {
        let (service, group) = (&found.root["services"][index], &found.root["instances"][index]);
        assert_eq!((&service["cluster"], &service["desiredCount"]), (&group["cluster"], &group["count"]));
    }
    assert_ne!(found.root["services"][0]["cluster"], found.root["services"][1]["cluster"]);
}

#[test]
fn only_the_variable_files_that_terraform_reads_unasked_are_read() {
    let root = call("web", "tasks = var.tasks") + "variable \"tasks\" { default = 3 }";
    let found = with_module(&root, &[("live/prod.tfvars", "tasks = 8")], &[]).unwrap();
    assert!(found.has("S/desiredCount", 3, "file").remarks().contains("none was read: live/prod.tfvars"));
    let automatic = [("live/z.auto.tfvars.json", r#"{"tasks": 5}"#), ("live/terraform.tfvars", "tasks = 4")];
    with_module(&root, &automatic, &[]).unwrap().has("S/desiredCount", 5, "file");
    with_module(&root, &automatic, &[("tasks", "7")]).unwrap().has("S/desiredCount", 7, "file");
    assert!(with_module(&root, &[], &[("task", "7")]).err().unwrap().contains("variable or parameter called task"));
}

#[test]
fn the_workspace_is_unresolved_until_it_is_given() {
    let root = call("web", "tasks = { prod = 6, test = 1 }[terraform.workspace]");
    let open = with_module(&root, &[], &[]).unwrap();
    let count = open.import.fields.iter().find(|field| field.name == "desired_count").unwrap();
    assert_eq!(count.variable.as_deref(), Some("terraform.workspace"));
    with_module(&root, &[], &[("terraform.workspace", "prod")]).unwrap().has("S/desiredCount", 6, "file");
}

#[test]
fn a_module_that_calls_itself_is_refused_and_a_remote_one_is_named() {
    let endless =
        [("a/main.tf", r#"module "b" { source = "../b" }"#), ("b/main.tf", r#"module "b" { source = "./" }"#)];
    assert!(repository(&endless, &[]).err().unwrap().contains("circle"));
    let remote = r#"module "shop" { source = "git::https://example.com/ecs-service.git" }"#;
    assert!(repository(&[("main.tf", remote)], &[]).err().unwrap().contains("module shop is not at hand"));
}

#[test]
fn modules_outside_the_folder_are_asked_for_once_even_if_they_came_in_another() {
    let root = (call("a", "") + &call("b", "")).replace("../", "../../");
    let root = ("prod/main.tf", root.as_str());
    for files in [&[root][..], &[root, ("modules/service/main.tf", SERVICE), TASK]] {
        assert_eq!(
            repository(files, &[]).err().unwrap(),
            "No ECS service, task definition or instance was found. Modules that are called in prod/main.tf are not at \
             hand: ../../modules/service. Give instead the one folder that holds both the caller and its modules."
        );
    }
}

#[test]
fn a_repeated_key_is_read_as_terraform_reads_it() {
    pasted("resource \"aws_ecs_service\" \"a\" {\n  desired_count = { n = 1, n = 2, \"n\" = 3, n = 4 }.n\n}").has(
        "S/desiredCount",
        4,
        "file",
    );
}

#[test]
fn what_only_looks_like_a_service_is_none() {
    let real = ("stack.yaml", "Resources: { Web: { Type: 'AWS::ECS::Service' } }");
    for other in [
        json!({ "version": "tree-0.1", "tree": { "service": { "serviceName": "a", "launchType": "EC2" } } }),
        json!({ "States": { "Run": { "Parameters": { "LaunchType": "FARGATE", "TaskDefinition": "a" } } } }),
        json!({ "taskDefinition": "a", "launchType": "FARGATE", "count": 1 }),
        json!({ "Resources": [{ "TargetService": { "Properties": { "NetworkConfiguration": { "a": 1 } } } }] }),
    ] {
        let other = other.to_string();
        assert_eq!(merged(&[real, ("other.json", &other)]).counts(), [("Web", 1)], "{other}");
    }
    let settings = ("settings.yaml", "name: a\ndesired_count: 3\nlaunch_type: EC2");
    assert_eq!(repository(&[real, settings, ("broken.json", "{")], &[]).unwrap().counts(), [("Web", 1)]);
}

const CHILD: &str = "
Parameters: { Tasks: { Type: Number, Default: 2 }, Targets: { Type: String } }
Resources:
  Task: { Type: 'AWS::ECS::TaskDefinition', Properties: { Memory: !Sub '${Tasks}00' } }
  Service:
    Type: AWS::ECS::Service
    Properties: { TaskDefinition: !Ref Task, DesiredCount: !Ref Tasks, LoadBalancers: [{ TargetGroupArn: !Ref Targets }] }";
const EDGE: &str = "
Resources: { Group: { Type: 'AWS::ElasticLoadBalancingV2::TargetGroup', Properties: { HealthCheckIntervalSeconds: 7 } } }
Outputs: { Targets: { Value: !Ref Group, Export: { Name: shared } } }";

#[test]
fn a_nested_stack_takes_its_parents_parameters_and_its_siblings_outputs() {
    let parent = "
Parameters: { Size: { Type: Number, Default: 5 } }
Resources:
  Edge: { Type: 'AWS::CloudFormation::Stack', Properties: { TemplateURL: !Sub 'https://${Bucket}/parts/edge.yaml' } }
  A:
    Type: AWS::CloudFormation::Stack
    Properties: { TemplateURL: parts/child.yaml, Parameters: { Tasks: !Ref Size, Targets: !GetAtt Edge.Outputs.Targets } }
  B: { Type: 'AWS::CloudFormation::Stack', Properties: { TemplateURL: parts/child.yaml } }";
    let files = [("parts/child.yaml", CHILD), ("parts/edge.yaml", EDGE), ("parent.yaml", parent)];
    let found = repository(&files, &[]).unwrap();
    assert_eq!(found.counts(), [("A-Service", 5), ("B-Service", 2)]);
    found.has("T/memory", 500, "file").has("S/targetGroup/interval", 7, "file").has(
        "/services/1/targetGroup/interval",
        30,
        "assumed",
    );
    repository(&files, &[("Size", "8")]).unwrap().has("S/desiredCount", 8, "file");
}

#[test]
fn stacks_share_their_exports_and_nothing_else() {
    let importer = CHILD.replace("!Ref Targets", "!ImportValue shared").replace("Default: 2", "Default: 3");
    let found = merged(&[("a.yaml", CHILD), ("b.yaml", &importer), ("edge.yaml", EDGE)]);
    found.has("T/memory", 200, "file").has("/services/1/targetGroup/interval", 7, "file");
    let key = found.root["services"][1]["taskDefinition"].as_str().unwrap();
    assert_eq!(
        (&found.root["taskDefinitions"][key]["memory"], found.counts()),
        (&json!(300), vec![("Service-a", 2), ("Service-b", 3)])
    );
}

#[test]
fn a_secret_stays_one_inside_a_module() {
    let root = call("web", "").replace("\"web\"\n", "var.word\n") + "variable \"word\" { sensitive = true }";
    let found = with_module(&root, &[], &[("word", "hunter2")]).unwrap();
    assert!(!format!("{:?}", found.import).contains("hunter2"));
}

#[test]
fn terragrunt_inputs_are_asked_about_and_then_read() {
    let module = (
        "app/main.tf",
        r#"
variable "tasks" { default = 2 }
variable "maximum" { default = 200 }
resource "aws_ecs_service" "web" {
  desired_count              = var.tasks
  deployment_maximum_percent = var.maximum
}"#,
    );
    let live = (
        "live/prod/terragrunt.hcl",
        "include { path = find_in_parent_folders() }\ninputs = {\n  tasks = 3\n  maximum = local.maximum\n}",
    );
    let unchosen = repository(&[module, live], &[]).unwrap();
    assert!(unchosen.remarks().contains("none was read: live/prod/terragrunt.hcl"), "{}", unchosen.remarks());
    let chosen = merged(&[module, live]);
    chosen.has("S/desiredCount", 3, "file").has("S/deploymentConfiguration/maximumPercent", 200, "unresolved");
}

#[test]
fn subnets_that_are_joined_and_split_again_keep_their_number() {
    let found = pasted(
        r#"
resource "aws_subnet" "private" { count = 2 }
resource "aws_ecs_service" "web" {
  launch_type = "FARGATE"
  network_configuration { subnets = ["${split(",", join(",", aws_subnet.private.*.id))}"] }
}"#,
    );
    assert_eq!(found.root["zones"], json!(["a", "b"]));
}

#[test]
fn a_variables_file_in_one_root_is_for_that_root() {
    let input = |name: &str, text: &str| Input { name: name.into(), text: text.into() };
    let root = |name: &str| {
        let service = format!("resource \"aws_ecs_service\" \"{name}\" {{ desired_count = var.tasks }}");
        input(&format!("{name}/main.tf"), &format!("variable \"tasks\" {{}}\n{service}"))
    };
    let mut options = Options::default();
    options.assignments =
        [input("a/a.tfvars", "tasks = 3"), input("b/b.tfvars", "tasks = 5")].map(Assignment::File).into();
    let import = import::import_with(&[root("a"), root("b")], &Edits::new(), &options).unwrap();
    let found = Imported { root: import.script.as_ref().unwrap().scenario().to_value(), import };
    assert_eq!(found.counts(), [("a", 3), ("b", 5)]);
}

#[test]
fn override_files_are_merged_in_the_order_of_their_names() {
    let root = call("a", "tasks = local.tasks") + "locals { tasks = 2 }";
    let limit = |percent| format!("resource \"aws_ecs_service\" \"this\" {{ deployment_maximum_percent = {percent} }}");
    let (first, last) = (limit(150), limit(100));
    let overrides = [
        ("modules/service/override.tf", last.as_str()),
        ("modules/service/a_override.tf", first.as_str()),
        ("live/override.tf", "locals { tasks = 7 }"),
    ];
    let found = with_module(&root, &overrides, &[]).unwrap();
    found.has("S/desiredCount", 7, "file").has("S/deploymentConfiguration/maximumPercent", 100, "file");
}
