/* Probing through the public API: positions, turns, removals, draw rules, sectors and threads. */
#include "solver/solver_helpers.h"

#include <morris/explore.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

constexpr size_t MAX_TURN_COUNT = 512;

typedef struct turn_list {
    morris_turn turns[MAX_TURN_COUNT];
    morris_value values[MAX_TURN_COUNT];
    int32_t distances[MAX_TURN_COUNT];
    size_t count;
} turn_list;

static void probe_turns(const morris_tables *tables, const morris_game *game, turn_list *list)
{
    assert_ok(morris_tables_probe_turns(tables, game, list->turns, list->values, list->distances,
                                        MAX_TURN_COUNT, &list->count, nullptr));
}

static const char *get_turn_value_text(const morris_tables *tables, const morris_game *game,
                                       const char *turn)
{
    static char text[32];
    turn_list list;
    probe_turns(tables, game, &list);
    size_t i = 0;
    for (; list.turns[i] != parse_turn(game, turn); i++)
        assert_true(i + 1 < list.count);
    morris_value_text(list.values[i], list.distances[i], text, sizeof text);
    return text;
}

/* The turn that wins soonest, else draws, else loses latest. */
static size_t find_best_turn(const turn_list *list)
{
    size_t best = 0;
    int best_key = -10000;
    for (size_t i = 0; i < list->count; i++) {
        int key = list->values[i] == MORRIS_VALUE_WIN    ? 1000 - list->distances[i]
                  : list->values[i] == MORRIS_VALUE_LOSS ? list->distances[i] - 1000
                                                         : 0;
        if (key > best_key) {
            best_key = key;
            best = i;
        }
    }
    return best;
}

static void best_play_ends_achi_in_eleven_turns(void **state)
{
    (void)state;
    morris_tables *tables = solve_game("achi", nullptr, nullptr, nullptr);
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    turn_list list;
    for (int remaining = 11; remaining > 0; remaining--) {
        probe_turns(tables, game, &list);
        assert_int_equal(list.distances[find_best_turn(&list)], remaining);
        assert_ok(morris_game_play_turn(game, list.turns[find_best_turn(&list)]));
    }
    assert_int_equal(morris_game_outcome(game), MORRIS_OUTCOME_WHITE_WINS);
    assert_string_equal(get_game_value_text(tables, game), "loss 0");
    probe_turns(tables, game, &list);
    assert_int_equal(list.count, 0);
    morris_game_free(game);
    morris_tables_free(tables);
}

static void a_position_has_the_value_of_its_best_turn_even_mid_turn(void **state)
{
    (void)state;
    const char *overrides = "removals=per_line\nrepetition=0\nno_return=true\nhand=4";
    morris_tables *tables = solve_game("five-mens-morris", overrides, nullptr, nullptr);
    morris_game *game = make_game("five-mens-morris", overrides, nullptr, nullptr);
    uint64_t seed = 1;
    int mid_turn_count = 0;
    for (int step = 0; step < 4000; step++) {
        if (morris_game_outcome(game) || step % 80 == 0)
            morris_game_reset(game);
        turn_list list;
        morris_turn legal[MAX_TURN_COUNT];
        probe_turns(tables, game, &list);
        assert_int_equal(list.count, morris_game_legal_turns(game, legal, MAX_TURN_COUNT));
        assert_memory_equal(list.turns, legal, list.count * sizeof *legal);
        char best[32];
        morris_value_text(list.values[find_best_turn(&list)], list.distances[find_best_turn(&list)],
                          best, sizeof best);
        assert_string_equal(get_game_value_text(tables, game), best);
        assert_string_not_equal(best, "unknown");
        mid_turn_count += morris_game_removals_owed(game) > 0;
        assert_ok(morris_game_play_step(game, morris_game_random_step(game, &seed)));
    }
    assert_true(mid_turn_count > 10);
    morris_game_free(game);
    morris_tables_free(tables);
}

static void missing_sectors_are_unknown(void **state)
{
    morris_tables *tables = solve_game("morris", nullptr, *state, SOLVE_OPTIONS(.max_men = 6));
    assert_string_equal(get_position_value_text(tables, ".....B..B....WW...WB.... b 0 0"),
                        "win 15");
    assert_string_equal(get_position_value_text(tables, "W....B..B....WW...WB.... b 0 0"),
                        "unknown");
    assert_string_equal(get_position_value_text(tables, "........................ w 3 9"),
                        "unknown");
    morris_game *game = make_game("morris", nullptr, "WW.......BB.B.WW........ w 0 0", nullptr);
    assert_string_equal(get_turn_value_text(tables, game, "g4-g7xa4"), "win 1");
    assert_string_equal(get_turn_value_text(tables, game, "g4-g1"), "unknown");
    morris_game_free(game);
    morris_tables_free(tables);
}

