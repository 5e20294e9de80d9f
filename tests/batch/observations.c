/* observations.c: the layout of observations and planes, and loading slots from observations. */
#include "batch/fixture.h"

#include <string.h>

/* Frees `game`. */
static void assert_observation(morris_game *game, const uint8_t *expected, size_t size)
{
    uint8_t observation[MAX_OBSERVATION_SIZE];
    assert_int_equal(morris_rules_observation_size(morris_game_rules(game)), size);
    assert_int_equal(morris_game_observation(game, observation, sizeof observation), size);
    assert_memory_equal(observation, expected, size);
    morris_game_free(game);
}

static void a_pending_removal_changes_the_observation(void **)
{
    uint8_t expected[56] = {1, 1, 1, [24 + 3] = 1, 1, [48] = 0, 6, 7, 1};
    assert_observation(make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7"), expected, 56);
    expected[48 + 3] = 0;
    assert_observation(make_game("morris", nullptr, "WWWBB................... w 6 7", nullptr),
                       expected, 56);
}

static void an_observation_is_relative_to_the_side_to_move(void **)
{
    const uint8_t expected[26] = {[9 + 4] = 1, [18] = 1, 4, 3};
    assert_observation(make_game("achi", nullptr, nullptr, "b2"), expected, 26);
}

static morris_game *make_game_with_reverse_moves(void)
{
    return make_game(
        "morris", "no_return=true, quiet_limit=99999",
        "WWW..................BBB b 0 0 quiet=70000 white_return=d7-d6 black_return=a1-a4",
        nullptr);
}

static void an_observation_holds_counters_and_reverse_moves(void **)
{
    uint8_t expected[152] = {[21] = 1, 1, 1, [24] = 1, 1, 1, [48] = 1};
    memcpy(expected + 53, (uint8_t[]){0x70, 0x11, 0x01}, 3); /* 70,000 is 0x011170. */
    expected[56 + 21] = expected[80 + 9] = expected[104 + 1] = expected[128 + 4] = 1;
    assert_observation(make_game_with_reverse_moves(), expected, 152);

    morris_game *game = make_game("umul-gonu", nullptr, nullptr, nullptr);
    uint8_t observation[18];
    assert_int_equal(morris_game_observation(game, observation, 18), 18);
    assert_int_equal(observation[2 * 5 + 4], 1);
    morris_game_free(game);
}

static void planes_hold_sets_and_scaled_numbers(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "g1 a7 b6 d7 d6 g7");
    float planes[7][24];
    assert_int_equal(morris_rules_count_planes(morris_game_rules(game)), 6);
    assert_int_equal(morris_game_get_planes(game, planes[0], 7 * (size_t)24), 6 * 24);
    for (int point = 0; point < 24; point++) {
        const float expected[] = {
            point < 3, point == 3 || point == 4 || point == 23, 1, 6.0F / 9, 6.0F / 9, 1};
        for (int plane = 0; plane < 6; plane++)
            assert_float_equal(planes[plane][point], expected[plane], 1e-6F);
    }
    morris_game_free(game);
}

static void planes_have_only_the_features_that_the_rules_use(void **)
{
    morris_rules *rules = load_rules("achi", nullptr);
    assert_int_equal(morris_rules_count_planes(rules), 5);
    morris_rules_free(rules);

    morris_game *game = make_game_with_reverse_moves();
    float planes[11][24];
    assert_int_equal(morris_game_get_planes(game, planes[0], 11 * (size_t)24), 11 * 24);
    assert_float_equal(planes[6][5], 70000.0F / 99999, 1e-6F);
    assert_true(planes[7][21] + planes[8][9] + planes[9][1] + planes[10][4] == 4);
    morris_game_free(game);
}

static void the_side_swap_gives_the_other_players_observation(void **)
{
    const char *overrides = "no_return=true";
    morris_game *games[] = {make_game("morris", overrides,
                                      "WWW..................BB. w 1 2 white_return=d7-d6", nullptr),
                            make_game("morris", overrides,
                                      "WWW..................BB. b 1 2 white_return=d7-d6",
                                      nullptr)};
    const morris_rules *rules = morris_game_rules(games[0]);
    uint8_t observations[2][152];
    float planes[2][10][24];
    for (int i = 0; i < 2; i++) {
        morris_game_observation(games[i], observations[i], 152);
        morris_game_get_planes(games[i], planes[i][0], 240);
    }
    int32_t images[152];
    assert_int_equal(morris_rules_list_side_swap(rules, false, images, 152), 152);
    for (int i = 0; i < 152; i++)
        assert_int_equal(observations[0][images[i]] ^ (i == 48), observations[1][i]);
    assert_int_equal(morris_rules_list_side_swap(rules, true, images, 152), 10);
    for (int i = 0; i < 10; i++)
        for (int point = 0; point < 24; point++)
            assert_true(planes[0][images[i]][point] + (float)(i == 2) == planes[1][i][point]);
    morris_game_free(games[0]);
    morris_game_free(games[1]);
}

