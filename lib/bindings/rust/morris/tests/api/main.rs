//! The crate as its users see it. One program, so that it is linked only once.

mod batch;
mod engine;
mod game;
mod learning;
mod picture;
mod record;
mod rules;
mod tables;
mod traits;

use morris::{ErrorKind, Game};
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

fn make_game(name: &str, turns: &str) -> Game {
    let mut game = Game::new(name).unwrap();
    game.play(turns).unwrap();
    game
}

fn get_error_kind<T: Debug>(result: morris::Result<T>) -> ErrorKind {
    result.unwrap_err().kind()
}

/// Runs `call`, whose closure panics with "boom", and expects the same panic.
fn expect_callback_panic<T: Debug>(call: impl FnOnce() -> T) {
    let panic = catch_unwind(AssertUnwindSafe(call)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"boom"));
}

/// An empty directory for one test.
fn create_temporary_directory(name: &str) -> PathBuf {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&directory);
    std::fs::create_dir_all(&directory).unwrap();
    directory
}

#[test]
fn handles_and_errors_cross_threads() {
    use morris::*;
    fn assert_send_and_sync<T: Send + Sync>() {}
    assert_send_and_sync::<(
        Rules,
        Game,
        Record,
        Tables,
        Engine,
        Analysis,
        Stop,
        Batch,
        Error,
    )>();
    assert_send_and_sync::<(Reader<std::fs::File>, Borrowed<'_, Game>)>();
}

#[test]
fn the_crates_have_the_version_of_the_library() {
    assert_eq!(morris::version(), env!("CARGO_PKG_VERSION"));
    assert_eq!(morris::version_number(), morris_sys::MORRIS_VERSION_NUMBER);
}
