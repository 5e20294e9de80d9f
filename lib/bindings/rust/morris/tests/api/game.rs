use crate::{expect_callback_panic, get_error_kind, make_game};
use morris::*;

#[test]
fn a_game_to_its_end_and_back() -> Result<()> {
    let mut game = make_game("tic-tac-toe", "a1 a2 b1 b2");
    assert_eq!(
        (game.outcome(), game.ending(), game.occurrences()),
        (None, None, 1)
    );
    game.play("c1")?;
    assert_eq!(game.winner(), Some(Side::White));
    assert_eq!(game.ending(), Some(Ending::Line));
    assert!(game.is_over() && game.legal_turns().is_empty());
    assert!(game.outcome_text().starts_with("White wins"));
    let line = game.rules().line(game.complete_lines(Side::White)[0]);
    assert_eq!(line, [6, 7, 8].map(Point::new));
    assert_eq!(game.last_turn(), Some(game.rules().parse_turn("c1")?));
    assert_eq!(
        game.resign(Side::White).unwrap_err().to_string(),
        "the game is already over"
    );

    game.undo()?;
    game.agree_draw()?;
    assert_eq!(
        (game.outcome(), game.turn_count()),
        (Some(Outcome::Draw), 4)
    );
    game.reset();
    assert_eq!(game.position(), game.first_position());
    assert_eq!(get_error_kind(game.undo_step()), ErrorKind::Illegal);
    game.resign(Side::White)?;
    assert_eq!(game.outcome(), Some(Outcome::BlackWins));
    Ok(())
}

#[test]
fn the_position() -> Result<()> {
    let rules = Rules::load("morris", "")?;
    let mut game = Game::from_position(&rules, "W.W.BBB..B.W............ b 0 0")?;
    assert_eq!(
        (game.side(), game.men(Side::White), game.hand(Side::White)),
        (Side::Black, 3, 0)
    );
    assert_eq!(
        [Side::White, Side::Black].map(|side| game.phase(side)),
        [Phase::Flying, Phase::Moving]
    );
    assert_eq!(
        game.board()[2..5],
        [Some(Side::White), None, Some(Side::Black)]
    );
    assert_eq!(game.owner(Point::new(4)), Some(Side::Black));

    let (hash, canonical) = (game.canonical_hash(), game.canonical_position());
    game.transform(5)?;
    game.transform(game.canonical_symmetry())?;
    assert_eq!((game.hash(), game.position()), (hash, canonical));
    let mut reused = String::from("é");
    game.position_into(&mut reused);
    assert_eq!(reused, game.position());
    assert_eq!(get_error_kind(game.transform(16)), ErrorKind::Argument);
    assert_eq!(
        get_error_kind(game.set_position("WB w 0 0")),
        ErrorKind::Notation
    );
    assert_eq!(Game::from_rules(&rules, Side::Black)?.side(), Side::Black);
    Ok(())
}

#[test]
fn turns_are_built_from_steps() -> Result<()> {
    let mut game = make_game("morris", "a7 b6 d7 d6");
    let rules = game.rules().clone();
    let [g7, b6] = ["g7", "b6"].map(|name| rules.point(name).unwrap());
    let steps = [Step::placing(g7).unwrap(), Step::removing(b6).unwrap()];
    let turn = Turn::from(steps[0]).then(steps[1]).unwrap();
    assert_eq!(
        (rules.turn_text(turn), turn.steps()),
        ("g7xb6".into(), steps.to_vec())
    );
    assert_eq!(
        (steps[1].kind(), steps[1].source(), steps[1].target()),
        (StepKind::Remove, Some(b6), None)
    );
    assert_eq!(rules.parse_step("g7-b6").ok(), Step::moving(g7, b6));
    assert_eq!(
        get_error_kind(rules.parse_step("g7xb6")),
        ErrorKind::Notation
    );
    assert_eq!(
        (turn.then(Step::pass()), Step::placing(Point::new(64))),
        (None, None)
    );
    assert_eq!(
        (
            rules.transform_turn(turn, 0),
            rules.transform_turn(turn, 16)
        ),
        (Some(turn), None)
    );

    assert_eq!(game.normalize_turn(turn), Some(turn));
    game.play_turn(turn)?;
    assert_eq!(
        (game.played_turns()[4], game.played_steps().len()),
        (turn, 6)
    );
    Ok(())
}

