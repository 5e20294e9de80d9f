/* sectors.c: finds a game's sectors by a breadth-first search over counts of men.
 *
 * The search over-approximates the rules, so some sectors may be unreachable. The list must not
 * change for released rules: table directories and sector indexes depend on it. */
#include "tables/sectors.h"

#include "base/array.h"
#include "base/error.h"
#include "base/numeric.h"

#include <stdlib.h>

static bool is_board_full(const morris_rules *rules, mrs_sector sector)
{
    return mrs_count_sector_men(sector) >= rules->point_count;
}

static bool is_placing_over(mrs_sector sector)
{
    return !sector.mover_hand && !sector.other_hand;
}

/* Whether men and marks together can fill the board. Each removed man may have left a mark. */
static bool can_marks_fill_board(const morris_rules *rules, mrs_sector sector)
{
    return mrs_has_marks(rules) && !is_placing_over(sector) &&
           rules->total_men[0] + rules->total_men[1] >=
               rules->point_count + sector.mover_hand + sector.other_hand;
}

bool mrs_can_sector_place(const morris_rules *rules, mrs_sector sector)
{
    return sector.mover_hand > 0 && !is_board_full(rules, sector);
}

static bool can_lift_man(const morris_rules *rules, mrs_sector sector)
{
    return mrs_can_move_with_hand(rules, sector.mover_hand) && sector.mover_men > 0 &&
           !is_board_full(rules, sector);
}

bool mrs_can_sector_fly(const morris_rules *rules, mrs_sector sector)
{
    return can_lift_man(rules, sector) &&
           mrs_can_fly_with_men(rules, (unsigned)sector.mover_men + sector.mover_hand);
}

bool mrs_can_sector_move(const morris_rules *rules, mrs_sector sector)
{
    return mrs_can_sector_fly(rules, sector) ||
           (can_lift_man(rules, sector) && rules->slides.count > 0);
}

/* An upper bound on the men that a turn of removals alone takes in `sector`. */
static unsigned get_max_turn_removals(const morris_rules *rules, mrs_sector sector)
{
    if (mrs_has_tally(rules) && is_placing_over(sector))
        return MRS_MAX_REMOVALS;
    /* The second removal of `full_board: remove_each` finds one point empty. */
    return mrs_does_full_board_remove(rules) &&
           (mrs_count_sector_men(sector) + 1 >= rules->point_count ||
            can_marks_fill_board(rules, sector));
}

bool mrs_can_sector_pass(const morris_rules *rules, mrs_sector sector)
{
    if (get_max_turn_removals(rules, sector) ||
        (mrs_has_first_mover_pass(rules) && is_placing_over(sector)))
        return true;
    if (!mrs_does_blocked_side_pass(rules))
        return false;
    if (is_board_full(rules, sector))
        return mrs_is_full_board_blocked(rules);
    return sector.mover_hand == 0 || mrs_has_placing_bans(rules) ||
           can_marks_fill_board(rules, sector);
}

bool mrs_can_summarize_sector(const morris_rules *rules, mrs_sector sector)
{
    int deficit = sector.other_men + sector.other_hand - sector.mover_men - sector.mover_hand;
    return deficit > 0 && deficit >= (int)mrs_get_max_line_removals(rules, false) &&
           !mrs_can_sector_fly(rules, sector) && !mrs_has_no_return(rules) &&
           !rules->has_extensions;
}

mrs_sector mrs_get_next_sector(const mrs_sector_list *sectors, mrs_sector sector, bool placing)
{
    return (mrs_sector){.mover_men = sector.other_men,
                        .other_men = (uint8_t)(sector.mover_men + placing),
                        .mover_hand = sector.other_hand,
                        .other_hand = (uint8_t)(sector.mover_hand - placing),
                        .side = (uint8_t)(sector.side ^ sectors->has_asymmetric_sides),
                        .ban_plies = (uint8_t)(sector.ban_plies - (sector.ban_plies > 0))};
}

/* A unique key that sorts sectors into solving order. No turn increases its first four fields. The
 * next two make adjacent the layers between which a move or a pass alternates. */
static uint64_t get_sort_key(mrs_sector sector)
{
    bool mover_has_larger_hand = sector.mover_hand > sector.other_hand;
    uint64_t key = sector.ban_plies;
    key = key << 9 | ((unsigned)sector.mover_hand + sector.other_hand);
    key = key << 8 | (unsigned)mrs_max(sector.mover_hand, sector.other_hand);
    key = key << 9 | mrs_count_sector_men(sector);
    key = key << 1 | (mover_has_larger_hand ^ sector.side);
    key = key << 1 | sector.side;
    return key << 8 | sector.mover_men;
}

static int compare_sectors(const void *first, const void *second)
{
    uint64_t left = get_sort_key(*(const mrs_sector *)first);
    uint64_t right = get_sort_key(*(const mrs_sector *)second);
    return (left > right) - (left < right);
}

[[nodiscard]] static bool rebuild_hash_index(mrs_sector_list *sectors)
{
    if (!mrs_reset_hash_index(&sectors->hash_index, sectors->capacity))
        return false;
    for (uint32_t i = 0; i < sectors->count; i++)
        mrs_insert_index(&sectors->hash_index, mrs_hash_sector(sectors->items[i]), i);
    return true;
}

