//! A pass of the loop in words, one phase at a time.

use super::{Narration, host_arg, service_arg, spot_arg, task_arg, tasks_arg, zone_arg};
use crate::phrase::{Arg, Phrase};
use crate::placement::{Choice, Key};
use crate::say;
use crate::scenario::Rule;
use crate::scheduler::{Failure, Hold, LAUNCHES_PER_MINUTE, Launched, Observation, Pass, Ruling, Skew, Stopped};
use crate::timeline::Phase;
use crate::world::{LaunchReason, Miss, News, Spot, StopReason, World};

pub(super) type Cited = (Phrase, &'static str);

pub fn narrate_pass(world: &World, pass: &Pass, phase: Phase) -> Narration {
    let mut narration = Narration::default();
    match phase {
        Phase::Observe => narration.add(observed(world, &pass.observation)),
        Phase::Diff => narration.add(difference(world, pass)),
        Phase::Act => acted(world, pass, &mut narration),
    }
    narration
}

/// What ended since the last pass, as a clause.
pub(super) fn losses(world: &World, seen: &Observation) -> Option<Phrase> {
    let mut ended = seen.news.iter().filter_map(|news| match news {
        News::Ended { task, reason, .. } => Some((task, *reason)),
        _ => None,
    });
    let (first, reason) = ended.next()?;
    let n = 1 + ended.count() as u32;
    let who = tasks_arg(world, seen.service, first.number, n);
    Some(match reason {
        StopReason::FailedToStart => say!("loss.failed", who = who),
        StopReason::Crashed => say!("loss.crashed", who = who),
        StopReason::HostLost => say!("loss.host", who = who, n = n),
        _ => say!("loss.stopped", who = who, n = n),
    })
}

fn observed(world: &World, seen: &Observation) -> Cited {
    let (service, census) = (service_arg(world, seen.service), &seen.census);
    let alive = census.alive;
    let sentence = match losses(world, seen) {
        Some(loss) => say!("observe.loss", service = service, alive = alive, loss = loss),
        None if census.unhealthy > 0 => {
            say!("observe.unhealthy", service = service, alive = alive, n = census.unhealthy)
        }
        None if census.old > 0 => say!("observe.old", service = service, alive = alive, n = census.old),
        None if census.draining > 0 => say!("observe.draining", service = service, alive = alive, n = census.draining),
        None if census.healthy < alive => {
            say!("observe.starting", service = service, alive = alive, n = alive - census.healthy)
        }
        None => say!("observe.plain", service = service, alive = alive),
    };
    (sentence, "LOOP-5")
}

fn difference(world: &World, pass: &Pass) -> Cited {
    let (seen, plan) = (&pass.observation, &pass.plan);
    let census = &seen.census;
    let (desired, service) = (census.desired, service_arg(world, seen.service));
    if let Some(Ruling::Failed { threshold, .. }) = plan.ruling {
        return (say!("diff.breaker", n = threshold), "CB-2");
    }
    if let Some(order) = plan.stops.first() {
        let n = order.count;
        let sentence = match order.reason {
            StopReason::ScaleIn | StopReason::Surplus => {
                say!("diff.too_many", alive = census.alive, desired = desired, n = n)
            }
            StopReason::MakeRoom => say!("diff.make_room", ceiling = census.ceiling),
            StopReason::Rollout | StopReason::Drain => {
                say!("diff.retire", healthy = census.healthy, floor = census.floor, n = plan.stop_count())
            }
            reason => say!("diff.stop", n = n, why = stop_cause(reason).0),
        };
        return (sentence, stop_cause(order.reason).1);
    }
    let Some(order) = plan.launches.first() else {
        return plan.hold.map_or((say!("hold.nothing"), ""), |hold| held(world, pass, hold));
    };
    let (n, missing) = (plan.launch_count(), desired.saturating_sub(census.good));
    let sentence = match order.reason {
        LaunchReason::Shortfall => {
            say!("diff.missing", service = service, desired = desired, good = census.good, n = missing)
        }
        LaunchReason::ReplaceUnhealthy => say!("diff.unhealthy", n = n, ceiling = census.ceiling),
        LaunchReason::ReplaceDraining => say!("diff.draining", n = n),
        LaunchReason::Rollout => {
            say!("diff.rollout", good = census.good, desired = desired, n = n, ceiling = census.ceiling)
        }
        LaunchReason::KeepOldRevision => say!("diff.keep_old", floor = census.floor),
        LaunchReason::Rebalance => say!("diff.rebalance", zones = zone_counts(seen)),
        LaunchReason::Daemon => say!("diff.daemon", service = service, desired = desired, n = n),
    };
    (sentence, launch_purpose(order.reason).1)
}

pub(super) fn zone_counts(seen: &Observation) -> String {
    seen.zones.iter().map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(" / ")
}

fn acted(world: &World, pass: &Pass, narration: &mut Narration) {
    let (seen, outcome) = (&pass.observation, &pass.outcome);
    let revision = |deployment: usize| Arg::name(&world.services[seen.service].deployments[deployment].revision.key);
    match pass.plan.ruling {
        Some(Ruling::Failed { threshold, roll_back_to }) => {
            narration.add((say!("act.failed", key = revision(seen.primary), n = threshold), "CB-2"));
            narration.add(match roll_back_to {
                Some(target) => (say!("act.roll_back", key = revision(target)), "CB-7"),
                None if seen.spec.breaker().rolls_back() => (say!("act.no_target"), "CB-7"),
                None => (say!("act.no_rollback"), "DEPLOY-6"),
            });
        }
        Some(Ruling::Completed) if seen.rollback_target.is_some() => {
            narration.add((say!("act.completed", key = revision(seen.primary)), "DEPLOY-7"))
        }
        _ => {}
    }
    for alike in outcome.stopped.chunk_by(|a, b| a.reason == b.reason) {
        stopped(world, seen, alike, narration);
    }
    if let Some(first) = outcome.seated.first() {
        let who = tasks_arg(world, seen.service, first.task, outcome.seated.len() as u32);
        narration.add((say!("act.seated", who = who, n = outcome.seated.len()), "CAP-4"));
    }
    for alike in
        outcome.launched.chunk_by(|a, b| a.reason == b.reason && a.choice.is_some() == b.choice.is_some()).take(3)
    {
        launched(world, seen, &alike[0], alike.len() as u32, narration);
    }
    if let Some(failure) = &outcome.failure {
        failed(world, seen, failure, narration);
    }
    if let Some(hold @ Hold::Quota { .. }) = pass.plan.hold {
        narration.add(held(world, pass, hold));
    } else if outcome.rate_limited {
        narration.add((say!("act.rate_limited"), "QUOTA-3"));
    }
    if narration.sentences.is_empty() {
        narration.add(pass.plan.hold.map_or((say!("hold.nothing"), ""), |hold| held(world, pass, hold)));
    }
}

pub(super) fn launched(world: &World, seen: &Observation, first: &Launched, n: u32, narration: &mut Narration) {
    let (purpose, rule) = launch_purpose(first.reason);
    let task = task_arg(world, seen.service, first.task);
    let Some(choice) = first.choice else {
        return narration.add((say!("act.waits", who = tasks_arg(world, seen.service, first.task, n), n = n), "CAP-4"));
    };
    let place = spot_arg(world, choice.spot);
    narration.add(match n {
        1 => (say!("act.launch", task = task, place = place, purpose = purpose), rule),
        _ => (say!("act.launch_many", n = n, task = task, place = place, purpose = purpose), rule),
    });
    if first.reason != LaunchReason::Daemon {
        narration.add((placed(world, seen, choice), placement_rule(seen)));
    }
}

fn placement_rule(seen: &Observation) -> &'static str {
    match seen.spec.strategy() {
        _ if seen.spec.is_fargate() => "FARGATE-3",
        [] => "PLACE-13",
        [_] => "PLACE-10",
        _ => "PLACE-12",
    }
}

