//! A game with its tags and annotations.

use crate::error::{Error, Result, check_detailed, check_status, create_handle};
use crate::ffi::{self, Borrowed, as_c_str_or_null, borrow_str, to_c_string, with_c_str};
use crate::{Game, Rules, Turn, sys};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ptr;
use std::str::FromStr;
use std::time::Duration;

/// A game with its tags, marks, comments and variations. It displays as PGN, and parses from it.
///
/// Turns are indexed from 0. Text that was read in another encoding than UTF-8 appears with
/// replacement characters, except in [`pgn_bytes`](Self::pgn_bytes).
///
/// ```
/// use morris::{Game, Mark, Record};
///
/// let mut game = Game::new("achi")?;
/// game.play("b2 a3 c3")?;
/// let mut record = Record::new(&game)?;
/// record.set_tag("Event", "Club night")?;
/// record.set_mark(0, Some(Mark::Good))?;
///
/// let loaded: Record = record.to_string().parse()?;
/// assert_eq!(loaded.tag("event").unwrap(), "Club night");
/// assert_eq!(loaded.game().position(), game.position());
/// # Ok::<(), morris::Error>(())
/// ```
pub struct Record {
    pub(crate) raw: *mut sys::morris_record,
}

handle!(Record, morris_record_free);

c_enum! {
    /// A judgement of a turn. It displays as it is written.
    Mark {
        /// `!`
        Good = MORRIS_MARK_GOOD,
        /// `?`
        Mistake = MORRIS_MARK_MISTAKE,
        /// `!!`
        Brilliant = MORRIS_MARK_BRILLIANT,
        /// `??`
        Blunder = MORRIS_MARK_BLUNDER,
        /// `!?`
        Interesting = MORRIS_MARK_INTERESTING,
        /// `?!`
        Dubious = MORRIS_MARK_DUBIOUS,
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(unsafe { borrow_str(sys::morris_mark_text(self.code())) }.unwrap_or_default())
    }
}

/// One period of a `TimeControl` tag, such as `40/5400` or `180+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TimeControl {
    /// Each player's turns in the period; `None` for the rest of the game.
    pub move_count: Option<u32>,
    /// Each player's time for the period.
    pub base: Duration,
    /// The time added for each turn.
    pub increment: Duration,
}

pub(crate) fn as_rules_or_null(rules: Option<&Rules>) -> *const sys::morris_rules {
    rules.map_or(ptr::null(), |rules| rules.raw)
}

impl Record {
    /// Records a copy of `game`: its rules, first position, turns and outcome.
    pub fn new(game: &Game) -> Result<Self> {
        unsafe { create_handle(|out, _| sys::morris_record_new(game.raw, out)) }
            .map(|raw| Self { raw })
    }

    /// Reads a text that holds exactly one game. `rules` serve if it names none.
    pub fn parse(text: impl AsRef<[u8]>, rules: Option<&Rules>) -> Result<Self> {
        let (text, rules) = (text.as_ref(), as_rules_or_null(rules));
        unsafe {
            create_handle(|out, error| {
                sys::morris_record_parse(rules, text.as_ptr().cast(), text.len(), out, error)
            })
        }
        .map(|raw| Self { raw })
    }

    /// The record as PGN, with tags and comments in whatever encoding they came in. Records written
    /// one after another make a valid file.
    pub fn pgn_bytes(&self) -> Vec<u8> {
        unsafe {
            ffi::write_bytes(Vec::with_capacity(4096), |buffer, size| {
                sys::morris_record_pgn(self.raw, buffer, size)
            })
        }
    }