[[nodiscard]] static bool grow_list(mrs_sector_list *sectors)
{
    return mrs_grow_array(&sectors->items, &sectors->capacity, sectors->capacity + 64,
                          sizeof *sectors->items) &&
           rebuild_hash_index(sectors);
}

/* Appends `sector` unless it is listed, or a side has lost by its number of men: such positions are
 * terminal whatever the board, and need no table. */
[[nodiscard]] static morris_status add_sector(const morris_rules *rules, mrs_sector_list *sectors,
                                              mrs_sector sector)
{
    if (mrs_has_too_few_men(rules, (unsigned)sector.mover_men + sector.mover_hand) ||
        mrs_has_too_few_men(rules, (unsigned)sector.other_men + sector.other_hand) ||
        mrs_find_sector(sectors, sector) != MRS_NO_SECTOR)
        return MORRIS_OK;
    if (sectors->count == MRS_MAX_SECTORS)
        return MORRIS_E_LIMIT;
    if (sectors->count == sectors->capacity && !grow_list(sectors))
        return MORRIS_E_MEMORY;
    sectors->items[sectors->count] = sector;
    mrs_insert_index(&sectors->hash_index, mrs_hash_sector(sector), sectors->count++);
    return MORRIS_OK;
}

/* Adds `sector`, and the sectors in which its mover has lost up to `max_removals` men from the
 * board. */
[[nodiscard]] static morris_status add_with_removals(const morris_rules *rules,
                                                     mrs_sector_list *sectors, mrs_sector sector,
                                                     unsigned max_removals)
{
    for (;; max_removals--, sector.mover_men--) {
        MRS_TRY(add_sector(rules, sectors, sector));
        if (!max_removals || !sector.mover_men)
            return MORRIS_OK;
    }
}

/* Adds the sectors after a placing, or else after a slide or flight, in `sector`. */
[[nodiscard]] static morris_status add_move_successors(const morris_rules *rules,
                                                       mrs_sector_list *sectors, mrs_sector sector,
                                                       bool placing)
{
    mrs_sector next = mrs_get_next_sector(sectors, sector, placing);
    MRS_TRY(
        add_with_removals(rules, sectors, next, mrs_has_captures(rules) ? rules->max_removals : 0));
    unsigned removal_count = mrs_get_max_line_removals(rules, placing);
    bool takes_from_hand = placing && mrs_do_placed_lines_remove_from_hand(rules);
    for (; takes_from_hand && removal_count && next.mover_hand; removal_count--) {
        next.mover_hand--;
        MRS_TRY(add_sector(rules, sectors, next));
    }
    return add_with_removals(rules, sectors, next, removal_count);
}

[[nodiscard]] static morris_status add_successors(const morris_rules *rules,
                                                  mrs_sector_list *sectors, mrs_sector sector)
{
    if (mrs_can_sector_place(rules, sector))
        MRS_TRY(add_move_successors(rules, sectors, sector, true));
    if (mrs_can_sector_move(rules, sector))
        MRS_TRY(add_move_successors(rules, sectors, sector, false));
    if (!mrs_can_sector_pass(rules, sector))
        return MORRIS_OK;
    mrs_sector next = mrs_get_next_sector(sectors, sector, false);
    MRS_TRY(add_with_removals(rules, sectors, next, get_max_turn_removals(rules, sector)));
    /* A tally without lines makes each side remove one of its own men. */
    if (!mrs_has_tally(rules) || !is_placing_over(sector) || !next.other_men)
        return MORRIS_OK;
    next.other_men--;
    return add_sector(rules, sectors, next);
}

[[nodiscard]] static morris_status search_sectors(const morris_rules *rules,
                                                  mrs_sector_list *sectors)
{
    if (!grow_list(sectors))
        return MORRIS_E_MEMORY;
    for (unsigned first = 0; first < 2; first++) {
        mrs_sector start = {.mover_men = (uint8_t)mrs_popcount(rules->start[first]),
                            .other_men = (uint8_t)mrs_popcount(rules->start[!first]),
                            .mover_hand = (uint8_t)rules->hand[first],
                            .other_hand = (uint8_t)rules->hand[!first],
                            .side = (uint8_t)(sectors->has_asymmetric_sides ? first : 0),
                            .ban_plies = (uint8_t)rules->max_first_plies};
        MRS_TRY(add_sector(rules, sectors, start));
    }
    for (uint32_t i = 0; i < sectors->count; i++)
        MRS_TRY(add_successors(rules, sectors, sectors->items[i]));
    qsort(sectors->items, sectors->count, sizeof *sectors->items, compare_sectors);
    return rebuild_hash_index(sectors) ? MORRIS_OK : MORRIS_E_MEMORY;
}

morris_status mrs_list_sectors(const morris_rules *rules, mrs_sector_list *sectors,
                               morris_error **error)
{
    *sectors = (mrs_sector_list){.has_asymmetric_sides = mrs_has_side_specific_rules(rules)};
    morris_status status = search_sectors(rules, sectors);
    if (status == MORRIS_E_LIMIT)
        return mrs_fail(error, status, "this game is too large for tables: it has over %u sectors",
                        (unsigned)MRS_MAX_SECTORS);
    return status ? mrs_fail_memory(error) : MORRIS_OK;
}

void mrs_destroy_sector_list(mrs_sector_list *sectors)
{
    free(sectors->items);
    mrs_destroy_hash_index(&sectors->hash_index);
}
