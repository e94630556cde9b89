//! ISO dates for `registeredAt`. A date crate would weigh more in an embed than the whole query language.

/// A run has no calendar, so second 0 stands for 2026-01-01T00:00:00Z.
pub const RUN_STARTS_AT: i64 = 1_767_225_600;

/// Seconds since 1970 for `2026-01-31`, optionally with `T10:00[:00[.123]]` and `Z` or an offset.
pub fn parse_date(text: &str) -> Option<i64> {
    let (date, time) = text.split_once('T').unwrap_or((text, "00:00"));
    let (time, offset) = match time.find(['Z', '+', '-']).map(|at| time.split_at(at)) {
        None => (time, 0),
        Some((time, "Z")) => (time, 0),
        Some((time, offset)) if offset.starts_with('+') => (time, seconds_of_day(&offset[1..])?),
        Some((time, offset)) => (time, -seconds_of_day(offset.strip_prefix('-')?)?),
    };
    Some(days_since_1970(date)? * 86_400 + seconds_of_day(time.split('.').next()?)? - offset)
}

fn numbers(text: &str, separator: char) -> Option<Vec<i64>> {
    text.split(separator).map(|part| part.parse::<u16>().ok().map(i64::from)).collect()
}

fn seconds_of_day(text: &str) -> Option<i64> {
    match numbers(text, ':')?[..] {
        [hour @ 0..24, minute @ 0..60] => Some(hour * 3600 + minute * 60),
        [hour @ 0..24, minute @ 0..60, second @ 0..60] => Some(hour * 3600 + minute * 60 + second),
        _ => None,
    }
}

fn days_since_1970(text: &str) -> Option<i64> {
    let [year @ 1..=9999, month @ 1..=12, day] = numbers(text, '-')?[..] else { return None };
    let leap_days_through = |year: i64| year / 4 - year / 100 + year / 400;
    let february = 28 + leap_days_through(year) - leap_days_through(year - 1);
    let lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let earlier_months: i64 = lengths[..month as usize - 1].iter().sum();
    let earlier_years = (year - 1970) * 365 + leap_days_through(year - 1) - leap_days_through(1969);
    (1..=lengths[month as usize - 1]).contains(&day).then_some(earlier_years + earlier_months + day - 1)
}