/* Malom gives this position as a win in 15, so 14 quiet turns can come before the last. */
static void a_win_that_outlasts_the_quiet_limit_is_unsure(void **state)
{
    (void)state;
    static const struct {
        const char *overrides, *fields, *value;
    } cases[] = {{"quiet_limit=15", "", "win 15"},
                 {"quiet_limit=14", "", "unsure win 15"},
                 {"quiet_limit=20", " quiet=5", "win 15"},
                 {"quiet_limit=20", " quiet=6", "unsure win 15"}};
    morris_tables *tables = solve_game("morris", nullptr, nullptr, SOLVE_OPTIONS(.max_men = 6));
    morris_tables *values =
        solve_game("morris", nullptr, nullptr, SOLVE_OPTIONS(.max_men = 6, .values_only = 1));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char position[64];
        snprintf(position, sizeof position, ".....B..B....WW...WB.... b 0 0%s", cases[i].fields);
        morris_game *game = make_game("morris", cases[i].overrides, position, nullptr);
        assert_string_equal(get_game_value_text(tables, game), cases[i].value);
        assert_string_equal(get_game_value_text(values, game), "unsure win");
        turn_list list;
        probe_turns(tables, game, &list);
        while (list.distances[--list.count] != 15)
            assert_true(list.count > 0);
        assert_int_equal(list.values[list.count],
                         i % 2 ? MORRIS_VALUE_UNSURE_WIN : MORRIS_VALUE_WIN);
        morris_game_free(game);
    }
    morris_tables_free(tables);
    morris_tables_free(values);
}

/* Achi's 11 turns are 8 placings, two quiet turns and the last. */
static void placings_do_not_count_towards_that_limit(void **state)
{
    (void)state;
    for (int limit = 2; limit <= 3; limit++) {
        morris_tables *tables =
            solve_game("achi", limit == 2 ? "quiet_limit=2" : "quiet_limit=3", nullptr, nullptr);
        assert_string_equal(get_position_value_text(tables, nullptr),
                            limit == 2 ? "unsure win 11" : "win 11");
        morris_tables_free(tables);
    }
}

static void a_turn_that_repeats_once_too_often_is_a_draw(void **state)
{
    (void)state;
    morris_tables *tables = solve_game("morris", nullptr, nullptr, SOLVE_OPTIONS(.max_men = 6));
    morris_game *game =
        make_game("morris", nullptr, "WW.......B..B..W.....B.. w 0 0", "c3-d3 a1-d1 d3-c3");
    assert_string_equal(get_turn_value_text(tables, game, "d1-a1"), "loss 2");
    assert_ok(morris_game_play(game, "d1-a1 c3-d3 a1-d1 d3-c3", nullptr));
    assert_string_equal(get_turn_value_text(tables, game, "d1-a1"), "draw");
    assert_ok(morris_game_play(game, "d1-a1", nullptr));
    assert_string_equal(get_game_value_text(tables, game), "draw");
    morris_game_free(game);
    morris_tables_free(tables);
}

/* The tables say "win 7", but Black can then repeat a position for the third time. */
static void a_position_agrees_with_its_turns_after_repetitions(void **state)
{
    (void)state;
    morris_tables *tables = solve_game("six-mens-morris", nullptr, nullptr, nullptr);
    morris_game *game = make_game("six-mens-morris", nullptr, "WB.WBB.W.BWBWW.. b 0 0",
                                  "e3-e5 a1-a3 e5-e3 a3-a1 e3-e1 a5-a3 e1-e3");
    assert_string_equal(get_position_value_text(tables, get_position_text(game)), "win 7");
    turn_list list;
    probe_turns(tables, game, &list);
    assert_int_equal(list.values[find_best_turn(&list)], MORRIS_VALUE_DRAW);
    assert_string_equal(get_game_value_text(tables, game), "draw");
    morris_game_free(game);
    morris_tables_free(tables);
}

/* Of tic-tac-toe's 126 full boards, 16 are drawn, and in 62 the last mover alone has a line. */
static void sectors_count_every_arrangement(void **state)
{
    (void)state;
    morris_tables *tables = solve_game("tic-tac-toe", nullptr, nullptr, nullptr);
    assert_int_equal(morris_tables_sector_count(tables), 10);
    morris_sector sector = {.struct_size = sizeof sector};
    assert_ok(morris_tables_sector(tables, 0, &sector, nullptr));
    assert_true(sector.mover_men == 4 && sector.other_men == 5 && sector.mover_hand == 1);
    assert_true(sector.wins == 0 && sector.draws == 16 && sector.losses == 62);
    assert_true(sector.longest_win == MORRIS_DISTANCE_NONE && sector.longest_loss == 0);
    assert_true(sector.solved && sector.side == MORRIS_SIDE_NONE);
    assert_int_equal(morris_tables_sector(tables, 10, &sector, nullptr), MORRIS_E_ARGUMENT);
    morris_tables_free(tables);
}

