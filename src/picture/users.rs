//! The users, the load balancer, and the requests that flow to the tasks or fail on the way.

use super::drawing::{Cue, Drawing, Layer, Piece, Point, Share, along_swerve, cross, swerve};
use super::lettering::first_fitting;
use super::scene::Scene;
use super::{Area, Subject, colour_class, host, rollout, task, text_width};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Percent, Seconds};
use crate::traffic::{Cause, Flow};
use crate::world::{Spot, Task};

/// With more tasks than this, a line stands for all those of an instance, and then for all those of a zone.
const MOST_LINES: usize = 12;
const TRICKLE: Percent = Percent::whole(30);
const PEOPLE_WIDTH: i32 = 30;
const NOTE_HEIGHT: i32 = 14;
/// For this long after requests stop failing, the note says what ended it.
const AFTERMATH: Seconds = 25;
/// Two heads over two pairs of shoulders, around the middle of their left edge.
const PEOPLE: &str = "m3-6a5 5 0 1 0 10 0a5 5 0 1 0-10 0m-3 15a8 8 0 0 1 16 0zm18-12a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0m0 12a7 7 0 0 1 12 0z";

/// The requests to one task, instance or zone.
struct Line {
    subject: Subject,
    /// The instance or the Fargate task whose foot it leads to, or else the zone.
    ends_at: Subject,
    zone: usize,
    /// Each target's share that fails, in percent. With no target the line is idle.
    failing: Vec<u32>,
}

pub(super) fn draw(scene: &Scene, cue: Cue, drawing: &mut Drawing) {
    let run = &scene.frame.run;
    let exists = scene.service < scene.world().services.len();
    let Some(flow) = exists.then(|| run.flow(scene.service)).flatten() else { return };
    let height = match cue.share {
        Share::Third => 56,
        _ if scene.is_narrow() => 62,
        _ => 72,
    };
    let band = Area::new(0, drawing.height, scene.width, height);
    let source = (scene.width / 2, band.y + height - 34);
    let lines = lines(scene, &flow, drawing);
    let routes: Vec<Piece> = lines.iter().map(|line| draw_line(scene, drawing, &lines, line, source, band.y)).collect();
    drawing.pieces.extend(routes);
    draw_source(scene, &flow, band, drawing);
    draw_count(scene, &flow, band, drawing);
    drawing.height += height;
    rollout::draw_split(scene, drawing);
    if cue.share == Share::Whole {
        draw_note(scene, &flow, drawing);
    }
    let mut backdrop = Piece::new(Layer::Backdrop, 2, mood(&flow), Area { height: drawing.height - band.y, ..band });
    backdrop.item.backdrop("street", 0);
    drawing.pieces.push(backdrop);
}

fn failing_percent(flow: &Flow) -> u32 {
    if flow.started { flow.failing_percent() } else { 0 }
}

fn mood(flow: &Flow) -> &'static str {
    match failing_percent(flow) {
        0 => "users",
        100 => "users hurt outage",
        _ => "users hurt",
    }
}

/// A line to each target, and an idle one to each other task in sight.
fn lines(scene: &Scene, flow: &Flow, drawing: &Drawing) -> Vec<Line> {
    let is_crowded = super::is_crowded(scene.world());
    let tasks = if is_crowded { Vec::new() } else { scene.visible_tasks() };
    let own = |task: &&&Task| {
        task.service() == scene.service && drawing.area_of(Subject::Task(scene.service, task.number)).is_some()
    };
    let idle = tasks.iter().filter(own).filter_map(|task| Some((task.number, task.spot?, None)));
    let targets = flow.routes.iter().map(|route| (route.task, route.spot, Some(route.failing_percent)));
    let ends: Vec<(u32, Spot, Option<u32>)> = idle.chain(targets).collect();
    let bundled = |by: &dyn Fn(u32, Spot) -> Subject| {
        let mut lines: Vec<Line> = Vec::new();
        for &(number, spot, failing) in &ends {
            let subject = by(number, spot);
            let ends_at = match subject {
                Subject::Zone(_) => subject,
                _ => spot.host().map_or(subject, Subject::Host),
            };
            match lines.iter_mut().find(|line| line.subject == subject) {
                Some(line) => line.failing.extend(failing),
                None => {
                    lines.push(Line { subject, ends_at, zone: spot.zone(), failing: failing.into_iter().collect() })
                }
            }
        }
        lines
    };
    let by_zone = || bundled(&|_, spot| Subject::Zone(spot.zone()));
    if is_crowded {
        return by_zone();
    }
    let by_task = bundled(&|number, _| Subject::Task(scene.service, number));
    let by_host = bundled(&|_, spot| spot.host().map_or(Subject::Zone(spot.zone()), Subject::Host));
    [by_task, by_host].into_iter().find(|lines| lines.len() <= MOST_LINES).unwrap_or_else(by_zone)
}