    /// The game after its last turn. To play on, clone it.
    pub fn game(&self) -> Borrowed<'_, Game> {
        unsafe { Game::borrow(sys::morris_record_game(self.raw)) }
    }

    /// The game as it stood after its first `turns` turns.
    pub fn game_at(&self, turns: usize) -> Result<Game> {
        unsafe {
            create_handle(|out, _| sys::morris_record_game_at(self.raw, turns, out))
                .map(|raw| Game::from_raw(raw))
        }
    }

    /// Replaces the main line and the result. The tags stay, and so do the annotations of the turns
    /// before the two games part.
    pub fn set_game(&mut self, game: &Game) -> Result<()> {
        check_status(unsafe { sys::morris_record_set_game(self.raw, game.raw) })
    }

    list_getters! {
        /// The turns of the main line.
        turns, turns_into: Turn = morris_record_turns,
    }

    /// The result as PGN spells it: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        unsafe { borrow_str(sys::morris_record_result(self.raw)) }.unwrap_or_default()
    }

    /// The name and value of each tag.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (String, String)> + '_ {
        (0..unsafe { sys::morris_record_tag_count(self.raw) }).map(move |index| {
            let name = unsafe {
                ffi::write_text(|buffer, size| {
                    sys::morris_record_tag_name(self.raw, index, buffer, size)
                })
            };
            let value = self.tag(&name).unwrap_or_default();
            (name, value)
        })
    }

    /// The value of the tag called `name`, in any case; `None` if it is missing or empty.
    pub fn tag(&self, name: &str) -> Option<String> {
        let value = with_c_str(name, |name| {
            Ok(unsafe {
                ffi::write_text(|buffer, size| sys::morris_record_tag(self.raw, name, buffer, size))
            })
        });
        value.ok().filter(|value| !value.is_empty())
    }

    fn change_tag(&mut self, name: &str, value: Option<&str>) -> Result<()> {
        let value = value.map(to_c_string).transpose()?;
        with_c_str(name, |name| unsafe {
            check_detailed(|error| {
                sys::morris_record_set_tag(self.raw, name, as_c_str_or_null(&value), error)
            })
        })
    }

    /// Adds or changes a tag. Those that describe the game itself, such as `Result`, are refused.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.change_tag(name, Some(value))
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) -> Result<()> {
        self.change_tag(name, None)
    }

    /// The periods of the `TimeControl` tag.
    pub fn time_controls(&self) -> impl Iterator<Item = TimeControl> {
        (0..).map_while(|index| {
            let (mut move_count, mut base_ms, mut increment_ms) = (0, 0, 0);
            unsafe {
                sys::morris_record_get_time_control(
                    self.raw,
                    index,
                    &mut move_count,
                    &mut base_ms,
                    &mut increment_ms,
                )
            }
            .then(|| TimeControl {
                move_count: Some(move_count).filter(|&count| count > 0),
                base: Duration::from_millis(base_ms.unsigned_abs()),
                increment: Duration::from_millis(increment_ms.unsigned_abs()),
            })
        })
    }

    /// What the reader accepted with a warning, such as an illegal variation.
    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        (0..).map_while(|index| {
            let raw = unsafe { sys::morris_record_get_warning(self.raw, index) };
            (!raw.is_null()).then(|| unsafe { Error::copy_raw(raw) })
        })
    }

    /// The mark of a turn.
    pub fn mark(&self, turn: usize) -> Option<Mark> {
        Mark::from_code(unsafe { sys::morris_record_mark(self.raw, turn) })
    }

    /// Sets or clears the mark of a turn.
    pub fn set_mark(&mut self, turn: usize, mark: Option<Mark>) -> Result<()> {
        let code = mark.map_or(sys::MORRIS_MARK_NONE, Mark::code);
        check_status(unsafe { sys::morris_record_set_mark(self.raw, turn, code) })
    }

    /// The comment on a turn, or `""`.
    pub fn comment(&self, turn: usize) -> String {
        unsafe {
            ffi::write_text(|buffer, size| sys::morris_record_comment(self.raw, turn, buffer, size))
        }
    }

    /// Sets the comment on a turn; `""` removes it.
    pub fn set_comment(&mut self, turn: usize, comment: &str) -> Result<()> {
        with_c_str(comment, |text| {
            check_status(unsafe { sys::morris_record_set_comment(self.raw, turn, text) })
        })
    }

    text_getters! {
        /// The text before the first turn, or `""`.
        intro = morris_record_intro,
    }

    /// Sets the text before the first turn; `""` removes it.
    pub fn set_intro(&mut self, intro: &str) -> Result<()> {
        with_c_str(intro, |text| {
            check_status(unsafe { sys::morris_record_set_intro(self.raw, text) })
        })
    }

    /// The alternatives to a turn, as PGN: `(2. b4 f6) (2. g4)`.
    pub fn variations(&self, turn: usize) -> String {
        unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_record_variations(self.raw, turn, buffer, size)
            })
        }
    }
}

impl Clone for Record {
    fn clone(&self) -> Self {
        let raw = unsafe { create_handle(|out, _| sys::morris_record_copy(self.raw, out)) };
        Self {
            raw: raw.expect("cannot copy a record"),
        }
    }
}

/// Records are equal if they are written as the same PGN.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.pgn_bytes() == other.pgn_bytes()
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pgn_bytes().hash(state);
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ffi::decode_lossy(self.pgn_bytes()))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record({:?}, {:?})", self.game(), self.result())
    }
}
