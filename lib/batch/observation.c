/* observation.c: the layout of observations, planes, and reading an observation back. */
#include "batch/observation.h"

#include <morris/batch.h>

#include "base/numeric.h"
#include "game/game.h"
#include "position/setup.h"
#include "rules/predicates.h"

/* The features from `first` to `last` as a bit set if `is_used`, or else the empty set. */
static uint32_t select_features(bool is_used, mrs_feature first, mrs_feature last)
{
    return is_used ? (2U << last) - (1U << first) : 0;
}

uint32_t mrs_find_used_features(const morris_rules *rules)
{
    uint32_t features = select_features(true, MRS_FEATURE_OWN_MEN, MRS_FEATURE_OPPONENT_HAND) |
                        (uint32_t)mrs_can_remove_men(rules) << MRS_FEATURE_PENDING_REMOVALS |
                        (uint32_t)(rules->max_first_plies > 0) << MRS_FEATURE_BAN_PLIES |
                        (uint32_t)(rules->options.quiet_limit > 0) << MRS_FEATURE_QUIET_TURNS |
                        select_features(mrs_has_no_return(rules), MRS_FEATURE_OWN_REVERSE_ORIGIN,
                                        MRS_FEATURE_OPPONENT_REVERSE_DESTINATION);
    if (!rules->has_extensions)
        return features;
    return features | (uint32_t)mrs_has_marks(rules) << MRS_FEATURE_MARKS |
           (uint32_t)mrs_has_captures(rules) << MRS_FEATURE_CAPTURED_MEN |
           select_features(!mrs_can_reuse_lines(rules), MRS_FEATURE_OWN_USED_POINTS,
                           MRS_FEATURE_OPPONENT_USED_POINTS) |
           select_features(mrs_has_removal_turns(rules), MRS_FEATURE_OWN_SCHEDULED_REMOVALS,
                           MRS_FEATURE_OPPONENT_SCHEDULED_REMOVALS) |
           select_features(mrs_has_tally(rules), MRS_FEATURE_OWN_SELF_REMOVAL,
                           MRS_FEATURE_OPPONENT_SELF_REMOVAL) |
           select_features(rules->options.first_mover == MRS_FIRST_MOVER_FIRST_LINE,
                           MRS_FEATURE_OWN_FIRST_LINE, MRS_FEATURE_OPPONENT_FIRST_LINE) |
           (uint32_t)(mrs_has_first_mover_pass(rules) || mrs_has_removal_turns(rules))
               << MRS_FEATURE_MUST_PASS |
           (uint32_t)mrs_has_release(rules) << MRS_FEATURE_MUST_RELEASE |
           (uint32_t)mrs_has_end_of_placing_rules(rules) << MRS_FEATURE_ENDS_PLACING;
}

/* The bytes that `feature` takes in an observation. */
static size_t get_feature_size(const morris_rules *rules, mrs_feature feature)
{
    if (mrs_is_point_feature(feature))
        return rules->point_count;
    return feature == MRS_FEATURE_QUIET_TURNS ? 3 : 1;
}

size_t mrs_get_observation_size(const morris_rules *rules, uint32_t features)
{
    size_t size = 2 * (size_t)rules->point_count + MRS_BASE_NUMBER_BYTES;
    for (uint64_t remaining = features & ~MRS_BASE_FEATURES; remaining;)
        size += get_feature_size(rules, mrs_pop_lsb(&remaining));
    return size;
}

size_t morris_rules_observation_size(const morris_rules *rules)
{
    return rules ? mrs_get_observation_size(rules, mrs_find_used_features(rules)) : 0;
}

size_t morris_game_observation(const morris_game *game, uint8_t *observation, size_t capacity)
{
    if (!game)
        return 0;
    uint32_t features = mrs_find_used_features(game->rules);
    size_t size = mrs_get_observation_size(game->rules, features);
    if (observation) {
        uint8_t padded[MRS_MAX_OBSERVATION_SIZE + MRS_STORE_OVERRUN_BYTES];
        mrs_write_observation(game->rules, features, mrs_get_current_position(game), padded);
        memcpy(observation, padded, mrs_min(size, capacity));
    }
    return size;
}

