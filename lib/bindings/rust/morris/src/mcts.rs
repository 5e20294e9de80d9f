//! A batched Monte Carlo tree search, for which the caller supplies the evaluation.

use crate::buffers::Shape;
use crate::error::{Result, check_detailed, create_handle};
use crate::{Action, Batch, Buffers, Numbering, Rules, sys};
use std::ptr;

/// AlphaZero's search (PUCT), with one tree for each slot of a [`Batch`].
///
/// ```
/// use morris::{Batch, BatchOptions, Buffers, Mcts, MctsOptions, MctsResults, Rules};
///
/// let rules = Rules::load("tic-tac-toe", "")?;
/// let batch = Batch::new(&rules, 8, BatchOptions::new())?;
/// let mut mcts = Mcts::new(&rules, 8, MctsOptions::new())?;
/// let mut planes = vec![0.0; 8 * rules.plane_count() * 9];
///
/// mcts.start_search(&batch, 100)?;
/// while mcts.select_leaves(Buffers::new().planes(&mut planes))? > 0 {
///     // A network would compute priors and values from `planes`.
///     mcts.expand_leaves(None, None)?;
/// }
/// let mut actions = [-1; 8];
/// mcts.get_results(MctsResults::new().best_actions(&mut actions))?;
/// assert!(actions.iter().all(|action| (0..9).contains(action)));
/// # Ok::<(), morris::Error>(())
/// ```
#[derive(Debug)]
pub struct Mcts {
    raw: *mut sys::morris_mcts,
    /// With a row for each tree.
    shape: Shape,
    max_leaf_count: usize,
    /// The result of the last selection, which is the number of rows that C reads to expand.
    pending_leaf_count: usize,
}

handle!(Mcts, morris_mcts_free);

/// Options of [`Mcts::new`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MctsOptions {
    numbering: Numbering,
    seed: u64,
    exploration: f32,
    noise_fraction: f32,
    noise_alpha: f32,
    leaves_per_tree: u32,
    priors_are_logits: bool,
    prove_values: bool,
}

impl MctsOptions {
    setters! {
        /// The numbering of masks, priors and results. The batch must have the same.
        numbering: Numbering,
        /// Seeds root noise, ties and playouts.
        seed: u64,
        /// The PUCT constant; by default 1.5.
        exploration: f32,
        /// The weight of Dirichlet noise in a root's priors, from 0 to 1.
        noise_fraction: f32,
        /// The noise's concentration; by default 10 over the number of legal actions.
        noise_alpha: f32,
        /// The maximum number of leaves from one tree in one selection; by default 1.
        leaves_per_tree: u32,
        /// Applies softmax to the priors of the legal actions.
        priors_are_logits: bool,
        /// Propagates proved wins, draws and losses by minimax.
        prove_values: bool,
    }
}

/// The arrays for [`Mcts::get_results`] to fill, with an item or a row for each tree. A row has an
/// item for each action. Values are from -1 to 1, for the player to act at the root.
#[derive(Debug, Default)]
pub struct MctsResults<'a> {
    visit_counts: Option<&'a mut [u32]>,
    policies: Option<&'a mut [f32]>,
    action_values: Option<&'a mut [f32]>,
    values: Option<&'a mut [f32]>,
    best_actions: Option<&'a mut [Action]>,
}

impl<'a> MctsResults<'a> {
    setters! {
        /// Rows: the number of simulations that began with each action.
        visit_counts: &'a mut [u32],
        /// Rows: the visit counts, scaled to sum to 1.
        policies: &'a mut [f32],
        /// Rows: each action's mean or proved value.
        action_values: &'a mut [f32],
        /// The root's mean or proved value.
        values: &'a mut [f32],
        /// The action with the greatest policy, or -1.
        best_actions: &'a mut [Action],
    }
}

impl Mcts {
    /// Creates a search with `tree_count` trees.
    pub fn new(rules: &Rules, tree_count: usize, options: MctsOptions) -> Result<Self> {
        let raw_options = sized!(morris_mcts_options,
            numbering: options.numbering.code(),
            seed: options.seed,
            exploration: options.exploration,
            noise_fraction: options.noise_fraction,
            noise_alpha: options.noise_alpha,
            leaves_per_tree: options.leaves_per_tree,
            priors_are_logits: options.priors_are_logits.into(),
            prove_values: options.prove_values.into(),
        );
        let raw = unsafe {
            create_handle(|out, error| {
                sys::morris_mcts_new(rules.raw, tree_count, &raw_options, out, error)
            })
        }?;
        Ok(Self {
            raw,
            shape: Shape::new(rules, tree_count, options.numbering),
            max_leaf_count: tree_count * options.leaves_per_tree.max(1) as usize,
            pending_leaf_count: 0,
        })
    }

    /// Discards the trees, and roots a new one at a copy of each slot of `batch`.
    pub fn start_search(&mut self, batch: &Batch, simulation_count: u32) -> Result<()> {
        unsafe {
            check_detailed(|error| {
                sys::morris_mcts_start_search(self.raw, batch.raw, simulation_count, error)
            })
        }
    }

    /// Writes the positions that need evaluation to the first rows of `buffers`, whose arrays have
    /// `tree_count * leaves_per_tree` rows. Returns their number, which is 0 when the search is
    /// finished.
    pub fn select_leaves(&mut self, buffers: Buffers<'_>) -> Result<usize> {
        let buffers = self
            .shape
            .with_row_count(self.max_leaf_count)
            .to_raw_buffers(buffers)?;
        // After a failure, C may have any number of leaves pending.
        self.pending_leaf_count = self.max_leaf_count;
        let mut count = 0;
        unsafe {
            check_detailed(|error| {
                sys::morris_mcts_select_leaves(self.raw, &buffers, &mut count, error)
            })
        }?;
        self.pending_leaf_count = count;
        Ok(count)
    }

    /// Completes the simulations of the selected leaves. `priors` has a row for each leaf, or is
    /// `None` for uniform priors. `values` has an item for each, or is `None` for random playouts.
    /// Further rows are ignored.
    pub fn expand_leaves(&mut self, priors: Option<&[f32]>, values: Option<&[f32]>) -> Result<()> {
        let shape = self.shape.with_row_count(self.pending_leaf_count);
        let get_pointer = |name, array: Option<&[f32]>, width| {
            array.map_or(Ok(ptr::null()), |array| {
                let length = array.len().min(shape.row_count.saturating_mul(width));
                shape
                    .check_length(name, length, width)
                    .map(|()| array.as_ptr())
            })
        };
        let priors = get_pointer("priors", priors, shape.action_count)?;
        let values = get_pointer("values", values, 1)?;
        unsafe {
            check_detailed(|error| sys::morris_mcts_expand_leaves(self.raw, priors, values, error))
        }
    }

    /// Fills `results` from the completed simulations. The search need not be finished.
    pub fn get_results(&self, results: MctsResults<'_>) -> Result<()> {
        let (shape, width) = (self.shape, self.shape.action_count);
        let raw = sized!(morris_mcts_results,
            visit_counts: shape.get_array_pointer("visit_counts", results.visit_counts, width)?,
            policies: shape.get_array_pointer("policies", results.policies, width)?,
            action_values: shape.get_array_pointer("action_values", results.action_values, width)?,
            values: shape.get_array_pointer("values", results.values, 1)?,
            best_actions: shape.get_array_pointer("best_actions", results.best_actions, 1)?,
        );
        unsafe { check_detailed(|error| sys::morris_mcts_get_results(self.raw, &raw, error)) }
    }
}
