//! Queries on the current position.

use crate::error::{Result, check_status};
use crate::{Game, Point, Side, Turn, ffi, sys};

c_enum! {
    /// How a side's men get to a point.
    Phase {
        /// It has men in hand. With `move_early` it may also move.
        Placing = MORRIS_PHASE_PLACING,
        /// Its men slide along edges.
        Moving = MORRIS_PHASE_MOVING,
        /// Its men move to any empty point.
        Flying = MORRIS_PHASE_FLYING,
    }
}

/// The position.
impl Game {
    /// The side to move, or to remove. In a finished game, the side that would be.
    #[inline]
    pub fn side(&self) -> Side {
        match unsafe { sys::morris_game_side(self.raw) } {
            sys::MORRIS_WHITE => Side::White,
            _ => Side::Black,
        }
    }

    /// The side whose man is on `point`.
    #[inline]
    pub fn owner(&self, point: Point) -> Option<Side> {
        Side::from_raw(unsafe { sys::morris_game_owner(self.raw, point.0) })
    }

    /// The [`owner`](Self::owner) of every point, in order.
    #[inline]
    pub fn board(&self) -> Vec<Option<Side>> {
        let owners: Vec<i32> = unsafe {
            ffi::read_list(|buffer, capacity| sys::morris_game_board(self.raw, buffer, capacity))
        };
        owners.into_iter().map(Side::from_raw).collect()
    }

    /// As [`board`](Self::board), without allocating.
    #[inline]
    pub fn owners(&self) -> impl ExactSizeIterator<Item = Option<Side>> + DoubleEndedIterator {
        self.rules().points().map(|point| self.owner(point))
    }

    /// Whether `point` is marked, so that nobody can enter it until placing ends.
    #[inline]
    pub fn has_mark(&self, point: Point) -> bool {
        unsafe { sys::morris_game_has_mark(self.raw, point.0) }
    }

    /// Stores the points of `side`, or for `None` the empty points, as a bit set: point `p` is bit
    /// `p % 64` of word `p / 64`. Returns the number of words that the board needs.
    #[inline]
    pub fn bitboard_into(&self, side: Option<Side>, words: &mut [u64]) -> usize {
        let side = side.map_or(sys::MORRIS_SIDE_NONE, |side| side as i32);
        unsafe { sys::morris_game_get_bitboard(self.raw, side, words.as_mut_ptr(), words.len()) }
    }

    /// The [`hash`](Self::hash) that the position would have after `turn`; `None` if it is illegal.
    #[inline]
    pub fn hash_after(&self, turn: impl Into<Turn>) -> Option<u64> {
        Some(unsafe { sys::morris_game_get_turn_hash(self.raw, turn.into().0) })
            .filter(|&hash| hash != 0)
    }

    /// The men that `side` has on the board.
    #[inline]
    pub fn men(&self, side: Side) -> u32 {
        unsafe { sys::morris_game_men(self.raw, side as i32) }
    }

    /// The men that `side` has still to place.
    #[inline]
    pub fn hand(&self, side: Side) -> u32 {
        unsafe { sys::morris_game_hand(self.raw, side as i32) }
    }

    /// The phase that `side` is in.
    #[inline]
    pub fn phase(&self, side: Side) -> Phase {
        Phase::from_code(unsafe { sys::morris_game_phase(self.raw, side as i32) })
            .unwrap_or(Phase::Unrecognized(0))
    }

    /// The lines that `side` has complete, as numbers for [`Rules::line`](crate::Rules::line).
    pub fn complete_lines(&self, side: Side) -> Vec<usize> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_game_complete_lines(self.raw, side as i32, buffer, capacity)
            })
        }
    }

    getters! {
        /// The removals that the side to move must still make in this turn.
        removals_owed: u32 = morris_game_removals_owed,
        /// Whether the side to move has played part of its turn.
        is_mid_turn: bool = morris_game_is_mid_turn,
        /// A hash of the position, the same in every run and version and on every machine.
        hash: u64 = morris_game_hash,
        /// The symmetry that takes the position to the form which all its images share.
        canonical_symmetry: usize = morris_game_canonical_symmetry,
        /// The [`hash`](Self::hash) of that form.
        canonical_hash: u64 = morris_game_canonical_hash,
    }

    text_getters! {
        /// The form that all its symmetric images share, as position text.
        canonical_position = morris_game_canonical_position,
    }

    /// The position as text, for [`from_position`](Self::from_position).
    #[inline]
    pub fn position(&self) -> String {
        unsafe {
            ffi::write_notation(|buffer, size| sys::morris_game_position(self.raw, buffer, size))
        }
    }

    /// Replaces the contents of `text` by the [`position`](Self::position), reusing its memory.
    #[inline]
    pub fn position_into(&self, text: &mut String) {
        unsafe {
            ffi::write_notation_into(text, |buffer, size| {
                sys::morris_game_position(self.raw, buffer, size)
            })
        }
    }

    /// Replaces the whole game, history included, by its image under a symmetry.
    pub fn transform(&mut self, symmetry: usize) -> Result<()> {
        check_status(unsafe { sys::morris_game_transform(self.raw, symmetry) })
    }
}
