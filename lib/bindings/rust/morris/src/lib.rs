//! Nine Men's Morris, Achi and any alignment game defined as a graph: a safe interface to the
//! libmorris C library.
//!
//! ```
//! use morris::{Engine, Game, Search};
//!
//! let mut game = Game::new("achi")?;
//! game.play("b2 a3")?;
//! let mut engine = Engine::new(game.rules())?;
//! while !game.is_over() {
//!     let turn = engine.best_turn(&game, Search::new())?;
//!     game.play_turn(turn)?;
//! }
//! println!("{game}{}", game.outcome_text());
//! # assert_eq!(game.outcome(), Some(morris::Outcome::WhiteWins));
//! # Ok::<(), morris::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | load or inspect a game's rules | [`Rules`] |
//! | play, draw, sample or count | [`Game`] |
//! | save, load and annotate games | [`Record`], [`Node`], [`Reader`] |
//! | choose and evaluate turns | [`Engine`] |
//! | solve a game and look up exact values | [`Tables`] |
//! | step many games for a learning agent | [`Batch`], [`Mcts`] |
//!
//! A call that fails returns an [`Error`] and changes nothing. A panic in a closure that you pass
//! cancels the C call and then resumes in the caller. Only cloning panics by
//! itself, when memory runs out.

#![warn(missing_docs, missing_debug_implementations)]
#![deny(unsafe_op_in_unsafe_fn)]

#[macro_use]
mod macros;

mod analysis;
mod batch;
mod board;
mod buffers;
mod callback;
mod encoding;
mod engine;
mod error;
mod explore;
mod ffi;
mod game;
mod mcts;
mod node;
mod picture;
mod position;
mod puzzle;
mod reader;
mod record;
mod review;
mod rules;
mod slots;
mod solver;
mod tables;
mod turn;
mod value;

pub use analysis::{Analysis, Candidate};
pub use batch::{Batch, BatchOptions, Starter};
pub use board::{Point, Side};
pub use buffers::Buffers;
pub use encoding::{Action, Numbering};
pub use engine::{AnalysisOptions, Engine, EngineOptions, Search, Stop};
pub use error::{Error, ErrorKind, Result};
pub use explore::{PerftOptions, PlayoutOptions, PlayoutTotals};
pub use ffi::Borrowed;
pub use game::{Ending, Game, Outcome};
pub use mcts::{Mcts, MctsOptions, MctsResults};
pub use node::{Node, NodeId, NodeMut};
pub use picture::{DiagramOptions, PlotOptions, SvgOptions};
pub use position::Phase;
pub use puzzle::PuzzleOptions;
pub use reader::Reader;
pub use record::{Mark, Record, TimeControl};
pub use rules::Rules;
pub use solver::{Estimate, SolveOptions, VerifyOptions};
pub use tables::{Sector, Tables, TablesOptions};
pub use turn::{Objection, Refusal, Step, StepKind, Turn};
pub use value::{Exact, Value};

use morris_sys as sys;

/// The version of the C library that is running, such as `"1.0.0"`.
pub fn version() -> &'static str {
    unsafe { ffi::borrow_str(sys::morris_version()) }.unwrap_or_default()
}

/// That version as one number: 1.2.3 is 10203.
pub fn version_number() -> u32 {
    unsafe { sys::morris_version_number() }
}
