//! What a presenter's clicker does to an exercise's run. A run may have hundreds of steps, so it goes by whole runs.

use crate::playback::{Command, Session};
use crate::timeline::Moment;

/// Plays a run that stands still, and skips to the end of one that is playing. `None` at the end.
pub fn forward(session: &Session) -> Option<Command> {
    let end = session.scenario().until();
    if session.present().second() >= end {
        return None;
    }
    Some(if session.playing { Command::Seek(Moment::end_of(end)) } else { Command::Play })
}

/// Returns to the opening. `None` there.
pub fn back(session: &Session) -> Option<Command> {
    let has_begun = session.playing || session.present() > session.opening();
    has_begun.then(|| Command::Seek(session.opening()))
}
