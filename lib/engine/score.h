/* score.h: the scale of scores, which are always for the side to move.
 *
 *   up to MRS_MAX_ESTIMATE     a static evaluation, or an unsure win from the tables
 *   MRS_TABLEBASE_WIN - n      reaches, in n turns, a win in tables without distances
 *   MRS_WIN - n                a win in n turns
 *
 * Losses are the negatives. An *unsure* win is one that a draw rule might prevent. Within a search
 * n counts from the root; in the transposition table it counts from the stored position. */
#ifndef MRS_SCORE_H
#define MRS_SCORE_H

#include <morris/engine.h>

#include "base/numeric.h"
#include "tables/exact.h"

#include <stdlib.h>

constexpr int MRS_MAX_ESTIMATE = MORRIS_SCORE_ESTIMATE_LIMIT;
constexpr int MRS_WIN = MORRIS_SCORE_WIN;
constexpr int MRS_TABLEBASE_WIN = MRS_WIN / 2;
constexpr int MRS_MIN_WIN_WITH_DISTANCE = 20000;
constexpr int MRS_INFINITE = MRS_WIN + 1;

/* Whether `score` is that of a win or a loss. */
MRS_INLINE bool mrs_is_decisive(int score)
{
    return score > MRS_MAX_ESTIMATE || score < -MRS_MAX_ESTIMATE;
}

/* Mate-distance adjustment: the score of the same result `plies` turns later. */
MRS_INLINE int mrs_adjust_score_for_ply(int score, int plies)
{
    return !mrs_is_decisive(score) ? score : score > 0 ? score - plies : score + plies;
}

MRS_INLINE int mrs_get_terminal_score(mrs_terminal_status status)
{
    unsigned result = mrs_get_terminal_result(status);
    return result == MRS_WON ? MRS_WIN : result == MRS_LOST ? -MRS_WIN : 0;
}

/* An unsure result proves nothing, so it scores as the largest estimate. */
MRS_INLINE int mrs_convert_result_to_score(mrs_probe_result result)
{
    /* The other half of the range is reserved for the plies from the root. */
    bool has_distance =
        result.distance >= 0 && result.distance < (MRS_WIN - MRS_MIN_WIN_WITH_DISTANCE) / 2;
    int win_score = has_distance ? MRS_WIN - result.distance : MRS_TABLEBASE_WIN;
    switch (result.value) {
    case MORRIS_VALUE_WIN:
        return win_score;
    case MORRIS_VALUE_LOSS:
        return -win_score;
    case MORRIS_VALUE_UNSURE_WIN:
        return MRS_MAX_ESTIMATE;
    case MORRIS_VALUE_UNSURE_LOSS:
        return -MRS_MAX_ESTIMATE;
    default:
        return 0;
    }
}

/* The result that an exact `score` proves. A score of 0 does not prove a draw. */
MRS_INLINE mrs_probe_result mrs_convert_score_to_result(int score)
{
    if (!mrs_is_decisive(score))
        return mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN);
    return (mrs_probe_result){score > 0 ? MORRIS_VALUE_WIN : MORRIS_VALUE_LOSS,
                              abs(score) >= MRS_MIN_WIN_WITH_DISTANCE ? MRS_WIN - abs(score)
                                                                      : MORRIS_DISTANCE_NONE};
}

#endif
