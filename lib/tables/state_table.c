/* state_table.c: the hash table of positions with extra state, and their canonical stored form. */
#include "tables/state_table.h"

#include "base/array.h"
#include "tables/little_endian.h"

#include <stdlib.h>

bool mrs_has_state_file(const morris_rules *rules)
{
    return rules->has_extensions &&
           (mrs_has_marks(rules) || !mrs_can_reuse_lines(rules) || mrs_has_removal_turns(rules) ||
            mrs_has_first_mover_pass(rules) || mrs_has_release(rules) || mrs_has_no_return(rules));
}

mrs_state_table *mrs_create_state_table(void)
{
    return calloc(1, sizeof(mrs_state_table));
}

void mrs_destroy_state_tables(mrs_state_table *table)
{
    for (mrs_state_table *next; table; table = next) {
        next = table->next;
        free(table->positions);
        free(table->results);
        mrs_destroy_hash_index(&table->hash_index);
        free(table);
    }
}

uint32_t mrs_find_state(const mrs_state_table *table, const mrs_position *position)
{
    if (!table || !table->count)
        return MRS_NO_STATE;
    const mrs_hash_index *index = &table->hash_index;
    for (uint32_t *slot = mrs_get_first_slot(index, mrs_compute_position_key(position, false));
         *slot; slot = mrs_get_next_slot(index, slot))
        if (mrs_is_same_position(&table->positions[*slot - 1], position))
            return *slot - 1;
    return MRS_NO_STATE;
}

static void index_state(mrs_state_table *table, uint32_t index)
{
    mrs_insert_index(&table->hash_index, mrs_compute_position_key(&table->positions[index], false),
                     index);
}

[[nodiscard]] static bool grow_table(mrs_state_table *table)
{
    size_t position_capacity = table->capacity;
    size_t result_capacity = table->capacity;
    if (!mrs_grow_array(&table->positions, &position_capacity, 16, sizeof *table->positions) ||
        !mrs_grow_array(&table->results, &result_capacity, 16, sizeof *table->results) ||
        !mrs_reset_hash_index(&table->hash_index, position_capacity))
        return false;
    table->capacity = position_capacity;
    for (uint32_t i = 0; i < table->count; i++)
        index_state(table, i);
    return true;
}

bool mrs_add_state(mrs_state_table *table, const mrs_position *position, mrs_probe_result result)
{
    if (table->count == table->capacity && !grow_table(table))
        return false;
    table->positions[table->count] = *position;
    table->results[table->count] = result;
    index_state(table, table->count++);
    return true;
}

mrs_position mrs_canonicalize_state(const morris_tables *tables, const mrs_position *position)
{
    if (tables->manifest.version == 1)
        return *position;
    mrs_position state = *position;
    state.quiet_turns = 0;
    state.side &= tables->sectors.has_asymmetric_sides;

    /* Of the images with a canonical occupancy, take the one whose stored form sorts first. */
    const mrs_symmetry_group *group = &tables->manifest.group;
    uint64_t occupancy = state.own | state.opponent;
    uint64_t images[MRS_MAX_GROUP_ORDER];
    mrs_apply_all_symmetries(group, occupancy, images);
    unsigned first_symmetry = mrs_canonicalize_occupancy(group, &occupancy);
    mrs_position best =
        first_symmetry ? mrs_permute_position(group->maps[first_symmetry], &state) : state;
    for (unsigned i = first_symmetry + 1; i < group->order; i++) {
        if (images[i] != occupancy)
            continue;
        mrs_position image = mrs_permute_position(group->maps[i], &state);
        uint8_t image_key[MRS_STATE_KEY_SIZE];
        uint8_t best_key[MRS_STATE_KEY_SIZE];
        mrs_encode_state(&image, image_key);
        mrs_encode_state(&best, best_key);
        if (memcmp(image_key, best_key, MRS_STATE_KEY_SIZE) < 0)
            best = image;
    }
    return best;
}

/* State files store the flags bytes as they are, and every word of a position. */
static_assert(MRS_SCHEDULED_REMOVALS == 0x07 && MRS_REMOVES_OWN_MAN == 0x08 &&
              MRS_MUST_PASS == 0x10 && MRS_MUST_RELEASE == 0x20 && MRS_MADE_FIRST_LINE == 0x40);
static_assert(sizeof(mrs_position) == 64, "a new word of mrs_position needs a new table format");

/* Writes one side's 20 bytes. A reverse move is its origin and its destination, each plus one. */
static void encode_side(uint8_t *bytes, uint64_t men, uint64_t used_points, uint8_t hand,
                        uint8_t flags, mrs_step reverse_move)
{
    mrs_store_le(bytes, 8, men);
    mrs_store_le(bytes + 8, 8, used_points);
    bytes[16] = hand;
    bytes[17] = flags;
    bytes[18] = reverse_move ? (uint8_t)(mrs_get_step_origin(reverse_move) + 1) : 0;
    bytes[19] = reverse_move ? (uint8_t)(mrs_get_step_point(reverse_move) + 1) : 0;
}

static mrs_step decode_reverse_move(const uint8_t *bytes)
{
    return bytes[0]
               ? mrs_make_move((bytes[0] - 1U) % MRS_MAX_POINTS, (bytes[1] - 1U) % MRS_MAX_POINTS)
               : 0;
}

void mrs_encode_state(const mrs_position *position, uint8_t bytes[static MRS_STATE_KEY_SIZE])
{
    encode_side(bytes, position->own, position->own_used_points, position->own_hand,
                position->own_flags, position->own_reverse_move);
    encode_side(bytes + 20, position->opponent, position->opponent_used_points,
                position->opponent_hand, position->opponent_flags, position->opponent_reverse_move);
    mrs_store_le(bytes + 40, 8, position->marks);
    bytes[48] = position->side;
    bytes[49] = position->pending_removals;
    bytes[50] = position->ban_plies_remaining;
    bytes[51] = 0;
}

mrs_position mrs_decode_state(const uint8_t bytes[static MRS_STATE_KEY_SIZE])
{
    return (mrs_position){
        .own = mrs_load_le(bytes, 8),
        .own_used_points = mrs_load_le(bytes + 8, 8),
        .own_hand = bytes[16],
        .own_flags = bytes[17],
        .own_reverse_move = decode_reverse_move(bytes + 18),
        .opponent = mrs_load_le(bytes + 20, 8),
        .opponent_used_points = mrs_load_le(bytes + 28, 8),
        .opponent_hand = bytes[36],
        .opponent_flags = bytes[37],
        .opponent_reverse_move = decode_reverse_move(bytes + 38),
        .marks = mrs_load_le(bytes + 40, 8),
        .side = bytes[48] & 1,
        .pending_removals = bytes[49],
        .ban_plies_remaining = bytes[50],
    };
}
