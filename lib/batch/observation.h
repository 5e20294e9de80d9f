/* observation.h: a position as observation bytes and as float planes.
 *
 * Both forms are a sequence of features. A feature is a set of points or a number. An observation
 * has a byte per point for a set, and the bytes of a number. The planes have one plane per feature,
 * which for a number is constant. */
#ifndef MRS_OBSERVATION_H
#define MRS_OBSERVATION_H

#include "base/error.h"
#include "position/position.h"

#include <string.h>

/* In the order of the layout, which is part of the stable interface: append only. */
typedef enum mrs_feature : unsigned {
    MRS_FEATURE_OWN_MEN,
    MRS_FEATURE_OPPONENT_MEN,
    MRS_FEATURE_SIDE,
    MRS_FEATURE_OWN_HAND,
    MRS_FEATURE_OPPONENT_HAND,
    MRS_FEATURE_PENDING_REMOVALS,
    MRS_FEATURE_BAN_PLIES,
    MRS_FEATURE_QUIET_TURNS,
    /* An observation has the rest only under rules that use them. */
    MRS_FEATURE_OWN_REVERSE_ORIGIN,
    MRS_FEATURE_OWN_REVERSE_DESTINATION,
    MRS_FEATURE_OPPONENT_REVERSE_ORIGIN,
    MRS_FEATURE_OPPONENT_REVERSE_DESTINATION,
    MRS_FEATURE_MARKS,
    MRS_FEATURE_CAPTURED_MEN,
    MRS_FEATURE_OWN_USED_POINTS,
    MRS_FEATURE_OPPONENT_USED_POINTS,
    MRS_FEATURE_OWN_SCHEDULED_REMOVALS,
    MRS_FEATURE_OPPONENT_SCHEDULED_REMOVALS,
    MRS_FEATURE_OWN_SELF_REMOVAL,
    MRS_FEATURE_OPPONENT_SELF_REMOVAL,
    MRS_FEATURE_OWN_FIRST_LINE,
    MRS_FEATURE_OPPONENT_FIRST_LINE,
    MRS_FEATURE_MUST_PASS,
    MRS_FEATURE_MUST_RELEASE,
    MRS_FEATURE_ENDS_PLACING,
    MRS_FEATURE_COUNT
} mrs_feature;

/* The features that every observation has, and the bytes that their numbers take. */
constexpr uint32_t MRS_BASE_FEATURES = (1U << MRS_FEATURE_OWN_REVERSE_ORIGIN) - 1;
constexpr size_t MRS_BASE_NUMBER_BYTES = 8;
static_assert(MRS_MAX_OPTION < 1 << 24, "the quiet counter must fit three bytes");

constexpr size_t MRS_MAX_OBSERVATION_SIZE = (size_t)MRS_FEATURE_COUNT * MRS_MAX_POINTS;

/* The fast writers use wide stores, which may clobber this many bytes past the end of a row. */
constexpr size_t MRS_STORE_OVERRUN_BYTES = MRS_MAX_POINTS;

MRS_INLINE bool mrs_is_point_feature(mrs_feature feature)
{
    return feature <= MRS_FEATURE_OPPONENT_MEN || (feature >= MRS_FEATURE_OWN_REVERSE_ORIGIN &&
                                                   feature <= MRS_FEATURE_OPPONENT_USED_POINTS);
}

/* The features that `rules` use, as a bit set. The planes have exactly these. */
uint32_t mrs_find_used_features(const morris_rules *rules);

/* In the functions below, `features` is mrs_find_used_features(rules). */
size_t mrs_get_observation_size(const morris_rules *rules, uint32_t features);

/* Writes exactly mrs_popcount(features) * rules->point_count floats. */
void mrs_write_planes(const morris_rules *rules, uint32_t features, const mrs_position *position,
                      float *out);

/* The inverse of mrs_write_observation(). Fails with MORRIS_E_NOTATION unless `observation` is that
 * of a valid position. */
[[nodiscard]] morris_status mrs_read_observation(const morris_rules *rules, uint32_t features,
                                                 const uint8_t *observation, mrs_position *out,
                                                 morris_error **error);