fn placed(world: &World, seen: &Observation, choice: Choice) -> Phrase {
    let reasons = scores(world, &seen.spec.rules, choice.spot, choice.key, false);
    match choice.ties {
        1 if reasons.is_empty() => say!("place.only"),
        ties if reasons.is_empty() => say!("place.random", n = ties),
        1 => say!("place.because", reasons = joined(reasons)),
        ties => say!("place.because_tied", reasons = joined(reasons), n = ties),
    }
}

fn joined(clauses: Vec<Arg>) -> Arg {
    clauses.into_iter().reduce(|first, next| say!("and", first = first, next = next).into()).unwrap_or(Arg::from(""))
}

/// A clause for each rule that a spot won on.
fn scores(world: &World, rules: &[Rule], spot: Spot, key: Key, stopping: bool) -> Vec<Arg> {
    let alone_in_zone =
        world.hosts.iter().filter(|host| host.zone == spot.zone() && !host.is_terminated()).count() == 1;
    let clause = |(rule, n): (&Rule, u32)| {
        let it = if *rule == Rule::SpreadZone { zone_arg(world, spot.zone()) } else { spot_arg(world, spot) };
        Some(Arg::from(match (rule, stopping) {
            (Rule::Random, _) => return None,
            (Rule::SpreadInstance, _) if alone_in_zone && rules[0] == Rule::SpreadZone => return None,
            (Rule::SpreadZone, false) => say!("score.zone_fewest", it = it, n = n),
            (Rule::SpreadZone, true) => say!("score.zone_most", it = it, n = n),
            (Rule::SpreadInstance, false) => say!("score.host_fewest", it = it, n = n),
            (Rule::SpreadInstance, true) => say!("score.host_most", it = it, n = n),
            (Rule::SpreadAttribute(name), false) => say!("score.group_fewest", it = it, name = name, n = n),
            (Rule::SpreadAttribute(name), true) => say!("score.group_most", it = it, name = name, n = n),
            (Rule::BinpackCpu, false) => say!("score.cpu_least", it = it, n = n),
            (Rule::BinpackMemory, false) => say!("score.memory_least", it = it, n = n),
            (Rule::BinpackCpu | Rule::BinpackMemory, true) => say!("score.emptiest", it = it),
        }))
    };
    rules.iter().zip(key).filter_map(clause).collect()
}

