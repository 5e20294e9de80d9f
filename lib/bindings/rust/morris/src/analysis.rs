//! The results of a search.

use crate::{Exact, Turn, ffi, sys};
use std::fmt;
use std::time::Duration;

/// The results of [`Engine::analyse`](crate::Engine::analyse).
pub struct Analysis {
    pub(crate) raw: *mut sys::morris_analysis,
}

handle!(Analysis, morris_analysis_free);

/// A turn that a search has scored, for the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The turn.
    pub turn: Turn,
    /// Its exact value, which is [`Value::Unknown`](crate::Value::Unknown) if the score is only an
    /// estimate.
    pub exact: Exact,
    /// Positive is good, and 100 is about one man more.
    pub score: i32,
    /// The play that the engine expects, starting with the turn itself.
    pub variation: Vec<Turn>,
}

impl Candidate {
    /// No estimated score is above this or below its negative.
    pub const ESTIMATE_LIMIT: i32 = sys::MORRIS_SCORE_ESTIMATE_LIMIT;
    /// A win scores this less its distance, or half of this if the distance is unknown.
    pub const WIN: i32 = sys::MORRIS_SCORE_WIN;
}

impl Analysis {
    /// The candidates, with the engine's choice first.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate> + '_ {
        (0..unsafe { sys::morris_analysis_count(self.raw) }).map(move |rank| unsafe {
            Candidate {
                turn: Turn(sys::morris_analysis_turn(self.raw, rank)),
                exact: Exact::from_raw(
                    sys::morris_analysis_value(self.raw, rank),
                    sys::morris_analysis_distance(self.raw, rank),
                ),
                score: sys::morris_analysis_score(self.raw, rank),
                variation: ffi::read_list(|buffer, capacity| {
                    sys::morris_analysis_variation(self.raw, rank, buffer, capacity)
                }),
            }
        })
    }

    getters! {
        /// The greatest depth, in turns, that the search has finished.
        depth: u32 = morris_analysis_depth,
        /// The positions that the search has visited.
        nodes: u64 = morris_analysis_nodes,
    }

    /// The time that the search has taken.
    pub fn time(&self) -> Duration {
        Duration::from_millis(unsafe { sys::morris_analysis_time_ms(self.raw) })
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Analysis(depth {}, ", self.depth())?;
        f.debug_list().entries(self.candidates()).finish()?;
        f.write_str(")")
    }
}
