use crate::{expect_callback_panic, get_error_kind, make_game};
use morris::*;
use std::time::Duration;

fn endless() -> Search {
    Search::new().nodes(u64::MAX)
}

#[test]
fn an_analysis_ranks_every_turn() -> Result<()> {
    let game = make_game("tic-tac-toe", "a1 a2 b1 b2");
    let options = EngineOptions::new()
        .no_solving(true)
        .general_evaluation(true)
        .hash_mib(1);
    let mut engine = Engine::with_options(game.rules(), options)?;
    let all = AnalysisOptions::new().candidates(usize::MAX);
    let analysis = engine.analyse(&game, Search::new().depth(5), all)?;
    let best = analysis.candidates().next().unwrap();
    assert_eq!(
        (
            analysis.candidates().len(),
            game.rules().turn_text(best.turn)
        ),
        (5, "c1".into())
    );
    assert_eq!(
        (best.exact.to_string(), best.score),
        ("win 1".into(), Candidate::WIN - 1)
    );
    assert_eq!(best.variation, [best.turn]);
    assert!(analysis.nodes() > 0 && analysis.depth() <= 5);
    Ok(())
}

#[test]
fn the_engine_keeps_its_tables_alive() -> Result<()> {
    let game = Game::new("achi")?;
    let mut engine = Engine::with_options(game.rules(), EngineOptions::new().no_solving(true))?;
    engine.set_tables(Some(&Tables::solve(game.rules(), SolveOptions::new())?))?;
    let analysis = engine.analyse(&game, Search::new().depth(1), AnalysisOptions::new())?;
    assert_eq!(
        analysis.candidates().next().unwrap().exact.distance,
        Some(11)
    );
    engine.set_tables(None)?;
    assert_eq!(
        get_error_kind(engine.best_turn(&Game::new("rota")?, Search::new())),
        ErrorKind::Mismatch
    );
    assert_eq!(
        get_error_kind(engine.best_turn(&game, Search::new().level(11))),
        ErrorKind::Argument
    );
    Ok(())
}

#[test]
fn no_time_at_all_is_still_a_limit() -> Result<()> {
    let game = Game::new("morris")?;
    let turn = Engine::new(game.rules())?.best_turn(&game, endless().time(Duration::ZERO))?;
    assert_eq!(game.check_turn(turn), Ok(()));
    Ok(())
}

#[test]
fn another_thread_stops_an_endless_search() -> Result<()> {
    let (game, stop) = (Game::new("morris")?, Stop::new()?);
    let mut engine = Engine::new(game.rules())?;
    let analysis = std::thread::scope(|scope| {
        let search =
            scope.spawn(|| engine.analyse(&game, endless(), AnalysisOptions::new().stop(&stop)));
        std::thread::sleep(Duration::from_millis(20));
        stop.request();
        search.join().unwrap()
    })?;
    assert_eq!(analysis.candidates().len(), 1);
    Ok(())
}

#[test]
fn a_report_can_stop_the_search_or_panic() -> Result<()> {
    let game = Game::new("morris")?;
    let mut engine = Engine::new(game.rules())?;
    let boom = AnalysisOptions::new().progress(|_| panic!("boom"));
    expect_callback_panic(|| engine.analyse(&game, endless(), boom));

    let mut depths = Vec::new();
    let until_three = AnalysisOptions::new().progress(|so_far| {
        depths.push(so_far.depth());
        so_far.depth() < 3
    });
    assert_eq!(engine.analyse(&game, endless(), until_three)?.depth(), 3);
    depths.dedup();
    assert!(depths.ends_with(&[1, 2, 3]));
    Ok(())
}
