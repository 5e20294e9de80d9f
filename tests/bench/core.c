/* bench-core [SECONDS [GAME...]]: the rates of the calls on a game, for every shipped game or for
 * those named. Each figure is the best of several runs of SECONDS of CPU time. */
#include <morris/morris.h>

#include "benchmark.h"

#include <stdio.h>
#include <stdlib.h>

constexpr uint64_t STEPS_PER_CALL = 20000; /* Of each benchmark that loops over steps. */
constexpr int MAX_TURNS = 400;             /* Of one random game. */
constexpr uint64_t MIN_PERFT_LEAVES = 2000000;

struct benchmark_fixture {
    const char *name;
    morris_game *start, *game;
    morris_turn *list;
    size_t capacity;
    uint64_t seed;
    uint32_t depth;
};

typedef size_t (*list_fn)(const morris_game *, morris_turn *, size_t);
typedef morris_status (*play_fn)(morris_game *, morris_turn);

static inline uint64_t play_random_games(benchmark_fixture *fixture, list_fn list, play_fn play,
                                         bool copies_each_step)
{
    uint64_t step_count = 0;
    while (step_count < STEPS_PER_CALL) {
        morris_game_reset(fixture->game);
        size_t count = 0;
        for (int i = 0;
             i < MAX_TURNS && (count = list(fixture->game, fixture->list, fixture->capacity));
             i++) {
            morris_game *parent = copies_each_step ? fixture->game : nullptr;
            if (parent)
                require_success(morris_game_copy(parent, &fixture->game));
            require_success(
                play(fixture->game, fixture->list[choose_random_index(&fixture->seed, count)]));
            if (parent)
                morris_game_free(parent);
            step_count++;
        }
    }
    return step_count;
}

static uint64_t play_steps(benchmark_fixture *fixture)
{
    return play_random_games(fixture, morris_game_legal_steps, morris_game_play_step, false);
}

static uint64_t play_turns(benchmark_fixture *fixture)
{
    return play_random_games(fixture, morris_game_legal_turns, morris_game_play_turn, false);
}

static uint64_t copy_before_each_step(benchmark_fixture *fixture)
{
    return play_random_games(fixture, morris_game_legal_steps, morris_game_play_step, true);
}

static uint64_t run_playouts(benchmark_fixture *fixture)
{
    morris_playout_options options = {
        .struct_size = sizeof options, .max_turns = MAX_TURNS, .seed = fixture->seed++};
    morris_playout_totals totals = {.struct_size = sizeof totals};
    require_success(morris_game_playouts(fixture->start, 1000, &options, &totals));
    return totals.steps;
}

static uint64_t run_perft(const benchmark_fixture *fixture, uint32_t play_leaves)
{
    morris_perft_options options = {.struct_size = sizeof options, .play_leaves = play_leaves};
    uint64_t count = 0;
    require_success(morris_game_perft(fixture->start, fixture->depth, &options, &count));
    return count;
}

static uint64_t run_perft_playing_leaves(benchmark_fixture *fixture)
{
    return run_perft(fixture, 1);
}

static uint64_t run_perft_counting_leaves(benchmark_fixture *fixture)
{
    return run_perft(fixture, 0);
}

static uint64_t copy_start(benchmark_fixture *fixture)
{
    size_t count = morris_game_legal_steps(fixture->start, fixture->list, fixture->capacity);
    for (uint64_t i = 0; i < STEPS_PER_CALL; i++) {
        morris_game *copy = nullptr;
        require_success(morris_game_copy(fixture->start, &copy));
        require_success(
            morris_game_play_step(copy, fixture->list[choose_random_index(&fixture->seed, count)]));
        morris_game_free(copy);
    }
    return STEPS_PER_CALL;
}

static uint64_t assign_start(benchmark_fixture *fixture)
{
    size_t count = morris_game_legal_steps(fixture->start, fixture->list, fixture->capacity);
    for (uint64_t i = 0; i < STEPS_PER_CALL; i++) {
        require_success(morris_game_assign(fixture->game, fixture->start));
        require_success(morris_game_play_step(
            fixture->game, fixture->list[choose_random_index(&fixture->seed, count)]));
    }
    return STEPS_PER_CALL;
}

static uint64_t load_rules(benchmark_fixture *fixture)
{
    morris_rules *rules = nullptr;
    require_success(morris_rules_open(fixture->name, nullptr, &rules, nullptr));
    morris_rules_free(rules);
    return 1;
}

/* Selects the smallest depth with MIN_PERFT_LEAVES leaves, or else the greatest with any. */
static void choose_depth(benchmark_fixture *fixture)
{
    fixture->depth = 1;
    for (uint64_t leaves = run_perft_counting_leaves(fixture);
         leaves < MIN_PERFT_LEAVES && fixture->depth < 100;) {
        fixture->depth++;
        leaves = run_perft_counting_leaves(fixture);
        if (!leaves) {
            fixture->depth--;
            return;
        }
    }
}

static void measure_game(const char *name, double seconds)
{
    morris_rules *rules = nullptr;
    require_success(morris_rules_open(name, nullptr, &rules, nullptr));
    benchmark_fixture fixture = {
        .name = name, .capacity = morris_rules_max_turns(rules), .seed = 1};
    fixture.list = calloc(fixture.capacity, sizeof *fixture.list);
    require_success(fixture.list ? MORRIS_OK : MORRIS_E_MEMORY);
    require_success(morris_game_new(rules, MORRIS_WHITE, &fixture.start));
    require_success(morris_game_outcome(fixture.start)
                        ? MORRIS_E_ILLEGAL
                        : morris_game_copy(fixture.start, &fixture.game));
    choose_depth(&fixture);

    static const benchmark_fn benchmarks[] = {play_steps,
                                              play_turns,
                                              run_playouts,
                                              run_perft_playing_leaves,
                                              run_perft_counting_leaves,
                                              copy_start,
                                              assign_start,
                                              copy_before_each_step};
    printf("%-20s", name);
    for (size_t i = 0; i < sizeof benchmarks / sizeof *benchmarks; i++)
        printf(" %9.1f", measure_max_rate(benchmarks[i], &fixture, seconds) / 1e6);
    printf(" %9.0f\n", 1e6 / measure_max_rate(load_rules, &fixture, seconds));
    free(fixture.list);
    morris_game_free(fixture.start);
    morris_game_free(fixture.game);
    morris_rules_free(rules);
}

int main(int argc, char **argv)
{
    double seconds = argc > 1 ? strtod(argv[1], nullptr) : 0.1;
    if (!(seconds > 0)) {
        fputs("usage: bench-core [SECONDS [GAME...]]\n", stderr);
        return 2;
    }
    printf("%-20s %9s %9s %9s %9s %9s %9s %9s %9s %9s\n", "millions a second", "steps", "turns",
           "playouts", "perft", "bulk", "copy new", "assign", "copy mid", "load, us");
    for (int i = 2; i < argc; i++)
        measure_game(argv[i], seconds);
    for (size_t i = 0; argc <= 2 && i < morris_shipped_count(); i++)
        measure_game(morris_shipped_name(i), seconds);
    return 0;
}
