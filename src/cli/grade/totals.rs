//! The lines under the table, which add it up.

use super::handed_in::{Record, Submission};
use super::table::{Grade, Row};
use crate::cli::printable;
use crate::course::room::Poll;
use crate::course::{Item, Mark, Progress, Sequence};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::text::Catalogue;

fn of_poll(poll: &Poll) -> Phrase {
    let share = |(index, (option, &n)): (usize, (&String, &usize))| {
        let is_right = index + 1 == poll.question.answer as usize;
        if is_right {
            say!("grade.right_votes", option = option, n = n)
        } else {
            say!("grade.votes", option = option, n = n)
        }
    };
    let shares = poll.question.options.iter().zip(&poll.votes).enumerate().map(share);
    say!("grade.poll", question = &poll.question.text, votes = Arg::list(shares))
}

fn of_item(item: &Item, records: &[&Progress], rows: &[Row]) -> Vec<Phrase> {
    let title = item.title();
    let all = records.len();
    match item {
        Item::Exercise(_) => {
            let count = |mark| rows.iter().filter(|row| row.id == item.id() && row.grade == Grade::Of(mark)).count();
            vec![say!("grade.exercise", title = title, n = count(Mark::Solved), all = all, wrong = count(Mark::Failed))]
        }
        Item::Lesson(lesson) => {
            let n = records.iter().filter(|progress| progress.has_finished(lesson)).count();
            let polls = Poll::of_lesson(lesson, records.iter().copied());
            [say!("grade.lesson", title = title, n = n, all = all)]
                .into_iter()
                .chain(polls.iter().map(of_poll))
                .collect()
        }
    }
}

/// None where the table has a single row, which is its own total.
pub(super) fn lines(sequence: &Sequence, submissions: &[Submission], rows: &[Row], words: &Catalogue) -> Vec<String> {
    let mut records = Vec::new();
    for submission in submissions {
        if let Record::Read(progress) = &submission.record {
            records.push(progress);
        }
    }
    if records.is_empty() || (rows.len() == 1 && sequence.items.len() == 1) {
        return Vec::new();
    }
    let solved = rows.iter().filter(|row| row.grade == Grade::Of(Mark::Solved)).count();
    let exercises = sequence.exercises().count();
    let all = records.len() * exercises;
    let sum = say!("grade.total", learners = records.len(), n = solved, all = all, exercises = exercises);
    let each = sequence.items.iter().flat_map(|item| of_item(item, &records, rows));
    each.chain([sum]).map(|line| printable(&words.plain(&line))).collect()
}
