/* lookup.c: builds the tables of lookup.h. */
#include "rules/lookup.h"

#include "base/numeric.h"

#include <stdlib.h>

bool mrs_init_lookup(mrs_lookup *lookup, unsigned point_count, unsigned member_count)
{
    lookup->byte_count = mrs_max((point_count + 7) / 8, MRS_LOOKUP_MIN_BYTES);
    lookup->word_count = mrs_max((member_count + 63) / 64, 1U);
    lookup->table = calloc((size_t)lookup->word_count * lookup->byte_count, sizeof *lookup->table);
    return lookup->table != nullptr;
}

void mrs_add_lookup_member(mrs_lookup *lookup, unsigned point, unsigned member)
{
    assert(point / 8 < lookup->byte_count && member / 64 < lookup->word_count);
    lookup->table[member / 64 * lookup->byte_count + point / 8][1U << (point % 8)] |=
        mrs_bit(member % 64);
}

void mrs_finish_lookup(mrs_lookup *lookup)
{
    for (unsigned row = 0; row < lookup->word_count * lookup->byte_count; row++) {
        uint64_t *unions = lookup->table[row];
        for (unsigned high_bit = 2; high_bit < 256; high_bit *= 2)
            for (unsigned low_bits = 1; low_bits < high_bit; low_bits++)
                unions[high_bit + low_bits] = unions[high_bit] | unions[low_bits];
    }
}

void mrs_destroy_lookup(mrs_lookup *lookup)
{
    free(lookup->table);
}
