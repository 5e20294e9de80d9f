//! Random play and counting the game tree.

use crate::callback::Progress;
use crate::error::{Result, check_status};
use crate::{Game, Step, Turn, sys};

/// Options of [`Game::playouts`].
#[derive(Debug, Default)]
pub struct PlayoutOptions<'a> {
    max_turns: u32,
    seed: u64,
    progress: Progress<'a>,
}

impl<'a> PlayoutOptions<'a> {
    setters! {
        /// Turns after which a game counts as unfinished; by default 10,000.
        max_turns: u32,
        /// The random generator's first state.
        seed: u64,
    }
    progress_setter!('a);

    /// Runs `call` with the C form of these options.
    pub(crate) fn with_raw<T>(self, call: impl FnOnce(&sys::morris_playout_options) -> T) -> T {
        self.progress.with_progress_callback(|progress, context| {
            call(
                &sized!(morris_playout_options, max_turns: self.max_turns, seed: self.seed,
                progress: progress, context: context),
            )
        })
    }
}

/// The results of [`Game::playouts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlayoutTotals {
    /// Games that White won.
    pub white_wins: u64,
    /// Games that Black won.
    pub black_wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games stopped at `max_turns`.
    pub unfinished: u64,
    /// Turns played in all.
    pub turns: u64,
    /// Steps played in all.
    pub steps: u64,
}

/// Options of [`Game::perft_with`].
#[derive(Debug, Default)]
pub struct PerftOptions<'a> {
    play_leaves: bool,
    progress: Progress<'a>,
}

impl<'a> PerftOptions<'a> {
    setters! {
        /// Whether to play the last turns too, as a benchmark would, and not only count them.
        play_leaves: bool,
    }
    progress_setter!('a);
}

/// Random play and perft. A `seed` is the whole state of the random generator: start it at any
/// value, and each call advances it.
impl Game {
    /// A legal turn, each equally likely; `None` if the game is over.
    #[inline]
    pub fn random_turn(&self, seed: &mut u64) -> Option<Turn> {
        Turn::from_raw(unsafe { sys::morris_game_random_turn(self.raw, seed) })
    }

    /// A legal step, each equally likely; `None` if the game is over.
    #[inline]
    pub fn random_step(&self, seed: &mut u64) -> Option<Step> {
        Step::from_raw(unsafe { sys::morris_game_random_step(self.raw, seed) })
    }

    /// Plays random steps until the game ends or `max_turns` have been played; 0 means 10,000.
    #[inline]
    pub fn play_random(&mut self, seed: &mut u64, max_turns: u32) -> Result<()> {
        check_status(unsafe { sys::morris_game_play_random(self.raw, seed, max_turns) })
    }

    /// Plays `count` copies of the game out, and adds up the results.
    pub fn playouts(&self, count: u64, options: PlayoutOptions<'_>) -> Result<PlayoutTotals> {
        let mut totals = sized!(morris_playout_totals);
        options.with_raw(|raw| {
            check_status(unsafe { sys::morris_game_playouts(self.raw, count, raw, &mut totals) })
        })?;
        Ok(PlayoutTotals {
            white_wins: totals.white_wins,
            black_wins: totals.black_wins,
            draws: totals.draws,
            unfinished: totals.unfinished,
            turns: totals.turns,
            steps: totals.steps,
        })
    }

    /// Counts the sequences of `depth` turns, ignoring `repetition` and the quiet limit.
    ///
    /// ```
    /// assert_eq!(morris::Game::new("nine-mens-morris")?.perft(3)?, 24 * 23 * 22);
    /// # Ok::<(), morris::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.perft_with(depth, PerftOptions::new())
    }

    /// As [`perft`](Self::perft), with options.
    pub fn perft_with(&self, depth: u32, options: PerftOptions<'_>) -> Result<u64> {
        let mut count = 0;
        options
            .progress
            .with_progress_callback(|progress, context| {
                let raw = sized!(morris_perft_options, play_leaves: options.play_leaves.into(),
                progress: progress, context: context);
                check_status(unsafe { sys::morris_game_perft(self.raw, depth, &raw, &mut count) })
            })?;
        Ok(count)
    }
}
