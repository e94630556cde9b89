use super::*;

const SERVICE: &str = "{\n  \"serviceName\": \"web\",\n  \"taskDefinition\": \"web\",\n  \"desiredCount\": 5\n}";
const TASK: &str = "family: web\ncontainerDefinitions:\n  - memory: 70";

#[test]
fn what_surrounds_a_paste_changes_nothing() {
    let clean = merged(&[("a", SERVICE), ("b", TASK)]).root;
    for paste in [
        format!("{SERVICE}\n{TASK}"),
        format!("\u{feff}{SERVICE}\n{TASK}").replace('\n', "\r\n"),
        format!("me@box:~/x$ aws ecs describe-services \\\n  --services web\n{SERVICE}\nPS C:\\x> cat b\n{TASK}\n$ "),
        format!("```json\n{SERVICE}\n```\nAnd the task:\n\n```yaml\n{TASK}\n```"),
        format!("{}\n{TASK}", SERVICE.replace("\"web\"", "\u{1b}[0;32m\"web\"\u{1b}[0m")),
        format!("```\n{},\n```\n{TASK}", SERVICE.trim_matches(['{', '}', '\n'])),
        format!("{{\"requestParameters\": {{\"desiredCount\": 5}}, \"responseElements\": {SERVICE}}}\n{TASK}"),
        format!("Output:\n\n{SERVICE}\n{TASK}").replace('\n', "\r\n"),
        format!("Output:\n{SERVICE}\n{SERVICE}\n{TASK}").replace("  ", "\u{a0} "),
    ] {
        assert_eq!(pasted(&paste).root, clean, "{paste}");
    }
    let wide: Vec<u8> = format!("\u{feff}{SERVICE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Input::decode("a", &wide).unwrap().text, SERVICE);
}

#[test]
fn a_refusal_gives_the_place_and_a_next_step() {
    for (text, wanted) in [
        (format!("$ cat a\n{}", SERVICE.replacen(',', "", 1)), "line 3, column 23"),
        ("resource \"a\" \"b\" {\n  c = = 1\n}".to_owned(), "line 2"),
        ("a:\n  - b\n c: [".to_owned(), "line 3"),
        ("{\"family\": \"a\"},\n\"memory\": 5}".to_owned(), "more after the end"),
        ("local a = 1;\n{ desiredCount: a }".to_owned(), "Render it first"),
        ("{}".repeat(1001), "1,000 documents"),
        ("name: a\ntype: Backend Service\nimage: { build: Dockerfile }".to_owned(), "copilot svc package"),
        ("{'createdAt': datetime.datetime(2020, 1, 1)}".to_owned(), "json.dumps"),
        ("{\"desiredCount\": 1,\n  ...\n\"a\": 1}".to_owned(), "replaced by dots"),
        (r#"{"services": [], "failures": [{"reason": "MISSING"}]}"#.to_owned(), "--cluster"),
        ("aws ecs create-service --desired-count 2".to_owned(), "options are not read"),
        ("hello".to_owned(), "describe-services"),
        ("desiredCount: -1".to_owned(), "desiredCount must be a whole number"),
        ("deploymentConfiguration: { minimumHealthyPercent: 150 }".to_owned(), "minimumHealthyPercent"),
        ("locals { a = local.a }\nresource \"aws_ecs_service\" \"b\" { name = local.a }".to_owned(), "circle"),
    ] {
        assert!(refusal(&text).contains(wanted), "{text}: {}", refusal(&text));
    }
}

#[test]
fn events_are_counted_by_kind_with_trouble_first() {
    let log = "service gpu-web has reached a steady state.\n(service gpu-web) is unable to consistently start tasks successfully.\n";
    let events = pasted(&log.repeat(2)).import.events;
    let found: Vec<_> = events.iter().map(|event| (event.service.as_deref(), event.lesson, event.count)).collect();
    assert_eq!(found, [(Some("gpu-web"), "throttle", 2), (Some("gpu-web"), "loop", 2)]);
}

#[test]
fn an_event_is_known_by_its_cause_and_not_by_a_name_in_it() {
    for (message, words) in [
        ("was unable to place a task. Reason: CannotPullContainerError: no such image", "CannotPullContainer"),
        ("was unable to place a task. Reason: You've reached the limit on the number of vCPUs", "reached the limit"),
        ("failed to launch a task with (error ECS was unable to assume the role 'a')", "unable to assume"),
        ("registered 1 targets in (target-group targetgroup/gpu-web/1)", "registered"),
    ] {
        assert!(pasted(&format!("(service web) {message}")).import.events[0].words.starts_with(words), "{message}");
    }
    let stopped = r#"{"taskArn": "a", "group": "service:web", "containers": [{"reason": "OutOfMemoryError: killed"}]}"#;
    assert_eq!(pasted(stopped).import.events[0].words, "OutOfMemory");
}

#[test]
fn a_misspelt_setting_is_listed_and_an_empty_one_is_not() {
    let remarks = pasted("launchType: EC2\ndesiredCont: 5\ndeploymentConfiguration: { maxPercent: 100 }").remarks();
    assert!(remarks.contains("almost like desiredCount.") && remarks.contains("maximumPercent. Correct"), "{remarks}");
    assert_eq!(remarks.matches("spelt almost").count(), 2);
    let blank = "desiredCount: 1\nlaunchType: ''\nplacementConstraints: [{ type: memberOf, expression: '' }]";
    assert!(pasted(blank).import.ignored.is_empty());
}

#[test]
fn an_event_is_quoted_with_each_reason_and_no_id() {
    let line = |instance: &str, reason: &str| {
        let group = "arn:aws:elasticloadbalancing:eu-west-1:210987654321:targetgroup/web-tg/6d0ecf831eec9f09";
        format!(
            "(service web) (instance {instance}) (port 80) is unhealthy in (target-group {group}) due to (reason {reason})\n"
        )
    };
    let (one, other) = ("i-0a1b2c3d4e5f60710", "i-0a1b2c3d4e5f60711");
    let log = [line(one, "codes: [503]"), line(other, "codes: [503]"), line(one, "KEY=hunter2 timed out")].concat();
    let start = "(instance …) (port 80) is unhealthy in (target-group web-tg) due to (reason";
    assert_eq!(
        pasted(&log).import.events[0].quotes,
        [format!("{start} codes: [503])"), format!("{start} … timed out)")]
    );
    let stopped = r#"{"taskArn": "a", "stoppedReason": "CannotPullContainerError: service x says hunter2"}"#;
    assert!(pasted(stopped).import.events[0].quotes.is_empty());
}

#[test]
fn events_give_a_load_balancer_unless_the_file_says_there_is_none() {
    let event = "service web registered 1 targets in target-group web-tg\n";
    let service = |rest: &str| pasted(&format!(r#"{event}{{"serviceName": "web", "desiredCount": 1{rest}}}"#));
    service("").has("S/targetGroup/interval", 30, "assumed");
    assert_eq!(service(r#", "loadBalancers": []"#).root["services"][0].get("targetGroup"), None);
}

#[test]
fn another_encoding_is_refused_only_in_a_value_that_is_used() {
    let script = |fields: &[u8]| {
        let input = Input::decode("service.yaml", &[b"taskDefinition: web:1\n", fields].concat()).unwrap();
        let import = import::import(&[input], &Edits::new()).unwrap();
        import.script.map_err(|cause| english(&cause))
    };
    let sound = script(b"serviceName: web # caf\xe9\ndesiredCount: 2\ntags: [{ key: team, value: caf\xe9 }]").unwrap();
    assert_eq!(sound.scenario().services[0].service_name, "web");
    for fields in [&b"serviceName: caf\xe9\ndesiredCount: 2"[..], b"serviceName: web\ndesiredCount: 2\xa0"] {
        let message = script(fields).unwrap_err();
        assert!(message.contains("not UTF-8"), "{message}");
    }
}

#[test]
fn a_name_that_ecs_would_refuse_is_not_changed_in_silence() {
    let remarks = |name: &str| pasted(&SERVICE.replacen("web", name, 1)).remarks();
    assert!(remarks("web 本番").contains("does not allow, so it is called web here"));
    for name in ["web", "${name}", "arn:aws:ecs:us-east-1:123456789012:service/main/web"] {
        assert!(!remarks(name).contains("does not allow"), "{name}");
    }
}
