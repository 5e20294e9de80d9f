use crate::{create_temporary_directory, expect_callback_panic, get_error_kind, make_game};
use morris::*;

#[test]
fn only_the_centre_answers_a_corner_in_tic_tac_toe() -> Result<()> {
    let game = make_game("tic-tac-toe", "a1");
    let tables = Tables::solve(game.rules(), SolveOptions::new().threads(1))?;
    assert_eq!(tables.probe(&game)?.to_string(), "draw");
    let turns = tables.probe_turns(&game)?;
    assert_eq!(turns.len(), 8);
    for (turn, exact) in turns {
        let center = game.rules().turn_text(turn) == "b2";
        assert_eq!(exact.value, if center { Value::Draw } else { Value::Loss });
        assert_eq!(exact.distance.is_none(), center);
    }
    assert!(
        tables
            .probe_turns(&make_game("tic-tac-toe", "a1 a2 b1 b2 c1"))?
            .is_empty()
    );
    assert_eq!(
        get_error_kind(tables.probe(&Game::new("achi")?)),
        ErrorKind::Mismatch
    );
    Ok(())
}

#[test]
fn tables_in_a_directory() -> Result<()> {
    let (game, directory) = (Game::new("achi")?, create_temporary_directory("tables"));
    assert_eq!(
        get_error_kind(Tables::open(game.rules(), &directory)),
        ErrorKind::NotFound
    );
    let options = SolveOptions::new().values_only(true);
    let estimate = Tables::estimate(game.rules(), &options)?;
    Tables::solve_into(game.rules(), &directory, options)?;

    let first = Tables::open_with(game.rules(), &directory, TablesOptions::new().cache_mib(1))?;
    let tables = first.clone();
    drop(first);
    assert!(!tables.has_distances() && tables.rules().name() == "achi");
    assert_eq!(tables.probe(&game)?.to_string(), "win");
    assert!(tables.verify(VerifyOptions::new().samples(5).seed(1))? > 0);

    let sectors = tables.sectors().collect::<Result<Vec<_>>>()?;
    assert_eq!(sectors.len(), estimate.sectors as usize);
    let start = sectors
        .iter()
        .find(|sector| sector.mover_men + sector.other_men == 0)
        .unwrap();
    assert_eq!(
        (start.solved, start.mover_hand, start.wins, start.draws),
        (true, 4, 1, 0)
    );
    Ok(())
}

#[test]
fn a_solve_can_be_refused_cancelled_or_interrupted_by_a_panic() -> Result<()> {
    assert_eq!(
        get_error_kind(Tables::solve(
            &Rules::load("qubic", "")?,
            SolveOptions::new()
        )),
        ErrorKind::Limit
    );
    let rules = Rules::load("six-mens-morris", "")?;
    let cancel = SolveOptions::new().progress(|_, _| false);
    assert_eq!(
        get_error_kind(Tables::solve(&rules, cancel)),
        ErrorKind::Cancelled
    );
    expect_callback_panic(|| {
        Tables::solve(&rules, SolveOptions::new().progress(|_, _| panic!("boom")))
    });
    Ok(())
}

#[test]
fn a_second_solve_reports_and_replaces_a_damaged_file() -> Result<()> {
    let (rules, directory) = (
        Rules::load("achi", "")?,
        create_temporary_directory("damaged"),
    );
    Tables::solve_into(&rules, &directory, SolveOptions::new())?;
    std::fs::write(directory.join("hands-0-0-men-4-4.mtb"), "").unwrap();
    let mut messages = Vec::new();
    let options = SolveOptions::new().warning(|message| messages.push(message.to_owned()));
    Tables::solve_into(&rules, &directory, options)?.verify(VerifyOptions::new())?;
    assert!(messages.len() == 1 && messages[0].contains("hands-0-0-men-4-4.mtb"));
    Ok(())
}