#[test]
fn every_entry_point_reports_the_same_refusal() -> Result<()> {
    let mut game = make_game("morris", "a7 b6 d7 d6 a1 f6xa1 a1 c3 g7");
    let step = game.rules().parse_step("xd6")?;
    let objection = game.check_step(step).unwrap_err();
    assert_eq!(
        (objection.refusal, objection.point),
        (Refusal::Protected, game.rules().point("d6"))
    );
    assert_eq!(game.check_turn(step.into()), Err(objection));
    for result in [
        game.play_step(step),
        game.play_turn(step.into()),
        game.play("xd6"),
    ] {
        let error = result.unwrap_err();
        assert_eq!(
            (error.kind(), error.objection()),
            (ErrorKind::Illegal, Some(objection))
        );
        assert!(error.to_string().contains("d6 is in a mill"), "{error}");
    }
    let foreign = Game::new("qubic")?.legal_turns()[63];
    assert_eq!(
        game.check_turn(foreign).unwrap_err().refusal,
        Refusal::Malformed
    );
    Ok(())
}

#[test]
fn long_lists_and_texts_are_not_truncated() -> Result<()> {
    let rules = Rules::load("qubic", "hand=8, fly_at=8")?;
    let game = Game::from_position(&rules, &format!("WWW.WWW.BBB.BBB.{} w 0 0", ".".repeat(48)))?;
    let mut reused = Vec::with_capacity(1);
    game.legal_turns_into(&mut reused);
    assert_eq!((reused.len(), &reused), (6 * 52, &game.legal_turns()));

    let mut game = Game::new("achi")?;
    for padding in 110..130 {
        game.play(&format!("{}b2", " ".repeat(padding)))?;
        game.undo()?;
        assert_eq!(
            get_error_kind(game.play(&format!("{}\0b2", " ".repeat(padding)))),
            ErrorKind::Argument
        );
    }
    Ok(())
}

#[test]
fn clones_are_independent_and_keep_their_rules() -> Result<()> {
    let original = make_game("achi", "b2");
    let (mut copy, mut other) = (original.clone(), Game::new("morris")?);
    other.clone_from(&original);
    drop(original);
    copy.undo()?;
    drop(copy);
    assert_eq!((other.rules().name(), other.turn_count()), ("achi", 1));
    Ok(())
}

#[test]
fn random_play_follows_its_seed() -> Result<()> {
    let start = Game::new("tic-tac-toe")?;
    let (mut game, mut seed) = (start.clone(), 7);
    assert!(
        start
            .legal_turns()
            .contains(&start.random_turn(&mut 1).unwrap())
    );
    game.play_random(&mut seed, 0)?;
    assert_eq!(game.random_step(&mut seed), None);
    let totals = start.playouts(1, PlayoutOptions::new().seed(7))?;
    assert_eq!(totals.turns, game.turn_count() as u64);
    let totals = start.playouts(10, PlayoutOptions::new().max_turns(4))?;
    assert_eq!((totals.unfinished, totals.steps), (10, 40));
    let totals = start.playouts(1000, PlayoutOptions::new())?;
    assert!(totals.white_wins > totals.black_wins && totals.black_wins > totals.draws);
    Ok(())
}

#[test]
fn progress_can_cancel_or_panic() -> Result<()> {
    let game = Game::new("morris")?;
    assert_eq!(
        game.perft_with(2, PerftOptions::new().play_leaves(true))?,
        24 * 23
    );
    let mut total = 0;
    let cancel = PlayoutOptions::new().progress(|_, all| {
        total = all;
        false
    });
    assert_eq!(
        get_error_kind(game.playouts(1 << 40, cancel)),
        ErrorKind::Cancelled
    );
    assert_eq!(total, 1 << 40);
    expect_callback_panic(|| {
        game.perft_with(12, PerftOptions::new().progress(|_, _| panic!("boom")))
    });
    Ok(())
}

#[test]
fn threads_share_a_game() {
    let game = &Game::new("achi").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(game.clone().perft(5).unwrap(), 9 * 8 * 7 * 6 * 5));
        }
    });
}

#[test]
fn gravity_marks_and_losing_lines() -> Result<()> {
    let mut game = Game::new("connect-four")?;
    assert_eq!(game.rules().gravity_columns().len(), 7);
    assert_eq!(
        game.play("d2").unwrap_err().objection().unwrap().refusal,
        Refusal::Gravity
    );
    let expected_hash = game.hash_after(game.rules().parse_turn("a1")?);
    game.play("a1")?;
    let mut words = [0];
    assert_eq!(game.bitboard_into(Some(Side::White), &mut words), 1);
    assert_eq!((words, expected_hash), ([1 << 35], Some(game.hash())));
    game.forfeit_on_time(Side::Black)?;
    assert_eq!(game.ending(), Some(Ending::TimeForfeit));

    let mut game = make_game("cheng-san-qi", "a7 b6 d7 d6 g7");
    assert!(game.is_mid_turn());
    game.play("xb6")?;
    assert!(game.has_mark(game.rules().point("b6").unwrap()));

    let game = make_game("misere-tic-tac-toe", "a1 a2 b1 b2 c1");
    assert_eq!(game.rules().losing_lines().len(), 8);
    assert_eq!(
        (game.winner(), game.ending()),
        (Some(Side::Black), Some(Ending::LosingLine))
    );
    Ok(())
}
