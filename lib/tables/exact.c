/* exact.c: see exact.h. */
#include "tables/exact.h"

mrs_probe_result mrs_get_terminal_probe_result(const morris_tables *tables,
                                               mrs_terminal_status status)
{
    unsigned result = mrs_get_terminal_result(status);
    if (result == MRS_DRAWN)
        return mrs_make_wdl_result(MORRIS_VALUE_DRAW);
    return (mrs_probe_result){result == MRS_WON ? MORRIS_VALUE_WIN : MORRIS_VALUE_LOSS,
                              tables->manifest.distances ? 0 : MORRIS_DISTANCE_NONE};
}

mrs_probe_result mrs_back_up_result(mrs_probe_result after)
{
    static const morris_value opposites[] = {[MORRIS_VALUE_UNKNOWN] = MORRIS_VALUE_UNKNOWN,
                                             [MORRIS_VALUE_WIN] = MORRIS_VALUE_LOSS,
                                             [MORRIS_VALUE_DRAW] = MORRIS_VALUE_DRAW,
                                             [MORRIS_VALUE_LOSS] = MORRIS_VALUE_WIN,
                                             [MORRIS_VALUE_UNSURE_WIN] = MORRIS_VALUE_UNSURE_LOSS,
                                             [MORRIS_VALUE_UNSURE_LOSS] = MORRIS_VALUE_UNSURE_WIN};
    return (mrs_probe_result){opposites[after.value], after.distance + (after.distance >= 0)};
}

int64_t mrs_get_result_key(mrs_probe_result result)
{
    static const int64_t ranks[] = {[MORRIS_VALUE_LOSS] = -2,      [MORRIS_VALUE_UNSURE_LOSS] = -1,
                                    [MORRIS_VALUE_DRAW] = 0,       [MORRIS_VALUE_UNKNOWN] = 1,
                                    [MORRIS_VALUE_UNSURE_WIN] = 2, [MORRIS_VALUE_WIN] = 3};
    int64_t rank = ranks[result.value];
    return rank * UINT32_MAX + (rank > 0 ? -result.distance : result.distance);
}

mrs_probe_result mrs_get_better_result(mrs_probe_result first, mrs_probe_result second)
{
    mrs_probe_result better =
        mrs_get_result_key(first) >= mrs_get_result_key(second) ? first : second;
    if (first.value == MORRIS_VALUE_UNKNOWN || second.value == MORRIS_VALUE_UNKNOWN)
        better.distance = MORRIS_DISTANCE_NONE;
    return better;
}
