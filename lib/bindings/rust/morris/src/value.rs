//! Exact values and their order.

use crate::{ffi, sys};
use std::cmp::Ordering;
use std::fmt;

c_enum! {
    /// The game-theoretic value of a position or a turn for the side to move.
    ///
    /// Values order from worst to best. `Unknown` is just below `Win`, so the maximum over a
    /// position's turns is unknown if an unknown turn could be the best.
    Value {
        /// The tables do not hold it, or the search has not proved it.
        Unknown = MORRIS_VALUE_UNKNOWN,
        /// It can force a win.
        Win = MORRIS_VALUE_WIN,
        /// Neither side can force a win.
        Draw = MORRIS_VALUE_DRAW,
        /// Its opponent can force a win.
        Loss = MORRIS_VALUE_LOSS,
        /// A win, unless a draw rule ends the game first.
        UnsureWin = MORRIS_VALUE_UNSURE_WIN,
        /// A loss, unless a draw rule ends the game first.
        UnsureLoss = MORRIS_VALUE_UNSURE_LOSS,
    }
}

/// A value with its distance. It displays as `win 11`, `draw` or `unknown`.
///
/// It orders by [`Value`], and then a faster win or a slower loss is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Exact {
    /// The value for the side to move.
    pub value: Value,
    /// The turns to the end of a win or a loss, where they are known.
    pub distance: Option<u32>,
}

impl Exact {
    #[inline]
    pub(crate) fn from_raw(value: sys::morris_value, distance: i32) -> Self {
        Self {
            value: Value::from_code(value).unwrap_or(Value::Unknown),
            distance: distance.try_into().ok(),
        }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distance = self
            .distance
            .map_or(sys::MORRIS_DISTANCE_NONE, |turns| turns as i32);
        f.pad(&unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_value_text(self.value.code(), distance, buffer, size)
            })
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Exact {
            value: *self,
            distance: None,
        }
        .fmt(f)
    }
}

impl Value {
    fn get_sort_key(self) -> (u8, i32) {
        let rank = match self {
            Self::Loss => 0,
            Self::UnsureLoss => 1,
            Self::Draw => 2,
            Self::UnsureWin => 3,
            Self::Unknown | Self::Unrecognized(_) => 4,
            Self::Win => 5,
        };
        (rank, self.code())
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get_sort_key().cmp(&other.get_sort_key())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        // An unknown distance counts as longer than any other.
        let get_length = |exact: &Self| exact.distance.map_or(u64::MAX, u64::from);
        let by_length = get_length(self).cmp(&get_length(other));
        self.value.cmp(&other.value).then(match self.value {
            Value::Win | Value::UnsureWin => by_length.reverse(),
            _ => by_length,
        })
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
