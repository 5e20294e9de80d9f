/* actions.c: the two numberings of actions, and the symmetries of masks and observations. */
#include "batch/fixture.h"

#include <string.h>

static void morris_has_open_spiels_600_numbers(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    assert_int_equal(morris_rules_action_count(morris_game_rules(game)), 600);
    assert_int_equal(parse_action(game, "a7"), 0);
    assert_int_equal(parse_action(game, "g1"), 23);
    assert_int_equal(parse_action(game, "xd6"), 4);
    assert_int_equal(parse_action(game, "d6-d5"), 24 + 24 * 4 + 7);
    assert_int_equal(parse_action(game, "g1-d1"), 598);
    assert_int_equal(parse_action(game, "pass"), 24);
    assert_int_equal(parse_action(game, "d6-d5xd7"), MORRIS_ACTION_NONE);
    assert_int_equal(morris_rules_action(morris_game_rules(game), morris_step_place(24)), -1);
    assert_int_equal(morris_rules_action(morris_game_rules(game), MORRIS_TURN_NONE), -1);
    morris_game_free(game);
}

static void a_points_number_removes_only_when_a_removal_is_owed(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6");
    assert_string_equal(get_turn_text(game, morris_game_action_step(game, 3)), "b6");
    assert_ok(morris_game_play(game, "g7", nullptr));
    assert_string_equal(get_turn_text(game, morris_game_action_step(game, 3)), "xb6");
    assert_string_equal(get_turn_text(game, morris_game_action_step(game, 24)), "pass");
    assert_string_equal(get_turn_text(game, morris_game_action_step(game, 25)), "a7-d7");
    const morris_action none[] = {-1, 49, 599, 600, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < sizeof none / sizeof *none; i++)
        assert_int_equal(morris_game_action_step(game, none[i]), MORRIS_TURN_NONE);
    morris_game_free(game);
}

static void lists_stop_at_their_capacity(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    const morris_rules *rules = morris_game_rules(game);
    uint8_t bytes[3] = {9, 9, 9};
    int32_t images[3] = {9, 9, 9};
    assert_int_equal(morris_game_action_mask(game, bytes, 2), 90);
    assert_memory_equal(bytes, "\1\1\11", 3);
    assert_int_equal(morris_game_observation(game, bytes, 2), 26);
    assert_memory_equal(bytes, "\0\0\11", 3);
    assert_int_equal(morris_rules_action_symmetry(rules, 0, images, 2), 90);
    assert_int_equal(morris_rules_observation_symmetry(rules, 0, images, 2), 26);
    assert_int_equal(images[2], 9);
    assert_int_equal(morris_game_action_mask(game, nullptr, 99), 90);
    assert_int_equal(morris_rules_action_symmetry(rules, 8, images, 3), 0);
    assert_int_equal(morris_rules_observation_symmetry(rules, 8, images, 3), 0);
    morris_game_free(game);
}

static void assert_permutes(const int32_t *images, size_t count, const uint8_t *before,
                            const uint8_t *after)
{
    uint8_t permuted[MAX_ACTION_COUNT];
    memset(permuted, 0xaa, count);
    for (size_t i = 0; i < count; i++) {
        assert_in_range(images[i], 0, count - 1);
        permuted[images[i]] = before[i];
    }
    assert_memory_equal(permuted, after, count);
}

static void assert_symmetric(const morris_game *game, size_t symmetry)
{
    const morris_rules *rules = morris_game_rules(game);
    int32_t images[MAX_ACTION_COUNT];
    uint8_t before[MAX_ACTION_COUNT];
    uint8_t after[MAX_ACTION_COUNT];
    morris_game *image = nullptr;
    assert_ok(morris_game_copy(game, &image));
    assert_ok(morris_game_transform(image, symmetry));

    size_t count = morris_rules_action_symmetry(rules, symmetry, images, MAX_ACTION_COUNT);
    assert_int_equal(morris_game_action_mask(game, before, sizeof before), count);
    morris_game_action_mask(image, after, sizeof after);
    assert_permutes(images, count, before, after);

    count = morris_rules_observation_symmetry(rules, symmetry, images, MAX_ACTION_COUNT);
    assert_int_equal(morris_game_observation(game, before, sizeof before), count);
    morris_game_observation(image, after, sizeof after);
    assert_permutes(images, count, before, after);
    morris_game_free(image);
}

static void check_symmetries(const char *name, uint64_t seed)
{
    morris_game *game = make_game(name, nullptr, nullptr, nullptr);
    const morris_rules *rules = morris_game_rules(game);
    morris_action compact[MAX_ACTION_COUNT], images[MAX_ACTION_COUNT];
    size_t compact_count = morris_rules_list_compact_actions(rules, compact, MAX_ACTION_COUNT);
    bool is_compact[MAX_ACTION_COUNT] = {};
    for (size_t i = 0; i < compact_count; i++)
        is_compact[compact[i]] = true;
    for (size_t i = 0; i < 80; i++) {
        size_t symmetry = (seed >> 8) % morris_rules_symmetry_count(rules);
        assert_symmetric(game, symmetry);
        morris_rules_action_symmetry(rules, symmetry, images, MAX_ACTION_COUNT);
        for (size_t j = 0; j < compact_count; j++)
            assert_true(is_compact[images[compact[j]]]);
        if (morris_game_play_step(game, morris_game_random_step(game, &seed)))
            morris_game_reset(game);
    }
    morris_game_free(game);
}

