/* Limits, stopping, reports, and getting the same answer twice. */
#include "engine_helpers.h"

#include "rules/rules.h"

#include <pthread.h>
#include <stdatomic.h>

static const char *const openings[] = {"d6 d2", "a7 b6 d7 d6 a1 f6xa1 a1 c3 g7"};

static void answers_however_tight_the_limit(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        morris_game *game = make_game("morris", "protect=never", nullptr, openings[i]);
        morris_engine *engine = make_engine(game, 0);
        assert_int_equal(morris_game_removals_owed(game), i);
        get_best_turn(engine, game, LIMITS(.nodes = 1));
        get_best_turn(engine, game, LIMITS(.time_ms = 1));

        morris_stop *stop = nullptr;
        morris_analysis *analysis = nullptr;
        assert_ok(morris_stop_new(&stop));
        morris_stop_request(stop);
        assert_ok(morris_engine_analyse(engine, game, LIMITS(.nodes = UINT64_MAX), 2, stop, nullptr,
                                        nullptr, &analysis, nullptr));
        assert_int_equal(morris_analysis_nodes(analysis), 0);
        assert_int_equal(morris_analysis_count(analysis), 2);
        assert_ok(morris_game_play_turn(game, morris_analysis_turn(analysis, 0)));
        morris_analysis_free(analysis);

        /* The request was for that search alone. */
        analysis = run_analysis(engine, game, LIMITS(.nodes = 777), 1);
        assert_int_equal(morris_analysis_nodes(analysis), 777);
        morris_analysis_free(analysis);
        morris_stop_free(stop);
        morris_engine_free(engine);
        morris_game_free(game);
    }
}

typedef struct progress_counts {
    uint32_t count, last_depth;
} progress_counts;

static bool continue_until_depth_three(void *context, const morris_analysis *analysis)
{
    progress_counts *seen = context;
    seen->count += morris_analysis_depth(analysis) > seen->last_depth;
    seen->last_depth = morris_analysis_depth(analysis);
    assert_int_equal(morris_analysis_count(analysis), 3);
    return seen->last_depth < 3;
}

static void reports_each_depth_and_stops_on_request(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, openings[0]);
    morris_engine *engine = make_engine(game, 0);
    morris_analysis *stopped = nullptr;
    progress_counts seen = {};
    assert_ok(morris_engine_analyse(engine, game, LIMITS(.nodes = UINT64_MAX), 3, nullptr,
                                    continue_until_depth_three, &seen, &stopped, nullptr));
    assert_int_equal(seen.count, 3);
    morris_analysis *limited = run_analysis(engine, game, LIMITS(.depth = 3), 3);
    assert_int_equal(morris_analysis_depth(limited), 3);
    assert_int_equal(morris_analysis_nodes(limited), morris_analysis_nodes(stopped));
    morris_analysis_free(limited);
    morris_analysis_free(stopped);
    morris_engine_free(engine);
    morris_game_free(game);
}

typedef struct worker {
    pthread_t thread;
    morris_engine *engine;
    const morris_game *game;
    morris_search_options options;
    morris_stop *stop;
    atomic_bool running;
    morris_analysis *analysis;
} worker;

static bool signal_running(void *context, const morris_analysis *analysis)
{
    (void)analysis;
    atomic_store(&((worker *)context)->running, true);
    return true;
}

static void *run_worker(void *context)
{
    worker *self = context;
    morris_engine_analyse(self->engine, self->game, &self->options, 2, self->stop, signal_running,
                          self, &self->analysis, nullptr);
    return nullptr;
}

static void assert_same_analysis(const morris_analysis *a, const morris_analysis *b)
{
    assert_int_equal(morris_analysis_count(a), morris_analysis_count(b));
    assert_int_equal(morris_analysis_nodes(a), morris_analysis_nodes(b));
    for (size_t rank = 0; rank < morris_analysis_count(a); rank++) {
        assert_int_equal(morris_analysis_turn(a, rank), morris_analysis_turn(b, rank));
        assert_int_equal(morris_analysis_score(a, rank), morris_analysis_score(b, rank));
    }
}

static void stopping_one_engine_leaves_another_running(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, openings[0]);
    worker workers[2] = {{.options = *LIMITS(.nodes = UINT64_MAX)},
                         {.options = *LIMITS(.nodes = 20000)}};
    for (worker *at = workers; at < workers + 2; at++) {
        at->game = game;
        at->engine = make_engine(game, 0);
        assert_ok(morris_stop_new(&at->stop));
        assert_int_equal(pthread_create(&at->thread, nullptr, run_worker, at), 0);
    }
    while (!atomic_load(&workers[0].running))
        sched_yield();
    morris_stop_request(workers[0].stop);
    for (worker *at = workers; at < workers + 2; at++)
        assert_int_equal(pthread_join(at->thread, nullptr), 0);
    assert_int_equal(morris_analysis_count(workers[0].analysis), 2);
    morris_analysis *reference = run_analysis(workers[0].engine, game, &workers[1].options, 2);
    assert_same_analysis(workers[1].analysis, reference);
    morris_analysis_free(reference);
    for (worker *at = workers; at < workers + 2; at++) {
        morris_analysis_free(at->analysis);
        morris_stop_free(at->stop);
        morris_engine_free(at->engine);
    }
    morris_game_free(game);
}

static void the_answer_is_the_same_on_every_cpu_and_after_any_other_search(void **state)
{
    (void)state;
    static const char *const games[] = {"morris", "dara", "qubic"};
    rng_state rng = {7};
    for (size_t i = 0; i < 3; i++) {
        morris_game *game = make_game(games[i], nullptr, nullptr, nullptr);
        morris_engine *used = make_engine(game, 0);
        ((morris_rules *)morris_game_rules(game))->cpu = MRS_CPU_BASELINE;
        for (uint64_t seed = 0; seed < 12; seed++) {
            play_random_steps(game, &rng, 70);
            morris_engine *fresh = make_engine(game, 0);
            morris_analysis *a = run_analysis(used, game, LIMITS(.nodes = 2000, .seed = seed), 4);
            morris_analysis *b = run_analysis(fresh, game, LIMITS(.nodes = 2000, .seed = seed), 4);
            assert_same_analysis(a, b);
            morris_analysis_free(a);
            morris_analysis_free(b);
            morris_engine_free(fresh);
        }
        morris_engine_free(used);
        morris_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_however_tight_the_limit),
        cmocka_unit_test(reports_each_depth_and_stops_on_request),
        cmocka_unit_test(stopping_one_engine_leaves_another_running),
        cmocka_unit_test(the_answer_is_the_same_on_every_cpu_and_after_any_other_search)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
