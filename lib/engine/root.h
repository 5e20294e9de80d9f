/* root.h: the state of one search at its root: the limits, and the ranking of the legal turns. */
#ifndef MRS_ROOT_H
#define MRS_ROOT_H

#include "engine/levels.h"
#include "engine/search.h"

typedef struct mrs_root_move {
    morris_turn turn;
    mrs_probe_result known; /* What the rules or the tables say, without the alpha-beta search. */
    /* The latest score. Outside the first multi_pv_count moves it is only an upper bound. */
    int score;
    int bias; /* Added to a score that is not decisive. */
    /* If the tables hold every move, the rank of this one's value, from -2 for a loss to 2 for a
     * win; otherwise 0. It takes precedence over `score`. */
    int tier;
    uint32_t sort_index; /* Makes sorting stable. */
    bool is_final;       /* Searching it could add nothing. */
} mrs_root_move;

typedef struct mrs_root {
    mrs_search search; /* First, so that its `poll` can cast it to the root. */
    mrs_search_fn *search_turn;
    uint64_t max_proof_bytes;

    morris_search_options options; /* With the level's limits applied. */
    const mrs_level *level;
    const morris_stop *stop;
    uint64_t start_time_ns, last_report_time_ns;
    morris_analysis_fn progress;
    void *progress_context;
    morris_analysis *analysis; /* Null if only the best turn is requested. */

    mrs_root_move *moves; /* The best first. */
    size_t move_count;
    size_t multi_pv_count; /* How many of the best moves need exact scores. */
    uint32_t completed_depth;
} mrs_root;

/* Whether the time limit has passed at `now_ns`, or a stop has been requested. */
bool mrs_must_stop_search(const mrs_root *root, uint64_t now_ns);

/* Whether `a` ranks strictly before `b`. */
bool mrs_is_better_root_move(const mrs_root_move *a, const mrs_root_move *b);

/* A stable sort, with the best move first. */
void mrs_sort_root_moves(mrs_root_move *moves, size_t count);

/* The exact result of a move among the first multi_pv_count, or an unknown one. */
mrs_probe_result mrs_get_root_move_result(const mrs_root_move *move);

/* Whether the seed should vary the choice even at full strength: in a game's first four turns. */
bool mrs_should_vary_opening(const mrs_root *root);

#endif
