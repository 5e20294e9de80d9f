/* ranking.c: probes each turn of a position, and sorts the turns. */
#include "puzzle/ranking.h"

#include "base/array.h"
#include "base/error.h"
#include "position/turns.h"
#include "tables/exact.h"

#include <stdlib.h>

typedef struct ranking_search {
    const morris_tables *tables;
    mrs_turn_ranking *ranking;
    morris_error **error;
    morris_status status; /* The move generator's callback cannot return one. */
} ranking_search;

[[nodiscard]] static morris_status add_turn(const ranking_search *search, morris_turn turn,
                                            const mrs_position *after)
{
    mrs_probe_result result;
    MRS_TRY(mrs_probe_position(search->tables, after, &result, search->error));
    if (result.value == MORRIS_VALUE_UNKNOWN)
        return mrs_fail(search->error, MORRIS_E_NOT_FOUND,
                        "a puzzle leads to a sector that the tables lack; solve the game again");
    mrs_turn_ranking *ranking = search->ranking;
    if (!mrs_reserve_array(&ranking->turns, &ranking->capacity, ranking->count + 1))
        return mrs_fail_memory(search->error);
    ranking->turns[ranking->count++] = (mrs_ranked_turn){turn, mrs_back_up_result(result)};
    return MORRIS_OK;
}

static void visit_turn(void *context, morris_turn turn, const mrs_position *after)
{
    ranking_search *search = context;
    if (!search->status)
        search->status = add_turn(search, turn, after);
}

static int compare_turns(const void *first, const void *second)
{
    const mrs_ranked_turn *left = first;
    const mrs_ranked_turn *right = second;
    if (left->result.value == right->result.value &&
        left->result.distance == right->result.distance)
        return (left->turn > right->turn) - (left->turn < right->turn);
    mrs_probe_result better = mrs_get_better_result(left->result, right->result);
    return better.value == left->result.value && better.distance == left->result.distance ? -1 : 1;
}

morris_status mrs_rank_turns(const morris_tables *tables, const mrs_position *position,
                             mrs_turn_ranking *ranking, morris_error **error)
{
    ranking_search search = {.tables = tables, .ranking = ranking, .error = error};
    ranking->count = 0;
    mrs_visit_turns(tables->rules, position, visit_turn, &search);
    MRS_TRY(search.status);
    qsort(ranking->turns, ranking->count, sizeof *ranking->turns, compare_turns);
    return MORRIS_OK;
}
