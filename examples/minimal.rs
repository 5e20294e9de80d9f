//! The engine plays both sides of a game, and the record is printed as PGN.
//!
//! In lib/bindings/rust: `cargo run --example minimal [GAME]`.

use morris::{Engine, Game, Record, Rules, Search, Side};

fn main() -> morris::Result<()> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "achi".into());
    if name == "--help" {
        println!("usage: minimal [GAME]\nGAME is a shipped game's name or a definition file.");
        return Ok(());
    }
    let rules = Rules::open(name, "")?;
    let mut game = Game::from_rules(&rules, Side::White)?;
    let mut engine = Engine::new(&rules)?;

    while !game.is_over() && game.turn_count() < 200 {
        let turn = engine.best_turn(&game, Search::new().nodes(20_000))?;
        println!("{} plays {}", game.side(), rules.turn_text(turn));
        game.play_turn(turn)?;
    }
    println!("\n{game}{}\n", game.outcome_text());
    print!("{}", Record::new(&game)?);
    Ok(())
}