pub(super) fn stopped(world: &World, seen: &Observation, alike: &[Stopped], narration: &mut Narration) {
    let (first, n) = (&alike[0], alike.len() as u32);
    let (why, rule) = stop_cause(first.reason);
    // The world names a group by its lowest number, when it says that they have stopped.
    let lowest = alike.iter().map(|each| each.task).fold(first.task, u32::min);
    narration.add((say!("act.stop", who = tasks_arg(world, seen.service, lowest, n), n = n, why = why), rule));
    if let Some((spot, key)) =
        first.spot.zip(first.key).filter(|_| matches!(first.reason, StopReason::ScaleIn | StopReason::Rebalance))
    {
        let reasons = scores(world, &seen.spec.rules, spot, key, true);
        if !reasons.is_empty() {
            let rule = match seen.spec.rules[..] {
                _ if seen.spec.is_fargate() => "IN-5",
                _ if seen.spec.strategy().is_empty() => "IN-1",
                [Rule::BinpackCpu | Rule::BinpackMemory] => "IN-3",
                [_] => "IN-2",
                _ => "IN-4",
            };
            narration.add((
                say!("victim.because", task = task_arg(world, seen.service, first.task), reasons = joined(reasons)),
                rule,
            ));
        }
    }
}

fn failed(world: &World, seen: &Observation, failure: &Failure, narration: &mut Narration) {
    let (service, n) = (service_arg(world, seen.service), failure.count);
    narration.add(match failure.nearest {
        _ if failure.reason == LaunchReason::Rebalance => (say!("act.no_place_rebalance"), "AZ-8"),
        _ if failure.capacity.is_fargate() => (say!("act.no_fargate", service = service, n = n), "FARGATE-3"),
        Some((host, miss)) => (
            say!("act.no_place", service = service, n = n, host = host_arg(world, host), miss = miss_clause(miss)),
            "PLACE-18",
        ),
        None => (say!("act.no_hosts", service = service, n = n), "PLACE-18"),
    });
    if let Some(throttle) = failure.throttle.filter(|throttle| throttle.pause() > 0) {
        narration.add((say!("act.pause", pause = Arg::Duration(throttle.pause())), "THROT-7"));
    }
}

