/* Concurrent use of the handles that the headers let threads share. `./dev tsan` runs this under
 * ThreadSanitizer. */
#include "support/temporary_files.h"
#include "support/testing.h"

#include <pthread.h>

enum {
    THREAD_COUNT = 4
};

typedef struct worker {
    const morris_game *game;
    const morris_tables *tables;
    uint64_t hash; /* Of every result. */
    bool failed;   /* cmocka's assertions work on the main thread only. */
} worker;

static void accumulate_result(worker *worker_state, uint64_t result)
{
    worker_state->hash = worker_state->hash * 1000003 + result;
}

static void *query_shared_game(void *argument)
{
    worker *worker_state = argument;
    for (int i = 0; i < 50; i++) {
        morris_rules *rules = morris_rules_retain(morris_game_rules(worker_state->game));
        morris_game *copy = nullptr;
        morris_record *record = nullptr;
        morris_playout_totals totals = {.struct_size = sizeof totals};
        uint64_t count = 0;
        worker_state->failed |= morris_game_copy(worker_state->game, &copy) ||
                                morris_record_new(worker_state->game, &record) ||
                                morris_game_play_random(copy, &worker_state->hash, 0) ||
                                morris_game_perft(worker_state->game, 2, nullptr, &count) ||
                                morris_game_playouts(worker_state->game, 2, nullptr, &totals);
        accumulate_result(worker_state,
                          count + totals.steps + morris_game_canonical_hash(worker_state->game));
        accumulate_result(worker_state, morris_game_hash(worker_state->game) +
                                            morris_game_occurrences(worker_state->game));
        accumulate_result(worker_state, morris_game_legal_turns(worker_state->game, nullptr, 0) +
                                            morris_game_diagram(worker_state->game, nullptr, 0));
        accumulate_result(worker_state, morris_rules_definition(rules, nullptr, 0) +
                                            morris_rules_fingerprint(rules));
        accumulate_result(worker_state, morris_record_pgn(record, nullptr, 0) +
                                            morris_rules_symmetry_count(rules));
        morris_record_free(record);
        morris_game_free(copy);
        morris_rules_free(rules);
    }
    return nullptr;
}

static void *probe_and_search(void *argument)
{
    worker *worker_state = argument;
    morris_engine_options engine_options = {sizeof engine_options, .hash_mib = 1, .no_solving = 1};
    morris_search_options search_options = {.struct_size = sizeof search_options, .nodes = 300};
    morris_engine *engine = nullptr;
    morris_game *game = nullptr;
    worker_state->failed |= morris_engine_new(morris_game_rules(worker_state->game),
                                              &engine_options, &engine, nullptr) ||
                            morris_engine_set_tables(engine, worker_state->tables, nullptr) ||
                            morris_game_copy(worker_state->game, &game);
    for (uint32_t i = 1; i < 100 && !worker_state->failed; i++) {
        morris_value value = MORRIS_VALUE_UNKNOWN;
        morris_turn turn = MORRIS_TURN_NONE;
        int32_t distance = 0;
        worker_state->failed |=
            morris_game_assign(game, worker_state->game) ||
            morris_game_play_random(game, &worker_state->hash, i) ||
            morris_tables_probe(worker_state->tables, game, &value, &distance, nullptr) ||
            value == MORRIS_VALUE_UNKNOWN;
        if (!morris_game_outcome(game))
            worker_state->failed |=
                morris_engine_best_turn(engine, game, &search_options, &turn, nullptr) != MORRIS_OK;
        accumulate_result(worker_state, turn + (uint64_t)value + (uint64_t)distance);
    }
    morris_game_free(game);
    morris_engine_free(engine);
    return nullptr;
}

/* The threads run before the single-threaded reference, so that they race on lazy initialization.
 */
static void assert_threads_agree(void *(*work)(void *), worker reference)
{
    pthread_t threads[THREAD_COUNT];
    worker workers[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i] = reference;
        assert_int_equal(pthread_create(&threads[i], nullptr, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
    work(&reference);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_false(workers[i].failed);
        assert_int_equal(workers[i].hash, reference.hash);
    }
}

static void threads_share_rules_and_a_const_game(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 a1 f6xa1 g7");
    assert_threads_agree(query_shared_game, (worker){.game = game});
    morris_game_free(game);
}

static void threads_solve_and_then_share_tables(void **state)
{
    morris_game *game = make_game("six-mens-morris", "hand=4", nullptr, nullptr);
    morris_solve_options solve = {.struct_size = sizeof solve, .threads = THREAD_COUNT};
    morris_verify_options verify = {.struct_size = sizeof verify, .threads = THREAD_COUNT};
    morris_tables_options small_cache = {sizeof small_cache, 1};
    morris_tables *tables = nullptr;
    verify.samples = 200;
    assert_ok(morris_solve(morris_game_rules(game), *state, &solve, nullptr, nullptr));
    assert_ok(morris_tables_open(morris_game_rules(game), *state, &small_cache, &tables, nullptr));
    assert_threads_agree(probe_and_search, (worker){.game = game, .tables = tables});
    assert_ok(morris_tables_verify(tables, &verify, nullptr, nullptr));
    morris_tables_free(tables);
    morris_game_free(game);
}

static void *request_stop(void *stop)
{
    morris_stop_request(stop);
    return nullptr;
}

typedef struct stop_thread {
    morris_stop *stop;
    pthread_t thread;
    bool started;
} stop_thread;

static bool start_stop_thread(void *context, const morris_analysis *analysis)
{
    stop_thread *context_state = context;
    if (!context_state->started && morris_analysis_depth(analysis) >= 3) {
        assert_int_equal(
            pthread_create(&context_state->thread, nullptr, request_stop, context_state->stop), 0);
        context_state->started = true;
    }
    return true;
}

static void another_thread_stops_an_unlimited_search(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    morris_search_options search_options = {.struct_size = sizeof search_options,
                                            .nodes = UINT64_MAX};
    morris_engine *engine = nullptr;
    morris_analysis *analysis = nullptr;
    stop_thread context_state = {};
    assert_ok(morris_stop_new(&context_state.stop));
    assert_ok(morris_engine_new(morris_game_rules(game), nullptr, &engine, nullptr));
    assert_ok(morris_engine_analyse(engine, game, &search_options, 1, context_state.stop,
                                    start_stop_thread, &context_state, &analysis, nullptr));
    assert_true(context_state.started);
    assert_int_equal(pthread_join(context_state.thread, nullptr), 0);
    assert_ok(morris_game_play_turn(game, morris_analysis_turn(analysis, 0)));
    morris_analysis_free(analysis);
    morris_stop_free(context_state.stop);
    morris_engine_free(engine);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_rules_and_a_const_game),
        cmocka_unit_test_setup_teardown(threads_solve_and_then_share_tables,
                                        set_up_temporary_directory, tear_down_temporary_directory),
        cmocka_unit_test(another_thread_stops_an_unlimited_search),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
