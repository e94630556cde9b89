//! A printed fix is real in the user's format, and says what it leaves undone.

use super::pasted::{checked, drilled};
use super::*;
use loopscope::drill::Fix;

/// Two instances with two task interfaces each, for five tasks.
const FULL: &str = r#"
resource "aws_launch_template" "ecs" { instance_type = "c5.large" }
resource "aws_autoscaling_group" "ecs" {
  desired_capacity = 2
  max_size         = 2
}
resource "aws_ecs_task_definition" "web" {
  family       = "web"
  network_mode = "awsvpc"
  memory       = 128
}
resource "aws_ecs_service" "web" {
  desired_count = 5
  lifecycle { ignore_changes = [desired_count] }
}
"#;

#[track_caller]
fn fix(text: &str, drill: Drill, start: &str) -> Fix {
    let found = checked(text, drill).0;
    found.fixes.iter().find(|fix| fix.summary.starts_with(start)).cloned().expect(&found.explanation)
}

#[test]
fn trunking_is_an_account_setting_that_is_read_back() {
    let trunking = fix(FULL, Drill::AsWritten, "Turn on ENI");
    let printed = trunking.changes.join("\n");
    let answer = r#"{"setting": {"name": "awsvpcTrunking", "value": "enabled"}}"#;
    for setting in [&printed, answer] {
        assert_eq!(checked(&format!("{FULL}{setting}"), Drill::AsWritten).0.verdict, trunking.verdict);
        let off = setting.replace("enabled", "disabled");
        assert_eq!(checked(&format!("{FULL}{off}"), Drill::AsWritten).0.verdict, Verdict::Stuck);
    }
}

#[test]
fn terraform_gets_blocks_that_can_be_pasted_in() {
    let service = |lines: &str| format!("resource \"aws_ecs_service\" \"web\" {{\ndesired_count = 2\n{lines}\n}}");
    let packed = "ordered_placement_strategy {\ntype = \"binpack\"\nfield = \"memory\"\n}";
    for (before, drill, start) in [("", Drill::BadDeploy, "Turn on"), (packed, Drill::LoseZone, "Spread")] {
        let fix = fix(&service(before), drill, start);
        assert!(fix.changes.iter().any(|line| line.ends_with(" {") && !line.contains('=')), "{:?}", fix.changes);
        assert_eq!(checked(&service(&fix.changes.join("\n")), drill).0.verdict, fix.verdict);
    }
    let balancer = fix(&service(""), Drill::ZoneUnreachable, "Put the service");
    assert_eq!(balancer.changes, ["Add a load_balancer entry that names a target group, a container and its port."]);
}

#[test]
fn a_group_grows_with_its_maximum_and_never_past_it() {
    assert_eq!(fix(FULL, Drill::AsWritten, "Add 1").changes, ["desired_capacity = 3", "max_size = 3"]);
    let maximum = |value| FULL.replace("max_size         = 2", &format!("max_size = {value}"));
    assert_eq!(fix(&maximum("9"), Drill::AsWritten, "Add 1").changes, ["desired_capacity = 3"]);
    assert_eq!(fix(&maximum("var.most"), Drill::AsWritten, "Add 1").changes[1], "max_size must be at least 3.");
    let (findings, notes, _) = drilled(&FULL.replace("capacity = 2", "capacity = 3"), &[Drill::AsWritten], 1);
    assert!(findings[0].verdict == Verdict::Stuck && notes.contains("above its max_size of 2"), "{notes}");
}

#[test]
fn a_fix_warns_of_a_deployment_that_still_hangs_and_of_ignore_changes() {
    let warnings = |start| fix(FULL, Drill::AsWritten, start).warnings;
    assert!(warnings("Run only")[0].starts_with("ignore_changes covers desired_count"));
    assert!(warnings("Run only")[1].contains("Deploy is still “stuck”"));
    assert!(warnings("Turn on ENI").is_empty());
}

#[test]
fn drills_that_never_got_started_point_to_the_first() {
    let repeats: Vec<_> = drilled(FULL, &Drill::ALL, 1).0.iter().map(|finding| finding.repeats).collect();
    assert_eq!(repeats, [vec![None], vec![Some(Drill::AsWritten); 6]].concat());
}

#[test]
fn a_smaller_task_is_no_fix_unless_it_fits_beside_the_old_ones() {
    let reserved = |memory: u32| {
        let found = run(&web(&[("T/memory", json!(memory))]), Drill::Deploy);
        found.fixes.iter().map(|fix| fix.summary.clone()).find(|summary| summary.starts_with("Reserve"))
    };
    assert_eq!((reserved(2304).as_deref(), reserved(3000)), (Some("Reserve 1,792 MiB for a task."), None));
}

#[test]
fn a_task_with_no_port_loses_no_requests_and_is_offered_no_load_balancer() {
    for (mappings, has_port) in [("[]", false), ("[{ containerPort = 80 }]", true), ("var.ports", true)] {
        let source = format!(
            r#"resource "aws_ecs_task_definition" "a" {{
  container_definitions = jsonencode([{{ memory = 128, portMappings = {mappings} }}])
}}
resource "aws_ecs_service" "a" {{ desired_count = 2 }}"#
        );
        let text = command::check_text(&source, &["--drill", "zone-unreachable", "--all"]).1;
        let said = [text.contains("Requests lost"), text.contains("behind a load balancer")];
        assert!(said == [has_port; 2] && text.contains(": stuck"), "{text}");
    }
}

#[test]
fn the_short_answer_says_what_its_fix_leaves_wrong() {
    let answer = |delay: u32| {
        let changes =
            [("S/desiredCount", json!(1)), (MAXIMUM, json!(150)), ("S/targetGroup/deregistrationDelay", json!(delay))];
        command::check_text(&web(&changes).to_string(), &["--drill", "deploy"]).1
    };
    let slow = answer(900);
    assert!(slow.contains("was “slow”") && slow.contains("steady again after 16 min"), "{slow}");
    assert!(!answer(30).contains("With this change"));
}