/* The set of points, or the number, that `feature` has in `position`. */
MRS_INLINE uint64_t mrs_get_feature(const mrs_position *position, mrs_feature feature)
{
    auto own_move = (mrs_step)MRS_FIELD(position->packed_side_state, own_reverse_move);
    auto opponent_move = (mrs_step)MRS_FIELD(position->packed_side_state, opponent_reverse_move);
    unsigned own_flags = MRS_FIELD(position->packed_side_state, own_flags);
    unsigned opponent_flags = MRS_FIELD(position->packed_side_state, opponent_flags);
    switch (feature) {
    case MRS_FEATURE_OWN_MEN:
        return position->own;
    case MRS_FEATURE_OPPONENT_MEN:
        return position->opponent;
    case MRS_FEATURE_SIDE:
        return mrs_get_side_to_move(position);
    case MRS_FEATURE_OWN_HAND:
        return mrs_get_own_hand(position);
    case MRS_FEATURE_OPPONENT_HAND:
        return mrs_get_opponent_hand(position);
    case MRS_FEATURE_PENDING_REMOVALS:
        return mrs_get_pending_removals(position);
    case MRS_FEATURE_BAN_PLIES:
        return mrs_get_ban_plies_remaining(position);
    case MRS_FEATURE_QUIET_TURNS:
        return mrs_get_quiet_turns(position);
    case MRS_FEATURE_OWN_REVERSE_ORIGIN:
        return (uint64_t)(own_move != 0) << mrs_get_step_origin(own_move);
    case MRS_FEATURE_OWN_REVERSE_DESTINATION:
        return (uint64_t)(own_move != 0) << mrs_get_step_point(own_move);
    case MRS_FEATURE_OPPONENT_REVERSE_ORIGIN:
        return (uint64_t)(opponent_move != 0) << mrs_get_step_origin(opponent_move);
    case MRS_FEATURE_OPPONENT_REVERSE_DESTINATION:
        return (uint64_t)(opponent_move != 0) << mrs_get_step_point(opponent_move);
    case MRS_FEATURE_MARKS:
        return position->marks;
    case MRS_FEATURE_CAPTURED_MEN:
        return position->captured;
    case MRS_FEATURE_OWN_USED_POINTS:
        return position->own_used_points;
    case MRS_FEATURE_OPPONENT_USED_POINTS:
        return position->opponent_used_points;
    case MRS_FEATURE_OWN_SCHEDULED_REMOVALS:
        return own_flags & MRS_SCHEDULED_REMOVALS;
    case MRS_FEATURE_OPPONENT_SCHEDULED_REMOVALS:
        return opponent_flags & MRS_SCHEDULED_REMOVALS;
    case MRS_FEATURE_OWN_SELF_REMOVAL:
        return (own_flags & MRS_REMOVES_OWN_MAN) != 0;
    case MRS_FEATURE_OPPONENT_SELF_REMOVAL:
        return (opponent_flags & MRS_REMOVES_OWN_MAN) != 0;
    case MRS_FEATURE_OWN_FIRST_LINE:
        return (own_flags & MRS_MADE_FIRST_LINE) != 0;
    case MRS_FEATURE_OPPONENT_FIRST_LINE:
        return (opponent_flags & MRS_MADE_FIRST_LINE) != 0;
    case MRS_FEATURE_MUST_PASS:
        return (own_flags & MRS_MUST_PASS) != 0;
    case MRS_FEATURE_MUST_RELEASE:
        return (own_flags & MRS_MUST_RELEASE) != 0;
    case MRS_FEATURE_ENDS_PLACING:
        return (own_flags & MRS_ENDS_PLACING) != 0;
    case MRS_FEATURE_COUNT:
        break;
    }
    return 0;
}

MRS_INLINE void mrs_store_bytes(uint64_t little_endian_bytes, uint8_t *out)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    little_endian_bytes = __builtin_bswap64(little_endian_bytes);
#endif
    memcpy(out, &little_endian_bytes, sizeof little_endian_bytes);
}

/* Writes the low `bit_count` bits of `bits` as bytes of 0 or 1. The higher bits must be 0. May
 * overrun, with zeros. */
