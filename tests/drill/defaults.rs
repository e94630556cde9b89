//! The values of variables and parameters: the defaults that decide an answer, and the values that are not allowed.

use super::command::check_text;
use super::withheld::check_repository;
use super::*;

const TEMPLATE: &str = "Parameters:
  Env: { Type: String, AllowedValues: [dev, prod], Default: dev }
  Large: { Type: Number, MinValue: 1, Default: 4 }
  Image: { Type: String, Default: shop }
  Token: { Type: String, Default: hunter2 }
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  HasToken: !Not [!Equals [!Ref Token, '']]
Resources:
  Service:
    Type: AWS::ECS::Service
    Properties:
      ServiceName: !Ref Image
      LaunchType: FARGATE
      DesiredCount: !If [IsProd, !Ref Large, 1]
      DeploymentConfiguration: { MaximumPercent: 150 }
";
const SOURCE: &str = r#"variable "env" {
  default = "dev"
  validation {
    condition     = contains(["dev", "prod"], var.env)
    error_message = "No such environment."
  }
}
variable "image" { default = "shop" }
resource "aws_ecs_service" "web" {
  name          = var.image
  launch_type   = "FARGATE"
  desired_count = var.env == "prod" ? 4 : 1
}
"#;

fn defaults(text: &str, arguments: &[&str]) -> Value {
    let report = check_text(text, &[&["--json", "--drill", "deploy"], arguments].concat()).1;
    serde_json::from_str::<Value>(&report).unwrap()["defaults"].take()
}

#[test]
fn only_the_defaults_that_decide_something_are_named() {
    assert_eq!(defaults(TEMPLATE, &[]), json!([{ "name": "Env", "value": "dev" }]));
    assert_eq!(defaults(TEMPLATE, &["--var", "Env=prod"]), json!([{ "name": "Large", "value": "4" }]));
    assert_eq!(defaults(TEMPLATE, &["--set", "/services/0/desiredCount=2"]), json!([]));
    assert_eq!(defaults(SOURCE, &[]), json!([{ "name": "env", "value": "dev" }]));
    let text = check_text(TEMPLATE, &[]).1;
    assert!(text.contains("the default of Env (dev).") && text.contains("--var Env=VALUE"), "{text}");
}

#[test]
fn a_default_that_could_be_a_secret_is_named_without_its_value() {
    let switched = TEMPLATE.replace("    Properties:", "    Condition: HasToken\n    Properties:");
    assert_eq!(defaults(&switched, &[])[0], json!({ "name": "Token", "value": null }));
    for (name, default, shown) in [
        ("db_password", "changeme", None),
        ("database", "correcthorse", None),
        ("env_api_key", "abc", None),
        ("code", "48291377", None),
        ("door_pin", "1234", None),
        ("auth_enabled", "true", Some("true")),
        ("environment", "prod", Some("prod")),
    ] {
        let source = format!(
            "variable \"{name}\" {{ default = \"{default}\" }}
resource \"aws_ecs_service\" \"web\" {{ desired_count = var.{name} != \"\" ? 2 : 1 }}"
        );
        assert_eq!(defaults(&source, &[]), json!([{ "name": name, "value": shown }]));
    }
}

#[test]
fn a_flag_s_text_is_converted_as_terraform_does_before_it_is_validated() {
    for (kind, allowed, text) in [("any", "[1, 2]", "2"), ("any", r#"["a"]"#, "a"), ("bool", "[true]", "1")] {
        let source =
            SOURCE.replace(r#"default = "dev""#, &format!("type = {kind}")).replace(r#"["dev", "prod"]"#, allowed);
        let (code, said) = check_text(&source, &["--drill", "deploy", "--var", &format!("env={text}")]);
        assert_eq!(code, 0, "{said}");
    }
}

#[test]
fn a_value_that_is_not_allowed_is_refused_and_not_repeated() {
    let parameters = r#"[{ "ParameterKey": "Env", "ParameterValue": "Prod" }]"#;
    let files = [("stack.yaml", TEMPLATE), ("values.json", parameters), ("main.tf", SOURCE)];
    for (arguments, cause) in [
        (&["stack.yaml", "--var", "Env=Prod"][..], "Env is not one of its AllowedValues: “dev”, “prod”."),
        (&["stack.yaml", "values.json"], "Env is not one of its AllowedValues"),
        (&["stack.yaml", "--var", "Env=prod", "--var", "Large=0"], "Large is past its MinValue of 1."),
        (&["main.tf", "--var", "env=Prod"], "main.tf: The value of var.env fails its validation"),
        (&["main.tf", "--var", "env=Prod"], "“No such environment.”"),
    ] {
        let (code, text) = check_repository("allowed", &files, arguments);
        assert!(code == 2 && text.contains(cause) && !text.contains("Prod"), "{text}");
    }
    for arguments in [["stack.yaml", "--var", "Env=prod"], ["main.tf", "--var", "env=prod"]] {
        assert_eq!(check_repository("allowed", &files, &arguments).0, 0);
    }
}
