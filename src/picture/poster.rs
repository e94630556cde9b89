//! The whole figure for a file: the loop's cards, the sentence and the stage.

use super::{Area, Item, Picture, Scene, Subject, at_most, fitted, stage, text_width};
use crate::say;
use crate::text::{self, Phase};

const MARGIN: i32 = 14;
const CARD_HEIGHT: i32 = 86;
const CARD_GAP: i32 = 22;
const LINE: i32 = 21;
const LINES: usize = 3;

pub fn poster(scene: &Scene) -> Picture {
    let (frame, inner) = (scene.frame, scene.width - 2 * MARGIN);
    let mut items = Vec::new();
    let (lit, as_of) = (frame.phase_of(scene.service), text::cards_as_of(frame, scene.service));
    let width = (inner - 2 * CARD_GAP) / 3;
    for (card, index) in text::cards_of(frame, scene.service).into_iter().flatten().zip(0u8..) {
        let phase = [Phase::Observe, Phase::Diff, Phase::Act][usize::from(index)];
        let area = Area::new(MARGIN + i32::from(index) * (width + CARD_GAP), MARGIN, width, CARD_HEIGHT);
        let class = match as_of {
            _ if lit == Some(phase) => "phase lit",
            Some(_) => "phase stale",
            None => "phase",
        };
        let mut item = Item::new(Subject::CARDS[usize::from(index)], class, area);
        item.backdrop("plate", 9);
        item.text("note", 12, 20, scene.say(text::phase_name(phase)));
        if let Some(name) = text::loop_name(frame, scene.service).filter(|_| phase == Phase::Observe) {
            item.text("note small", 2, -3, scene.say(name));
        }
        if let Some(as_of) = as_of.clone().filter(|_| phase == Phase::Diff && width > 170) {
            item.text("note small end", width - 10, 20, scene.say(as_of));
        }
        if lit.is_none_or(|lit| lit >= phase) {
            // Bold letters are as wide as plain ones two sizes up.
            let (headline, room) = (scene.say(card.headline), width - 16);
            let (class, size) = if text_width(&headline, 21) <= room { ("headline", 21) } else { ("title", 15) };
            item.text(class, 12, 43, fitted(&headline, size, room));
            for (line, row) in at_most(2, &scene.say(card.detail), 12, room).into_iter().zip(0..) {
                item.text("note", 12, 62 + row * 15, line);
            }
        }
        if phase != Phase::Act {
            item.text("note middle", width + CARD_GAP / 2, 47, "→".to_owned());
        }
        items.push(item);
    }

    let area = Area::new(MARGIN, MARGIN + CARD_HEIGHT + 4, inner, LINES as i32 * LINE + 10);
    let mut caption = Item::new(Subject::SENTENCE, "", area);
    let clock = text::clock(frame.run.script().scenario(), frame.moment.second());
    caption.label =
        scene.say(say!("stage.caption", clock = clock, sentence = text::narrate_frame(frame, scene.service).phrase()));
    let lines = at_most(LINES, &caption.label, 14, inner);
    lines.into_iter().zip(1..).for_each(|(line, row)| caption.text("sentence", 0, row * LINE, line));
    items.push(caption);

    let top = area.y + area.height;
    let below = stage(&Scene { width: inner, ..*scene });
    items.extend(
        below
            .items
            .into_iter()
            .map(|item| Item { area: Area { x: item.area.x + MARGIN, y: item.area.y + top, ..item.area }, ..item }),
    );
    let area = Area::new(MARGIN, top + below.height, inner, LINE);
    let mut small_print = Item::new(Subject::SMALL_PRINT, "", area);
    small_print.text("note small end", inner, LINE - 4, fitted(&scene.say(say!("stage.model")), 11, inner));
    items.push(small_print);
    Picture { width: scene.width, height: area.y + LINE + MARGIN / 2, items }
}