MRS_INLINE void mrs_expand_bits(uint64_t bits, size_t bit_count, uint8_t *out)
{
    /* Both versions copy a byte of `bits` eight times, and keep one bit of each copy. */
    constexpr int64_t ONES = 0x0101010101010101;
    constexpr uint64_t DIAGONAL = 0x8040201008040201U;
#if defined(__AVX2__)
    const __m256i sources = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
    for (unsigned offset = 0; offset < 64; offset += 32) {
        __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((int32_t)(bits >> offset)), sources);
        bytes = _mm256_and_si256(bytes, _mm256_set1_epi64x((int64_t)DIAGONAL));
        bytes = _mm256_min_epu8(bytes, _mm256_set1_epi64x(ONES));
        memcpy(out + offset, &bytes, sizeof bytes);
        if (MRS_COMPACT || bit_count <= 32)
            break;
    }
#else
    for (unsigned offset = 0; offset < bit_count; offset += 8, bits >>= 8)
        mrs_store_bytes(((((bits & 0xff) * ONES & DIAGONAL) + 0x7f * ONES) >> 7) & ONES,
                        out + offset);
#endif
}

/* Writes the MRS_BASE_NUMBER_BYTES bytes from MRS_FEATURE_SIDE to MRS_FEATURE_QUIET_TURNS. */
MRS_INLINE void mrs_write_base_numbers(const mrs_position *position, uint8_t *out)
{
#if defined(__AVX2__)
    /* They are all bytes of two adjacent words, so one shuffle gathers them. */
#define MRS_BYTE_OF(field) \
    (offsetof(mrs_position, field) - offsetof(mrs_position, packed_side_state))
    static const uint8_t sources[16] = {MRS_BYTE_OF(side),
                                        MRS_BYTE_OF(own_hand),
                                        MRS_BYTE_OF(opponent_hand),
                                        MRS_BYTE_OF(pending_removals),
                                        MRS_BYTE_OF(ban_plies_remaining),
                                        MRS_BYTE_OF(quiet_turns),
                                        MRS_BYTE_OF(quiet_turns) + 1,
                                        MRS_BYTE_OF(quiet_turns) + 2};
    static_assert(MRS_BYTE_OF(packed_state) == 8);
    __m128i words =
        _mm_set_epi64x((int64_t)position->packed_state, (int64_t)position->packed_side_state);
    _mm_storel_epi64((__m128i *)out,
                     _mm_shuffle_epi8(words, _mm_loadu_si128((const __m128i *)sources)));
#else
    uint64_t numbers = 0;
#pragma GCC unroll 8
    for (mrs_feature feature = MRS_FEATURE_SIDE; feature <= MRS_FEATURE_QUIET_TURNS; feature++)
        numbers |= mrs_get_feature(position, feature) << 8 * (feature - MRS_FEATURE_SIDE);
    mrs_store_bytes(numbers, out);
#endif
}

/* Writes the observation of `position`. May overrun. */
MRS_INLINE void mrs_write_observation(const morris_rules *rules, uint32_t features,
                                      const mrs_position *position, uint8_t *out)
{
    size_t point_count = rules->point_count;
    mrs_expand_bits(position->own, point_count, out);
    mrs_expand_bits(position->opponent, point_count, out + point_count);
    out += 2 * point_count;
    mrs_write_base_numbers(position, out);
    if (MRS_COMPACT || features <= MRS_BASE_FEATURES)
        return;
    out += MRS_BASE_NUMBER_BYTES;
    constexpr mrs_feature END = MRS_EXTENSION_STATE ? MRS_FEATURE_COUNT : MRS_FEATURE_MARKS;
#pragma GCC unroll 32
    for (mrs_feature feature = MRS_FEATURE_OWN_REVERSE_ORIGIN; feature < END; feature++) {
        if (!mrs_test_bit(features, feature))
            continue;
        if (mrs_is_point_feature(feature)) {
            mrs_expand_bits(mrs_get_feature(position, feature), point_count, out);
            out += point_count;
        } else {
            *out++ = (uint8_t)mrs_get_feature(position, feature);
        }
    }
}

#endif
