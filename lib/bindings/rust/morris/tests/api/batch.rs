use crate::{get_error_kind, make_game};
use morris::*;

#[test]
fn actions_and_observations() -> Result<()> {
    let mut game = make_game("achi", "a3");
    let rules = game.rules().clone();
    assert_eq!(
        (rules.action_count(), rules.observation_size()),
        (9 + 81, 2 * 9 + 8)
    );
    let step = rules.parse_step("b3-c3")?;
    assert_eq!(
        (rules.action(step), game.action_step(9 + 9 + 2)),
        (Some(20), Some(step))
    );
    assert_eq!(game.action_step(90), None);
    assert_eq!(
        (&game.action_mask()[..3], game.observation()[9]),
        (&[0, 1, 1][..], 1)
    );

    game.transform(7)?;
    assert_eq!(game.action_mask()[rules.action_symmetry(7)[0] as usize], 0);
    assert_eq!(
        game.observation()[rules.observation_symmetry(7)[9] as usize],
        1
    );
    Ok(())
}

#[test]
fn a_step_fills_every_array() -> Result<()> {
    let near_win = make_game("tic-tac-toe", "a1 a2 b1 b2");
    let mut batch = Batch::new(
        near_win.rules(),
        3,
        BatchOptions::new().max_steps(1).starter(Starter::Black),
    )?;
    batch.set_game(0, &near_win)?;
    batch.copy_slot(1, 0)?;
    let (mut observations, mut finals, mut masks, mut final_masks) =
        ([9; 78], [9; 78], [9; 270], [9; 270]);
    let (mut sides, mut rewards, mut refusals) = ([Side::White; 3], [9.0; 3], [9; 3]);
    let (mut terminated, mut truncated) = ([true; 3], [true; 3]);
    let buffers = Buffers::new()
        .observations(&mut observations)
        .masks(&mut masks)
        .sides(&mut sides)
        .rewards(&mut rewards)
        .terminated(&mut terminated)
        .truncated(&mut truncated)
        .refusals(&mut refusals)
        .final_observations(&mut finals)
        .final_masks(&mut final_masks);
    assert_eq!(batch.step(&[8, 6, 0], buffers)?, 1);

    assert_eq!(
        (sides, rewards),
        ([Side::Black, Side::White, Side::Black], [1.0, 0.0, 0.0])
    );
    assert_eq!(
        (terminated, truncated),
        ([true, false, false], [false, false, true])
    );
    assert_eq!(
        refusals.map(Refusal::from_code),
        [None, Some(Refusal::Occupied), None]
    );
    assert_eq!(
        (&observations[26..52], &masks[90..180]),
        (&near_win.observation()[..], &near_win.action_mask()[..])
    );
    assert_eq!((finals[9 + 8], finals[26], final_masks[0]), (1, 9, 0));
    assert_eq!(
        batch.game(1).unwrap().played_turns(),
        near_win.played_turns()
    );
    assert!(batch.game(3).is_none());
    Ok(())
}

#[test]
fn arrays_of_the_wrong_length_are_refused() -> Result<()> {
    let rules = Rules::load("achi", "")?;
    let mut batch = Batch::new(&rules, 2, BatchOptions::new())?;
    let error = batch
        .step(&[0, 0], Buffers::new().masks(&mut [0; 179]))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "masks has 179 items, not 90 for each of 2 rows"
    );
    assert_eq!(
        get_error_kind(batch.step(&[0], Buffers::new())),
        ErrorKind::Argument
    );
    assert_eq!(
        get_error_kind(batch.observe(Buffers::new().sides(&mut []))),
        ErrorKind::Argument
    );
    assert_eq!(
        get_error_kind(batch.random_actions(&mut [0; 3])),
        ErrorKind::Argument
    );
    assert_eq!((batch.size(), batch.game(0).unwrap().turn_count()), (2, 0));
    Ok(())
}

#[test]
fn a_seed_restores_a_batch() -> Result<()> {
    let (rules, options) = (
        Rules::load("morris", "")?,
        BatchOptions::new().random_steps(30),
    );
    let (mut first, mut second) = (
        Batch::new(&rules, 4, options.seed(5))?,
        Batch::new(&rules, 4, options)?,
    );
    let position = |batch: &mut Batch, slot| batch.game(slot).unwrap().position();
    assert_ne!(position(&mut first, 3), position(&mut second, 3));
    second.reset(Some(5))?;
    assert_eq!(position(&mut first, 3), position(&mut second, 3));
    second.copy_slot_from(0, &first, 3)?;
    assert_eq!(position(&mut first, 3), position(&mut second, 0));
    Ok(())
}

#[test]
fn tables_label_a_batch() -> Result<()> {
    let rules = Rules::load("achi", "")?;
    let tables = Tables::solve(&rules, SolveOptions::new())?;
    let mut batch = Batch::new(&rules, 1, BatchOptions::new())?;
    let (mut value, mut distance, mut values) = ([0], [0], [9; 90]);
    batch.probe(&tables, &mut value, Some(&mut distance))?;
    assert_eq!(
        (Value::from_code(value[0]), distance),
        (Some(Value::Win), [11])
    );
    batch.probe_actions(&tables, &mut values, None)?;
    assert_eq!(
        (values[4], values[9]),
        (Value::Win.code(), Value::Unknown.code())
    );
    assert_eq!(
        get_error_kind(batch.probe_actions(&tables, &mut value, None)),
        ErrorKind::Argument
    );
    Ok(())
}
