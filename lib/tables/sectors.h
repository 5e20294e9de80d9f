/* sectors.h: the sectors of a game. A sector is the set of positions with given numbers of men on
 * the board and in each hand, and is stored as one file. */
#ifndef MRS_SECTORS_H
#define MRS_SECTORS_H

#include "base/hash_index.h"
#include "base/random.h"
#include "rules/predicates.h"

constexpr uint32_t MRS_MAX_SECTORS = 1 << 18;
constexpr uint32_t MRS_NO_SECTOR = MRS_MAX_SECTORS;

/* The key of a sector. The "mover" is the side to move. */
typedef struct mrs_sector {
    uint8_t mover_men, other_men, mover_hand, other_hand;
    uint8_t side;      /* To move. Always 0 without has_asymmetric_sides. */
    uint8_t ban_plies; /* Turns until the last first_plies condition expires. */
} mrs_sector;

/* All sectors, in solving order: a turn leads to an earlier sector, or to one with the same hands
 * and the same total of men. Sectors that differ only in how the men on the board are split between
 * the sides are adjacent. */
typedef struct mrs_sector_list {
    uint32_t count;
    size_t capacity;
    mrs_sector *items;
    /* The sides have different rules. Otherwise one sector serves both colors. */
    bool has_asymmetric_sides;
    mrs_hash_index hash_index;
} mrs_sector_list;

/* Lists the sectors that turns can reach from the start, with either side first, assuming that any
 * move can complete a line. Fails with MORRIS_E_LIMIT or MORRIS_E_MEMORY. Destroy the list even
 * after a failure. */
[[nodiscard]] morris_status mrs_list_sectors(const morris_rules *rules, mrs_sector_list *sectors,
                                             morris_error **error);
void mrs_destroy_sector_list(mrs_sector_list *sectors);

/* The fields of `sector` as one integer, the first in the lowest byte, as files store them. */
MRS_INLINE uint64_t mrs_pack_sector_key(mrs_sector sector)
{
    return sector.mover_men | (uint64_t)sector.other_men << 8 | (uint64_t)sector.mover_hand << 16 |
           (uint64_t)sector.other_hand << 24 | (uint64_t)sector.side << 32 |
           (uint64_t)sector.ban_plies << 40;
}

MRS_INLINE uint64_t mrs_hash_sector(mrs_sector sector)
{
    return mrs_mix_bits(mrs_pack_sector_key(sector));
}

/* The index of `sector`, or MRS_NO_SECTOR. It is inline so that a probe builds the key in
 * registers. */
MRS_INLINE uint32_t mrs_find_sector(const mrs_sector_list *sectors, mrs_sector sector)
{
    const mrs_hash_index *index = &sectors->hash_index;
    for (uint32_t *slot = mrs_get_first_slot(index, mrs_hash_sector(sector)); *slot;
         slot = mrs_get_next_slot(index, slot))
        if (mrs_pack_sector_key(sectors->items[*slot - 1]) == mrs_pack_sector_key(sector))
            return *slot - 1;
    return MRS_NO_SECTOR;
}

/* The men on the board, of both sides. */
static inline unsigned mrs_count_sector_men(mrs_sector sector)
{
    return (unsigned)sector.mover_men + sector.other_men;
}

/* Whether some position of `sector` may have this kind of turn. A move is a slide or a flight. */
bool mrs_can_sector_place(const morris_rules *rules, mrs_sector sector);
bool mrs_can_sector_move(const morris_rules *rules, mrs_sector sector);
bool mrs_can_sector_fly(const morris_rules *rules, mrs_sector sector);
bool mrs_can_sector_pass(const morris_rules *rules, mrs_sector sector);

/* Whether `sector` may be stored as a summary, whose values a probe finds by a one-ply search. Its
 * side to move must be behind by at least as many men as a turn can remove, so that no turn leads
 * to another such sector. Flights and the graph solver's rules would make the search slow. */
bool mrs_can_summarize_sector(const morris_rules *rules, mrs_sector sector);

/* The sector after a turn that removes no man: a placing, or else a move or a pass. */
mrs_sector mrs_get_next_sector(const mrs_sector_list *sectors, mrs_sector sector, bool placing);

#endif
