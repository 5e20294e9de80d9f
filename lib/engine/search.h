/* search.h: the state of the alpha-beta search below the root. search_body.h has the algorithm.
 *
 * A *turn*, or ply, is a move and the removals that it earns; each of those is a *step*. Depth
 * counts turns, and *height* counts steps. The *quiet limit* is the rule that draws after
 * `quiet_limit` turns with no placing or removal. */
#ifndef MRS_SEARCH_H
#define MRS_SEARCH_H

#include "engine/eval_handcrafted.h"
#include "engine/network.h"
#include "engine/score.h"
#include "engine/transposition_table.h"
#include "tables/draw_rules.h"

constexpr int MRS_MAX_HEIGHT = 160; /* In steps from the root. */
constexpr int MRS_MAX_DEPTH = 100;  /* In turns. */
/* An entry for each pair of points, then one for each placing and each removal. */
constexpr unsigned MRS_HISTORY_SIZE = (MRS_MAX_POINTS + 2) * MRS_MAX_POINTS;

/* score * 65536 + step, so that scored steps compare as their ordering scores do. */
typedef int32_t mrs_scored_step;

typedef struct mrs_search mrs_search;

struct mrs_search {
    /* These last as long as the engine. */
    mrs_tt tt;
    /* For depths up to 0. It fits the CPU's cache, since a miss would cost more than the node. */
    mrs_tt quiescence_tt;
    mrs_handcrafted_eval_fn *evaluate_handcrafted;
    mrs_network_eval_fn *evaluate_network;
    mrs_scored_step *step_stack; /* rules->max_steps items for each height. */

    /* These are set for each search. */
    const morris_game *game;
    const morris_rules *rules;  /* The game's, whose draw rules may differ from the engine's. */
    const mrs_network *network; /* Null for the handcrafted evaluation. */
    mrs_prober prober;          /* Its `tables` are null if the search uses none. */
    bool probes_placings;       /* Probe after placings as well as after removals. */
    bool stops_on_table_error;  /* If false, the search continues without the tables. */
    /* Called once `nodes` reaches `next_poll`. It sets `is_stopped` or advances `next_poll`. */
    void (*poll)(mrs_search *search);
    uint64_t nodes, next_poll;
    bool is_stopped; /* Scores that are returned after this is set are meaningless. */

    uint64_t path_keys[MRS_MAX_HEIGHT + 1]; /* Of the positions from the root, by ply. */
    mrs_step killers[MRS_MAX_HEIGHT][2];    /* The latest steps to cause a cutoff, by height. */
    int16_t history[2][MRS_HISTORY_SIZE];   /* The history heuristic, by side and step. */
};

/* Counts a node, or returns false if the search must stop. */
MRS_INLINE bool mrs_count_node(mrs_search *search)
{
    if (MRS_UNLIKELY(search->nodes >= search->next_poll) && !search->is_stopped)
        search->poll(search);
    search->nodes += !search->is_stopped;
    return !search->is_stopped;
}

/* The value of `position` in the tables, under the quiet limit but with no regard for repetition.
 * It is unknown once any lookup has failed. */
MRS_INLINE mrs_probe_result mrs_probe_in_search(mrs_search *search, const mrs_position *position)
{
    mrs_probe_result result = search->prober.status
                                  ? mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN)
                                  : mrs_look_up_position(&search->prober, position);
    search->is_stopped |= search->prober.status && search->stops_on_table_error;
    /* The lookup may have read a file, so the next node checks the clock. */
    if (result.value != MORRIS_VALUE_UNKNOWN)
        search->next_poll = 0;
    return mrs_apply_quiet_limit(search->rules, position, result);
}

/* The static evaluation of a position between turns. It shrinks to half as the quiet limit nears,
 * which makes the side that is ahead seek a removal. */
MRS_INLINE int mrs_evaluate_position(const mrs_search *search, const mrs_position *position)
{
    int score = search->network ? search->evaluate_network(search->network, position)
                                : search->evaluate_handcrafted(search->rules, position);
    if (mrs_is_near_quiet_limit(search->rules, position)) {
        uint32_t remaining_turns = mrs_get_remaining_quiet_turns(search->rules, position);
        score = score * (int)(MRS_QUIET_LIMIT_MARGIN + remaining_turns) /
                (int)(2 * MRS_QUIET_LIMIT_MARGIN);
    }
    return mrs_clamp(score, 1 - MRS_MAX_ESTIMATE, MRS_MAX_ESTIMATE - 1);
}

/* Searches a root `turn` that does not end the game, to `depth` turns including itself. The score
 * is for the side that plays it. A score outside (alpha, beta) is only a bound. */
typedef int mrs_search_fn(mrs_search *search, morris_turn turn, int alpha, int beta, int depth);
MRS_CPU_DECLARE(mrs_search_fn, mrs_search_turn_basic);
MRS_CPU_DECLARE(mrs_search_fn, mrs_search_turn_extended);

#endif
