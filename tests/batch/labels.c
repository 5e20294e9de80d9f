/* labels.c: exact values, samples, playouts and the engine's turns for a batch. */
#include "batch/fixture.h"

#include <math.h>
#include <stdlib.h>

static constexpr size_t SLOT_COUNT = 200;
static constexpr size_t MAX_TURN_COUNT = 512;

/* Higher is better for the player. */
static int get_preference(morris_value value, int32_t distance)
{
    return value == MORRIS_VALUE_WIN    ? 1000 - distance
           : value == MORRIS_VALUE_LOSS ? distance - 1000
                                        : 0;
}

static void assert_row(const morris_tables *tables, const morris_game *game,
                       const morris_value *values, const int32_t *distances)
{
    const morris_rules *rules = morris_game_rules(game);
    morris_turn turns[MAX_TURN_COUNT];
    morris_value turn_values[MAX_TURN_COUNT];
    int32_t turn_distances[MAX_TURN_COUNT];
    size_t count = 0;
    assert_ok(morris_tables_probe_turns(tables, game, turns, turn_values, turn_distances,
                                        MAX_TURN_COUNT, &count, nullptr));
    assert_in_range(count, 1, MAX_TURN_COUNT);
    morris_value best[MAX_ACTION_COUNT] = {MORRIS_VALUE_UNKNOWN};
    int32_t best_distance[MAX_ACTION_COUNT] = {};
    for (size_t i = 0; i < count; i++) {
        morris_step first = MORRIS_TURN_NONE;
        morris_turn_steps(turns[i], &first, 1);
        morris_action action = morris_rules_action(rules, first);
        if (!best[action] || get_preference(turn_values[i], turn_distances[i]) >
                                 get_preference(best[action], best_distance[action])) {
            best[action] = turn_values[i];
            best_distance[action] = turn_distances[i];
        }
    }
    for (size_t i = 0; i < morris_rules_action_count(rules); i++) {
        assert_int_equal(values[i], best[i]);
        assert_int_equal(distances[i], best[i] ? best_distance[i] : MORRIS_DISTANCE_NONE);
    }
}

static void compare_with_single_probes(const char *name, const char *overrides)
{
    batch_fixture fixture =
        create_fixture(name, overrides, SLOT_COUNT, (morris_batch_options){.random_steps = 30});
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(fixture.rules, nullptr, nullptr, &tables, nullptr));
    static morris_value values[SLOT_COUNT * 16 * 17];
    static int32_t distances[SLOT_COUNT * 16 * 17];
    for (int round = 0; round < 10; round++) {
        assert_ok(morris_batch_random_actions(fixture.batch, fixture.actions));
        size_t refused_count = 0;
        assert_ok(morris_batch_step(fixture.batch, fixture.actions, nullptr, &refused_count));
        assert_int_equal(refused_count, 0);
        assert_ok(morris_batch_probe_actions(fixture.batch, tables, values, distances, nullptr));
        for (size_t i = 0; i < SLOT_COUNT; i++)
            assert_row(tables, morris_batch_game(fixture.batch, i),
                       values + i * fixture.action_count, distances + i * fixture.action_count);
    }
    assert_ok(morris_batch_step(fixture.batch, fixture.actions, nullptr, nullptr));
    assert_ok(morris_batch_probe(fixture.batch, tables, values, distances, nullptr));
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        morris_value value = MORRIS_VALUE_UNKNOWN;
        int32_t distance = 0;
        const morris_game *game = morris_batch_game(fixture.batch, i);
        assert_ok(morris_tables_probe(tables, game, &value, &distance, nullptr));
        assert_true(value && values[i] == value && distances[i] == distance);
    }
    morris_tables_free(tables);
    destroy_fixture(&fixture);
}

static void labels_are_those_of_single_probes(void **)
{
    compare_with_single_probes("achi", "repetition=2");
    compare_with_single_probes("five-mens-morris", "hand=4");
}

