/* player.c: parses a player's description, and measures the resources that it uses. */
#include "player.h"

#include "timing.h"

#include <morris/explore.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr float DEFAULT_EXPLORATION = 4;

typedef morris_turn strategy_fn(player *self, const morris_game *game, uint64_t seed,
                                search_cost *cost);

struct player {
    const char *description;
    strategy_fn *strategy;
    double cpu_ms;
    morris_search_options limits;
    morris_engine_options engine_options;
    morris_engine *engine;
    morris_tables *tables;
    sanmill *sanmill_process;
    mcts_player *mcts;
    float exploration;
    search_cost recent, total;
    uint64_t turns;
};

static morris_turn choose_by_engine(player *self, const morris_game *game, uint64_t seed,
                                    search_cost *cost)
{
    morris_analysis *analysis = nullptr;
    morris_error *error = nullptr;
    self->limits.seed = seed;
    check_status(morris_engine_analyse(self->engine, game, &self->limits, 1, nullptr, nullptr,
                                       nullptr, &analysis, &error),
                 &error);
    morris_turn turn = morris_analysis_turn(analysis, 0);
    cost->nodes = morris_analysis_nodes(analysis);
    morris_analysis_free(analysis);
    return turn;
}

static morris_turn choose_by_mcts(player *self, const morris_game *game, uint64_t seed,
                                  search_cost *cost)
{
    (void)seed;
    return choose_mcts_turn(self->mcts, game, self->limits.nodes, cost);
}

static morris_turn choose_by_sanmill(player *self, const morris_game *game, uint64_t seed,
                                     search_cost *cost)
{
    (void)seed;
    return choose_sanmill_turn(self->sanmill_process, game, self->limits.nodes, cost);
}

static morris_turn choose_at_random(player *self, const morris_game *game, uint64_t seed,
                                    search_cost *cost)
{
    (void)cost;
    seed += self->turns << 32;
    return morris_game_random_turn(game, &seed);
}

static morris_turn choose_perfectly(player *self, const morris_game *game, uint64_t seed,
                                    search_cost *cost)
{
    (void)cost;
    seed += self->turns * 0x9e3779b97f4a7c15U;
    turn_values probed = probe_turn_values(self->tables, game);
    morris_turn turn = MORRIS_TURN_NONE;
    int32_t shortest = INT32_MAX;
    uint32_t tie_count = 0;
    for (size_t i = 0; i < probed.count; i++) {
        int32_t distance =
            probed.best == MORRIS_VALUE_WIN ? probed.distances[i] : -probed.distances[i];
        if (probed.values[i] != probed.best || distance > shortest)
            continue;
        tie_count = distance < shortest ? 1 : tie_count + 1;
        shortest = distance;
        if (get_random_below(&seed, tie_count) == 0)
            turn = probed.turns[i];
    }
    free_turn_values(&probed);
    return turn;
}

static void apply_setting(player *self, const morris_rules *rules, char *key)
{
    char *value = key + strcspn(key, "=");
    if (*value)
        *value++ = '\0';
    uint64_t number = strtoull(value, nullptr, 10);
    if (strcmp(key, "cpu") == 0)
        self->cpu_ms = strtod(value, nullptr);
    else if (strcmp(key, "exploration") == 0)
        self->exploration = strtof(value, nullptr);
    else if (strcmp(key, "ms") == 0)
        self->limits.time_ms = (uint32_t)number;
    else if (strcmp(key, "nodes") == 0)
        self->limits.nodes = number;
    else if (strcmp(key, "depth") == 0)
        self->limits.depth = (uint32_t)number;
    else if (strcmp(key, "level") == 0)
        self->limits.level = (uint32_t)number;
    else if (strcmp(key, "hash") == 0)
        self->engine_options.hash_mib = (uint32_t)number;
    else if (strcmp(key, "general") == 0)
        self->engine_options.general_evaluation = self->engine_options.no_solving = 1;
    else if (strcmp(key, "tables") == 0)
        self->tables = open_tables(rules, value);
    else if (strcmp(key, "path") == 0)
        self->sanmill_process = start_sanmill(value);
    else
        exit_with_error("unknown setting '%s'\n%s", key, PLAYER_HELP);
}

static strategy_fn *select_strategy(player *self, const morris_rules *rules, const char *kind)
{
    bool has_limit = self->cpu_ms > 0 || self->limits.nodes;

    if (strcmp(kind, "mcts") == 0 && has_limit) {
        self->mcts = create_mcts_player(rules, self->exploration);
        return choose_by_mcts;
    }
    if (strcmp(kind, "sanmill") == 0 && has_limit && self->sanmill_process)
        return choose_by_sanmill;
    if (strcmp(kind, "perfect") == 0 && self->tables)
        return choose_perfectly;
    if (strcmp(kind, "random") == 0)
        return choose_at_random;
    if (strcmp(kind, "engine") != 0)
        exit_with_error("player '%s' has an unknown kind or lacks a setting\n%s", self->description,
                        PLAYER_HELP);
    morris_error *error = nullptr;
    check_status(morris_engine_new(rules, &self->engine_options, &self->engine, &error), &error);
    check_status(morris_engine_set_tables(self->engine, self->tables, &error), &error);
    return choose_by_engine;
}

player *create_player(const morris_rules *rules, const char *description)
{
    player *self = allocate_zeroed(1, sizeof *self);
    *self = (player){.description = description,
                     .limits.struct_size = sizeof self->limits,
                     .engine_options.struct_size = sizeof self->engine_options,
                     .exploration = DEFAULT_EXPLORATION,
                     .recent = {.nodes = 100, .seconds = 0.001}};
    size_t size = strlen(description) + 1;
    char *copy = memcpy(allocate_zeroed(size, 1), description, size), *rest = copy;
    const char *kind = strsep(&rest, ",");
    while (rest)
        apply_setting(self, rules, strsep(&rest, ","));
    self->strategy = select_strategy(self, rules, kind);
    free(copy);
    return self;
}

void free_player(player *self)
{
    morris_engine_free(self->engine);
    morris_tables_free(self->tables);
    if (self->mcts)
        free_mcts_player(self->mcts);
    if (self->sanmill_process)
        stop_sanmill(self->sanmill_process);
    free(self);
}

morris_turn choose_turn(player *self, const morris_game *game, uint64_t seed)
{
    if (self->cpu_ms > 0) {
        double speed = (double)self->recent.nodes / self->recent.seconds;
        self->limits.nodes = 1 + (uint64_t)(speed * self->cpu_ms / 1000);
    }
    search_cost cost = {};
    double start = get_cpu_seconds();
    morris_turn turn = self->strategy(self, game, seed, &cost);
    if (!self->sanmill_process)
        cost.seconds = get_cpu_seconds() - start;
    /* A search that ended early measures its fixed overhead, not its speed. */
    if (2 * cost.nodes > self->limits.nodes) {
        self->recent.nodes = self->recent.nodes * 7 / 8 + cost.nodes;
        self->recent.seconds = self->recent.seconds * 7 / 8 + cost.seconds;
    }
    self->total.nodes += cost.nodes;
    self->total.seconds += cost.seconds;
    self->turns++;
    return turn;
}

void print_player_usage(const player *self)
{
    double turns = self->turns ? (double)self->turns : 1;
    printf("%s: %.2f ms of CPU and %.0f nodes a turn\n", self->description,
           1000 * self->total.seconds / turns, (double)self->total.nodes / turns);
}
