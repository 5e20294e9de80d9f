//! Steps and positions as numbers, for learning agents.

use crate::error::{Result, check_detailed};
use crate::{Game, Rules, Step, ffi, sys};

/// A step as a number. On a board of `n` points, `p` places or removes a man on that point,
/// `n + n * from + buffer` moves one, and `n` passes.
pub type Action = i32;

c_enum! {
    /// Which actions get a number.
    #[derive(Default)]
    Numbering {
        /// All `n + n * n` of them, as [`Action`] describes.
        #[default]
        Full = MORRIS_NUMBERING_FULL,
        /// Only those that the rules can ever allow, in the same order.
        Compact = MORRIS_NUMBERING_COMPACT,
    }
}

/// Actions and observations. A symmetry that is out of range gives an empty list.
impl Rules {
    getters! {
        /// The number of actions, which is also the bytes in a mask.
        action_count: usize = morris_rules_action_count,
        /// The bytes in an observation.
        observation_size: usize = morris_rules_observation_size,
        /// The number of planes in [`Game::planes`].
        plane_count: usize = morris_rules_count_planes,
    }

    list_getters! {
        /// The full number of each action of [`Numbering::Compact`].
        compact_actions, compact_actions_into: Action = morris_rules_list_compact_actions,
    }

    /// The number of `step`, if it is a step on this board.
    #[inline]
    pub fn action(&self, step: Step) -> Option<Action> {
        Some(unsafe { sys::morris_rules_action(self.raw, step.0) })
            .filter(|&action| action != sys::MORRIS_ACTION_NONE)
    }

    /// The image of each action under a symmetry.
    pub fn action_symmetry(&self, symmetry: usize) -> Vec<Action> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_action_symmetry(self.raw, symmetry, buffer, capacity)
            })
        }
    }

    /// For each byte of an observation, the offset of the same feature of the other side.
    pub fn observation_side_swap(&self) -> Vec<i32> {
        self.list_side_swap(false)
    }

    /// For each plane, the index of the same feature of the other side.
    pub fn plane_side_swap(&self) -> Vec<i32> {
        self.list_side_swap(true)
    }

    fn list_side_swap(&self, for_planes: bool) -> Vec<i32> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_list_side_swap(self.raw, for_planes, buffer, capacity)
            })
        }
    }

    /// Where a symmetry takes each byte of an observation.
    pub fn observation_symmetry(&self, symmetry: usize) -> Vec<i32> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_observation_symmetry(self.raw, symmetry, buffer, capacity)
            })
        }
    }
}

/// Actions and observations.
impl Game {
    /// The step that `action` stands for in this position, legal or not.
    #[inline]
    pub fn action_step(&self, action: Action) -> Option<Step> {
        Step::from_raw(unsafe { sys::morris_game_action_step(self.raw, action) })
    }

    list_getters! {
        /// The whole position in bytes, as the player to act sees it. `morris/batch.h` gives the layout.
        observation, observation_into: u8 = morris_game_observation,
        /// A byte for each action: 1 if it is legal, else 0.
        action_mask, action_mask_into: u8 = morris_game_action_mask,
        /// The position as input for a network: plane after plane, each with a float for every point.
        planes, planes_into: f32 = morris_game_get_planes,
    }

    /// The legal actions, in ascending order.
    #[inline]
    pub fn legal_actions(&self, numbering: Numbering) -> Vec<Action> {
        let mut actions = Vec::new();
        self.legal_actions_into(numbering, &mut actions);
        actions
    }

    /// As [`legal_actions`](Self::legal_actions), but replaces the contents of `actions`.
    #[inline]
    pub fn legal_actions_into(&self, numbering: Numbering, actions: &mut Vec<Action>) {
        unsafe {
            ffi::read_list_into(actions, |buffer, capacity| {
                sys::morris_game_list_legal_actions(self.raw, numbering.code(), buffer, capacity)
            })
        }
    }

    /// Plays one action.
    #[inline]
    pub fn play_action(&mut self, numbering: Numbering, action: Action) -> Result<()> {
        unsafe {
            check_detailed(|error| {
                sys::morris_game_play_action(self.raw, numbering.code(), action, error)
            })
        }
    }
}
