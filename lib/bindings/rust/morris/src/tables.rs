//! Exact values of positions, read from solved tables.

use crate::error::{Result, check_detailed, create_handle};
use crate::ffi::to_c_path;
use crate::{Exact, Game, Rules, Side, Turn, sys};
use std::fmt;
use std::mem::ManuallyDrop;
use std::path::Path;

/// The exact values of one game, in a directory or in memory. A clone shares the same tables.
///
/// ```
/// use morris::{Game, SolveOptions, Tables, Value};
///
/// let game = Game::new("achi")?;
/// let tables = Tables::solve(game.rules(), SolveOptions::new())?;
/// let exact = tables.probe(&game)?;
/// assert_eq!((exact.value, exact.distance), (Value::Win, Some(11)));
/// assert_eq!(exact.to_string(), "win 11");
/// # Ok::<(), morris::Error>(())
/// ```
pub struct Tables {
    pub(crate) raw: *mut sys::morris_tables,
    /// The reference that the C tables hold.
    rules: ManuallyDrop<Rules>,
}

handle!(Tables, morris_tables_free);

/// Options of [`Tables::open_with`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TablesOptions {
    cache_mib: u32,
}

impl TablesOptions {
    setters! {
        /// The maximum MiB of decompressed blocks to cache; by default 256.
        cache_mib: u32,
    }
}

/// All the positions with given numbers of men. Symmetric ones are counted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sector {
    /// Men on the board of the side to move.
    pub mover_men: u32,
    /// Those of its opponent.
    pub other_men: u32,
    /// Men in the hand of the side to move.
    pub mover_hand: u32,
    /// Those of its opponent.
    pub other_hand: u32,
    /// The side to move; `None` if the sector serves for both.
    pub side: Option<Side>,
    /// Turns left until the last `first_plies` ban ends.
    pub ban_plies: u32,
    /// Whether the tables hold it. If not, the counts are 0.
    pub solved: bool,
    /// The greatest distance of a win.
    pub longest_win: Option<u32>,
    /// The greatest distance of a loss.
    pub longest_loss: Option<u32>,
    /// Positions that the side to move wins.
    pub wins: u64,
    /// Positions that are drawn.
    pub draws: u64,
    /// Positions that the side to move loses.
    pub losses: u64,
    /// The size of its file.
    pub bytes: u64,
}

impl Tables {
    /// Takes ownership of a live handle.
    pub(crate) unsafe fn from_raw(raw: *mut sys::morris_tables) -> Self {
        let rules = unsafe { sys::morris_tables_rules(raw) } as *mut _;
        Self {
            raw,
            rules: ManuallyDrop::new(Rules { raw: rules }),
        }
    }

    /// Opens a directory of tables, finished or not. Its files are read as probes need them.
    pub fn open(rules: &Rules, directory: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(rules, directory, TablesOptions::new())
    }

    /// As [`open`](Self::open), with options.
    pub fn open_with(
        rules: &Rules,
        directory: impl AsRef<Path>,
        options: TablesOptions,
    ) -> Result<Self> {
        let directory = to_c_path(directory.as_ref())?;
        let options = sized!(morris_tables_options, cache_mib: options.cache_mib);
        unsafe {
            create_handle(|out, error| {
                sys::morris_tables_open(rules.raw, directory.as_ptr(), &options, out, error)
            })
            .map(|raw| Self::from_raw(raw))
        }
    }

    /// The rules that they were opened or solved with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    getters! {
        /// Whether they hold distances as well as values.
        has_distances: bool = morris_tables_has_distances,
    }

    /// Looks up the position of `game`. One that the tables lack is [`Value::Unknown`](crate::Value::Unknown).
    #[inline]
    pub fn probe(&self, game: &Game) -> Result<Exact> {
        let (mut value, mut distance) = (0, 0);
        unsafe {
            check_detailed(|error| {
                sys::morris_tables_probe(self.raw, game.raw, &mut value, &mut distance, error)
            })
        }?;
        Ok(Exact::from_raw(value, distance))
    }

    /// Looks up every legal turn, for the side that plays it. A distance counts the turn itself.
    pub fn probe_turns(&self, game: &Game) -> Result<Vec<(Turn, Exact)>> {
        let turns = game.legal_turns();
        let mut result = vec![0; 2 * turns.len()];
        let (values, distances) = result.split_at_mut(turns.len());
        unsafe {
            let (to_values, to_distances) = (values.as_mut_ptr(), distances.as_mut_ptr());
            check_detailed(|error| {
                sys::morris_tables_probe_turns(
                    self.raw,
                    game.raw,
                    std::ptr::null_mut(),
                    to_values,
                    to_distances,
                    turns.len(),
                    &mut 0,
                    error,
                )
            })
        }?;
        let exact = |index: usize| Exact::from_raw(values[index], distances[index]);
        Ok(turns
            .iter()
            .enumerate()
            .map(|(index, &turn)| (turn, exact(index)))
            .collect())
    }

    /// The game's sectors, solved or not.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Result<Sector>> + '_ {
        (0..unsafe { sys::morris_tables_sector_count(self.raw) })
            .map(move |index| self.sector(index))
    }

    /// One of the game's sectors.
    pub fn sector(&self, index: usize) -> Result<Sector> {
        let mut raw = sized!(morris_sector);
        unsafe {
            check_detailed(|error| sys::morris_tables_sector(self.raw, index, &mut raw, error))
        }?;
        Ok(Sector {
            mover_men: raw.mover_men,
            other_men: raw.other_men,
            mover_hand: raw.mover_hand,
            other_hand: raw.other_hand,
            side: Side::from_raw(raw.side),
            ban_plies: raw.ban_plies,
            solved: raw.solved != 0,
            longest_win: raw.longest_win.try_into().ok(),
            longest_loss: raw.longest_loss.try_into().ok(),
            wins: raw.wins,
            draws: raw.draws,
            losses: raw.losses,
            bytes: raw.bytes,
        })
    }
}

impl Clone for Tables {
    fn clone(&self) -> Self {
        unsafe { Self::from_raw(sys::morris_tables_retain(self.raw)) }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tables({:?})", self.rules())
    }
}
