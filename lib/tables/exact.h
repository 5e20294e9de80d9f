/* exact.h: constructing, comparing and backing up probe results. */
#ifndef MRS_EXACT_H
#define MRS_EXACT_H

#include "position/terminal.h"
#include "tables/probe.h"
#include "tables/tables.h"

/* A win/draw/loss result, which has no distance. */
static inline mrs_probe_result mrs_make_wdl_result(morris_value value)
{
    return (mrs_probe_result){value, MORRIS_DISTANCE_NONE};
}

static inline bool mrs_is_win_or_loss(morris_value value)
{
    return value == MORRIS_VALUE_WIN || value == MORRIS_VALUE_LOSS;
}

static inline bool mrs_is_unsure(morris_value value)
{
    return value == MORRIS_VALUE_UNSURE_WIN || value == MORRIS_VALUE_UNSURE_LOSS;
}

/* The result of a position that ended the game with `status`. It has a distance of 0 only if
 * `tables` have distances. */
mrs_probe_result mrs_get_terminal_probe_result(const morris_tables *tables,
                                               mrs_terminal_status status);

/* A key that orders results from worst to best: loss, unsure loss, draw, unknown, unsure win, win.
 * Shorter wins and longer losses are better. An unknown result could be a win, so it outranks
 * a draw. */
int64_t mrs_get_result_key(mrs_probe_result result);

/* The better of two turns' results. If either is unknown, the result has no distance. */
mrs_probe_result mrs_get_better_result(mrs_probe_result first, mrs_probe_result second);

/* The result of a non-terminal `position`, computed from the results of all its turns. */
[[nodiscard]] morris_status mrs_probe_successors(const morris_tables *tables,
                                                 const mrs_position *position,
                                                 mrs_probe_result *out, morris_error **error);

#endif
