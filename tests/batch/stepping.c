/* stepping.c: a batch does what single games do, and reports it as documented. */
#include "batch/fixture.h"
#include "support/rng.h"

#include <stdlib.h>
#include <string.h>

/* A game that follows a slot. */
typedef struct single_game {
    morris_game *game;
    uint32_t step_count;
} single_game;

/* The documented full numbering, computed from the public accessors of a step. */
static morris_action compute_action(morris_step step, int points)
{
    switch (morris_step_kind(step)) {
    case MORRIS_KIND_PLACE:
        return morris_step_to(step);
    case MORRIS_KIND_REMOVE:
        return morris_step_from(step);
    case MORRIS_KIND_MOVE:
        return points + points * morris_step_from(step) + morris_step_to(step);
    default:
        return points;
    }
}

/* A batch, and the full number of each of its actions. */
typedef struct comparison {
    batch_fixture fixture;
    morris_action full_actions[MAX_ACTION_COUNT];
    morris_batch_buffers out; /* A subset of the fixture's buffers. */
} comparison;

static void assert_extra_rows_match(const batch_fixture *fixture, const morris_game *game,
                                    size_t slot)
{
    const morris_batch_buffers *out = &fixture->out;
    assert_int_equal(out->hashes[slot], morris_game_hash(game));
    assert_int_equal(out->canonical_hashes[slot], morris_game_canonical_hash(game));
    size_t row_length = morris_rules_max_steps(fixture->rules);
    morris_action expected[MAX_ACTION_COUNT];
    size_t count =
        morris_game_list_legal_actions(game, fixture->options.numbering, expected, row_length);
    assert_int_equal(out->legal_action_counts[slot], count);
    for (size_t i = 0; i < row_length; i++)
        assert_true(out->legal_actions[slot * row_length + i] ==
                    (i < count ? expected[i] : MORRIS_ACTION_NONE));
}

/* `planes` may be null. */
static void assert_rows_match(const comparison *state, const morris_game *game, size_t slot,
                              const uint8_t *observations, const uint8_t *masks,
                              const float *planes)
{
    const batch_fixture *fixture = &state->fixture;
    int point_count = (int)morris_rules_point_count(fixture->rules);
    morris_side side = morris_game_side(game);
    uint8_t expected[MAX_ACTION_COUNT];
    morris_game_observation(game, expected, sizeof expected);
    for (int point = 0; point < point_count; point++) {
        expected[point] = morris_game_owner(game, point) == side;
        expected[point_count + point] = morris_game_owner(game, point) == 1 - side;
    }
    assert_true(!memcmp(observations + slot * fixture->observation_size, expected,
                        fixture->observation_size));

    morris_step steps[MAX_ACTION_COUNT];
    memset(expected, 0, morris_rules_action_count(fixture->rules));
    for (size_t i = morris_game_legal_steps(game, steps, MAX_ACTION_COUNT); i--;)
        expected[compute_action(steps[i], point_count)] = 1;
    for (size_t i = 0; fixture->options.numbering && i < fixture->action_count; i++)
        expected[i] = expected[state->full_actions[i]];
    assert_true(!memcmp(masks + slot * fixture->action_count, expected, fixture->action_count));

    float expected_planes[MAX_OBSERVATION_SIZE];
    for (size_t i = planes ? morris_game_get_planes(game, expected_planes, MAX_OBSERVATION_SIZE)
                           : 0;
         i--;)
        assert_true(planes[slot * fixture->plane_float_count + i] == expected_planes[i]);
}

/* Plays the slot's action in `reference` too, and compares. Returns whether the game finished. */
static bool compare_step(const comparison *state, size_t slot, single_game *reference)
{
    const morris_batch_buffers *out = &state->out;
    morris_game *game = reference->game;
    morris_side side = morris_game_side(game);
    size_t action = (size_t)state->fixture.actions[slot];
    morris_step step = action < state->fixture.action_count
                           ? morris_game_action_step(game, state->full_actions[action])
                           : MORRIS_TURN_NONE;
    assert_int_equal(out->refusals[slot], morris_game_check_step(game, step, nullptr));
    reference->step_count += morris_game_play_step(game, step) == MORRIS_OK;

    morris_side winner = morris_game_winner(game);
    bool is_terminated = morris_game_outcome(game) != MORRIS_OUTCOME_NONE;
    bool is_truncated = !is_terminated && reference->step_count == state->fixture.options.max_steps;
    assert_int_equal((int)out->rewards[slot], (winner == side) - (winner == 1 - side));
    assert_int_equal(out->terminated[slot], is_terminated);
    assert_int_equal(out->truncated[slot], is_truncated);
    if (is_terminated || is_truncated) {
        assert_rows_match(state, game, slot, out->final_observations, out->final_masks,
                          out->final_planes);
        morris_game_reset(game);
        reference->step_count = 0;
    }
    assert_int_equal(out->sides[slot], morris_game_side(game));
    assert_rows_match(state, game, slot, out->observations, out->masks, out->planes);
    if (out->hashes)
        assert_extra_rows_match(&state->fixture, game, slot);
    return is_terminated || is_truncated;
}