static void tables_for_other_rules_are_rejected(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 1, (morris_batch_options){});
    morris_rules *other = load_rules("tapatan", nullptr);
    morris_tables *tables = nullptr;
    morris_value values[90];
    assert_ok(morris_solve(other, nullptr, nullptr, &tables, nullptr));
    assert_int_equal(morris_batch_probe(fixture.batch, tables, values, nullptr, nullptr),
                     MORRIS_E_MISMATCH);
    assert_int_equal(morris_batch_probe_actions(fixture.batch, tables, values, nullptr, nullptr),
                     MORRIS_E_MISMATCH);
    morris_tables_free(tables);
    morris_rules_free(other);
    destroy_fixture(&fixture);
}

static void the_compact_numbering_applies_to_action_labels(void **)
{
    batch_fixture fixture = create_fixture(
        "tic-tac-toe", nullptr, 2, (morris_batch_options){.numbering = MORRIS_NUMBERING_COMPACT});
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(fixture.rules, nullptr, nullptr, &tables, nullptr));
    set_slot(&fixture, 1, nullptr, "a3");
    morris_value values[2][9];
    assert_ok(morris_batch_probe_actions(fixture.batch, tables, values[0], nullptr, nullptr));
    for (size_t action = 1; action < 9; action++)
        assert_int_equal(values[1][action], action == 4 ? MORRIS_VALUE_DRAW : MORRIS_VALUE_LOSS);
    assert_int_equal(values[1][0], MORRIS_VALUE_UNKNOWN);
    morris_tables_free(tables);
    destroy_fixture(&fixture);
}

static int compare_hashes(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Samples the sectors in which the mover has one man on the board, and the opponent one or two. */
static void check_sample_uniformity(const char *game, size_t expected_position_count)
{
    const size_t size = 40 * expected_position_count;
    batch_fixture fixture = create_fixture(game, nullptr, size, (morris_batch_options){});
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(fixture.rules, nullptr, nullptr, &tables, nullptr));
    size_t sectors[16], sector_count = 0;
    for (size_t i = 0; i < morris_tables_sector_count(tables); i++) {
        morris_sector sector = {.struct_size = sizeof sector};
        assert_ok(morris_tables_sector(tables, i, &sector, nullptr));
        if (sector.mover_men == 1 && sector.other_men >= 1)
            sectors[sector_count++] = i;
    }
    assert_ok(morris_batch_sample_tables(fixture.batch, tables, sectors, sector_count, nullptr,
                                         nullptr, nullptr));
    assert_ok(morris_batch_observe(fixture.batch, &fixture.out));
    uint64_t *hashes = fixture.out.hashes;
    qsort(hashes, size, sizeof *hashes, compare_hashes);
    size_t position_count = 0;
    double chi_squared = 0;
    for (size_t start = 0, end = 0; start < size; start = end, position_count++) {
        while (end < size && hashes[end] == hashes[start])
            end++;
        chi_squared += pow((double)(end - start) - 40, 2) / 40;
    }
    assert_int_equal(position_count, expected_position_count);
    assert_true(chi_squared < (double)position_count + 4 * sqrt(2 * (double)position_count));
    morris_tables_free(tables);
    destroy_fixture(&fixture);
}

static void samples_are_uniform_over_positions(void **)
{
    /* Either side may be the mover. */
    check_sample_uniformity("achi", 2 * (size_t)(9 * 8 + 9 * 28));
}

