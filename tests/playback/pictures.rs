use crate::support::*;
use loopscope::picture::{self, Area, Picture, Scene, Shape, Subject};
use loopscope::playback::Session;

fn encloses(outer: Area, inner: Area) -> bool {
    (outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width)
        && (outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height)
}

fn overlap(a: Area, b: Area) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

fn assert_tidy(picture: &Picture, about: &str) {
    let page = Area::new(0, 0, picture.width, picture.height);
    for item in &picture.items {
        assert!(item.area.width > 0 && item.area.height > 0 && encloses(page, item.area), "{about}: {item:?}");
        for shape in &item.shapes {
            let area = match *shape {
                Shape::Rect { area, .. } => area,
                Shape::Text { x, y, .. } => Area::new(x, y, 0, 0),
            };
            let placed = Area { x: item.area.x + area.x, y: item.area.y + area.y, ..area };
            assert!(area.width >= 0 && area.height >= 0 && encloses(page, placed), "{about}: {item:?}");
        }
    }
    let blocks: Vec<_> = picture.items.iter().filter(|item| matches!(item.subject, Subject::Task(..))).collect();
    for (index, block) in blocks.iter().enumerate() {
        let other = blocks[..index].iter().find(|other| overlap(other.area, block.area));
        assert!(other.is_none(), "{about}: {block:?} overlaps {other:?}");
    }
}

fn assert_drawn_tidily(session: &Session, id: &str) {
    for (width, compact) in [(344, false), (344, true), (944, false), (944, true)] {
        WORDS.with(|words| {
            let (frame, service, decision) = (session.frame().unwrap(), session.service, session.decision(0));
            let survey = decision.as_ref().and_then(|decision| decision.survey.as_ref());
            let scene = Scene { frame, words, service, selected: None, survey, width, compact };
            let about = format!("{id} at {:?}, {width} px", frame.moment);
            assert_tidy(&picture::stage(&scene), &about);
            if width > 480 {
                assert_tidy(&picture::poster(&scene), &about);
            }
        });
    }
}

#[test]
fn items_stay_in_bounds_and_tasks_never_overlap() {
    for id in lessons() {
        walk(&mut open(id), 120, |session| assert_drawn_tidily(session, id));
    }
}

#[test]
fn the_overview_stays_in_bounds_and_has_a_cell_for_each_instance() {
    let mut session = Session::new(script("large-cluster"));
    seek(&mut session, 700);
    assert_drawn_tidily(&session, "large-cluster");
    let picture = WORDS.with(|words| {
        let frame = session.frame().unwrap();
        picture::stage(&Scene { frame, words, service: 0, selected: None, survey: None, width: 344, compact: false })
    });
    assert_eq!(picture.items.iter().filter(|item| matches!(item.subject, Subject::Host(_))).count(), 1000);
}
