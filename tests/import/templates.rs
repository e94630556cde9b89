//! Template features that would otherwise lose a service or a value without a word.

use super::*;
use serde_json::json;

#[test]
fn optional_attributes_take_the_defaults_in_their_type() {
    let source = r#"
variable "apps" {
  type    = map(object({ tasks = optional(number, 3), deploy = optional(object({ least = optional(number, 50) }), {}) }))
  default = { a = {}, b = { tasks = 7 } }
}
resource "aws_ecs_service" "app" {
  for_each                           = var.apps
  desired_count                      = each.value.tasks
  deployment_minimum_healthy_percent = each.value.deploy.least
}"#;
    pasted(source)
        .has("S/desiredCount", 3, "file")
        .has("S/deploymentConfiguration/minimumHealthyPercent", 50, "file")
        .has("/services/1/desiredCount", 7, "file");
    assert!(pasted(&source.replace("= var.apps", "= var.others")).remarks().contains("one copy stands for all"));
}

#[test]
fn a_cloudformation_loop_makes_each_service() {
    let template = r#"
Mappings: { Apps: { a: { Tasks: 3 }, b: { Tasks: 4 } } }
Resources:
  Fn::ForEach::Apps:
    - App
    - [a, b]
    - Task${App}:
        Type: AWS::ECS::TaskDefinition
        Properties: { Family: !Sub "${AWS::StackName}-${App}" }
      Service${App}:
        Type: AWS::ECS::Service
        Properties:
          DesiredCount: !FindInMap [Apps, !Ref App, Tasks]
          TaskDefinition: { Ref: !Sub "Task${App}" }
"#;
    pasted(template).has("S/desiredCount", 3, "file").has("/services/1/desiredCount", 4, "file").has(
        "/services/1/taskDefinition",
        "b:1",
        "file",
    );
}

#[test]
fn a_template_is_found_inside_what_wraps_it() {
    let template =
        json!({ "Resources": { "Web": { "Type": "AWS::ECS::Service", "Properties": { "DesiredCount": 3 } } } });
    for wrapped in [
        json!({ "TemplateBody": template }),
        json!({ "TemplateBody": template.to_string() }),
        json!({ "service": "shop", "resources": template }),
    ] {
        assert_eq!(pasted(&wrapped.to_string()).root, pasted(&template.to_string()).root, "{wrapped}");
    }
}

/// The desired count of a service that is written with this expression.
fn evaluated(expression: &str) -> Imported {
    pasted(&format!("resource \"aws_ecs_service\" \"a\" {{\n  desired_count = {expression}\n}}"))
}

#[test]
fn terraform_expressions_mean_what_they_do_in_terraform() {
    for (expression, count) in [
        ("1 + 2 * 3", 7),
        ("10 - 2 - 3", 5),
        ("values({ b = 8, a = 9 })[0]", 9),
        ("[for count in { b = 8, a = 9 } : count][0]", 9),
        ("length({ for each in [1, 2, 3] : \"all\" => each... }.all)", 3),
        ("element([{ n = 4 }, { n = 5 }][*].n, 3)", 5),
    ] {
        evaluated(expression).has("S/desiredCount", count, "file");
    }
    for expression in ["4 / 0", "length(merge(var.a, var.b))", "merge(var.a, var.b).count"] {
        evaluated(expression).has("S/desiredCount", 2, "unresolved");
    }
}

#[test]
fn a_count_makes_each_copy() {
    let source = r#"
locals { sizes = [100, 200] }
resource "aws_ecs_task_definition" "app" {
  count  = length(local.sizes)
  memory = local.sizes[count.index]
}
resource "aws_ecs_service" "app" {
  count           = length(local.sizes)
  task_definition = element(aws_ecs_task_definition.app.*.arn, count.index)
}"#;
    pasted(source).has("T/memory", 100, "file").has("/services/1/taskDefinition", "app-1:1", "file").has(
        "/taskDefinitions/app-1:1/memory",
        200,
        "file",
    );
    let counted = |count: &str| format!("resource \"aws_ecs_service\" \"app\" {{ count = {count} }}");
    assert!(pasted(&counted("length(var.apps)")).remarks().contains("one copy stands for all"));
    let switched = pasted(&counted("var.wanted ? 1 : 0"));
    assert!(!switched.has("S/serviceName", "app", "assumed").remarks().contains("one copy"));
    assert!(refusal(&counted("1000000000")).contains("more than 6,000"));
}

#[test]
fn a_scaling_target_belongs_to_the_service_that_it_names_in_full() {
    let template = "
Web: { Type: 'AWS::ECS::Service' }
WebJobs: { Type: 'AWS::ECS::Service' }
Target:
  Type: AWS::ApplicationAutoScaling::ScalableTarget
  Properties: { MinCapacity: 7, ResourceId: !Sub 'service/main/${WebJobs.Name}' }";
    pasted(template).has("S/desiredCount", 1, "default").has("/services/1/desiredCount", 7, "assumed");
}