pub(super) fn miss_clause(miss: Miss) -> Phrase {
    match miss {
        Miss::Gone => say!("miss.gone"),
        Miss::Booting => say!("miss.booting"),
        Miss::Draining => say!("miss.draining"),
        Miss::OtherProvider => say!("miss.provider"),
        Miss::OtherZone => say!("miss.zone"),
        Miss::Agent => say!("miss.agent"),
        Miss::Cpu => say!("miss.cpu"),
        Miss::Memory => say!("miss.memory"),
        Miss::Gpu => say!("miss.gpu"),
        Miss::Eni => say!("miss.eni"),
        Miss::Port => say!("miss.port"),
        Miss::DistinctInstance => say!("miss.distinct"),
        Miss::MemberOf => say!("miss.member"),
    }
}

pub(super) fn launch_purpose(reason: LaunchReason) -> Cited {
    match reason {
        LaunchReason::Shortfall => (say!("purpose.shortfall"), "LOOP-1"),
        LaunchReason::ReplaceUnhealthy => (say!("purpose.unhealthy"), "REPL-1"),
        LaunchReason::ReplaceDraining => (say!("purpose.draining"), "DRAIN-2"),
        LaunchReason::Rollout => (say!("purpose.rollout"), "DEPLOY-9"),
        LaunchReason::KeepOldRevision => (say!("purpose.keep_old"), "REPL-8"),
        LaunchReason::Rebalance => (say!("purpose.rebalance"), "AZ-7"),
        LaunchReason::Daemon => (say!("purpose.daemon"), "DAEMON-1"),
    }
}

pub(super) fn stop_cause(reason: StopReason) -> Cited {
    match reason {
        StopReason::ScaleIn => (say!("cause.scale_in"), "LOOP-1"),
        StopReason::Surplus => (say!("cause.surplus"), "REPL-5"),
        StopReason::Replaced => (say!("cause.replaced"), "REPL-2"),
        StopReason::ReplacementUnhealthy => (say!("cause.replacement_unhealthy"), "REPL-3"),
        StopReason::MakeRoom => (say!("cause.make_room"), "REPL-4"),
        StopReason::FreeHost => (say!("cause.free_host"), "REPL-7"),
        StopReason::Rollout => (say!("cause.rollout"), "DEPLOY-9"),
        StopReason::NeverHealthy => (say!("cause.never_healthy"), "DEPLOY-9"),
        StopReason::Drain => (say!("cause.drain"), "DRAIN-2"),
        StopReason::Rebalance => (say!("cause.rebalance"), "AZ-7"),
        StopReason::DaemonMismatch => (say!("cause.daemon_mismatch"), "DAEMON-2"),
        StopReason::DaemonLast => (say!("cause.daemon_last"), "DAEMON-4"),
        StopReason::Manual => (say!("cause.manual"), "TASK-11"),
        StopReason::SpotReclaimed => (say!("cause.spot"), "DRAIN-7"),
        StopReason::FailedToStart => (say!("cause.failed"), "TASK-3"),
        StopReason::Crashed => (say!("cause.crashed"), "TASK-12"),
        StopReason::HostLost => (say!("cause.host_lost"), "DRAIN-10"),
    }
}

