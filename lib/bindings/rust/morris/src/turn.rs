//! Turns and steps as plain values, and the reasons for refusing one.

use crate::error::{Error, ErrorKind, Result, check_detailed};
use crate::ffi::{self, with_c_str};
use crate::{Point, Rules, sys};

/// All that a player does before the other plays: `d6`, `d6-d5xd7` or `pass`.
///
/// Only rules know the names of its points; see [`Rules::turn_text`] and [`Rules::parse_turn`]. The
/// order of turns is arbitrary, and may change between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Turn(pub(crate) sys::morris_turn);

/// One part of a turn: `d6`, `d6-d5`, `xd7` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Step(pub(crate) sys::morris_step);

c_enum! {
    /// What a step does.
    StepKind {
        /// A man goes from the hand to a point.
        Place = MORRIS_KIND_PLACE,
        /// A man slides or flies.
        Move = MORRIS_KIND_MOVE,
        /// Nothing moves.
        Pass = MORRIS_KIND_PASS,
        /// An opposing man is taken.
        Remove = MORRIS_KIND_REMOVE,
    }
}

/// The constructors give `None` for points that no board has.
impl Step {
    #[inline]
    pub(crate) fn from_raw(raw: sys::morris_step) -> Option<Self> {
        (raw != sys::MORRIS_TURN_NONE).then_some(Self(raw))
    }

    /// The step that places a man.
    #[inline]
    pub fn placing(to: Point) -> Option<Self> {
        Self::from_raw(unsafe { sys::morris_step_place(to.0) })
    }

    /// The step that slides or flies a man.
    #[inline]
    pub fn moving(from: Point, to: Point) -> Option<Self> {
        Self::from_raw(unsafe { sys::morris_step_move(from.0, to.0) })
    }

    /// The step that removes a man.
    #[inline]
    pub fn removing(from: Point) -> Option<Self> {
        Self::from_raw(unsafe { sys::morris_step_remove(from.0) })
    }

    /// The step that passes.
    #[inline]
    pub fn pass() -> Self {
        Self(unsafe { sys::morris_step_pass() })
    }

    /// What it does.
    #[inline]
    pub fn kind(self) -> StepKind {
        StepKind::from_code(unsafe { sys::morris_step_kind(self.0) })
            .unwrap_or(StepKind::Unrecognized(0))
    }

    /// The point that a man leaves, by moving or by being removed.
    #[inline]
    pub fn source(self) -> Option<Point> {
        Point::from_raw(unsafe { sys::morris_step_from(self.0) })
    }

    /// The point that a man is placed on or moves to.
    #[inline]
    pub fn target(self) -> Option<Point> {
        Point::from_raw(unsafe { sys::morris_step_to(self.0) })
    }
}

impl Turn {
    #[inline]
    pub(crate) fn from_raw(raw: sys::morris_turn) -> Option<Self> {
        Step::from_raw(raw).map(Self::from)
    }

    /// This turn with `step` at its end, if any game has such a turn.
    #[inline]
    pub fn then(self, step: Step) -> Option<Self> {
        Self::from_raw(unsafe { sys::morris_turn_append(self.0, step.0) })
    }

    /// Its steps, in order.
    #[inline]
    pub fn steps(self) -> Vec<Step> {
        unsafe {
            ffi::read_list(|buffer, capacity| sys::morris_turn_steps(self.0, buffer, capacity))
        }
    }

    /// Its steps, in order, without allocating.
    #[inline]
    pub fn iter_steps(self) -> impl ExactSizeIterator<Item = Step> + DoubleEndedIterator + Clone {
        // A turn has 64 bits, and each step takes more than four of them.
        let mut steps = [sys::MORRIS_TURN_NONE; 16];
        let count = unsafe { sys::morris_turn_steps(self.0, steps.as_mut_ptr(), steps.len()) };
        steps.into_iter().take(count).map(Step)
    }

    /// Its first step.
    #[inline]
    pub fn first_step(self) -> Step {
        let mut first = sys::MORRIS_TURN_NONE;
        unsafe { sys::morris_turn_steps(self.0, &mut first, 1) };
        Step(first)
    }
}

impl From<Step> for Turn {
    #[inline]
    fn from(step: Step) -> Self {
        Self(step.0)
    }
}

