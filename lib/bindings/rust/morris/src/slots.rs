//! Operations on many slots of a batch in one call.

use crate::error::{Result, check_detailed};
use crate::{Action, Batch, Engine, PlayoutOptions, Search, Turn, sys};

/// Operations on lists of slots. A call that fails changes no slot.
impl Batch {
    fn copy_slots_from_raw(
        &mut self,
        slots: &[usize],
        source: *const sys::morris_batch,
        source_slots: &[usize],
    ) -> Result<()> {
        let count = slots.len();
        self.shape
            .with_row_count(count)
            .check_length("source_slots", source_slots.len(), 1)?;
        let (slots, source_slots) = (slots.as_ptr(), source_slots.as_ptr());
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_copy_slots(self.raw, slots, source, source_slots, count, error)
            })
        }
    }

    /// Makes each of `slots` a copy of the corresponding one of `source_slots`. Every source is read
    /// before any slot is written.
    pub fn copy_slots(&mut self, slots: &[usize], source_slots: &[usize]) -> Result<()> {
        self.copy_slots_from_raw(slots, self.raw, source_slots)
    }

    /// As [`copy_slots`](Self::copy_slots), from another batch.
    pub fn copy_slots_from(
        &mut self,
        slots: &[usize],
        source: &Self,
        source_slots: &[usize],
    ) -> Result<()> {
        self.copy_slots_from_raw(slots, source.raw, source_slots)
    }

    /// Starts a new game in each of `slots`.
    pub fn reset_slots(&mut self, slots: &[usize]) -> Result<()> {
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_reset_slots(self.raw, slots.as_ptr(), slots.len(), error)
            })
        }
    }

    /// Starts a game in each of `slots` from the corresponding row of `observations`.
    pub fn load_slots(&mut self, slots: &[usize], observations: &[u8]) -> Result<()> {
        let shape = self.shape.with_row_count(slots.len());
        shape.check_length("observations", observations.len(), shape.observation_size)?;
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_load_slots(
                    self.raw,
                    slots.as_ptr(),
                    observations.as_ptr(),
                    slots.len(),
                    error,
                )
            })
        }
    }

    /// Stores each slot's mean result over `playout_count` random playouts, from -1 to 1 for its
    /// player to act.
    pub fn run_playouts(
        &self,
        playout_count: u64,
        options: PlayoutOptions<'_>,
        values: &mut [f32],
    ) -> Result<()> {
        let values = self.shape.get_array_pointer("values", Some(values), 1)?;
        options.with_raw(|raw| unsafe {
            check_detailed(|error| {
                sys::morris_batch_run_playouts(self.raw, playout_count, raw, values, error)
            })
        })
    }

    /// The engine's turn for each of `slots`, with its first action; `None` for a finished game. It
    /// plays nothing.
    pub fn search_turns(
        &mut self,
        slots: &[usize],
        engine: &mut Engine,
        search: Search,
    ) -> Result<Vec<Option<(Turn, Action)>>> {
        let (mut actions, mut turns) = (vec![0; slots.len()], vec![0; slots.len()]);
        unsafe {
            check_detailed(|error| {
                sys::morris_batch_search_turns(
                    self.raw,
                    slots.as_ptr(),
                    slots.len(),
                    engine.raw,
                    &search.raw(),
                    actions.as_mut_ptr(),
                    turns.as_mut_ptr(),
                    error,
                )
            })
        }?;
        let choices = turns.into_iter().zip(actions);
        Ok(choices
            .map(|(turn, action)| Some((Turn::from_raw(turn)?, action)))
            .collect())
    }
}
