/* oracle.h: true values in a game with its history and draw rules, for small games.
 *
 * It uses no tables and no search code of the library, only the public calls that play a game. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "support/testing.h"

typedef struct exact_value {
    morris_value value; /* A win, draw or loss. */
    int32_t distance;   /* MORRIS_DISTANCE_NONE for a draw. */
} exact_value;

typedef struct oracle oracle;

/* Enumerates every state, quiet count included, that can follow from the position of `start`, whose
 * rules must have `repetition=0`. It takes ownership of `start`. Null if there are more than
 * `max_state_count`. */
oracle *create_oracle(morris_game *start, uint32_t max_state_count);
void free_oracle(oracle *self);

/* Whether some state is a win that takes at least four turns. Call it before solve_for_history().
 */
bool has_long_win(oracle *self);

/* Solves all states for the history of `game`, in which the `repetition`th occurrence draws.
 * `game` began at the oracle's start, and is not over. */
void solve_for_history(oracle *self, const morris_game *game, uint32_t repetition);

/* The value of that game's position, and of a turn or step for its player. */
exact_value get_true_value(oracle *self);
exact_value get_true_turn_value(oracle *self, morris_turn turn);

/* Whether `side` can force a win within `turn_count` turns, by minimax over the game itself. Unlike
 * the oracle it assumes nothing about repetition, but it takes exponential time. */
bool can_win_within(morris_game *game, morris_side side, int turn_count);

#endif
