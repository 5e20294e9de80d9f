/* engine_helpers.h: shorthands for using an engine. Each fails the test on an error. */
#ifndef TESTS_ENGINE_HELPERS_H
#define TESTS_ENGINE_HELPERS_H

#include "support/rng.h"
#include "support/testing.h"

/* `LIMITS(.nodes = 100)` is a pointer to those search options. */
#define LIMITS(...) (&(morris_search_options){sizeof(morris_search_options), __VA_ARGS__})

/* The flags of make_engine(). */
constexpr uint32_t NO_SOLVING = 1;
constexpr uint32_t GENERAL_EVALUATION = 2;

morris_engine *make_engine(const morris_game *game, uint32_t flags);
/* Checks that the turn is legal. */
morris_turn get_best_turn(morris_engine *engine, const morris_game *game,
                          const morris_search_options *options);
/* Checks that the candidates differ and are in order, and that their variations are legal. */
morris_analysis *run_analysis(morris_engine *engine, const morris_game *game,
                              const morris_search_options *options, size_t candidates);

/* Plays `game` to its end, with `first` for the side now to move. Returns its score: 0, 1 or 2. */
int play_game(morris_engine *engine, morris_game *game, const morris_search_options *first,
              const morris_search_options *second);

morris_tables *solve_in_memory(const morris_game *game, bool values_only, uint32_t max_men);
/* The value of `turn` to its player. `distance` may be NULL. */
morris_value get_turn_value(const morris_tables *tables, const morris_game *game, morris_turn turn,
                            int32_t *distance);

/* Restarts `game` and plays up to `max_step_count` random steps, never ending it. */
void play_random_steps(morris_game *game, rng_state *rng, int max_step_count);

#endif