c_enum! {
    /// Why a turn or step is not legal. "The point" is that of the [`Objection`].
    Refusal {
        /// It is no turn, or no step, on this board.
        Malformed = MORRIS_REFUSAL_MALFORMED,
        /// The game has ended.
        GameOver = MORRIS_REFUSAL_GAME_OVER,
        /// The point, the destination, is taken.
        Occupied = MORRIS_REFUSAL_OCCUPIED,
        /// There is no man left to place.
        EmptyHand = MORRIS_REFUSAL_EMPTY_HAND,
        /// Men in hand must be placed before any moves.
        MustPlace = MORRIS_REFUSAL_MUST_PLACE,
        /// The point holds no man of the player to move.
        NotOwnMan = MORRIS_REFUSAL_NOT_OWN_MAN,
        /// No edge leads the man to the point.
        NotAdjacent = MORRIS_REFUSAL_NOT_ADJACENT,
        /// One of the `bans` forbids going to the point.
        Banned = MORRIS_REFUSAL_BANNED,
        /// `no_return` forbids going back to the point.
        NoReturn = MORRIS_REFUSAL_NO_RETURN,
        /// A removal is owed, and is missing or comes first.
        MustRemove = MORRIS_REFUSAL_MUST_REMOVE,
        /// No removal is owed for the man on the point.
        NoRemoval = MORRIS_REFUSAL_NO_REMOVAL,
        /// The point holds no opposing man to remove.
        NotEnemyMan = MORRIS_REFUSAL_NOT_ENEMY_MAN,
        /// The man on the point is safe in a complete line.
        Protected = MORRIS_REFUSAL_PROTECTED,
        /// Only a blocked player may pass.
        PassForbidden = MORRIS_REFUSAL_PASS_FORBIDDEN,
        /// The rules force a pass.
        MustPass = MORRIS_REFUSAL_MUST_PASS,
        /// The player must move a man that is adjacent to the blocked opponent's.
        MustRelease = MORRIS_REFUSAL_MUST_RELEASE,
        /// A point below the point is empty.
        Gravity = MORRIS_REFUSAL_GRAVITY,
        /// The point is marked, so nobody can enter it.
        Marked = MORRIS_REFUSAL_MARKED,
        /// The man on the point is not among the captured men.
        NotCaptured = MORRIS_REFUSAL_NOT_CAPTURED,
        /// The player must remove one of its own men.
        MustRemoveOwn = MORRIS_REFUSAL_MUST_REMOVE_OWN,
    }
}

/// Why a turn or step is not legal, and where. [`Rules::objection_text`] formats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Objection {
    /// Why.
    pub refusal: Refusal,
    /// The point concerned.
    pub point: Option<Point>,
}

impl Objection {
    #[inline]
    pub(crate) fn from_raw(code: sys::morris_refusal, point: sys::morris_point) -> Option<Self> {
        Refusal::from_code(code).map(|refusal| Self {
            refusal,
            point: Point::from_raw(point),
        })
    }
}

/// Notation.
impl Rules {
    /// Reads one turn, such as `d6-d5xd7`. Whether it is legal is for a game to say.
    #[inline]
    pub fn parse_turn(&self, text: &str) -> Result<Turn> {
        let mut turn = sys::MORRIS_TURN_NONE;
        with_c_str(text, |text| unsafe {
            check_detailed(|error| sys::morris_turn_parse(self.raw, text, &mut turn, error))
        })?;
        Ok(Turn(turn))
    }

    /// Reads one step, such as `xd7`.
    pub fn parse_step(&self, text: &str) -> Result<Step> {
        let turn = self.parse_turn(text)?;
        Some(turn.first_step())
            .filter(|&step| Turn::from(step) == turn)
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Notation,
                    format!("{text:?} is more than one step"),
                )
            })
    }

    /// A turn or step as text; empty if this board has no such turn.
    #[inline]
    pub fn turn_text(&self, turn: impl Into<Turn>) -> String {
        let turn = turn.into();
        unsafe {
            ffi::write_notation(|buffer, size| {
                sys::morris_turn_text(self.raw, turn.0, buffer, size)
            })
        }
    }

    /// Replaces the contents of `text` by the [`turn_text`](Self::turn_text), reusing its memory.
    #[inline]
    pub fn turn_text_into(&self, turn: impl Into<Turn>, text: &mut String) {
        let turn = turn.into();
        unsafe {
            ffi::write_notation_into(text, |buffer, size| {
                sys::morris_turn_text(self.raw, turn.0, buffer, size)
            })
        }
    }

    /// The image of a turn under a symmetry. Its removals keep their order.
    #[inline]
    pub fn transform_turn(&self, turn: Turn, symmetry: usize) -> Option<Turn> {
        Turn::from_raw(unsafe { sys::morris_turn_transform(self.raw, turn.0, symmetry) })
    }

    /// An objection in English, such as "d6 is in a mill".
    pub fn objection_text(&self, objection: Objection) -> String {
        let code = objection.refusal.code();
        let point = objection
            .point
            .map_or(sys::MORRIS_POINT_NONE, |point| point.0);
        unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_refusal_text(self.raw, code, point, buffer, size)
            })
        }
    }
}
