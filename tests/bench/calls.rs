//! The cost of calls through the Rust crate, beside the same calls from C (calls.c).
//!
//! In lib/bindings/rust: `cargo bench --bench calls -- PATH_OF_BENCH_CALLS`. The languages run
//! alternately, timed in CPU time, and the pair of runs with the median ratio is shown. Where Rust returns
//! a new list or string, C allocates one too.

use morris::{Batch, BatchOptions, Buffers, Game, Result, Side};
use std::process::{Command, exit};

const RUN_COUNT: usize = 25;

type Benchmark = fn(&mut Game, u64) -> Result<u64>;

fn get_cpu_seconds() -> f64 {
    unsafe extern "C" {
        fn clock() -> std::ffi::c_long;
    }
    unsafe { clock() as f64 / 1e6 }
}

fn choose_random<T: Copy>(seed: &mut u64, items: &[T]) -> Option<T> {
    if items.is_empty() {
        return None;
    }
    *seed = seed
        .wrapping_mul(6364136223846793005)
        .wrapping_add(1442695040888963407);
    Some(items[(((*seed >> 32) * items.len() as u64) >> 32) as usize])
}

#[inline(always)]
fn play_randomly<T: Copy>(
    game: &mut Game,
    count: u64,
    list: impl Fn(&Game, &mut Vec<T>),
    play: impl Fn(&mut Game, T) -> Result<()>,
) -> Result<u64> {
    let (mut legal, mut seed, mut sum) = (Vec::new(), 1, 0);
    for _ in 0..count {
        list(game, &mut legal);
        match choose_random(&mut seed, &legal) {
            Some(choice) => play(game, choice)?,
            None => game.reset(),
        }
        sum += legal.len() as u64;
    }
    Ok(sum)
}

fn play_steps(game: &mut Game, count: u64) -> Result<u64> {
    play_randomly(game, count, Game::legal_steps_into, Game::play_step)
}

fn play_turns(game: &mut Game, count: u64) -> Result<u64> {
    play_randomly(game, count, Game::legal_turns_into, Game::play_turn)
}

fn play_turns_from_new_vectors(game: &mut Game, count: u64) -> Result<u64> {
    play_randomly(
        game,
        count,
        |game, legal| *legal = game.legal_turns(),
        Game::play_turn,
    )
}

fn run_queries(game: &mut Game, count: u64) -> Result<u64> {
    let mut sum = 0u64;
    for _ in 0..count {
        let side_state = game.hand(game.side()) + u32::from(game.is_over());
        sum = sum
            .wrapping_add(game.hash())
            .wrapping_add(side_state.into());
    }
    Ok(sum)
}

fn copy_games(game: &mut Game, count: u64) -> Result<u64> {
    Ok((0..count)
        .map(|_| u64::from(game.clone().hand(Side::White)))
        .sum())
}

fn parse_turns(game: &mut Game, count: u64) -> Result<u64> {
    for i in 0..count {
        game.play(if i % 2 == 1 { "g1" } else { "a4" })?;
        game.undo()?;
    }
    Ok(game.hash())
}

fn format_positions(game: &mut Game, count: u64) -> Result<u64> {
    let (mut text, mut sum) = (String::new(), 0);
    for _ in 0..count {
        game.position_into(&mut text);
        sum += text.len() as u64;
    }
    Ok(sum)
}

fn format_new_positions(game: &mut Game, count: u64) -> Result<u64> {
    Ok((0..count).map(|_| game.position().len() as u64).sum())
}

fn step_batch(game: &mut Game, count: u64) -> Result<u64> {
    let (mut actions, mut masks, mut sum) = ([0; 256], vec![0; 256 * 600], 0);
    let mut batch = Batch::new(game.rules(), 256, BatchOptions::new())?;
    for _ in 0..count {
        batch.random_actions(&mut actions)?;
        let refused_count = batch.step(&actions, Buffers::new().masks(&mut masks))?;
        sum += actions[0] as u64 + refused_count as u64;
    }
    Ok(sum)
}

fn time_in_c(program: &str, name: &str, count: u64) -> Option<(f64, u64)> {
    let output = Command::new(program)
        .args([name, &count.to_string()])
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let (seconds, sum) = text.trim().split_once(' ')?;
    Some((seconds.parse().ok()?, sum.parse().ok()?))
}

fn time_in_rust(run: Benchmark, count: u64) -> Result<(f64, u64)> {
    let mut game = Game::new("nine-mens-morris")?;
    game.play("d6 f4 d2 b4")?;
    let start = get_cpu_seconds();
    let sum = run(&mut game, count)?;
    Ok((get_cpu_seconds() - start, sum))
}

fn main() -> Result<()> {
    let program = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let program = program.unwrap_or_else(|| {
        eprintln!("usage: cargo bench --bench calls -- PATH_OF_BENCH_CALLS");
        exit(2)
    });
    let benchmarks: [(&str, &str, Benchmark, u64); 9] = [
        ("legal_steps_into, play_step", "steps", play_steps, 500_000),
        ("legal_turns_into, play_turn", "turns", play_turns, 500_000),
        (
            "legal_turns, play_turn",
            "new-turns",
            play_turns_from_new_vectors,
            500_000,
        ),
        (
            "side, hand, hash, is_over",
            "queries",
            run_queries,
            2_000_000,
        ),
        ("clone, drop", "copies", copy_games, 500_000),
        ("play(text), undo", "text-in", parse_turns, 500_000),
        ("position_into", "text-out", format_positions, 200_000),
        ("position", "new-text", format_new_positions, 200_000),
        ("Batch::step of 256", "batch", step_batch, 1_000),
    ];
    println!(
        "{:28} {:>9} {:>9} {:>9}",
        "nanoseconds", "C", "Rust", "Rust / C"
    );
    for (label, name, run, count) in benchmarks {
        let mut pairs = Vec::new();
        for _ in 0..RUN_COUNT {
            let c = time_in_c(&program, name, count).expect("bench-calls did not run");
            let rust = time_in_rust(run, count)?;
            assert_eq!(c.1, rust.1, "the two did different work in {name}");
            pairs.push([c.0, rust.0].map(|seconds| seconds * 1e9 / count as f64));
        }
        pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [c_ns, rust_ns] = pairs[RUN_COUNT / 2];
        println!("{label:28} {c_ns:9.1} {rust_ns:9.1} {:9.2}", rust_ns / c_ns);
    }
    Ok(())
}