static void compare_with_options(const char *name, const char *overrides, size_t size,
                                 morris_batch_options options)
{
    comparison state = {.fixture = create_fixture(name, overrides, size, options)};
    batch_fixture *fixture = &state.fixture;
    for (size_t i = 0; i < fixture->action_count; i++)
        state.full_actions[i] = (morris_action)i;
    if (options.numbering)
        morris_rules_list_compact_actions(fixture->rules, state.full_actions, MAX_ACTION_COUNT);
    single_game *references = test_calloc(size, sizeof *references);
    for (size_t i = 0; i < size; i++)
        assert_ok(morris_game_new(fixture->rules, MORRIS_WHITE, &references[i].game));
    rng_state rng = {size};
    size_t finished_count = 0;
    for (uint32_t round = 0; round < options.max_steps + options.max_steps / 2; round++) {
        assert_ok(morris_batch_random_actions(fixture->batch, fixture->actions));
        for (size_t i = 0; i < size; i++)
            if (rng_get_bool_one_in(&rng, 16))
                fixture->actions[i] = rng_get_int_between(&rng, -1, (int)fixture->action_count);
        /* Most rounds use the struct of release 1.0, which takes the fastest path. */
        state.out = (morris_batch_buffers){};
        size_t struct_size = round % 16 ? offsetof(morris_batch_buffers, planes) : sizeof state.out;
        memcpy(&state.out, &fixture->out, struct_size);
        state.out.struct_size = (uint32_t)struct_size;
        assert_ok(morris_batch_step(fixture->batch, fixture->actions, &state.out, nullptr));
        for (size_t i = 0; i < size; i++)
            finished_count += compare_step(&state, i, &references[i]);
    }
    assert_true(finished_count >= size);
    for (size_t i = 0; i < size; i++)
        morris_game_free(references[i].game);
    test_free(references);
    destroy_fixture(fixture);
}

static void compare_with_single_games(const char *name, const char *overrides, size_t size,
                                      uint32_t max_steps)
{
    compare_with_options(name, overrides, size, (morris_batch_options){.max_steps = max_steps});
}

static void check_both_numberings(const char *name, uint64_t seed)
{
    for (morris_numbering numbering = 0; numbering < 2; numbering++)
        compare_with_options(
            name, nullptr, numbering ? 20 : 8,
            (morris_batch_options){.max_steps = 70, .seed = seed, .numbering = numbering});
}

static void a_batch_of_4096_equals_4096_single_games(void **)
{
    compare_with_single_games("morris", nullptr, 4096, 60);
}

static void a_batch_of_any_game_equals_single_games(void **)
{
    for_each_game(300, check_both_numberings);
}

static void long_games_equal_single_games_under_any_draw_rules(void **)
{
    const char *draws[] = {"repetition=0", "repetition=2", "repetition=4", "repetition=300",
                           "repetition=0, quiet_limit=900"};
    for (size_t i = 0; i < sizeof draws / sizeof *draws; i++) {
        compare_with_single_games("mu-torere", draws[i], 9, 2500);
        compare_with_single_games("morris", draws[i], 9, 2500);
        compare_with_single_games("{points: [a, b, c, d], edges: [[a, b, c, d, a]], hand: 1}",
                                  draws[i], 9, 2500);
    }
}

static void the_smallest_boards_equal_single_games(void **)
{
    for (size_t size = 1; size < 40; size++) {
        compare_with_single_games("{points: [a], hand: 1}", nullptr, size, 20);
        compare_with_single_games("{points: [a, b], hand: 1}", nullptr, size, 20);
    }
}