/// Lines that end under one box are spread along its foot.
fn end_of(scene: &Scene, drawing: &Drawing, lines: &[Line], line: &Line, top: i32) -> Point {
    let zone_width = scene.width / scene.world().zones.len() as i32;
    let area = |line: &Line| {
        let unseen_zone = Area::new(line.zone as i32 * zone_width, top, zone_width, 0);
        drawing.area_of(line.ends_at).or_else(|| drawing.area_of(Subject::Zone(line.zone))).unwrap_or(unseen_zone)
    };
    let own = area(line);
    let neighbours: Vec<&Line> = lines.iter().filter(|other| area(other).x == own.x).collect();
    let place = neighbours.iter().position(|other| other.subject == line.subject).unwrap_or(0) as i32;
    let is_box = matches!(line.ends_at, Subject::Host(_)) && drawing.area_of(line.ends_at).is_some();
    let foot = if is_box { host::foot(scene, own) } else { own.height };
    (own.x + own.width * (2 * place + 1) / (2 * neighbours.len() as i32), own.y + foot)
}

fn task_of<'a>(scene: &Scene<'a>, line: &Line) -> Option<&'a Task> {
    let Subject::Task(_, number) = line.subject else { return None };
    scene.frame.world().task(scene.service, number)
}

/// A task's line has its revision's colour.
fn tint_of(scene: &Scene, line: &Line) -> &'static str {
    let service = &scene.world().services[scene.service];
    let deployment = task_of(scene, line).map_or(service.primary, Task::deployment);
    task::tint(scene, scene.service, service.deployments[deployment].generation)
}

/// Whether its task's revision has a small share. It then has fewer requests on it, and fewer failures.
fn is_trickle(scene: &Scene, line: &Line) -> bool {
    let shift = scene.world().services[scene.service].traffic_shift();
    let Some((task, shift)) = task_of(scene, line).zip(shift) else { return false };
    let share = if task.deployment() == shift.green { shift.step.traffic } else { shift.step.traffic.rest() };
    share <= TRICKLE
}

fn draw_line(scene: &Scene, drawing: &Drawing, lines: &[Line], line: &Line, source: Point, top: i32) -> Piece {
    let end = end_of(scene, drawing, lines, line, top);
    let from = (source.0 + (end.0 - source.0) * 50 / scene.width, source.1 + 4);
    let bend = (end.0, end.1.max(top - scene.margin() - 6));
    let path = format!("{}V{}", swerve(from, bend), end.1);
    let area = Area::new(0, 0, scene.width, source.1 + 4);
    let mut piece = Piece::new(Layer::Route, line.subject.depth(), "route", area);
    piece.item.add_class(tint_of(scene, line));
    let is_trickle = is_trickle(scene, line);
    if is_trickle {
        piece.item.add_class("trickle");
    }
    if line.failing.is_empty() {
        piece.curve("wire idle", path);
        return piece;
    }
    let percent = line.failing.iter().sum::<u32>().div_ceil(line.failing.len() as u32);
    let crosses: &[i32] = match percent {
        0 => &[],
        _ if is_trickle => &[85],
        1..34 => &[85],
        34..100 => &[60, 88],
        _ if scene.is_narrow() => &[45, 92],
        _ => &[40, 64, 90],
    };
    if percent == 100 {
        piece.item.add_class("broken");
    }
    piece.curve("wire", path.clone());
    piece.curve("requests", path);
    if !crosses.is_empty() {
        piece.curve("failure", crosses.iter().map(|&at| cross(along_swerve(from, bend, at), 4)).collect());
    }
    piece
}

/// The users, and the load balancer if they come through one.
fn draw_source(scene: &Scene, flow: &Flow, band: Area, drawing: &mut Drawing) {
    let failing = failing_percent(flow);
    let mut piece = Piece::new(Layer::Users, 0, mood(flow), band);
    piece.item.add_class(colour_class(scene.service));
    let middle = band.width / 2;
    let row = band.height - 20;
    let rate = flow.requests_per_second;
    let labels = match failing {
        _ if !flow.started => vec![say!("users.none")],
        0 => vec![say!("users.rate", n = rate), say!("users.name")],
        100 => vec![say!("users.down"), say!("users.down_briefly")],
        whole => {
            // Near an alarm's usual threshold, the tenths decide.
            let percent = if whole <= 1 { flow.failing_share } else { Percent::whole(whole) };
            vec![say!("users.failing", percent = percent), say!("users.failing_briefly", percent = percent)]
        }
    };
    let labels: Vec<String> = labels.into_iter().map(|label| scene.say(label)).collect();
    piece.item.label = labels[0].clone();
    let mut people = middle - PEOPLE_WIDTH / 2;
    if flow.balanced {
        let name = scene.say(if flow.fails_open { say!("users.fails_open") } else { say!("users.balancer") });
        let half = text_width(&name, 12) / 2 + 8;
        people = (middle - half - 130).max(scene.margin() + 2);
        let wire = format!("M{} {row}H{}", people + PEOPLE_WIDTH + 6, middle - half);
        piece.curve("wire", wire.clone());
        if flow.started && rate > 0 {
            piece.curve("requests", wire);
        }
        if failing == 100 {
            piece.curve("failure", cross((middle - half - 12, row), 5));
        }
        piece.item.rect("balancer", Area::new(middle - half, row - 13, 2 * half, 26), 13);
        piece.item.text("reversed middle", middle, row + 4, name);
    }
    piece.curve("people", format!("M{people} {row}{PEOPLE}"));
    // Where the balancer leaves no room beside them, their label goes over their heads.
    let beside = people - scene.margin() - 8;
    if beside > 90 {
        piece.item.text("who end", people - 8, row + 7, first_fitting(labels, 13, beside));
    } else {
        piece.item.text("who small", people, row - 16, first_fitting(labels, 11, middle - people - 60));
    }
    drawing.pieces.push(piece);
}