size_t morris_rules_observation_symmetry(const morris_rules *rules, size_t symmetry,
                                         int32_t *images, size_t capacity)
{
    if (!rules || symmetry >= rules->symmetry_count)
        return 0;
    size_t offset = 0;
    for (uint64_t remaining = mrs_find_used_features(rules) | MRS_BASE_FEATURES; remaining;) {
        mrs_feature feature = mrs_pop_lsb(&remaining);
        size_t size = get_feature_size(rules, feature);
        for (size_t i = 0; images && i < size && offset + i < capacity; i++)
            images[offset + i] =
                (int32_t)(offset +
                          (mrs_is_point_feature(feature) ? rules->symmetries[symmetry][i] : i));
        offset += size;
    }
    return offset;
}

/* How many features after `feature` the opponent's counterpart is; 0 if it has none after it. */
static unsigned get_counterpart_distance(mrs_feature feature)
{
    switch (feature) {
    case MRS_FEATURE_OWN_MEN:
    case MRS_FEATURE_OWN_HAND:
    case MRS_FEATURE_OWN_USED_POINTS:
    case MRS_FEATURE_OWN_SCHEDULED_REMOVALS:
    case MRS_FEATURE_OWN_SELF_REMOVAL:
    case MRS_FEATURE_OWN_FIRST_LINE:
        return 1;
    case MRS_FEATURE_OWN_REVERSE_ORIGIN:
    case MRS_FEATURE_OWN_REVERSE_DESTINATION:
        return 2;
    default:
        return 0;
    }
}

size_t morris_rules_list_side_swap(const morris_rules *rules, bool for_planes, int32_t *images,
                                   size_t capacity)
{
    if (!rules)
        return 0;
    /* The signed distance to each feature's counterpart. Those between have the same size. */
    int32_t distances[MRS_FEATURE_COUNT] = {};
    size_t offset = 0;
    uint64_t remaining = mrs_find_used_features(rules) | (for_planes ? 0 : MRS_BASE_FEATURES);
    while (remaining) {
        mrs_feature feature = mrs_pop_lsb(&remaining);
        unsigned distance = get_counterpart_distance(feature);
        if (distance) {
            distances[feature] = (int32_t)distance;
            distances[feature + distance] = -(int32_t)distance;
        }
        size_t size = for_planes ? 1 : get_feature_size(rules, feature);
        for (size_t i = offset; images && i < mrs_min(offset + size, capacity); i++)
            images[i] = (int32_t)i + distances[feature] * (int32_t)size;
        offset += size;
    }
    return offset;
}

/* The number by which the plane of a numeric `feature` is divided. */
static uint32_t get_plane_divisor(const morris_rules *rules, mrs_feature feature)
{
    switch (feature) {
    case MRS_FEATURE_OWN_HAND:
    case MRS_FEATURE_OPPONENT_HAND:
        return mrs_max(rules->total_men[0], rules->total_men[1]);
    case MRS_FEATURE_BAN_PLIES:
        return rules->max_first_plies;
    case MRS_FEATURE_QUIET_TURNS:
        return rules->options.quiet_limit;
    case MRS_FEATURE_PENDING_REMOVALS:
    case MRS_FEATURE_OWN_SCHEDULED_REMOVALS:
    case MRS_FEATURE_OPPONENT_SCHEDULED_REMOVALS:
        return rules->max_removals;
    default:
        return 1;
    }
}

static void write_point_plane(uint64_t points, size_t point_count, float *out)
{
#define NIBBLE(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3}
#define FOUR_NIBBLES(n) NIBBLE(n), NIBBLE((n) + 1), NIBBLE((n) + 2), NIBBLE((n) + 3)
    static const float nibbles[16][4] = {FOUR_NIBBLES(0), FOUR_NIBBLES(4), FOUR_NIBBLES(8),
                                         FOUR_NIBBLES(12)};
    size_t point = 0;
    for (; point + 4 <= point_count; point += 4)
        memcpy(out + point, nibbles[points >> point & 15], sizeof *nibbles);
    for (; point < point_count; point++)
        out[point] = mrs_test_bit(points, (unsigned)point);
}

void mrs_write_planes(const morris_rules *rules, uint32_t features, const mrs_position *position,
                      float *out)
{
    size_t point_count = rules->point_count;
    for (uint64_t remaining = features; remaining; out += point_count) {
        mrs_feature feature = mrs_pop_lsb(&remaining);
        uint64_t value = mrs_get_feature(position, feature);
        if (mrs_is_point_feature(feature)) {
            write_point_plane(value, point_count, out);
            continue;
        }
        uint32_t divisor = mrs_max(get_plane_divisor(rules, feature), 1U);
        float fraction = (float)mrs_min((uint32_t)value, divisor) / (float)divisor;
        for (size_t point = 0; point < point_count; point++)
            out[point] = fraction;
    }
}

