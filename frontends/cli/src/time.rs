//! Times as people read and write them.

use std::str::FromStr;

use jiff::{Span, Timestamp, ToSpan, civil, tz::TimeZone};

const UNIX_SECONDS_DIGITS: usize = 10;

/// Unix milliseconds in the local time zone.
pub(crate) fn local(time_ms: i64) -> String {
    let show =
        |time: Timestamp| time.to_zoned_datetime(TimeZone::system()).strftime("%F %T").to_string();
    Timestamp::from_millisecond(time_ms).map_or_else(|_| time_ms.to_string(), show)
}

/// A time on the command line.
#[derive(Clone)]
pub(crate) enum Moment {
    Exact(Timestamp),
    Day(civil::Date),
    Local(civil::DateTime),
    Ago(Span),
    DaysAgo(i64),
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(days) = ["today", "yesterday"].iter().position(|&word| word == text) {
            return Ok(Self::DaysAgo(days as i64));
        }
        // A short number is likelier a year or Unix seconds than a moment in 1970.
        let unix = text.parse().ok().filter(|_| text.len() > UNIX_SECONDS_DIGITS);
        let unix = unix.and_then(|ms| Timestamp::from_millisecond(ms).ok());
        unix.or_else(|| text.parse().ok())
            .map(Self::Exact)
            .or_else(|| text.parse().ok().filter(|_| text.contains(':')).map(Self::Local))
            .or_else(|| text.parse().ok().map(Self::Day))
            .or_else(|| text.parse().ok().map(|span: Span| Self::Ago(span.abs())))
            .ok_or("try 2026-03-14, \"2026-03-14 15:00\", 2h, \"3 days\", yesterday or Unix milliseconds")
    }
}

impl Moment {
    /// The moment's first and last millisecond, which differ for a whole day.
    pub(crate) fn bounds(&self, now_ms: i64) -> Result<(i64, i64), jiff::Error> {
        let zone = TimeZone::system();
        let now = Timestamp::from_millisecond(now_ms)?.to_zoned_datetime(zone.clone());
        let first = match *self {
            Self::Exact(time) => time.to_zoned_datetime(zone),
            Self::Day(date) => date.to_zoned_datetime(zone)?,
            Self::Local(time) => time.to_zoned_datetime(zone)?,
            Self::Ago(span) => now.checked_sub(span)?,
            Self::DaysAgo(days) => now.checked_sub(days.days())?.start_of_day()?,
        };
        let is_day = matches!(self, Self::Day(_) | Self::DaysAgo(_));
        let length = if is_day { 1.day() } else { 1.millisecond() };
        let next = first.checked_add(length)?.timestamp();
        Ok((first.timestamp().as_millisecond(), next.as_millisecond() - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(text: &str) -> (i64, i64) {
        text.parse::<Moment>().unwrap().bounds(10_000_000).unwrap()
    }

    #[test]
    fn moments_are_exact_relative_or_whole_days() {
        assert_eq!(bounds("1700000000000").0, 1_700_000_000_000);
        assert_eq!(bounds("1970-01-01T00:00:01Z"), (1000, 1000));
        assert!("2030".parse::<Moment>().is_err());
        assert_eq!(bounds("2h").0, 10_000_000 - 7_200_000);
        assert_eq!(bounds("2026-01-14").1 + 1, bounds("2026-01-15 00:00").0);
        assert_eq!(bounds("yesterday").1 + 1, bounds("today").0);
        assert!((bounds("today").0..=bounds("today").1).contains(&10_000_000));
    }
}
