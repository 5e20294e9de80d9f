use crate::make_game;
use morris::*;
use std::collections::{BTreeSet, HashSet};

#[test]
fn the_maximum_of_the_turns_is_the_value_of_the_position() -> Result<()> {
    let mut game = make_game("achi", "a3 b3");
    let tables = Tables::solve(game.rules(), SolveOptions::new())?;
    let find_best = |game: &Game| -> Result<_> {
        Ok(tables
            .probe_turns(game)?
            .into_iter()
            .map(|(_, exact)| exact)
            .max())
    };
    assert_eq!(find_best(&game)?.unwrap().to_string(), "win 5");
    let mut seed = 1;
    while let Some(turn) = game.random_turn(&mut seed) {
        assert_eq!(find_best(&game)?, Some(tables.probe(&game)?));
        game.play_turn(turn)?;
    }
    let ascending = [
        Value::Loss,
        Value::UnsureLoss,
        Value::Draw,
        Value::UnsureWin,
        Value::Win,
    ];
    assert!(ascending.is_sorted());
    assert_eq!(Value::Draw.to_string(), "draw");
    Ok(())
}

#[test]
fn games_are_equal_if_their_histories_are() -> Result<()> {
    let game = make_game("achi", "a1 b2 c3");
    let transposed = make_game("achi", "c3 b2 a1");
    let mut resigned = game.clone();
    resigned.resign(Side::White)?;
    assert_eq!(resigned.outcome().unwrap().to_string(), "0-1");
    let games = [
        game.clone(),
        make_game("achi", "a1 b2 c3"),
        transposed,
        resigned,
    ];
    assert_eq!(HashSet::from(games).len(), 3);
    assert_ne!(game, make_game("tapatan", "a1 b2 c3"));
    assert_eq!(
        Record::new(&game)?,
        Record::new(&game)?.to_string().parse()?
    );
    Ok(())
}

#[test]
fn rules_errors_and_turns_are_values() -> Result<()> {
    let rules = ["", "", "hand=3"].map(|overrides| Rules::load("achi", overrides).unwrap());
    assert_eq!(HashSet::from(rules).len(), 2);
    let error = Game::new("chess").unwrap_err();
    assert_eq!(Game::new("chess"), Err(error.clone()));
    assert_ne!(Game::new("go"), Err(error));
    assert_eq!(
        BTreeSet::from_iter(Game::new("achi")?.legal_turns()).len(),
        9
    );
    Ok(())
}

#[test]
fn queries_that_do_not_allocate_match_those_that_do() -> Result<()> {
    let game = make_game("morris", "a7 b6 d7 d6 g7xb6");
    let turn = game.last_turn().unwrap();
    assert!(turn.iter_steps().eq(turn.steps()));
    assert!(game.owners().eq(game.board()));
    let (mut text, mut turns, mut mask) = (String::from("old"), vec![turn], vec![9]);
    game.rules().turn_text_into(turn, &mut text);
    game.played_turns_into(&mut turns);
    game.action_mask_into(&mut mask);
    assert_eq!((text.as_str(), turns.len(), mask.len()), ("g7xb6", 5, 600));
    Ok(())
}
