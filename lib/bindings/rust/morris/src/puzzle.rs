//! Puzzles drawn from tables.

use crate::callback::Progress;
use crate::error::{Result, check_detailed};
use crate::{Record, Tables, sys};
use std::ptr;

/// Options of [`Tables::generate_puzzles`].
#[derive(Debug, Default)]
pub struct PuzzleOptions<'a> {
    distance: u32,
    allow_slower_wins: bool,
    max_defenses: u32,
    seed: u64,
    progress: Progress<'a>,
}

impl<'a> PuzzleOptions<'a> {
    setters! {
        /// The distance of the win, in turns of both sides; by default 3.
        distance: u32,
        /// Requires the solution to be only the fastest win, instead of the only one.
        allow_slower_wins: bool,
        /// The maximum number of defenses that a puzzle gets as variations; by default 100.
        max_defenses: u32,
        /// The same tables, options and seed give the same puzzles.
        seed: u64,
    }
    progress_setter!('a);
}

/// Puzzles.
impl Tables {
    /// Up to `count` positions that have a win with a unique first turn, no two of them symmetric.
    /// Each record has the solution as its main line and the other defenses as variations.
    ///
    /// ```
    /// use morris::{PuzzleOptions, Rules, SolveOptions, Tables};
    ///
    /// let tables = Tables::solve(&Rules::load("achi", "")?, SolveOptions::new())?;
    /// let puzzles = tables.generate_puzzles(2, PuzzleOptions::new().distance(5))?;
    /// assert_eq!(puzzles.len(), 2);
    /// assert_eq!(tables.probe(&puzzles[0].game_at(0)?)?.to_string(), "win 5");
    /// # Ok::<(), morris::Error>(())
    /// ```
    pub fn generate_puzzles(
        &self,
        count: usize,
        options: PuzzleOptions<'_>,
    ) -> Result<Vec<Record>> {
        options
            .progress
            .with_progress_callback(|progress, context| {
                let raw_options = sized!(morris_puzzle_options,
                    distance: options.distance,
                    allow_slower_wins: options.allow_slower_wins.into(),
                    max_defenses: options.max_defenses,
                    seed: options.seed,
                    progress: progress,
                    context: context,
                );
                let (mut handles, mut found_count) = (vec![ptr::null_mut(); count], 0);
                unsafe {
                    check_detailed(|error| {
                        sys::morris_tables_generate_puzzles(
                            self.raw,
                            &raw_options,
                            handles.as_mut_ptr(),
                            count,
                            &mut found_count,
                            error,
                        )
                    })
                }?;
                Ok(handles[..found_count]
                    .iter()
                    .map(|&raw| Record { raw })
                    .collect())
            })
    }
}
