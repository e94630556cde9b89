//! The cluster query language, through `memberOf`.

use crate::support::*;
use loopscope::query::Query;

/// The instances that a daemon with this constraint lands on. By then `b1` holds the two tasks of `web`.
fn matching(expression: &str) -> String {
    let probe = json!({
        "serviceName": "probe", "taskDefinition": "web:2", "schedulingStrategy": "DAEMON",
        "placementConstraints": [{"type": "memberOf", "expression": expression}]
    });
    let a1 = json!({
        "instanceType": "t3.small", "agentVersion": "1.9.0", "registeredAt": "2024-02-29T12:00:00Z",
        "attributes": {"tier": "web", "size": "9", "note": "two words"}
    });
    let b1 = json!({"instanceType": "m6g.large", "agentVersion": "1.10.0", "attributes": {"tier": "db", "size": "10"}});
    let case = cluster("a1 b1 c1", 2).member_of("ec2InstanceId == b1").instance(0, a1).instance(1, b1);
    let run = case.at(100, "createService", probe).run(100);
    run.tasks[2..].iter().filter_map(|task| task.instance.as_deref()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_matches(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(matching(expression), *expected, "{expression}");
    }
}

#[test]
fn cql_2_each_operator_has_a_symbol_and_a_word() {
    // `c1` lacks the attribute, so it passes only the negations.
    for (symbol, word, argument, expected) in [
        ("==", "equals", "9", "a1"),
        ("!=", "not_equals", "9", "b1 c1"),
        (">", "greater_than", "9", "b1"),
        (">=", "greater_than_equal", "9", "a1 b1"),
        ("<", "less_than", "10", "a1"),
        ("<=", "less_than_equal", "10", "a1 b1"),
        ("exists", "exists", "", "a1 b1"),
        ("!exists", "not_exists", "", "c1"),
        ("in", "in", "[8, 10]", "b1"),
        ("!in", "not_in", "[8,10]", "a1 c1"),
        ("=~", "matches", "1.*", "b1"),
        ("!~", "not_matches", "1.*", "a1 c1"),
    ] {
        for operator in [symbol, word] {
            assert_matches(&[(&format!("attribute:size {operator} {argument}"), expected)]);
        }
    }
}

#[test]
fn cql_1_not_binds_tighter_than_and_and_that_tighter_than_or() {
    assert_matches(&[
        ("ec2InstanceId == c1 or attribute:tier exists and attribute:size == 9", "a1 c1"),
        ("(ec2InstanceId == c1 || attribute:tier exists) && attribute:size == 9", "a1"),
        ("not attribute:tier == web and attribute:tier exists", "b1"),
        ("!(attribute:tier == web or attribute:tier == db)", "c1"),
        ("not(not(attribute:tier==db))", "b1"),
        ("attribute:tier==web||attribute:tier=~d.*", "a1 b1"),
        ("attribute:tier!=db&&attribute:size>=9", "a1"),
    ]);
}

#[test]
fn cql_3_and_7_literals_are_exact_and_patterns_match_the_whole_value() {
    assert_matches(&[
        ("attribute:note == 'two words'", "a1"),
        ("attribute:tier in ['web', db]", "a1 b1"),
        ("attribute:tier == WEB", ""),
        ("attribute:size == 9.0", ""),
        ("attribute:tier =~ we", ""),
        ("attribute:tier =~ 'w|db'", "b1"),
        ("attribute:tier > e", "a1"),
    ]);
}

#[test]
fn cql_4_every_subject() {
    assert_matches(&[
        ("task:group == service:web", "b1"),
        ("task:group != service:web", "a1 c1"),
        ("not(task:group == service:web)", "a1 c1"),
        ("agentConnected == true", "a1 b1 c1"),
        ("agentConnected == false", ""),
        ("ec2InstanceId in ['a1', 'c1']", "a1 c1"),
        ("agentVersion > 1.9.0", "b1 c1"),
        ("runningTasksCount == 2", "b1"),
        ("registeredAt < 2024-03-01", "a1"),
        ("registeredAt == 2024-02-29T21:00:00+09:00", "a1"),
        ("registeredAt > 2024-02-29T12:00:00", "b1 c1"),
        ("registeredAt == 2026-01-01T00:00:00.000Z", "b1 c1"),
    ]);
}

#[test]
fn cql_5_built_in_attributes() {
    assert_matches(&[
        ("attribute:ecs.availability-zone in [a, c]", "a1 c1"),
        ("attribute:ecs.instance-type =~ t3.*", "a1"),
        ("attribute:ecs.cpu-architecture == arm64", "b1"),
        ("attribute:ecs.os-type == linux", "a1 b1 c1"),
    ]);
}

#[test]
fn cql_6_an_instance_has_at_most_ten_custom_attributes() {
    let accepts = |count: u32| {
        let attributes: Value = (0..count).map(|n| (format!("name{n}"), "value")).collect();
        cluster("a1", 1).instance(0, json!({"attributes": attributes})).script().is_ok()
    };
    assert_eq!((accepts(10), accepts(11)), (true, false));
}

#[test]
fn an_error_points_at_its_column() {
    // The fault starts right after the first part.
    for (before, rest, cause) in [
        ("", "", "expected_subject"),
        ("", "tier == web", "expected_subject"),
        ("attribute:a exists and ", "", "expected_subject"),
        ("attribute:a ", "= b", "expected_operator"),
        ("attribute:a ", "===t3", "unknown_operator"),
        ("attribute:a", "!==t3", "unknown_operator"),
        ("attribute:a ", "<>t3", "unknown_operator"),
        ("attribute:a ", "==~ t3.*", "unknown_operator"),
        ("attribute:a == ", "\"b\"", "other_quote"),
        ("attribute:a in [b, ", "‘c’]", "other_quote"),
        ("agentConnected ", "> true", "expected_operator"),
        ("agentVersion ", "in [1]", "expected_operator"),
        ("attribute:a == ", "", "expected_value"),
        ("attribute:a in [b, ", "]", "expected_value"),
        ("attribute:a in ", "b", "expected_token"),
        ("(attribute:a == b", "", "expected_token"),
        ("attribute:a == 日本 ", "語", "expected_joiner"),
        ("attribute:a == b ", "AND attribute:c exists", "expected_joiner"),
        ("attribute:a == ", "'b", "open_quote"),
        ("attribute:a =~ ", "'a)(b'", "bad_pattern"),
        ("registeredAt > ", "2025-02-29", "expected_date"),
    ] {
        let error = Query::parse(&[before, rest].concat()).unwrap_err();
        let expected = (before.chars().count() + 1, &*format!("query.{cause}"));
        assert_eq!((error.column, error.cause.key), expected, "{before}{rest}");
    }
}

#[test]
fn length_and_nesting_are_bounded() {
    let cause = |text: String| Query::parse(&text).err().map(|error| error.cause.key);
    let long = |length: usize| format!("{:x<length$}", "attribute:a == ");
    assert_eq!((cause(long(2000)), cause(long(2001))), (None, Some("query.too_long")));
    let deep = |depth: usize| format!("{}attribute:a exists", "!".repeat(depth - 1));
    assert_eq!((cause(deep(50)), cause(deep(51))), (None, Some("query.too_deep")));
}
