/* ranking.h: the legal turns of a position, ordered by their results in the tables. */
#ifndef MRS_RANKING_H
#define MRS_RANKING_H

#include "tables/probe.h"

typedef struct mrs_ranked_turn {
    morris_turn turn;
    mrs_probe_result result; /* For the side that plays the turn, which the distance includes. */
} mrs_ranked_turn;

/* All zeros is an empty ranking. The caller frees `turns`. */
typedef struct mrs_turn_ranking {
    mrs_ranked_turn *turns; /* Best first. Equal results are in ascending order of `turn`. */
    size_t count, capacity;
} mrs_turn_ranking;

/* Replaces `ranking` by that of `position`, which must not be terminal. It ignores the draw rules.
 * Fails as a probe does, or with MORRIS_E_NOT_FOUND if a turn leads to a missing sector. */
[[nodiscard]] morris_status mrs_rank_turns(const morris_tables *tables,
                                           const mrs_position *position, mrs_turn_ranking *ranking,
                                           morris_error **error);

#endif
