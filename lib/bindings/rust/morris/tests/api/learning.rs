use crate::{get_error_kind, make_game};
use morris::*;

#[test]
fn compact_actions_and_planes() -> Result<()> {
    let mut game = Game::new("qubic")?;
    assert_eq!(game.rules().compact_actions().len(), 64);
    assert_eq!(game.rules().plane_side_swap()[..2], [1, 0]);
    assert_eq!(game.rules().observation_side_swap()[64], 0);
    game.play_action(Numbering::Compact, 63)?;
    assert!(game.legal_actions(Numbering::Compact).into_iter().eq(0..63));
    assert_eq!(
        get_error_kind(game.play_action(Numbering::Full, 63)),
        ErrorKind::Illegal
    );

    let options = BatchOptions::new().numbering(Numbering::Compact);
    let mut batch = Batch::new(game.rules(), 1, options)?;
    let (mut masks, mut planes, mut hashes) = ([0; 64], vec![0.0; game.planes().len()], [0]);
    batch.step(
        &[63],
        Buffers::new()
            .masks(&mut masks)
            .planes(&mut planes)
            .hashes(&mut hashes),
    )?;
    assert_eq!(
        (masks[62], masks[63], planes, hashes),
        (1, 0, game.planes(), [game.hash()])
    );
    Ok(())
}

#[test]
fn operations_on_lists_of_slots() -> Result<()> {
    let game = make_game("tic-tac-toe", "a1 a2 b1 b2");
    let mut batch = Batch::new(game.rules(), 3, BatchOptions::new())?;
    batch.load_slots(&[0], &game.observation())?;
    batch.copy_slots(&[1, 2], &[0, 0])?;
    batch.reset_slots(&[1])?;
    let men = [0, 1, 2].map(|slot| batch.game(slot).unwrap().men(Side::White));
    assert_eq!(men, [2, 0, 2]);
    assert_eq!(
        get_error_kind(batch.copy_slots(&[0, 1], &[0])),
        ErrorKind::Argument
    );
    assert_eq!(
        get_error_kind(batch.load_slots(&[0], &[])),
        ErrorKind::Argument
    );

    let choices = batch.search_turns(&[2], &mut Engine::new(game.rules())?, Search::new())?;
    assert_eq!(choices, [Some((game.rules().parse_turn("c1")?, 8))]);
    // The first player wins 58% of random games and loses 29%.
    let mut values = [0.0; 3];
    batch.run_playouts(10_000, PlayoutOptions::new(), &mut values)?;
    assert!((values[1] - 0.297).abs() < 0.05);
    Ok(())
}

#[test]
fn sampled_labels_match_probes() -> Result<()> {
    let rules = Rules::load("achi", "")?;
    let tables = Tables::solve(&rules, SolveOptions::new())?;
    let (mut batch, mut labels) = (Batch::new(&rules, 16, BatchOptions::new())?, [0; 16]);
    batch.sample_tables(&tables, None, &mut labels, None)?;
    for (slot, label) in labels.into_iter().enumerate() {
        assert_eq!(
            tables.probe(&batch.game(slot).unwrap())?.value.code(),
            label
        );
    }
    Ok(())
}

#[test]
fn the_tree_search_finds_a_win_and_checks_its_arrays() -> Result<()> {
    let game = make_game("tic-tac-toe", "a1 a2 b1 b2");
    let mut batch = Batch::new(game.rules(), 1, BatchOptions::new())?;
    batch.set_game(0, &game)?;
    let mut mcts = Mcts::new(game.rules(), 1, MctsOptions::new().leaves_per_tree(2))?;
    mcts.start_search(&batch, 200)?;
    while mcts.select_leaves(Buffers::new())? > 0 {
        assert_eq!(
            get_error_kind(mcts.expand_leaves(Some(&[1.0]), None)),
            ErrorKind::Argument
        );
        mcts.expand_leaves(None, Some(&[0.0; 2]))?;
    }
    let mut actions = [0];
    mcts.get_results(MctsResults::new().best_actions(&mut actions))?;
    assert_eq!(actions, [8]);
    Ok(())
}
