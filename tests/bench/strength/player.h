/* player.h: a turn-choosing strategy, created from a description on the command line. */
#ifndef BENCH_PLAYER_H
#define BENCH_PLAYER_H

#include "harness.h"

#define PLAYER_HELP                                                                             \
    "A PLAYER is a kind and its settings, such as engine,cpu=10,level=7.\n"                     \
    "  engine   this library: cpu, ms, nodes, depth, level, hash, tables=DIR, general\n"        \
    "  mcts     Monte Carlo tree search: cpu, nodes (playouts), exploration\n"                  \
    "  sanmill  Sanmill's UCI program: path=FILE, cpu, nodes\n"                                 \
    "  perfect  the shortest win, any draw or the longest loss: tables=DIR\n"                   \
    "  random   any legal turn\n"                                                               \
    "ms is milliseconds a turn by the clock. cpu is milliseconds of CPU time a turn, through\n" \
    "a node limit that follows the measured speed; it stays fair on a busy machine.\n"

typedef struct player player;

player *create_player(const morris_rules *rules, const char *description);
void free_player(player *self);

/* `seed` varies the choice; keep it for a whole game. */
morris_turn choose_turn(player *self, const morris_game *game, uint64_t seed);

/* Prints the mean CPU time and nodes that it has used for a turn. */
void print_player_usage(const player *self);

/* The resources used to choose one turn. */
typedef struct search_cost {
    uint64_t nodes;
    double seconds;
} search_cost;

/* `exploration` is the PUCT constant. Each step of a turn gets `playout_count` playouts.
 * cost->nodes counts those of the first step, so that the measured speed includes the time of
 * removals. */
typedef struct mcts_player mcts_player;
mcts_player *create_mcts_player(const morris_rules *rules, float exploration);
void free_mcts_player(mcts_player *self);
morris_turn choose_mcts_turn(mcts_player *self, const morris_game *game, uint64_t playout_count,
                             search_cost *cost);

/* Sanmill's UCI program in a child process, at full strength. */
typedef struct sanmill sanmill;
sanmill *start_sanmill(const char *path);
void stop_sanmill(sanmill *self);
morris_turn choose_sanmill_turn(sanmill *self, const morris_game *game, uint64_t nodes,
                                search_cost *cost);

#endif
