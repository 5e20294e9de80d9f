//! Making and playing a game; its history and outcome.

use crate::error::{Error, ErrorKind, Result, check_detailed, check_status, create_handle};
use crate::ffi::{Borrowed, with_c_str};
use crate::{Objection, Rules, Side, Step, Turn, sys};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;
use std::ptr;

/// A game and its history. It displays as its board.
///
/// Play whole turns, single steps or text, mixed as you like. A game is either over or has a legal
/// turn.
///
/// ```
/// use morris::{Game, Side};
///
/// let mut game = Game::new("nine-mens-morris")?;
/// game.play("a7 b6 d7 d6 g7")?;
/// assert_eq!((game.side(), game.removals_owed()), (Side::White, 1));
///
/// let removals = game.legal_steps();
/// assert_eq!(game.rules().turn_text(removals[0]), "xb6");
/// game.play_step(removals[0])?;
/// game.undo()?;
/// assert_eq!(game.turn_count(), 4);
/// # Ok::<(), morris::Error>(())
/// ```
pub struct Game {
    pub(crate) raw: *mut sys::morris_game,
    /// The reference that the C game holds.
    rules: ManuallyDrop<Rules>,
}

handle!(Game, morris_game_free);

c_enum! {
    /// The result of a game. It displays as in PGN: `1-0`, `0-1` or `1/2-1/2`.
    Outcome {
        /// White has won.
        WhiteWins = MORRIS_OUTCOME_WHITE_WINS,
        /// Black has won.
        BlackWins = MORRIS_OUTCOME_BLACK_WINS,
        /// The game is drawn.
        Draw = MORRIS_OUTCOME_DRAW,
    }
}

c_enum! {
    /// Why a game is over.
    Ending {
        /// The winner completed a line.
        Line = MORRIS_ENDING_LINE,
        /// The loser fell below `lose_below`.
        TooFewMen = MORRIS_ENDING_TOO_FEW_MEN,
        /// No point is empty.
        FullBoard = MORRIS_ENDING_FULL_BOARD,
        /// The side to move has no move.
        Blocked = MORRIS_ENDING_BLOCKED,
        /// It would pass, but the other side has no move either.
        BothBlocked = MORRIS_ENDING_BOTH_BLOCKED,
        /// The position has occurred `repetition` times.
        Repetition = MORRIS_ENDING_REPETITION,
        /// `quiet_limit` turns went by with no placing or removal.
        QuietLimit = MORRIS_ENDING_QUIET_LIMIT,
        /// The loser resigned.
        Resignation = MORRIS_ENDING_RESIGNATION,
        /// The players agreed to a draw.
        Agreement = MORRIS_ENDING_AGREEMENT,
        /// The loser completed one of the `losing_lines`.
        LosingLine = MORRIS_ENDING_LOSING_LINE,
        /// The loser ran out of time.
        TimeForfeit = MORRIS_ENDING_TIME_FORFEIT,
    }
}

type CheckFunction = unsafe extern "C" fn(
    *const sys::morris_game,
    u64,
    *mut sys::morris_point,
) -> sys::morris_refusal;

/// Making games.
impl Game {
    /// Takes ownership of a live handle.
    #[inline]
    pub(crate) unsafe fn from_raw(raw: *mut sys::morris_game) -> Self {
        let rules = unsafe { sys::morris_game_rules(raw) } as *mut _;
        Self {
            raw,
            rules: ManuallyDrop::new(Rules { raw: rules }),
        }
    }

    /// Wraps a handle that stays alive and unchanged for `'a`.
    pub(crate) unsafe fn borrow<'a>(raw: *const sys::morris_game) -> Borrowed<'a, Self> {
        unsafe { Borrowed::new(Self::from_raw(raw as *mut _)) }
    }

    /// Starts the shipped game called `name`, with White to move.
    pub fn new(name: &str) -> Result<Self> {
        Self::from_rules(&Rules::load(name, "")?, Side::White)
    }

    /// Starts a game under any rules, with `first` to move.
    #[inline]
    pub fn from_rules(rules: &Rules, first: Side) -> Result<Self> {
        unsafe {
            create_handle(|out, _| sys::morris_game_new(rules.raw, first as i32, out))
                .map(|raw| Self::from_raw(raw))
        }
    }

