/* Undo, copies, position text, hashes and the list of turns played. */
#include "property/differential.h"

static void assert_same_game(const morris_game *a, const morris_game *b)
{
    assert_same_state(a, b);
    assert_int_equal(morris_game_occurrences(a), morris_game_occurrences(b));
    assert_int_equal(morris_game_last_turn(a), morris_game_last_turn(b));
    assert_int_equal(morris_game_played_steps(a, nullptr, 0),
                     morris_game_played_steps(b, nullptr, 0));
}

/* Plays `steps` one by one, and checks each state after playing and again after undoing. */
static void play_and_undo_steps(morris_game *game, const morris_step *steps, size_t count)
{
    if (count == 0)
        return;
    morris_game *before = copy_game(game);
    assert_ok(morris_game_play_step(game, steps[0]));
    if (count > 1) {
        morris_game *from_text = nullptr;
        assert_ok(morris_game_from_position(morris_game_rules(game), get_position_text(game),
                                            &from_text, nullptr));
        assert_same_state(game, from_text);
        morris_game_free(from_text);
    }
    play_and_undo_steps(game, steps + 1, count - 1);
    assert_ok(morris_game_undo_step(game));
    assert_same_game(game, before);
    morris_game_free(before);
}

static void check_undo(differential_fixture *fixture)
{
    if (fixture->turn_count == 0)
        return;
    morris_game *before = copy_game(fixture->game);
    morris_turn turn = convert_turn(get_random_turn(fixture));
    morris_step steps[MODEL_MAX_REMOVALS];
    size_t count = morris_turn_steps(turn, steps, MODEL_MAX_REMOVALS);
    play_and_undo_steps(fixture->game, steps, count);

    assert_ok(morris_game_play_turn(fixture->game, turn));
    assert_ok(morris_game_undo_turn(fixture->game));
    assert_same_game(fixture->game, before);

    assert_ok(morris_game_play_turn(fixture->game, turn));
    for (size_t i = 0; i < count; i++)
        assert_ok(morris_game_undo_step(fixture->game));
    assert_same_game(fixture->game, before);

    assert_ok(morris_game_play_step(fixture->game, steps[0]));
    assert_ok(morris_game_undo_turn(fixture->game));
    assert_same_game(fixture->game, before);
    morris_game_free(before);
}

static void undo_by_turn_and_by_step_restores_the_game(void **state)
{
    for_each_position(state, 800, check_undo);
}

static void check_replay(differential_fixture *fixture)
{
    if (fixture->turn_count > 0 && !rng_get_bool_one_in(&fixture->rng, 20))
        return;
    char first[POSITION_TEXT_SIZE];
    morris_turn turns[MODEL_MAX_HISTORY];
    size_t count = morris_game_played_turns(fixture->game, turns, MODEL_MAX_HISTORY);
    assert_int_equal(count, fixture->history.turn_count);
    morris_game_first_position(fixture->game, first, sizeof first);

    morris_game *replayed = nullptr;
    morris_game *undone = copy_game(fixture->game);
    assert_ok(morris_game_from_position(fixture->rules, first, &replayed, nullptr));
    for (size_t i = 0; i < count; i++)
        assert_ok(morris_game_undo_turn(undone));
    assert_int_equal(morris_game_undo_turn(undone), MORRIS_E_ILLEGAL);
    assert_same_game(undone, replayed);

    for (size_t i = 0; i < count; i++)
        assert_ok(morris_game_play(replayed, get_turn_text(replayed, turns[i]), nullptr));
    assert_same_game(replayed, fixture->game);
    morris_game_reset(replayed);
    assert_same_game(replayed, undone);
    assert_ok(morris_game_assign(undone, fixture->game));
    assert_same_game(undone, fixture->game);
    morris_game_free(undone);
    morris_game_free(replayed);
}

static void history_can_be_replayed_and_undone(void **state)
{
    for_each_position(state, 600, check_replay);
}

static void check_hash(differential_fixture *fixture)
{
    static uint64_t hashes[MODEL_MAX_HISTORY + 1];
    uint64_t hash = morris_game_hash(fixture->game);
    uint32_t occurrence_count = 0;
    hashes[fixture->history.turn_count] = hash;
    for (int i = 0; i <= fixture->history.turn_count; i++) {
        bool is_same = model_is_same_position(&fixture->model, &fixture->history.positions[i],
                                              fixture->position);
        assert_int_equal(hashes[i] == hash, is_same);
        occurrence_count += is_same;
    }
    assert_int_equal(morris_game_occurrences(fixture->game), occurrence_count);
}

static void hashes_are_equal_exactly_when_positions_are(void **state)
{
    for_each_position(state, 800, check_hash);
}

static void check_text(differential_fixture *fixture)
{
    /* Position text has no history, so it cannot represent a draw by repetition. */
    if (fixture->outcome.reason == MODEL_BY_REPETITION)
        return;
    morris_game *from_text = nullptr;
    assert_ok(morris_game_from_position(fixture->rules, get_position_text(fixture->game),
                                        &from_text, nullptr));
    assert_same_state(fixture->game, from_text);
    morris_game_free(from_text);
}

static void position_text_round_trips(void **state)
{
    for_each_position(state, 600, check_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        property_test(undo_by_turn_and_by_step_restores_the_game),
        property_test(history_can_be_replayed_and_undone),
        property_test(hashes_are_equal_exactly_when_positions_are),
        property_test(position_text_round_trips),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
