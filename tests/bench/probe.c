/* bench-probe: times opening a directory of tables, and probing positions from random games. */
#include <morris/morris.h>

#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int GAME_COUNT = 4000;
constexpr int HISTORY_GAME_COUNT = 200;
constexpr uint32_t MAX_GAME_TURNS = 60;
constexpr int CACHED_ROUND_COUNT = 50;

/* The mean microseconds of a probe; negative if one fails or is unknown. */
static double time_probes(const morris_tables *tables, morris_game *const *games, int count,
                          int rounds)
{
    double start = get_cpu_seconds();
    for (int i = 0; i < rounds * count; i++) {
        morris_value value = MORRIS_VALUE_UNKNOWN;
        if (morris_tables_probe(tables, games[i % count], &value, nullptr, nullptr) || !value)
            return -1;
    }
    return (get_cpu_seconds() - start) * 1e6 / (rounds * count);
}

static bool is_behind(const morris_game *game)
{
    morris_side side = morris_game_side(game);
    return morris_game_men(game, side) + morris_game_hand(game, side) <
           morris_game_men(game, !side) + morris_game_hand(game, !side);
}

/* Puts first the games whose side to move is behind in men, which a large game keeps as summaries.
 * Returns their number. */
static int partition_games(morris_game **games)
{
    int behind_count = 0;
    for (int i = 0; i < GAME_COUNT; i++) {
        morris_game *game = games[i];
        if (is_behind(game)) {
            games[i] = games[behind_count];
            games[behind_count++] = game;
        }
    }
    return behind_count;
}

static void print_row(const char *label, const morris_tables *small_cache_tables,
                      const morris_tables *large_cache_tables, morris_game *const *games, int count)
{
    if (count)
        printf("%4d %-6s uncached %8.2f us, cached %6.2f us\n", count, label,
               time_probes(small_cache_tables, games, count, 1),
               time_probes(large_cache_tables, games, count, CACHED_ROUND_COUNT));
}

/* Games that are not over, stopped after any number of turns. */
static bool make_games(const morris_rules *rules, morris_game **games)
{
    uint64_t seed = 1;
    for (uint32_t i = 0; i < GAME_COUNT; i++) {
        if (morris_game_new(rules, MORRIS_WHITE, &games[i]) ||
            morris_game_play_random(games[i], &seed, 8 + i % (MAX_GAME_TURNS - 8)))
            return false;
        if (morris_game_outcome(games[i]))
            morris_game_undo_turn(games[i]);
    }
    return true;
}

/* Restarts each game from its current position, so that a probe measures the tables alone. */
static bool clear_histories(morris_game **games)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        char text[1024];
        morris_game_position(games[i], text, sizeof text);
        if (morris_game_set_position(games[i], text, nullptr))
            return false;
    }
    return true;
}

/* A probe must prove that a win or loss survives the repetitions which the history allows. */
static bool time_probes_with_history(const morris_rules *rules, const char *directory,
                                     morris_game *const *games, morris_error **error)
{
    morris_tables *tables = nullptr;
    if (morris_tables_open(rules, directory, nullptr, &tables, error))
        return false;
    bool is_ok = time_probes(tables, games, HISTORY_GAME_COUNT, 1) >= 0;
    printf("%4d with history, second probe %8.2f us\n", HISTORY_GAME_COUNT,
           time_probes(tables, games, HISTORY_GAME_COUNT, 1));
    morris_tables_free(tables);
    return is_ok;
}

static bool run_benchmark(const morris_rules *rules, const char *directory, morris_game **games,
                          morris_error **error)
{
    /* A cache of 1 MiB holds hardly any of a large game's blocks. */
    morris_tables_options small = {.struct_size = sizeof small, .cache_mib = 1};
    morris_tables *small_cache_tables = nullptr;
    morris_tables *large_cache_tables = nullptr;
    double start = get_cpu_seconds();
    bool is_ok = !morris_tables_open(rules, directory, nullptr, &large_cache_tables, error);
    double open_seconds = get_cpu_seconds() - start;
    is_ok = is_ok && !morris_tables_open(rules, directory, &small, &small_cache_tables, error);
    double first_probe_us = is_ok ? time_probes(large_cache_tables, games, GAME_COUNT, 1) : -1;
    if (first_probe_us >= 0 && time_probes(small_cache_tables, games, GAME_COUNT, 1) >= 0) {
        printf("opening                 %8.2f us\n", open_seconds * 1e6);
        printf("first %d probes, each %8.2f us\n", GAME_COUNT, first_probe_us);
        print_row("all", small_cache_tables, large_cache_tables, games, GAME_COUNT);
        int behind_count = partition_games(games);
        print_row("behind", small_cache_tables, large_cache_tables, games, behind_count);
        print_row("others", small_cache_tables, large_cache_tables, games + behind_count,
                  GAME_COUNT - behind_count);
    }
    morris_tables_free(small_cache_tables);
    morris_tables_free(large_cache_tables);
    return first_probe_us >= 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: bench-probe GAME DIR\n", stderr);
        return 2;
    }
    static morris_game *games[GAME_COUNT];
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    bool is_ok = !morris_rules_open(argv[1], nullptr, &rules, &error) && make_games(rules, games) &&
                 time_probes_with_history(rules, argv[2], games, &error) &&
                 clear_histories(games) && run_benchmark(rules, argv[2], games, &error);
    if (!is_ok)
        fprintf(stderr, "%s\n",
                error ? morris_error_message(error) : "the tables must be complete and intact");
    for (int i = 0; i < GAME_COUNT; i++)
        morris_game_free(games[i]);
    morris_error_free(error);
    morris_rules_free(rules);
    return !is_ok;
}
