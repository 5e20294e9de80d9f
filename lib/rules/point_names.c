/* point_names.c: the hash index from a point's name to its number. */
#include "base/random.h"
#include "base/text.h"
#include "rules/rules.h"

static uint64_t hash_name(const char *name, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 19 + (uint8_t)mrs_to_lower(name[i]);
    return hash * MRS_HASH_MULTIPLIER_1;
}

void mrs_add_point(morris_rules *rules, const char *name, size_t length)
{
    assert(rules->point_count < MRS_MAX_POINTS && length < MRS_NAME_SIZE);
    assert(mrs_find_point(rules, name, length) == MORRIS_POINT_NONE);
    unsigned point = rules->point_count++;
    for (size_t i = 0; i < length; i++)
        rules->point_names[point][i] = mrs_to_lower(name[i]);
    rules->board |= mrs_bit(point);
    mrs_insert_index(&rules->point_index, hash_name(name, length), point);
}

morris_point mrs_find_point(const morris_rules *rules, const char *name, size_t length)
{
    const mrs_hash_index *index = &rules->point_index;
    for (uint32_t *slot = mrs_get_first_slot(index, hash_name(name, length)); *slot;
         slot = mrs_get_next_slot(index, slot))
        if (mrs_equals_ignore_case(name, length, rules->point_names[*slot - 1]))
            return (morris_point)*slot - 1;
    return MORRIS_POINT_NONE;
}