/// Why requests are failing, or else why they have just stopped failing.
fn note(scene: &Scene, flow: &Flow) -> Option<Phrase> {
    if failing_percent(flow) == 0 {
        let last = scene.frame.run.failures(scene.service).last()?;
        let was_misdirected = matches!(last.cause, Cause::Dead | Cause::Unreachable | Cause::Error);
        let is_recent = scene.world().now < last.until + AFTERMATH;
        if last.cause == Cause::Error
            && scene.world().services[scene.service].release.is_some_and(|it| it.failed_at.is_some())
        {
            return is_recent.then(|| say!("users.rolled_back"));
        }
        let words = if flow.balanced { say!("users.dropped") } else { say!("users.avoided") };
        return (was_misdirected && is_recent).then_some(words);
    }
    let worst = flow.routes.iter().max_by_key(|route| route.failing_percent);
    Some(match worst.map_or(Some(Cause::NoTargets), |route| route.cause)? {
        Cause::Dead | Cause::Unreachable => say!("users.to_dead"),
        Cause::Error if worst.is_some_and(|route| route.failing_percent < 100) => say!("users.errors"),
        Cause::Error if flow.balanced => say!("users.to_broken"),
        Cause::Error => say!("users.to_broken_unbalanced"),
        Cause::NoTargets => say!("users.to_nowhere"),
        Cause::Overload => say!("users.too_many"),
        Cause::Cut => say!("users.cut"),
    })
}

fn draw_note(scene: &Scene, flow: &Flow, drawing: &mut Drawing) {
    let area = Area::new(0, drawing.height, scene.width, NOTE_HEIGHT);
    drawing.height += NOTE_HEIGHT;
    let Some(note) = note(scene, flow) else { return };
    let mut piece = Piece::new(Layer::Users, 2, "users", area);
    let words = first_fitting(scene.wordings(&note), 11, area.width);
    piece.item.label = scene.say(note);
    let class = if failing_percent(flow) > 0 { "bad small middle" } else { "note small middle" };
    piece.item.text(class, area.width / 2, 8, words);
    drawing.pieces.push(piece);
}

/// The one number that says how many were hurt. Selecting it asks why.
fn draw_count(scene: &Scene, flow: &Flow, band: Area, drawing: &mut Drawing) {
    let run = &scene.frame.run;
    let failed = run.traffic(scene.service).map_or(0, |counts| counts.failed());
    let seconds: Seconds = run.failures(scene.service).iter().map(|span| span.until - span.from).sum();
    let whole = match failed {
        // A second's requests are counted once it is over.
        0 if failing_percent(flow) > 0 => say!("users.counting"),
        0 => say!("users.none_failed"),
        _ => say!("users.failed", n = failed),
    };
    let mut wordings = vec![whole, say!("users.failed_briefly")];
    if seconds > 0 {
        let time = || Arg::Duration(seconds);
        wordings.splice(..0, [say!("users.failed_in", n = failed, time = time()), say!("users.in", time = time())]);
    }
    let words = first_fitting(wordings.into_iter().map(|words| scene.say(words)), 11, band.width / 2 - 72);
    let figure = scene.say(say!("just", it = failed));
    let width = text_width(&words, 11).max(text_width(&figure, 20)) + 12;
    let area = Area::new(band.width - scene.margin() - width, band.y + band.height - 44, width, 40);
    let mut item = scene.item(Subject::FAILURES, if failed > 0 { "tally hurt" } else { "tally" }, area);
    item.label = scene.say(say!("users.count", n = failed));
    item.backdrop("hotspot", 8);
    item.text("toll end", width - 6, 20, figure);
    item.text("who small end", width - 6, 34, words);
    drawing.pieces.push(Piece::of(Layer::Users, 1, item));
}
