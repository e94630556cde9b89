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