static void samples_have_the_labels_of_probes(void **)
{
    batch_fixture fixture =
        create_fixture("five-mens-morris", "hand=4", SLOT_COUNT, (morris_batch_options){});
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(fixture.rules, nullptr, nullptr, &tables, nullptr));
    morris_value values[SLOT_COUNT], expected_values[SLOT_COUNT];
    int32_t distances[SLOT_COUNT], expected_distances[SLOT_COUNT];
    assert_ok(
        morris_batch_sample_tables(fixture.batch, tables, nullptr, 0, values, distances, nullptr));
    assert_ok(
        morris_batch_probe(fixture.batch, tables, expected_values, expected_distances, nullptr));
    assert_memory_equal(values, expected_values, sizeof values);
    assert_memory_equal(distances, expected_distances, sizeof distances);
    for (size_t i = 0; i < SLOT_COUNT; i++)
        assert_true(values[i] && !morris_game_outcome(morris_batch_game(fixture.batch, i)));
    size_t sector = morris_tables_sector_count(tables);
    assert_int_equal(
        morris_batch_sample_tables(fixture.batch, tables, &sector, 1, nullptr, nullptr, nullptr),
        MORRIS_E_ARGUMENT);
    assert_int_equal(
        morris_batch_sample_tables(fixture.batch, tables, &sector, 0, nullptr, nullptr, nullptr),
        MORRIS_E_NOT_FOUND);
    morris_tables_free(tables);
    destroy_fixture(&fixture);
}

static bool cancel_after_first_slot(void *, uint64_t finished_count, uint64_t total_count)
{
    assert_int_equal(total_count, 3000000);
    return finished_count < 1000000;
}

static void playouts_estimate_each_slots_mean_result(void **)
{
    batch_fixture fixture = create_fixture("tic-tac-toe", nullptr, 3, (morris_batch_options){});
    set_slot(&fixture, 1, "......... b 5 5", nullptr);
    set_slot(&fixture, 2, "WW.WBBB.. w 2 2", nullptr);
    float values[3];
    assert_ok(morris_batch_run_playouts(fixture.batch, 40000, nullptr, values, nullptr));
    /* In random tic-tac-toe, the first player wins 737 games of 1,260 and loses 363. */
    assert_float_equal(values[0], 374.0F / 1260, 0.02F);
    assert_float_equal(values[1], 374.0F / 1260, 0.02F);
    assert_true(values[0] != values[1]);
    /* c3 wins at once. After b1 or c1, Black wins on c3 or leaves it to White. */
    assert_float_equal(values[2], 1.0F / 3, 0.02F);
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 0)), "......... w 5 5");
    const morris_playout_options options = {sizeof options, .progress = cancel_after_first_slot};
    assert_int_equal(morris_batch_run_playouts(fixture.batch, 1000000, &options, values, nullptr),
                     MORRIS_E_CANCELLED);
    destroy_fixture(&fixture);
}

static void the_engine_chooses_a_turn_for_each_listed_slot(void **)
{
    batch_fixture fixture =
        create_fixture("morris", nullptr, 3, (morris_batch_options){.keep_finished = 1});
    set_slot(&fixture, 0, "WW...................BBB w 0 0", nullptr);
    set_slot(&fixture, 2, "W.W......W...........BBB w 0 0", nullptr);
    morris_engine *engine = nullptr;
    assert_ok(morris_engine_new(fixture.rules, nullptr, &engine, nullptr));
    const morris_search_options options = {sizeof options, .nodes = 2000};
    morris_action actions[2];
    morris_turn turns[2];
    assert_ok(morris_batch_search_turns(fixture.batch, (size_t[]){2, 0}, 2, engine, &options,
                                        actions, turns, nullptr));
    const morris_game *game = morris_batch_game(fixture.batch, 2);
    assert_int_equal(actions[0], parse_action(game, "a4-d7"));
    assert_memory_equal(get_turn_text(game, turns[0]), "a4-d7x", 6);
    assert_true(actions[1] == MORRIS_ACTION_NONE && turns[1] == MORRIS_TURN_NONE);
    morris_engine_free(engine);
    destroy_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_are_those_of_single_probes),
        cmocka_unit_test(tables_for_other_rules_are_rejected),
        cmocka_unit_test(the_compact_numbering_applies_to_action_labels),
        cmocka_unit_test(samples_are_uniform_over_positions),
        cmocka_unit_test(samples_have_the_labels_of_probes),
        cmocka_unit_test(playouts_estimate_each_slots_mean_result),
        cmocka_unit_test(the_engine_chooses_a_turn_for_each_listed_slot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
