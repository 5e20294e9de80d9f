/* features.h: the sparse input features of the network. The engine and the trainer share them.
 *
 * The board is covered by groups of points, which are its lines where possible. Each assignment of
 * empty, opposing and own to a group's points is one feature, numbered in base 3. Three more
 * features give the material. A symmetry first maps the position to a canonical orientation, so
 * that the network need not learn each image separately. */
#ifndef MRS_FEATURES_H
#define MRS_FEATURES_H

#include "base/numeric.h"
#include "position/position.h"

#include <string.h>

constexpr unsigned MRS_MAX_GROUPS = 64;
constexpr unsigned MRS_MATERIAL_FEATURE_COUNT = 3; /* Own men, opposing men, and men in hand. */
constexpr unsigned MRS_MAX_ACTIVE_FEATURES = MRS_MAX_GROUPS + MRS_MATERIAL_FEATURE_COUNT;
constexpr unsigned MRS_ORIENTATION_COUNT = 16; /* The maximum number of symmetries tried. */
constexpr unsigned MRS_GROUP_LANES = 16;       /* The groups in a block, which is one vector. */
constexpr unsigned MRS_STAGE_COUNT = 192;

/* Lookup tables that compute the features from a bitboard, four bits (a nibble) at a time. */
typedef struct mrs_features {
    uint32_t nibble_count, group_count, block_count;
    uint32_t feature_count, fly_at;
    /* The index of the first feature of each group, and of each material count. */
    uint16_t group_offsets[MRS_MAX_GROUPS];
    uint16_t own_men_offset, opponent_men_offset, hands_offset;
    /* [nibble][its value][orientation]: the nibble's term in the key of that orientation. */
    uint32_t (*orientation_keys)[16][MRS_ORIENTATION_COUNT];
    /* [orientation, block, nibble][its value][lane]: its term in a group's ternary index. */
    uint8_t (*ternary_indexes)[16][MRS_GROUP_LANES];
} mrs_features;

/* Returns false if memory ran out. Call mrs_destroy_features() in either case. */
[[nodiscard]] bool mrs_init_features(mrs_features *features, const morris_rules *rules);
void mrs_destroy_features(mrs_features *features);

/* The stage, below MRS_STAGE_COUNT, which selects a network. During placing it is 128 plus the men
 * in hand. After that it is the men on the board, plus 64 if neither side flies. */
MRS_INLINE unsigned mrs_get_game_stage(const mrs_features *features, const mrs_position *position)
{
    unsigned hands = (unsigned)position->own_hand + position->opponent_hand;
    if (hands)
        return 128 + mrs_min(hands, 63U);
    unsigned own = mrs_popcount(position->own), opponent = mrs_popcount(position->opponent);
    bool flying = own <= features->fly_at || opponent <= features->fly_at;
    return (flying ? 0 : 64) + mrs_min(own + opponent, 63U);
}

/* The orientation with the smallest key. The low four bits of each key are its orientation. */
MRS_INLINE unsigned mrs_find_orientation(const mrs_features *features, const mrs_position *position)
{
    typedef uint32_t lanes __attribute__((vector_size(16)));
    constexpr size_t VECTOR_COUNT = MRS_ORIENTATION_COUNT / 4;
    lanes sums[VECTOR_COUNT] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
    uint64_t own = position->own, occupied = position->own | position->opponent;
    for (unsigned nibble = 0; nibble < features->nibble_count;
         nibble++, own >>= 4, occupied >>= 4) {
        for (size_t part = 0; part < VECTOR_COUNT; part++) {
            lanes first, second;
            memcpy(&first, &features->orientation_keys[nibble][own & 15][4 * part], sizeof first);
            memcpy(&second, &features->orientation_keys[nibble][occupied & 15][4 * part],
                   sizeof second);
            sums[part] += first + second;
        }
    }
    uint32_t keys[MRS_ORIENTATION_COUNT], min_key = UINT32_MAX;
    memcpy(keys, sums, sizeof keys);
    for (unsigned i = 0; i < MRS_ORIENTATION_COUNT; i++)
        min_key = mrs_min(keys[i], min_key);
    return min_key % MRS_ORIENTATION_COUNT;
}

/* Stores the indexes of the position's group_count + MRS_MATERIAL_FEATURE_COUNT features. */
MRS_INLINE void mrs_list_active_features(const mrs_features *features, const mrs_position *position,
                                         uint16_t indexes[MRS_MAX_ACTIVE_FEATURES])
{
    /* Without optimization, GCC does not accept a constexpr as a vector size. */
    typedef uint8_t bytes __attribute__((vector_size(16)));
    static_assert(sizeof(bytes) == MRS_GROUP_LANES);
    size_t table = (size_t)mrs_find_orientation(features, position) * features->block_count *
                   features->nibble_count;
    for (size_t block = 0; block < features->block_count; block++) {
        bytes sum = {};
        uint64_t own = position->own, occupied = position->own | position->opponent;
        for (unsigned remaining = features->nibble_count; remaining;
             remaining--, table++, own >>= 4, occupied >>= 4) {
            bytes first, second;
            memcpy(&first, features->ternary_indexes[table][own & 15], sizeof first);
            memcpy(&second, features->ternary_indexes[table][occupied & 15], sizeof second);
            sum += first + second;
        }
        typedef uint16_t words __attribute__((vector_size(2 * sizeof(bytes))));
        words index_vector;
        memcpy(&index_vector, features->group_offsets + block * MRS_GROUP_LANES,
               sizeof index_vector);
        index_vector += __builtin_convertvector(sum, words);
        memcpy(indexes + block * MRS_GROUP_LANES, &index_vector, sizeof index_vector);
    }
    uint16_t *counts = indexes + features->group_count;
    counts[0] =
        (uint16_t)(features->own_men_offset + mrs_popcount(position->own) + position->own_hand);
    counts[1] = (uint16_t)(features->opponent_men_offset + mrs_popcount(position->opponent) +
                           position->opponent_hand);
    counts[2] = (uint16_t)(features->hands_offset + position->own_hand + position->opponent_hand);
}

#endif
