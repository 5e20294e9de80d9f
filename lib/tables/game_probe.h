/* game_probe.h: values that take a game's history and draw rules into account.
 *
 * A win, draw or loss from these functions is true in the game. A win's distance is one within
 * which it can be forced. A result that could not be proved within the bounds on work is unsure. */
#ifndef MRS_GAME_PROBE_H
#define MRS_GAME_PROBE_H

#include "tables/draw_rules.h"

typedef struct mrs_turn_result {
    morris_turn turn;
    mrs_probe_result result; /* For the side that plays `turn`, which the distance includes. */
    uint32_t proof_node;     /* Scratch. */
} mrs_turn_result;

/* Sets the result of each of `count` legal turns of prober->game. It searches, for a bounded amount
 * of work, where repetition threatens a win; the quiet limit only makes results unsure. With
 * `needs_best_only` it leaves unsure the turns that cannot be the best. A turn whose lookup fails
 * is unknown, and the others are still looked up. */
void mrs_probe_turns(mrs_prober *prober, mrs_turn_result *turns, size_t count,
                     bool needs_best_only);

/* Continues from mrs_probe_turns() with a search that includes the quiet limit. It runs until the
 * unsure results are resolved, prober->poll stops it or it has used about `max_bytes` of memory. */
void mrs_resolve_unsure_turns(mrs_prober *prober, mrs_turn_result *turns, size_t count,
                              bool needs_best_only, uint64_t max_bytes);

/* mrs_probe_turns() for all the legal turns of a game that is not over, in the order of
 * morris_game_legal_turns(). On success the caller must free() `*out`. */
[[nodiscard]] morris_status mrs_probe_all_turns(const morris_tables *tables,
                                                const morris_game *game, mrs_turn_result **out,
                                                size_t *count, morris_error **error);

/* The value of the position of `game`. If the tables hold it, this is the best result of
 * mrs_probe_turns(). `tables` must be for the game's rules. */
[[nodiscard]] morris_status mrs_probe_game(const morris_tables *tables, const morris_game *game,
                                           mrs_probe_result *out, morris_error **error);

/* Receives a legal step, and the best result among the turns that start with it. */
typedef void mrs_step_result_fn(void *context, mrs_step step, mrs_probe_result result);

/* Calls `visit` once for each legal step of `game`. The best of the results equals that of
 * mrs_probe_game(). `tables` must be for the game's rules. */
[[nodiscard]] morris_status mrs_probe_steps(const morris_tables *tables, const morris_game *game,
                                            mrs_step_result_fn *visit, void *context,
                                            morris_error **error);

#endif