/* An observation that lacked any state could not restore the position's text. */
static void check_round_trip(const char *game, uint64_t seed)
{
    constexpr size_t SLOT_COUNT = 4;
    const morris_batch_options options = {.seed = seed, .max_steps = 70};
    batch_fixture source = create_fixture(game, nullptr, SLOT_COUNT, options);
    batch_fixture loaded = create_fixture(game, nullptr, SLOT_COUNT, options);
    for (int round = 0; round < 100; round++) {
        step_randomly(&source, 1);
        morris_error *error = nullptr;
        if (morris_batch_load_slots(loaded.batch, nullptr, source.out.observations, SLOT_COUNT,
                                    &error))
            fail_msg("%s\n%s", morris_error_message(error), game);
        for (size_t i = 0; i < SLOT_COUNT; i++) {
            char expected[1024];
            morris_game_position(morris_batch_game(source.batch, i), expected, sizeof expected);
            assert_string_equal(get_position_text(morris_batch_game(loaded.batch, i)), expected);
            assert_int_equal(morris_game_hash(morris_batch_game(loaded.batch, i)),
                             source.out.hashes[i]);
        }
        for (size_t i = 0; i < SLOT_COUNT * source.plane_float_count; i++)
            assert_true(source.out.planes[i] >= 0 && source.out.planes[i] <= 1);
    }
    destroy_fixture(&source);
    destroy_fixture(&loaded);
}

static void an_observation_restores_the_whole_position(void **)
{
    for_each_game(300, check_round_trip);
}

static void assert_load_fails(const batch_fixture *fixture, const uint8_t *rows,
                              morris_status expected, const char *expected_text)
{
    morris_error *error = nullptr;
    assert_int_equal(morris_batch_load_slots(fixture->batch, nullptr, rows, 2, &error), expected);
    assert_non_null(strstr(morris_error_message(error), expected_text));
    morris_error_free(error);
    assert_string_equal(get_position_text(morris_batch_game(fixture->batch, 0)), "......... w 4 4");
}

static void an_invalid_row_is_named_and_changes_no_slot(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 2, (morris_batch_options){});
    const uint8_t valid[26] = {[9 + 4] = 1, [18] = 1, 4, 3};
    /* A doubly occupied point, a byte of 2, a third side, too many men, and unused counters. */
    const uint8_t changes[][2] = {{4, 1}, {13, 2}, {18, 2}, {19, 5}, {21, 1}, {22, 1}, {23, 1}};
    uint8_t rows[2][26];
    memcpy(rows[0], valid, 26);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        memcpy(rows[1], valid, 26);
        rows[1][changes[i][0]] = changes[i][1];
        assert_load_fails(&fixture, rows[0], MORRIS_E_NOTATION, "row 1 of observations");
    }
    memcpy(rows[1], (uint8_t[26]){[6] = 1, 1, [9] = 1, 1, 1, [18] = MORRIS_BLACK, 2, 1}, 26);
    assert_load_fails(&fixture, rows[0], MORRIS_E_ILLEGAL, "slot 1 is finished");
    assert_ok(morris_batch_load_slots(fixture.batch, &(size_t){1}, valid, 1, nullptr));
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 1)), "....W.... b 3 4");
    destroy_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pending_removal_changes_the_observation),
        cmocka_unit_test(an_observation_is_relative_to_the_side_to_move),
        cmocka_unit_test(an_observation_holds_counters_and_reverse_moves),
        cmocka_unit_test(planes_hold_sets_and_scaled_numbers),
        cmocka_unit_test(planes_have_only_the_features_that_the_rules_use),
        cmocka_unit_test(the_side_swap_gives_the_other_players_observation),
        cmocka_unit_test(an_observation_restores_the_whole_position),
        cmocka_unit_test(an_invalid_row_is_named_and_changes_no_slot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
