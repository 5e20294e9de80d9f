//! Stepping many games in one call.

use crate::buffers::Shape;
use crate::error::{Result, check_detailed, check_status, create_handle};
use crate::ffi::Borrowed;
use crate::{Action, Buffers, Game, Numbering, Rules, Tables, sys};
use std::ptr;

/// An array of slots, each holding a game under the same rules, stepped together into your arrays.
///
/// Every array has one item or one row for each slot. One of another length fails with
/// [`ErrorKind::Argument`](crate::ErrorKind::Argument).
///
/// ```
/// use morris::{Batch, BatchOptions, Buffers, Rules};
///
/// let rules = Rules::load("nine-mens-morris", "")?;
/// let mut batch = Batch::new(&rules, 64, BatchOptions::new().seed(1))?;
/// let mut actions = [0; 64];
/// let mut masks = vec![0; 64 * rules.action_count()];
///
/// batch.random_actions(&mut actions)?;
/// let refused = batch.step(&actions, Buffers::new().masks(&mut masks))?;
/// assert_eq!(refused, 0);
/// assert_eq!(masks.iter().filter(|&&legal| legal == 1).count(), 64 * 23);
/// # Ok::<(), morris::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    pub(crate) raw: *mut sys::morris_batch,
    pub(crate) shape: Shape,
}

handle!(Batch, morris_batch_free);

c_enum! {
    /// Who starts each new game of a batch.
    Starter {
        /// Always White.
        White = MORRIS_STARTER_WHITE,
        /// Always Black.
        Black = MORRIS_STARTER_BLACK,
        /// Either, as the seed decides.
        Random = MORRIS_STARTER_RANDOM,
    }
}

/// Options of [`Batch::new`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BatchOptions {
    max_steps: u32,
    seed: u64,
    starter: Option<Starter>,
    random_steps: u32,
    keep_finished: bool,
    numbering: Numbering,
}

impl BatchOptions {
    setters! {
        /// Actions after which a game is truncated; by default 10,000.
        max_steps: u32,
        /// Decides random starts and [`Batch::random_actions`].
        seed: u64,
        /// Who starts; by default White.
        starter: Starter,
        /// Each new game opens with up to this many random steps.
        random_steps: u32,
        /// Leaves a finished game in its slot instead of starting a new one.
        keep_finished: bool,
        /// The numbering of every action and mask of the batch; by default the full one.
        numbering: Numbering,
    }
}

type ProbeFunction = unsafe extern "C" fn(
    *mut sys::morris_batch,
    *const sys::morris_tables,
    *mut sys::morris_value,
    *mut i32,
    *mut *mut sys::morris_error,
) -> sys::morris_status;

impl Batch {
    /// Makes a batch with a new game in each of `size` slots.
    pub fn new(rules: &Rules, size: usize, options: BatchOptions) -> Result<Self> {
        let numbering = options.numbering;
        let options = sized!(morris_batch_options,
            numbering: numbering.code(),
            max_steps: options.max_steps,
            seed: options.seed,
            starter: options.starter.unwrap_or(Starter::White).code(),
            random_steps: options.random_steps,
            keep_finished: options.keep_finished.into(),
        );
        let raw = unsafe {
            create_handle(|out, error| sys::morris_batch_new(rules.raw, size, &options, out, error))
        }?;
        Ok(Self {
            raw,
            shape: Shape::new(rules, size, numbering),
        })
    }

    getters! {
        /// The number of slots.
        size: usize = morris_batch_size,
    }

