/* capture_table.c: the table with which the move generator rules out captures quickly. */
#include "base/numeric.h"
#include "rules/compile.h"

#include <stdlib.h>
#include <string.h>

bool mrs_build_capture_table(morris_rules *rules)
{
    mrs_capture_table *table = &rules->capture_table;
    if (!rules->capture_count)
        return true;
    unsigned counts[MRS_MAX_POINTS] = {};
    for (unsigned i = 0; i < rules->capture_count; i++) {
        uint64_t to = rules->captures[i].to;
        assert(mrs_popcount(to) == 1);
        table->destinations |= to;
        unsigned count = ++counts[mrs_find_lsb(to)];
        table->row_length = mrs_max(table->row_length, count);
    }
    table->row_length = mrs_get_padded_row_length(table->row_length);
    size_t size = sizeof *table->required_men * rules->point_count * table->row_length;
    table->required_men = malloc(size);
    if (!table->required_men)
        return false;
    memset(table->required_men, 0xff, size);
    for (unsigned i = 0; i < rules->capture_count; i++) {
        const mrs_capture *capture = &rules->captures[i];
        unsigned to = mrs_find_lsb(capture->to);
        table->required_men[to * table->row_length + --counts[to]] =
            capture->remove | capture->opponent;
    }
    return true;
}