size_t morris_rules_count_planes(const morris_rules *rules)
{
    return rules ? mrs_popcount(mrs_find_used_features(rules)) : 0;
}

size_t morris_game_get_planes(const morris_game *game, float *planes, size_t capacity)
{
    if (!game)
        return 0;
    uint32_t features = mrs_find_used_features(game->rules);
    size_t count = (size_t)mrs_popcount(features) * game->rules->point_count;
    if (planes) {
        float all_planes[MRS_FEATURE_COUNT * MRS_MAX_POINTS];
        mrs_write_planes(game->rules, features, mrs_get_current_position(game), all_planes);
        memcpy(planes, all_planes, mrs_min(count, capacity) * sizeof *planes);
    }
    return count;
}

static mrs_step make_reverse_move(uint64_t origins, uint64_t destinations)
{
    return origins && destinations
               ? mrs_make_move(mrs_find_lsb(origins), mrs_find_lsb(destinations))
               : 0;
}

/* The inverse of mrs_get_feature(), for the `values` of all features. */
static mrs_setup make_setup(const uint64_t *values)
{
    mrs_setup setup = {
        .marks = values[MRS_FEATURE_MARKS],
        .side = (uint32_t)values[MRS_FEATURE_SIDE],
        .pending_removals = values[MRS_FEATURE_OWN_SCHEDULED_REMOVALS]
                                ? 0
                                : (uint32_t)values[MRS_FEATURE_PENDING_REMOVALS],
        .quiet_turns = (uint32_t)values[MRS_FEATURE_QUIET_TURNS],
        .ban_plies_remaining = (uint32_t)values[MRS_FEATURE_BAN_PLIES],
        .captured = values[MRS_FEATURE_CAPTURED_MEN],
        .must_pass = values[MRS_FEATURE_MUST_PASS],
        .must_release = values[MRS_FEATURE_MUST_RELEASE],
        .ends_placing = values[MRS_FEATURE_ENDS_PLACING],
    };
    /* The opponent's feature follows the player's own. */
    for (unsigned offset = 0; offset < 2; offset++) {
        unsigned side = (setup.side & 1) ^ offset;
        setup.men[side] = values[MRS_FEATURE_OWN_MEN + offset];
        setup.hand[side] = (uint32_t)values[MRS_FEATURE_OWN_HAND + offset];
        setup.reverse_moves[side] =
            make_reverse_move(values[MRS_FEATURE_OWN_REVERSE_ORIGIN + 2 * offset],
                              values[MRS_FEATURE_OWN_REVERSE_DESTINATION + 2 * offset]);
        setup.used_points[side] = values[MRS_FEATURE_OWN_USED_POINTS + offset];
        setup.scheduled_removals[side] =
            (uint32_t)values[MRS_FEATURE_OWN_SCHEDULED_REMOVALS + offset];
        setup.removes_own_man[side] = values[MRS_FEATURE_OWN_SELF_REMOVAL + offset];
        setup.made_first_line[side] = values[MRS_FEATURE_OWN_FIRST_LINE + offset];
    }
    return setup;
}

morris_status mrs_read_observation(const morris_rules *rules, uint32_t features,
                                   const uint8_t *observation, mrs_position *out,
                                   morris_error **error)
{
    uint64_t values[MRS_FEATURE_COUNT] = {};
    size_t size = 0;
    for (uint64_t remaining = features | MRS_BASE_FEATURES; remaining;) {
        mrs_feature feature = mrs_pop_lsb(&remaining);
        for (size_t i = 0; i < get_feature_size(rules, feature); i++, size++)
            values[feature] |= mrs_is_point_feature(feature)
                                   ? (uint64_t)(observation[size] != 0) << i
                                   : (uint64_t)observation[size] << 8 * i;
    }
    const mrs_setup setup = make_setup(values);
    MRS_TRY(mrs_build_position(rules, &setup, nullptr, out, error));
    /* Encoding again finds every byte that decoding ignored or rounded. */
    uint8_t expected[MRS_MAX_OBSERVATION_SIZE + MRS_STORE_OVERRUN_BYTES];
    mrs_write_observation(rules, features, out, expected);
    for (size_t i = 0; i < size; i++)
        if (observation[i] != expected[i])
            return mrs_fail(error, MORRIS_E_NOTATION, "byte %zu is %u; expected %u", i,
                            observation[i], expected[i]);
    return MORRIS_OK;
}