static void a_win_rewards_the_actor_and_gives_the_final_observation(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 2, (morris_batch_options){});
    set_slot(&fixture, 0, nullptr, "a3 a1 b3 b1");
    assert_int_equal(step_every_slot(&fixture, "c3"), 0);
    assert_true(fixture.out.rewards[0] == 1 && fixture.out.rewards[1] == 0);
    assert_memory_equal(fixture.out.terminated, "\1\0", 2);
    const uint8_t final_observation[26] = {[6] = 1, 1, [9] = 1, 1, 1, [18] = MORRIS_BLACK, 2, 1};
    const uint8_t start_observation[26] = {[19] = 4, 4};
    assert_memory_equal(fixture.out.final_observations, final_observation, 26);
    assert_memory_equal(fixture.out.observations, start_observation, 26);
    assert_int_equal(fixture.out.final_observations[26], 0xaa);
    destroy_fixture(&fixture);
}

static void the_same_player_acts_again_to_remove(void **)
{
    batch_fixture fixture = create_fixture("morris", nullptr, 1, (morris_batch_options){});
    set_slot(&fixture, 0, "W.W......W...........BBB w 0 0", nullptr);
    assert_int_equal(step_every_slot(&fixture, "a4-d7"), 0);
    assert_int_equal(fixture.out.sides[0], MORRIS_WHITE);
    assert_true(fixture.out.rewards[0] == 0 && !fixture.out.terminated[0]);
    assert_int_equal(step_every_slot(&fixture, "xa1"), 0);
    assert_true(fixture.out.rewards[0] == 1 && fixture.out.terminated[0]);
    destroy_fixture(&fixture);
}

static void an_illegal_action_affects_no_other_game(void **)
{
    batch_fixture fixture =
        create_fixture("achi", nullptr, 3, (morris_batch_options){.max_steps = 2});
    set_slot(&fixture, 1, nullptr, "b2");
    for (int i = 0; i < 2; i++) {
        const morris_action actions[] = {i, 4, INT32_MIN};
        size_t refused_count = 0;
        assert_ok(morris_batch_step(fixture.batch, actions, &fixture.out, &refused_count));
        assert_int_equal(refused_count, 2);
    }
    const morris_refusal reasons[] = {0, MORRIS_REFUSAL_OCCUPIED, MORRIS_REFUSAL_MALFORMED};
    assert_memory_equal(fixture.out.refusals, reasons, sizeof reasons);
    assert_memory_equal(fixture.out.truncated, "\1\0\0", 3);
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 1)), "....W.... b 3 4");
    destroy_fixture(&fixture);
}

static void a_kept_game_stays_finished_and_is_rewarded_once(void **)
{
    batch_fixture fixture = create_fixture(
        "achi", nullptr, 2, (morris_batch_options){.max_steps = 1, .keep_finished = 1});
    set_slot(&fixture, 0, nullptr, "a3 a1 b3 b1");
    assert_int_equal(step_every_slot(&fixture, "c3"), 0);
    assert_true(fixture.out.rewards[0] == 1);
    assert_int_equal(step_every_slot(&fixture, "b2"), 2);
    assert_true(fixture.out.rewards[0] == 0);
    assert_int_equal(fixture.out.refusals[1], MORRIS_REFUSAL_GAME_OVER);
    assert_memory_equal(fixture.out.terminated, "\1\0", 2);
    assert_memory_equal(fixture.out.truncated, "\0\1", 2);
    assert_null(memchr(fixture.out.masks, 1, 2 * fixture.action_count));
    assert_ok(morris_batch_random_actions(fixture.batch, fixture.actions));
    assert_true(fixture.actions[0] == MORRIS_ACTION_NONE &&
                fixture.actions[1] == MORRIS_ACTION_NONE);
    destroy_fixture(&fixture);
}

static void every_buffer_is_optional(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 1, (morris_batch_options){});
    const morris_batch_buffers none = {.struct_size = sizeof none};
    const morris_action top_row[] = {0, 6, 1, 7, 2};
    for (size_t i = 0; i < 5; i++)
        assert_ok(morris_batch_step(fixture.batch, &top_row[i], i % 2 ? nullptr : &none, nullptr));
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 0)), "......... w 4 4");
    destroy_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_of_4096_equals_4096_single_games),
        cmocka_unit_test(a_batch_of_any_game_equals_single_games),
        cmocka_unit_test(long_games_equal_single_games_under_any_draw_rules),
        cmocka_unit_test(the_smallest_boards_equal_single_games),
        cmocka_unit_test(a_win_rewards_the_actor_and_gives_the_final_observation),
        cmocka_unit_test(the_same_player_acts_again_to_remove),
        cmocka_unit_test(an_illegal_action_affects_no_other_game),
        cmocka_unit_test(a_kept_game_stays_finished_and_is_rewarded_once),
        cmocka_unit_test(every_buffer_is_optional),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