static void symmetries_permute_masks_and_observations(void **)
{
    for_each_game(150, check_symmetries);
}

static size_t count_compact_actions(const char *game, const char *overrides)
{
    morris_rules *rules = load_rules(game, overrides);
    size_t count = morris_rules_list_compact_actions(rules, nullptr, 0);
    morris_rules_free(rules);
    return count;
}

static void the_compact_numbering_has_only_possible_actions(void **)
{
    assert_int_equal(count_compact_actions("qubic", nullptr), 64);
    assert_int_equal(count_compact_actions("morris", nullptr), 24 + 24 * 23);
    assert_int_equal(count_compact_actions("morris", "fly_at=0"), 24 + 2 * 32);
    assert_int_equal(count_compact_actions("morris", "fly_at=0, blocked=pass"), 24 + 2 * 32 + 1);
    /* A side that could fly with two men has already lost. */
    assert_int_equal(count_compact_actions("morris", "fly_at=2"), 24 + 2 * 32);
    const char *banned = "{points: [a, b, c], edges: [[a, b, c]], hand: 1, bans: [{to: b}, "
                         "{to: a, first_plies: 1}]}";
    assert_int_equal(count_compact_actions(banned, nullptr), 4); /* a, c, b-a and b-c. */
}

static void check_legal_actions(const char *name, uint64_t seed)
{
    morris_game *game = make_game(name, nullptr, nullptr, nullptr);
    morris_action to_full[MAX_ACTION_COUNT], full[MAX_ACTION_COUNT], compact[MAX_ACTION_COUNT];
    morris_step steps[MAX_ACTION_COUNT];
    morris_rules_list_compact_actions(morris_game_rules(game), to_full, MAX_ACTION_COUNT);
    for (size_t round = 0; round < 150; round++) {
        size_t count = morris_game_legal_steps(game, steps, MAX_ACTION_COUNT);
        assert_int_equal(morris_game_list_legal_actions(game, MORRIS_NUMBERING_FULL, full, count),
                         count);
        assert_int_equal(
            morris_game_list_legal_actions(game, MORRIS_NUMBERING_COMPACT, compact, count), count);
        for (size_t i = 0; i < count; i++) {
            assert_true(!i || full[i - 1] < full[i]);
            assert_int_equal(
                morris_game_check_step(game, morris_game_action_step(game, full[i]), nullptr), 0);
            assert_int_equal(to_full[compact[i]], full[i]);
        }
        if (!count) {
            morris_game_reset(game);
            continue;
        }
        size_t index = (seed + round * round * 7919) % count;
        morris_step expected = morris_game_action_step(game, full[index]);
        assert_ok(
            round % 2
                ? morris_game_play_action(game, MORRIS_NUMBERING_FULL, full[index], nullptr)
                : morris_game_play_action(game, MORRIS_NUMBERING_COMPACT, compact[index], nullptr));
        assert_int_equal(steps[morris_game_played_steps(game, steps, MAX_ACTION_COUNT) - 1],
                         expected);
    }
    morris_game_free(game);
}

static void both_numberings_list_and_play_the_legal_steps(void **)
{
    for_each_game(300, check_legal_actions);
}

static void an_illegal_action_fails_with_its_reason(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, "b2");
    const morris_action actions[] = {4, 50, -1};
    const morris_refusal expected[] = {MORRIS_REFUSAL_OCCUPIED, MORRIS_REFUSAL_MALFORMED,
                                       MORRIS_REFUSAL_MALFORMED};
    for (size_t i = 0; i < 3; i++) {
        morris_error *error = nullptr;
        assert_int_equal(
            morris_game_play_action(game, MORRIS_NUMBERING_COMPACT, actions[i], &error),
            MORRIS_E_ILLEGAL);
        assert_int_equal(morris_error_refusal(error), expected[i]);
        morris_error_free(error);
    }
    assert_string_equal(get_position_text(game), "....W.... b 3 4");
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(morris_has_open_spiels_600_numbers),
        cmocka_unit_test(a_points_number_removes_only_when_a_removal_is_owed),
        cmocka_unit_test(lists_stop_at_their_capacity),
        cmocka_unit_test(symmetries_permute_masks_and_observations),
        cmocka_unit_test(the_compact_numbering_has_only_possible_actions),
        cmocka_unit_test(both_numberings_list_and_play_the_legal_steps),
        cmocka_unit_test(an_illegal_action_fails_with_its_reason),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