    /// Starts a game from position text, such as `W...B.... w 3 3`.
    #[inline]
    pub fn from_position(rules: &Rules, position: &str) -> Result<Self> {
        with_c_str(position, |text| unsafe {
            create_handle(|out, error| sys::morris_game_from_position(rules.raw, text, out, error))
                .map(|raw| Self::from_raw(raw))
        })
    }

    /// Starts afresh from position text, dropping the history.
    #[inline]
    pub fn set_position(&mut self, position: &str) -> Result<()> {
        with_c_str(position, |text| unsafe {
            check_detailed(|error| sys::morris_game_set_position(self.raw, text, error))
        })
    }

    /// Undoes every turn, back to the first position.
    #[inline]
    pub fn reset(&mut self) {
        unsafe { sys::morris_game_reset(self.raw) }
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

/// Playing.
impl Game {
    list_getters! {
        /// The legal turns; with a removal owed, the ways to finish the turn.
        legal_turns, legal_turns_into: Turn = morris_game_legal_turns,
        /// The legal steps.
        legal_steps, legal_steps_into: Step = morris_game_legal_steps,
    }

    /// Plays the turns and steps in `text`, all of them or none: `"d6"`, `"a7 b6 d7"`.
    #[inline]
    pub fn play(&mut self, text: &str) -> Result<()> {
        with_c_str(text, |text| unsafe {
            check_detailed(|error| sys::morris_game_play(self.raw, text, error))
        })
    }

    /// Plays a whole turn, or the whole rest of one.
    #[inline]
    pub fn play_turn(&mut self, turn: Turn) -> Result<()> {
        match unsafe { sys::morris_game_play_turn(self.raw, turn.0) } {
            sys::MORRIS_OK => Ok(()),
            status => Err(self.make_refusal_error(status, sys::morris_game_check_turn, turn.0)),
        }
    }

    /// Plays one step. If it earns a removal, the same side is still to move.
    #[inline]
    pub fn play_step(&mut self, step: Step) -> Result<()> {
        match unsafe { sys::morris_game_play_step(self.raw, step.0) } {
            sys::MORRIS_OK => Ok(()),
            status => Err(self.make_refusal_error(status, sys::morris_game_check_step, step.0)),
        }
    }

    #[inline]
    fn check_with(&self, check_function: CheckFunction, turn: u64) -> Result<(), Objection> {
        let mut point = sys::MORRIS_POINT_NONE;
        let code = unsafe { check_function(self.raw, turn, &mut point) };
        Objection::from_raw(code, point).map_or(Ok(()), Err)
    }

    #[cold]
    fn make_refusal_error(
        &self,
        status: sys::morris_status,
        check_function: CheckFunction,
        turn: u64,
    ) -> Error {
        match self.check_with(check_function, turn) {
            Ok(()) => Error::from_status(status),
            Err(objection) => Error::new(ErrorKind::Illegal, self.rules.objection_text(objection))
                .with_objection(objection),
        }
    }

    /// Whether [`play_turn`](Self::play_turn) would accept `turn`, and if not why not.
    #[inline]
    pub fn check_turn(&self, turn: Turn) -> Result<(), Objection> {
        self.check_with(sys::morris_game_check_turn, turn.0)
    }

    /// Whether [`play_step`](Self::play_step) would accept `step`, and if not why not.
    #[inline]
    pub fn check_step(&self, step: Step) -> Result<(), Objection> {
        self.check_with(sys::morris_game_check_step, step.0)
    }

    /// `turn` with its removals in the order that [`legal_turns`](Self::legal_turns) gives them;
    /// `None` if it is not legal.
    #[inline]
    pub fn normalize_turn(&self, turn: Turn) -> Option<Turn> {
        Turn::from_raw(unsafe { sys::morris_game_normalize_turn(self.raw, turn.0) })
    }

    /// Undoes the last turn, or as much of the present one as has been played. After a
    /// resignation or an agreed draw it undoes only that.
    #[inline]
    pub fn undo(&mut self) -> Result<()> {
        check_illegal(unsafe { sys::morris_game_undo_turn(self.raw) }, NO_HISTORY)
    }

    /// As [`undo`](Self::undo), but undoes one step.
    #[inline]
    pub fn undo_step(&mut self) -> Result<()> {
        check_illegal(unsafe { sys::morris_game_undo_step(self.raw) }, NO_HISTORY)
    }

    /// Ends the game as a loss for `side`, whoever is to move.
    pub fn resign(&mut self, side: Side) -> Result<()> {
        check_illegal(
            unsafe { sys::morris_game_resign(self.raw, side as i32) },
            GAME_OVER,
        )
    }

    /// Ends the game as a loss on time for `side`, whoever is to move.
    pub fn forfeit_on_time(&mut self, side: Side) -> Result<()> {
        check_illegal(
            unsafe { sys::morris_game_forfeit_on_time(self.raw, side as i32) },
            GAME_OVER,
        )
    }

    /// Ends the game as a draw by agreement.
    pub fn agree_draw(&mut self) -> Result<()> {
        check_illegal(unsafe { sys::morris_game_agree_draw(self.raw) }, GAME_OVER)
    }
}

const NO_HISTORY: &str = "there is no turn to undo";
const GAME_OVER: &str = "the game is already over";

/// As `check_status`, for a call that has only one `reason` to return `MORRIS_E_ILLEGAL`.
#[inline]
fn check_illegal(status: sys::morris_status, reason: &str) -> Result<()> {
    match status {
        sys::MORRIS_OK => Ok(()),
        sys::MORRIS_E_ILLEGAL => Err(Error::new(ErrorKind::Illegal, reason)),
        other => check_status(other),
    }
}

/// History and outcome.
impl Game {
    list_getters! {
        /// The finished turns, from the first on.
        played_turns, played_turns_into: Turn = morris_game_played_turns,
        /// The steps played, those of an unfinished turn too.
        played_steps, played_steps_into: Step = morris_game_played_steps,
    }

    text_getters! {
        /// The position that the game started from.
        first_position = morris_game_first_position,
        /// The outcome and its reason in English; empty while the game is in progress.
        outcome_text = morris_game_outcome_text,
    }

    getters! {
        /// How often the position has occurred in this game, this time included.
        occurrences: u32 = morris_game_occurrences,
    }

    /// The number of finished turns.
    #[inline]
    pub fn turn_count(&self) -> usize {
        unsafe { sys::morris_game_played_turns(self.raw, ptr::null_mut(), 0) }
    }

    /// What [`undo`](Self::undo) would undo on the board.
    #[inline]
    pub fn last_turn(&self) -> Option<Turn> {
        Turn::from_raw(unsafe { sys::morris_game_last_turn(self.raw) })
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        unsafe { sys::morris_game_outcome(self.raw) != sys::MORRIS_OUTCOME_NONE }
    }

    /// The result; `None` while the game is in progress.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::from_code(unsafe { sys::morris_game_outcome(self.raw) })
    }

    /// The side that has won; `None` in a draw or while the game is in progress.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        Side::from_raw(unsafe { sys::morris_game_winner(self.raw) })
    }

    /// Why the game is over.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        Ending::from_code(unsafe { sys::morris_game_ending(self.raw) })
    }
}

/// A clone has the whole history. `clone_from` reuses the game's memory.
impl Clone for Game {
    #[inline]
    fn clone(&self) -> Self {
        let mut raw = ptr::null_mut();
        check_status(unsafe { sys::morris_game_copy(self.raw, &mut raw) })
            .expect("cannot copy a game");
        Self {
            raw,
            rules: ManuallyDrop::new(Rules {
                raw: self.rules.raw,
            }),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        check_status(unsafe { sys::morris_game_assign(self.raw, source.raw) })
            .expect("cannot copy a game");
        self.rules.raw = source.rules.raw;
    }
}

/// Games are equal if their rules, first positions, steps and outcomes are. To compare positions
/// however they arose, use [`hash`](Game::hash) or [`position`](Game::position).
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
            && (self.outcome(), self.ending()) == (other.outcome(), other.ending())
            && self.played_steps() == other.played_steps()
            && self.first_position() == other.first_position()
            && self.rules() == other.rules()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(Self::hash(self));
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unrecognized(_) => "*",
        })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({:?}, {:?})", self.rules.name(), self.position())
    }
}
