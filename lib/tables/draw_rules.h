/* draw_rules.h: quick tests of whether a draw rule can change a result from the tables.
 *
 * Tables ignore `repetition` and `quiet_limit`. Those rules can only delay a win or turn it into a
 * draw, so a draw in the tables is always exact. A win is exact if neither rule can end the game
 * while the winner follows the shortest lines. The tests here are conservative: when they return
 * true, the result may still be exact, and proof.h can search for the answer. */
#ifndef MRS_DRAW_RULES_H
#define MRS_DRAW_RULES_H

#include "game/game.h"
#include "tables/exact.h"

constexpr uint32_t MRS_MAX_LISTED_THREATS = 32;

/* A position of the game's history that the tables give as won, and whose next occurrence draws. */
typedef struct mrs_repetition_threat {
    const mrs_position *position;
    int32_t distance;
    unsigned winner;
} mrs_repetition_threat;

typedef struct mrs_repetition_threats {
    uint32_t count;
    /* By winner: a lower bound on the distances of any threats missing from `items`, or INT32_MAX
     * if there are none. */
    int32_t min_unlisted_distance[2];
    mrs_repetition_threat items[MRS_MAX_LISTED_THREATS];
} mrs_repetition_threats;

/* The state of one query about `game`. The caller sets the fields up to `poll_context`, and zeroes
 * the rest. */
typedef struct mrs_prober {
    const morris_tables *tables;
    const morris_game *game;
    morris_error **error;
    /* Optional. A proof search reports its work to it, and stops if it returns false. */
    bool (*poll)(void *context, uint32_t work);
    void *poll_context;

    morris_status status;            /* Of the first failure, which `*error` describes. */
    mrs_repetition_threats *threats; /* See mrs_find_repetition_threats(). */
} mrs_prober;

/* mrs_probe_position(). After a failure, which is recorded in `prober`, the result is unknown. */
static inline mrs_probe_result mrs_look_up_position(mrs_prober *prober,
                                                    const mrs_position *position)
{
    mrs_probe_result result;
    morris_status status = mrs_probe_position(prober->tables, position, &result,
                                              prober->status ? nullptr : prober->error);
    prober->status = prober->status ? prober->status : status;
    return result;
}

/* The terminal status that `position` would have if it were the next position of `game`. */
MRS_INLINE mrs_terminal_status mrs_get_status_in_game(const morris_game *game,
                                                      const mrs_position *position)
{
    return mrs_get_status_with_draws(game->rules, position,
                                     mrs_count_repetitions(game, position) + 1);
}

/* The position that a legal `turn`, or the first steps of one, leads to in `game`. */
MRS_INLINE mrs_position mrs_get_position_after(const morris_game *game, morris_turn turn)
{
    mrs_position after = *mrs_get_current_position(game);
    mrs_play_turn(game->rules, &after, turn);
    return after;
}

/* The side that wins `position`, whose `value` is a win or a loss, sure or not. */
MRS_INLINE unsigned mrs_get_winning_side(const mrs_position *position, morris_value value)
{
    return mrs_get_side_to_move(position) ^
           (value == MORRIS_VALUE_LOSS || value == MORRIS_VALUE_UNSURE_LOSS);
}

/* `result`, a win or a loss, marked as unsure. */
MRS_INLINE mrs_probe_result mrs_make_unsure(mrs_probe_result result)
{
    result.value =
        result.value == MORRIS_VALUE_WIN ? MORRIS_VALUE_UNSURE_WIN : MORRIS_VALUE_UNSURE_LOSS;
    return result;
}

/* Whether the quiet limit of `rules` could end the game before a win that takes `distance` turns
 * from `position`. `distance` may be MORRIS_DISTANCE_NONE. */
bool mrs_may_reach_quiet_limit(const morris_rules *rules, const mrs_position *position,
                               int32_t distance);

/* `result`, the value of `position`, marked as unsure if mrs_may_reach_quiet_limit(). */
MRS_INLINE mrs_probe_result mrs_apply_quiet_limit(const morris_rules *rules,
                                                  const mrs_position *position,
                                                  mrs_probe_result result)
{
    return rules->options.quiet_limit && mrs_is_win_or_loss(result.value) &&
                   mrs_may_reach_quiet_limit(rules, position, result.distance)
               ? mrs_make_unsure(result)
               : result;
}

/* Fills `storage` from the game's history. Sets prober->threats to `storage`, or leaves it null if
 * there is no threat. The number of history entries read and looked up is bounded. */
void mrs_find_repetition_threats(mrs_prober *prober, mrs_repetition_threats *storage);

/* Whether a shortest line from `position` could reach one of prober->threats. `position` is the
 * game's or follows from it, and `result` is its win or loss from the tables. If this is false for
 * a position, it is false for the successors on its shortest lines. */
bool mrs_may_reach_repetition(const mrs_prober *prober, const mrs_position *position,
                              mrs_probe_result result);

#endif