    /// Starts a new game in every slot. With a seed, the batch is as if just made with it.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<()> {
        check_status(unsafe {
            sys::morris_batch_reset(self.raw, seed.as_ref().map_or(ptr::null(), |seed| seed))
        })
    }

    /// Fills the observations, masks and sides of `buffers`.
    #[inline]
    pub fn observe(&self, buffers: Buffers<'_>) -> Result<()> {
        check_status(unsafe {
            sys::morris_batch_observe(self.raw, &self.shape.to_raw_buffers(buffers)?)
        })
    }

    /// Plays one action in each slot and fills `buffers`. Returns the number of illegal actions,
    /// whose games stay as they were.
    ///
    /// A game that ends is replaced by a new one within the call. Its slot's reward, flags and final
    /// rows then describe the old game, and its observation, mask and side of the new.
    #[inline]
    pub fn step(&mut self, actions: &[Action], buffers: Buffers<'_>) -> Result<usize> {
        self.shape.check_length("actions", actions.len(), 1)?;
        let (buffers, mut refused) = (self.shape.to_raw_buffers(buffers)?, 0);
        check_status(unsafe {
            sys::morris_batch_step(self.raw, actions.as_ptr(), &buffers, &mut refused)
        })?;
        Ok(refused)
    }

    /// Draws a legal action for each slot, or -1 where there is none.
    #[inline]
    pub fn random_actions(&mut self, actions: &mut [Action]) -> Result<()> {
        let actions = self.shape.get_array_pointer("actions", Some(actions), 1)?;
        check_status(unsafe { sys::morris_batch_random_actions(self.raw, actions) })
    }

    /// The game in a slot, with its history, which the batch builds on demand. `None` if the slot is
    /// out of range or memory ran out.
    ///
    /// ```compile_fail
    /// # let rules = morris::Rules::load("achi", "").unwrap();
    /// # let mut batch = morris::Batch::new(&rules, 1, Default::default()).unwrap();
    /// let game = batch.game(0).unwrap();
    /// batch.reset(None).unwrap(); // Not while the game is borrowed.
    /// game.side();
    /// ```
    pub fn game(&mut self, slot: usize) -> Option<Borrowed<'_, Game>> {
        let raw = unsafe { sys::morris_batch_game(self.raw, slot) };
        (!raw.is_null()).then(|| unsafe { Game::borrow(raw) })
    }

    /// Puts a copy of `game` in a slot, where it has `max_steps` actions to go.
    pub fn set_game(&mut self, slot: usize, game: &Game) -> Result<()> {
        unsafe {
            check_detailed(|error| sys::morris_batch_set_game(self.raw, slot, game.raw, error))
        }
    }

    /// Makes `slot` a copy of another slot of this batch.
    pub fn copy_slot(&mut self, slot: usize, source_slot: usize) -> Result<()> {
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_copy_slot(self.raw, slot, self.raw, source_slot, error)
            })
        }
    }

    /// Makes `slot` a copy of a slot of `source`.
    pub fn copy_slot_from(&mut self, slot: usize, source: &Self, source_slot: usize) -> Result<()> {
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_copy_slot(self.raw, slot, source.raw, source_slot, error)
            })
        }
    }

    fn probe_with(
        &mut self,
        probe_function: ProbeFunction,
        width: usize,
        tables: &Tables,
        values: &mut [i32],
        distances: Option<&mut [i32]>,
    ) -> Result<()> {
        let values = self
            .shape
            .get_array_pointer("values", Some(values), width)?;
        let distances = self
            .shape
            .get_array_pointer("distances", distances, width)?;
        unsafe {
            check_detailed(|error| probe_function(self.raw, tables.raw, values, distances, error))
        }
    }

    /// Looks up each slot, for the player to act. Values are codes for
    /// [`Value::from_code`](crate::Value::from_code), and a distance of -1 means none.
    pub fn probe(
        &mut self,
        tables: &Tables,
        values: &mut [i32],
        distances: Option<&mut [i32]>,
    ) -> Result<()> {
        self.probe_with(sys::morris_batch_probe, 1, tables, values, distances)
    }

    /// As [`probe`](Self::probe), for every action of each slot. Illegal ones are unknown.
    pub fn probe_actions(
        &mut self,
        tables: &Tables,
        values: &mut [i32],
        distances: Option<&mut [i32]>,
    ) -> Result<()> {
        self.probe_with(
            sys::morris_batch_probe_actions,
            self.shape.action_count,
            tables,
            values,
            distances,
        )
    }

    /// Starts a game in every slot from a uniformly random position of `sectors` (`None` for all
    /// solved ones), and stores its label as [`probe`](Self::probe) does.
    pub fn sample_tables(
        &mut self,
        tables: &Tables,
        sectors: Option<&[usize]>,
        values: &mut [i32],
        distances: Option<&mut [i32]>,
    ) -> Result<()> {
        let values = self.shape.get_array_pointer("values", Some(values), 1)?;
        let distances = self.shape.get_array_pointer("distances", distances, 1)?;
        let (sectors, count) = sectors.map_or((ptr::null(), 0), |list| (list.as_ptr(), list.len()));
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_sample_tables(
                    self.raw, tables.raw, sectors, count, values, distances, error,
                )
            })
        }
    }
}