/// Why a pass does nothing, or no more.
pub(super) fn held(world: &World, pass: &Pass, hold: Hold) -> Cited {
    let seen = &pass.observation;
    let (census, service, zones) = (&seen.census, service_arg(world, seen.service), zone_counts(seen));
    let (desired, floor, ceiling) = (census.desired, census.floor, census.ceiling);
    let counts_where_up = || seen.zones.iter().filter(|zone| world.zones[zone.0].outage.is_none()).map(|zone| zone.1);
    let even_where_up = || counts_where_up().max() <= counts_where_up().min().map(|least| least + 1);
    match hold {
        Hold::Steady => (say!("hold.steady", service = service, n = desired), "LOOP-3"),
        // A zone that is down is empty for a reason that needs no remark.
        Hold::Skewed(Skew::Off) if even_where_up() => (say!("hold.steady", service = service, n = desired), "LOOP-3"),
        Hold::Skewed(Skew::Off) => (say!("hold.skew_off", service = service, zones = zones), "PLACE-19"),
        Hold::Skewed(Skew::Ineligible) => (say!("hold.skew_ineligible", zones = zones), "AZ-3"),
        Hold::Skewed(Skew::NextCheck(at)) => {
            (say!("hold.skew_check", zones = zones, wait = Arg::Duration(at - seen.now)), "AZ-10")
        }
        Hold::Skewed(Skew::NoHeadroom) => (say!("hold.skew_headroom", zones = zones, ceiling = ceiling), "AZ-10"),
        Hold::Skewed(Skew::NoPlace) => (say!("hold.skew_place", zones = zones), "AZ-8"),
        Hold::Starting => (say!("hold.starting", service = service, n = census.starting + census.warming), "LOOP-5"),
        Hold::Stopping => (say!("hold.stopping", service = service, n = census.stopping), "TASK-7"),
        Hold::Replacing => (say!("hold.replacing", service = service), "HEALTH-1"),
        Hold::AwaitingCapacity => {
            (say!("hold.capacity", service = service, n = seen.count(|task| task.spot.is_none())), "CAP-4")
        }
        Hold::Throttled(throttle) => {
            let (pause, n) = (Arg::Duration(throttle.pause()), throttle.rounds);
            let sentence = match throttle.by_placement {
                true => {
                    let why = match throttle.nearest {
                        Some((host, miss)) => {
                            say!("blocked.host", host = host_arg(world, host), miss = miss_clause(miss))
                        }
                        None if seen.spec.is_fargate() => say!("blocked.fargate"),
                        None => say!("blocked.no_hosts"),
                    };
                    say!("hold.throttled_place", service = service, why = why, n = n, pause = pause)
                }
                false => say!("hold.throttled", service = service, n = n, pause = pause),
            };
            (sentence, "THROT-7")
        }
        Hold::Quota { .. } => (say!("hold.quota", service = service, limit = LAUNCHES_PER_MINUTE), "QUOTA-2"),
        Hold::Ceiling if seen.spec.is_daemon() => {
            (say!("hold.daemon_floor", service = service, floor = floor), "DAEMON-6")
        }
        Hold::Ceiling => (say!("hold.ceiling", service = service, ceiling = ceiling), "TASK-6"),
        Hold::Deadlock => {
            let (min, max) = (seen.spec.minimum_percent(), seen.spec.maximum_percent());
            let sentence =
                say!("hold.deadlock", desired = desired, min = min, max = max, floor = floor, ceiling = ceiling);
            (sentence, if census.old > 0 { "DEPLOY-3" } else { "DRAIN-3" })
        }
        Hold::DeploymentFailed => (say!("hold.failed", service = service), "DEPLOY-6"),
        Hold::SilentHost => (say!("hold.silent", service = service), "DRAIN-8"),
        Hold::DaemonStays => (say!("hold.daemon_stays", service = service), "DAEMON-4"),
        Hold::Rebalancing => (say!("hold.rebalancing"), "AZ-7"),
    }
}
