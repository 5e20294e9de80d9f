//! A computer opponent and analyst for any rules.

use crate::callback::Callback;
use crate::error::{Result, check_detailed, create_handle};
use crate::{Analysis, Game, Rules, Tables, Turn, sys};
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::ptr;
use std::time::Duration;

/// Chooses turns and judges positions under one set of rules. It searches on the calling thread.
///
/// ```
/// use morris::{Engine, Game, Search};
///
/// let mut game = Game::new("nine-mens-morris")?;
/// game.play("a7 b6 d7")?;
/// let turn = Engine::new(game.rules())?.best_turn(&game, Search::new().depth(4))?;
/// assert_eq!(game.rules().turn_text(turn), "g7");
/// # Ok::<(), morris::Error>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    pub(crate) raw: *mut sys::morris_engine,
}

handle!(Engine, morris_engine_free);

/// Options of [`Engine::with_options`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EngineOptions {
    hash_mib: u32,
    no_solving: bool,
    general_evaluation: bool,
}

impl EngineOptions {
    setters! {
        /// The size of the transposition table in MiB; by default 4.
        hash_mib: u32,
        /// Does not solve a small game when the engine is made.
        no_solving: bool,
        /// Uses the evaluation derived from the definition, even if a trained network is built in.
        general_evaluation: bool,
    }
}

/// How long and how well to search. The search ends at the first limit that it meets; with none it
/// takes 500,000 nodes. Without a time limit, its answer is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Search {
    level: u32,
    time: Option<Duration>,
    depth: u32,
    nodes: u64,
    seed: u64,
}

impl Search {
    setters! {
        /// From 1, which a beginner can beat, to the default of 10.
        level: u32,
        /// The time limit, counted in whole milliseconds and at least one.
        time: Duration,
        /// The maximum depth in turns; 0 for no limit.
        depth: u32,
        /// The maximum positions to visit; `u64::MAX` searches until stopped.
        nodes: u64,
        /// Varies the play. Keep one for a whole game.
        seed: u64,
    }

    pub(crate) fn raw(&self) -> sys::morris_search_options {
        // To C, no time at all would mean no limit.
        let milliseconds = |time: Duration| time.as_millis().clamp(1, u32::MAX.into()) as u32;
        sized!(morris_search_options,
            level: self.level,
            time_ms: self.time.map_or(0, milliseconds),
            depth: self.depth,
            nodes: self.nodes,
            seed: self.seed,
        )
    }
}

/// A request to end a search, which any thread can make. Use a new one for each search.
#[derive(Debug)]
pub struct Stop {
    raw: *mut sys::morris_stop,
}

handle!(Stop, morris_stop_free);

impl Stop {
    /// One that is not yet requested.
    pub fn new() -> Result<Self> {
        unsafe { create_handle(|out, _| sys::morris_stop_new(out)) }.map(|raw| Self { raw })
    }

    /// Ends the search that was given this stop, or that will be, as if its time were up.
    pub fn request(&self) {
        // This is the one call that C allows from several threads without `const`.
        unsafe { sys::morris_stop_request(self.raw) }
    }
}

type Report<'a> = Callback<dyn FnMut(&Analysis) -> bool + 'a>;

/// Options of [`Engine::analyse`].
#[derive(Debug, Default)]
pub struct AnalysisOptions<'a> {
    candidates: Option<usize>,
    root_turns: &'a [Turn],
    stop: Option<&'a Stop>,
    progress: Report<'a>,
}

impl<'a> AnalysisOptions<'a> {
    setters! {
        /// How many turns to score: by default one, and `usize::MAX` for all.
        candidates: usize,
        /// Restricts the search to these turns; by default it considers all.
        root_turns: &'a [Turn],
        /// Lets another thread end the search.
        stop: &'a Stop,
    }

    /// Calls `progress` with the results so far, after each depth and several times a second. If it
    /// returns `false`, the search ends as if its time were up.
    #[must_use]
    pub fn progress(mut self, progress: impl FnMut(&Analysis) -> bool + 'a) -> Self {
        self.progress = Report::new(Box::new(progress));
        self
    }
}

unsafe extern "C" fn trampoline(context: *mut c_void, raw: *const sys::morris_analysis) -> bool {
    let analysis = ManuallyDrop::new(Analysis { raw: raw as *mut _ });
    unsafe { Report::enter(context, |progress| progress(&analysis)) }
}

impl Engine {
    /// Makes an engine. A very small game is solved now, and so is played perfectly.
    pub fn new(rules: &Rules) -> Result<Self> {
        Self::with_options(rules, EngineOptions::new())
    }

    /// As [`new`](Self::new), with options.
    pub fn with_options(rules: &Rules, options: EngineOptions) -> Result<Self> {
        let options = sized!(morris_engine_options,
            hash_mib: options.hash_mib,
            no_solving: options.no_solving.into(),
            general_evaluation: options.general_evaluation.into(),
        );
        unsafe {
            create_handle(|out, error| sys::morris_engine_new(rules.raw, &options, out, error))
        }
        .map(|raw| Self { raw })
    }

    /// Gives the engine tables to play from, or takes them away. It keeps them alive.
    pub fn set_tables(&mut self, tables: Option<&Tables>) -> Result<()> {
        let tables = tables.map_or(ptr::null(), |tables| tables.raw);
        unsafe { check_detailed(|error| sys::morris_engine_set_tables(self.raw, tables, error)) }
    }

    /// Chooses a turn for the side to move. It fails if the game is over.
    ///
    /// If a table file is damaged, the error's [`turn`](crate::Error::turn) is a legal turn that was
    /// searched without it.
    pub fn best_turn(&mut self, game: &Game, search: Search) -> Result<Turn> {
        let mut turn = sys::MORRIS_TURN_NONE;
        unsafe {
            check_detailed(|error| {
                sys::morris_engine_best_turn(self.raw, game.raw, &search.raw(), &mut turn, error)
            })
        }
        .map_err(|error| error.with_turn(Turn::from_raw(turn)))?;
        Ok(Turn(turn))
    }

    /// Finds and scores the best turns. A search that is stopped succeeds with what it has found.
    pub fn analyse(
        &mut self,
        game: &Game,
        search: Search,
        options: AnalysisOptions<'_>,
    ) -> Result<Analysis> {
        let search = sys::morris_search_options {
            root_turns: options.root_turns.as_ptr().cast(),
            root_turn_count: options.root_turns.len(),
            ..search.raw()
        };
        let candidates = options.candidates.unwrap_or(1);
        let stop = options.stop.map_or(ptr::null(), |stop| stop.raw);
        options
            .progress
            .with_c_callback(trampoline as _, |progress, context| {
                let analyse = |out, error| unsafe {
                    sys::morris_engine_analyse(
                        self.raw, game.raw, &search, candidates, stop, progress, context, out,
                        error,
                    )
                };
                unsafe { create_handle(analyse) }.map(|raw| Analysis { raw })
            })
    }
}
