//! The caller's arrays that a batch or a tree search fills, and the checks of their lengths.

use crate::error::{Error, ErrorKind, Result};
use crate::{Action, Numbering, Rules, Side, sys};
use std::ptr;

/// The arrays for a batch to fill. Give only those that you need.
#[derive(Debug, Default)]
pub struct Buffers<'a> {
    observations: Option<&'a mut [u8]>,
    masks: Option<&'a mut [u8]>,
    sides: Option<&'a mut [Side]>,
    rewards: Option<&'a mut [f32]>,
    terminated: Option<&'a mut [bool]>,
    truncated: Option<&'a mut [bool]>,
    refusals: Option<&'a mut [i32]>,
    final_observations: Option<&'a mut [u8]>,
    final_masks: Option<&'a mut [u8]>,
    planes: Option<&'a mut [f32]>,
    final_planes: Option<&'a mut [f32]>,
    hashes: Option<&'a mut [u64]>,
    canonical_hashes: Option<&'a mut [u64]>,
    legal_actions: Option<&'a mut [Action]>,
    legal_action_counts: Option<&'a mut [u32]>,
}

impl<'a> Buffers<'a> {
    setters! {
        /// Rows of [`Rules::observation_size`] bytes.
        observations: &'a mut [u8],
        /// Rows with a byte for each action of the numbering: 1 if it is legal.
        masks: &'a mut [u8],
        /// The player to act: the same one again for a removal.
        sides: &'a mut [Side],
        /// For the player who acted: 1 if the action won the game, -1 if it lost it, else 0.
        rewards: &'a mut [f32],
        /// Whether the rules ended the game.
        terminated: &'a mut [bool],
        /// Whether the game reached `max_steps` without ending.
        truncated: &'a mut [bool],
        /// 0 if the action was played, else a code for [`Refusal::from_code`](crate::Refusal::from_code).
        refusals: &'a mut [i32],
        /// The observation in which a game terminated or was truncated. Other rows are not written.
        final_observations: &'a mut [u8],
        /// The mask that goes with each such observation.
        final_masks: &'a mut [u8],
        /// Rows of [`Rules::plane_count`] planes, each with a float for every point.
        planes: &'a mut [f32],
        /// The planes that go with each final observation.
        final_planes: &'a mut [f32],
        /// The [`Game::hash`](crate::Game::hash) of each slot.
        hashes: &'a mut [u64],
        /// The [`Game::canonical_hash`](crate::Game::canonical_hash) of each slot.
        canonical_hashes: &'a mut [u64],
        /// Rows of [`Rules::max_steps`]: the legal actions in ascending order, then -1.
        legal_actions: &'a mut [Action],
        /// The number of legal actions of each slot.
        legal_action_counts: &'a mut [u32],
    }
}

/// The number of rows that every array must have, and the width of each kind of row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) row_count: usize,
    pub(crate) action_count: usize,
    pub(crate) observation_size: usize,
    plane_size: usize,
    max_steps: usize,
}

impl Shape {
    pub(crate) fn new(rules: &Rules, row_count: usize, numbering: Numbering) -> Self {
        Self {
            row_count,
            action_count: match numbering {
                Numbering::Compact => rules.compact_actions().len(),
                _ => rules.action_count(),
            },
            observation_size: rules.observation_size(),
            plane_size: rules.plane_count() * rules.points().len(),
            max_steps: rules.max_steps(),
        }
    }

    /// The same widths with another number of rows.
    pub(crate) fn with_row_count(self, row_count: usize) -> Self {
        Self { row_count, ..self }
    }

    #[inline]
    pub(crate) fn check_length(&self, name: &str, length: usize, width: usize) -> Result<()> {
        if self.row_count.checked_mul(width) == Some(length) {
            return Ok(());
        }
        let message = format!(
            "{name} has {length} items, not {width} for each of {} rows",
            self.row_count
        );
        Err(Error::new(ErrorKind::Argument, message))
    }

    /// The pointer for C, after checking that the array has `width` items in each row.
    #[inline]
    pub(crate) fn get_array_pointer<T>(
        &self,
        name: &str,
        array: Option<&mut [T]>,
        width: usize,
    ) -> Result<*mut T> {
        array.map_or(Ok(ptr::null_mut()), |array| {
            self.check_length(name, array.len(), width)
                .map(|()| array.as_mut_ptr())
        })
    }

    /// C stores only 0 and 1 in the sides and flags, so those stay valid.
    #[inline]
    pub(crate) fn to_raw_buffers(self, buffers: Buffers<'_>) -> Result<sys::morris_batch_buffers> {
        macro_rules! with_widths {
            ($($field:ident: $width:expr,)*) => {
                sized!(morris_batch_buffers $(, $field:
                    self.get_array_pointer(stringify!($field), buffers.$field, $width)?.cast())*)
            };
        }
        Ok(with_widths! {
            observations: self.observation_size,
            masks: self.action_count,
            sides: 1,
            rewards: 1,
            terminated: 1,
            truncated: 1,
            refusals: 1,
            final_observations: self.observation_size,
            final_masks: self.action_count,
            planes: self.plane_size,
            final_planes: self.plane_size,
            hashes: 1,
            canonical_hashes: 1,
            legal_actions: self.max_steps,
            legal_action_counts: 1,
        })
    }
}