typedef struct probe_worker {
    morris_tables *tables;
    uint64_t seed, checksum;
} probe_worker;

static void *run_probe_worker(void *argument)
{
    probe_worker *worker = argument;
    morris_game *game = nullptr;
    morris_game_new(morris_tables_rules(worker->tables), MORRIS_WHITE, &game);
    for (int turn = 0; turn < 6000; turn++) {
        if (turn % 30 == 0)
            morris_game_reset(game);
        morris_game_play_turn(game, morris_game_random_turn(game, &worker->seed));
        morris_value value = 0;
        int32_t distance = 0;
        morris_status status =
            morris_tables_probe(worker->tables, game, &value, &distance, nullptr);
        worker->checksum =
            worker->checksum * 1000003 + (uint64_t)(status * 5000 + value * 300 + distance);
    }
    morris_game_free(game);
    morris_tables_free(worker->tables);
    return nullptr;
}

static void threads_can_share_tables_and_a_small_cache(void **state)
{
    morris_tables *solved = solve_game("six-mens-morris", nullptr, nullptr, nullptr);
    morris_tables_free(solve_game("six-mens-morris", nullptr, *state, nullptr));
    morris_tables *shared = nullptr;
    morris_tables_options options = {.struct_size = sizeof options, .cache_mib = 1};
    assert_ok(morris_tables_open(morris_tables_rules(solved), *state, &options, &shared, nullptr));
    probe_worker workers[4];
    pthread_t threads[4];
    for (unsigned i = 0; i < 4; i++) {
        workers[i] = (probe_worker){morris_tables_retain(shared), i, 0};
        assert_int_equal(pthread_create(&threads[i], nullptr, run_probe_worker, &workers[i]), 0);
    }
    morris_tables_free(shared);
    for (unsigned i = 0; i < 4; i++) {
        probe_worker reference = {morris_tables_retain(solved), i, 0};
        run_probe_worker(&reference);
        pthread_join(threads[i], nullptr);
        assert_true(workers[i].checksum == reference.checksum);
    }
    morris_tables_free(solved);
}

static void invalid_arguments_are_rejected(void **state)
{
    morris_tables *tables = solve_game("achi", nullptr, nullptr, nullptr);
    morris_game *game = make_game("tapatan", nullptr, nullptr, nullptr);
    morris_error *error = nullptr;
    morris_value value = MORRIS_VALUE_DRAW;
    size_t count = 0;
    assert_failed(morris_tables_probe(tables, game, &value, nullptr, &error), &error,
                  MORRIS_E_MISMATCH, "other rules");
    assert_int_equal(value, MORRIS_VALUE_UNKNOWN);
    assert_int_equal(
        morris_tables_probe_turns(tables, game, nullptr, nullptr, nullptr, 0, &count, nullptr),
        MORRIS_E_MISMATCH);
    assert_int_equal(morris_tables_probe(nullptr, game, &value, nullptr, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_tables_probe(tables, game, nullptr, nullptr, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_tables_sector_count(nullptr), 0);
    assert_int_equal(morris_value_text(6, 1, nullptr, 0), 0);
    morris_tables *opened = nullptr;
    const morris_rules *rules = morris_game_rules(game);
    assert_failed(morris_tables_open(rules, *state, nullptr, &opened, &error), &error,
                  MORRIS_E_NOT_FOUND, "holds no tables");
    assert_failed(morris_tables_open(rules, join_path(*state, "none"), nullptr, &opened, &error),
                  &error, MORRIS_E_NOT_FOUND, "none");
    morris_game_free(game);
    morris_tables_free(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_play_ends_achi_in_eleven_turns),
        cmocka_unit_test(a_position_has_the_value_of_its_best_turn_even_mid_turn),
        directory_test(missing_sectors_are_unknown),
        cmocka_unit_test(a_win_that_outlasts_the_quiet_limit_is_unsure),
        cmocka_unit_test(placings_do_not_count_towards_that_limit),
        cmocka_unit_test(a_turn_that_repeats_once_too_often_is_a_draw),
        cmocka_unit_test(a_position_agrees_with_its_turns_after_repetitions),
        cmocka_unit_test(sectors_count_every_arrangement),
        directory_test(threads_can_share_tables_and_a_small_cache),
        directory_test(invalid_arguments_are_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
