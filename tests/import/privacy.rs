use super::*;

const ACCOUNT: &str = "210987654321";
const SECRET: &str = "hunter2";

const FILES: [&str; 3] = [
    r#"{"services": [{"serviceName": "web-210987654321", "desiredCount": 1, "tags": {"hunter2": "hunter2"},
"taskDefinition": "arn:aws:ecs:eu-west-1:210987654321:task-definition/web:3",
"capacityProviderStrategy": [{"capacityProvider": "arn:aws:ecs:eu-west-1:210987654321:capacity-provider/own"}],
"events": [{"message": "(service web) hunter2 registered 1 targets in arn:aws:x:210987654321:y"}]}]}"#,
    "Parameters:
  Word: { Default: hunter2 }
Resources:
  A:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: a
      TaskRoleArn: !Ref Word
      ContainerDefinitions: [{ Image: 210987654321.dkr.ecr/x, Environment: [{ Name: A, Value: \"hunter2\" }] }]",
    r#"resource "aws_ecs_task_definition" "a" {
  container_definitions = jsonencode([{ environment = [{ name = "A", value = "hunter2" }] }])
  task_role_arn = "arn:aws:iam::210987654321:role/a"
}"#,
];

#[track_caller]
fn assert_clean(text: &str) {
    let all = format!("{:?}", attempt(&[("paste", text)], &Edits::new()));
    assert!(!all.contains(SECRET) && !all.contains(ACCOUNT), "{text}\n{all}");
}

#[test]
fn no_secret_or_account_reaches_the_result() {
    pasted(FILES[0]).has("S/taskDefinition", "web:3", "assumed").has("S/serviceName", "web-account", "file");
    FILES.into_iter().for_each(assert_clean);
}

#[test]
fn nor_any_error_wherever_the_text_is_cut_or_broken() {
    for file in FILES {
        for (at, _) in file.match_indices(|c: char| c.is_ascii_punctuation() && !"$-".contains(c)) {
            assert_clean(&file[..=at]);
            assert_clean(&format!("{}\"{}", &file[..at], &file[at..]));
        }
    }
}

#[test]
fn a_value_declared_secret_is_not_used_even_in_a_name() {
    assert_clean(&FILES[1].replace("Default", "NoEcho: true, Default").replace("Family: a", "Family: !Ref Word"));
    let variable = "variable \"word\" {\n  sensitive = true\n  default = \"hunter2\"\n}";
    assert_clean(&format!("{variable}\nresource \"aws_ecs_service\" \"a\" {{ name = var.word }}"));
}
