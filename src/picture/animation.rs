//! A run as one looping SVG. It uses SMIL, which plays even in an `<img>`, where no script runs.

use super::svg::{Theme, document, write_piece};
use super::{Drawing, Picture, Piece};

const TRAVEL_MS: u32 = 600;

/// A piece that looks the same over a stretch of time.
struct Appearance<'a> {
    piece: &'a Piece,
    from_ms: u32,
    to_ms: u32,
}

/// Every piece's appearances, and the length of the whole.
fn appearances(frames: &[(Drawing, u32)]) -> (Vec<Appearance<'_>>, u32) {
    let (mut done, mut open, mut now_ms): (Vec<Appearance>, Vec<Appearance>, u32) = (Vec::new(), Vec::new(), 0);
    for (drawing, dwell_ms) in frames {
        let mut before: Vec<_> = std::mem::take(&mut open).into_iter().map(Some).collect();
        for (index, piece) in drawing.pieces.iter().enumerate() {
            // Most pieces keep their place in the list, so the search starts there.
            let start = index.min(before.len());
            let same = (start..before.len())
                .chain(0..start)
                .find(|&old| before[old].as_ref().is_some_and(|old| old.piece == piece));
            let from_ms = same.and_then(|old| before[old].take()).map_or(now_ms, |old| old.from_ms);
            open.push(Appearance { piece, from_ms, to_ms: now_ms + dwell_ms });
        }
        done.extend(before.into_iter().flatten());
        now_ms += dwell_ms;
    }
    done.extend(open);
    done.sort_by_key(|each| each.piece.depth());
    (done, now_ms)
}

/// Each picture comes with the milliseconds that it stays. A viewer without animation shows the first.
pub fn animation(frames: &[(Picture, u32)], title: &str, theme: Theme) -> String {
    let drawn: Vec<_> = frames.iter().map(|(picture, dwell_ms)| (picture.clone().into(), *dwell_ms)).collect();
    film(&drawn, title, theme)
}

pub(crate) fn film(frames: &[(Drawing, u32)], title: &str, theme: Theme) -> String {
    let (done, total) = appearances(frames);
    let (width, height) =
        frames.iter().fold((0, 0), |size, (drawing, _)| (size.0.max(drawing.width), size.1.max(drawing.height)));
    let key_time = |ms: u32| format!("0.{:05}", (u64::from(ms) * 100_000 / u64::from(total.max(1))).min(99_999));
    let timing = format!("dur=\"{total}ms\" repeatCount=\"indefinite\"");
    let mut body = String::new();
    for Appearance { piece, from_ms, to_ms } in done {
        let from = key_time(from_ms);
        let mut children = String::new();
        let (values, times) = match (from_ms == 0, to_ms == total) {
            (true, true) => ("", String::new()),
            (true, false) => ("1;0", format!("0;{}", key_time(to_ms))),
            (false, true) => ("0;1", format!("0;{from}")),
            (false, false) => ("0;1;0", format!("0;{from};{}", key_time(to_ms))),
        };
        if !values.is_empty() {
            children = format!(
                "<animate attributeName=\"opacity\" calcMode=\"discrete\" values=\"{values}\" keyTimes=\"{times}\" {timing}/>"
            );
        }
        if let Some(origin) = piece.origin {
            let [start, end] = [origin, piece.item.area].map(|area| format!("{} {}", area.x, area.y));
            children += &format!(
                "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"{start};{start};{end};{end}\" \
                 keyTimes=\"0;{from};{};1\" {timing}/>",
                key_time((from_ms + TRAVEL_MS).min(to_ms))
            );
        }
        write_piece(&mut body, piece, if from_ms > 0 { " opacity=\"0\"" } else { "" }, &children);
    }
    document(width, height, title, theme, &body)
}
