/* canonical_order.c: sorts a definition's lists, as docs/definitions.md specifies. */
#include "rules/canonical_order.h"

#include <stdlib.h>
#include <string.h>

static int compare_numbers(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

/* The set that contains the lowest point on which they differ sorts first. */
static int compare_sets(uint64_t first, uint64_t second)
{
    if (first == second)
        return 0;
    return mrs_test_bit(first, mrs_find_lsb(first ^ second)) ? -1 : 1;
}

int mrs_compare_lines(const void *first, const void *second)
{
    const mrs_line *a = first, *b = second;
    int order = compare_sets(a->points, b->points);
    return order ? order : compare_numbers(a->sides, b->sides);
}

int mrs_compare_move_rules(const void *first, const void *second)
{
    const mrs_move_rule *a = first, *b = second;
    const int orders[] = {
        compare_sets(a->from, b->from),        compare_sets(a->to, b->to),
        compare_sets(a->holding, b->holding),  compare_numbers(a->first_plies, b->first_plies),
        compare_numbers(a->moving, b->moving), compare_numbers(a->placing, b->placing),
        compare_sets(a->empty, b->empty),      compare_sets(a->opponent, b->opponent),
        compare_numbers(a->sides, b->sides),   compare_sets(a->remove, b->remove),
    };
    for (size_t i = 0; i < MRS_COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Lexicographic order, from the bottom up. A prefix sorts first. */
int mrs_compare_gravity_columns(const void *first, const void *second)
{
    const mrs_gravity_column *a = first, *b = second;
    int order = memcmp(a->points, b->points, sizeof a->points);
    return order ? order : compare_numbers(a->length, b->length);
}

/* Sorts `*count` items, keeps one of each run of equal items, and updates `*count`. */
static void sort_unique(void *items, uint32_t *count, size_t item_size,
                        int (*compare)(const void *, const void *))
{
    if (!*count)
        return;
    qsort(items, *count, item_size, compare);
    char *bytes = items;
    size_t unique_count = 1;
    for (size_t i = 1; i < *count; i++)
        if (compare(bytes + i * item_size, bytes + (unique_count - 1) * item_size) != 0)
            memmove(bytes + unique_count++ * item_size, bytes + i * item_size, item_size);
    *count = (uint32_t)unique_count;
}

void mrs_canonicalize_rules(morris_rules *rules)
{
    sort_unique(rules->lines, &rules->line_count, sizeof(mrs_line), mrs_compare_lines);
    sort_unique(rules->losing_lines, &rules->losing_line_count, sizeof(mrs_line),
                mrs_compare_lines);
    sort_unique(rules->bans, &rules->ban_count, sizeof(mrs_ban), mrs_compare_move_rules);
    sort_unique(rules->captures, &rules->capture_count, sizeof(mrs_capture),
                mrs_compare_move_rules);
    sort_unique(rules->gravity_columns, &rules->gravity_column_count, sizeof(mrs_gravity_column),
                mrs_compare_gravity_columns);
}
