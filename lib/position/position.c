/* position.c: the public hash of a position, and its images under symmetries. */
#include "position/position.h"

/* Thirteen bits that are independent of the encoding of steps, which may change. */
static uint64_t encode_reverse_move(mrs_step step)
{
    return step ? 1 + 64 * mrs_get_step_origin(step) + mrs_get_step_point(step) : 0;
}

static uint64_t encode_reverse_moves(const mrs_position *position)
{
    return encode_reverse_move(mrs_get_reverse_move(position, 0)) << 13 |
           encode_reverse_move(mrs_get_reverse_move(position, 1));
}

#define LIST_WORD(word) position->word,

/* docs/playing.md publishes the formula of the next two functions. */
MRS_INLINE uint64_t hash_base_words(const mrs_position *position, uint64_t reverse_moves)
{
    uint64_t counters = mrs_get_hand(position, 0) | mrs_get_hand(position, 1) << 8 |
                        (uint64_t)position->side << 16 |
                        (uint64_t)position->pending_removals << 17 |
                        (uint64_t)position->ban_plies_remaining << 24 | reverse_moves << 32;
    uint64_t hash = mrs_next_random(&counters);
    hash = mrs_mix_bits(hash ^ mrs_get_men(position, 0));
    return mrs_mix_bits(hash ^ mrs_get_men(position, 1));
}

static MRS_NOINLINE uint64_t hash_with_extra_state(const mrs_position *position)
{
    uint64_t hash = hash_base_words(position, encode_reverse_moves(position));
    const uint64_t words[] = {position->own_flags | (uint64_t)position->opponent_flags << 8,
                              MRS_FOR_EACH_EXTENSION_BITBOARD(LIST_WORD)};
    /* Zero words are skipped, so that new state changes no existing hash. */
    for (size_t i = 0; i < MRS_COUNT_OF(words); i++)
        if (words[i])
            hash = mrs_mix_bits(mrs_mix_bits(hash + i) ^ words[i]);
    return hash;
}

uint64_t mrs_hash_position(const mrs_position *position)
{
    return mrs_has_extra_state(position) ? hash_with_extra_state(position)
                                         : hash_base_words(position, 0);
}

mrs_position mrs_permute_position(const uint8_t *images, const mrs_position *position)
{
    mrs_position image = *position;
#define PERMUTE_BITBOARD(word) image.word = mrs_permute_points(images, position->word);
    PERMUTE_BITBOARD(own)
    PERMUTE_BITBOARD(opponent)
    if (!mrs_has_extra_state(position))
        return image;
    MRS_FOR_EACH_EXTENSION_BITBOARD(PERMUTE_BITBOARD)
    image.own_reverse_move = (mrs_step)mrs_permute_turn(images, position->own_reverse_move);
    image.opponent_reverse_move =
        (mrs_step)mrs_permute_turn(images, position->opponent_reverse_move);
    return image;
}

/* Orders two images of one position that have the same men. */
static bool has_less_extra_state(const mrs_position *a, const mrs_position *b)
{
    if (encode_reverse_moves(a) != encode_reverse_moves(b))
        return encode_reverse_moves(a) < encode_reverse_moves(b);
#define COMPARE_BITBOARD(word) \
    if (a->word != b->word)    \
        return a->word < b->word;
    MRS_FOR_EACH_EXTENSION_BITBOARD(COMPARE_BITBOARD)
    return false;
}

static bool is_image_less(const morris_rules *rules, const mrs_position *position,
                          unsigned symmetry, unsigned other_symmetry)
{
    mrs_position image = mrs_permute_position(rules->symmetries[symmetry], position);
    mrs_position other_image = mrs_permute_position(rules->symmetries[other_symmetry], position);
    return has_less_extra_state(&image, &other_image);
}

unsigned mrs_find_canonical_symmetry(const morris_rules *rules, const mrs_position *position)
{
    const uint64_t white = mrs_get_men(position, 0), black = mrs_get_men(position, 1);
    uint64_t best_white = white, best_black = black;
    unsigned best_symmetry = 0;
    for (unsigned symmetry = 1; symmetry < rules->symmetry_count; symmetry++) {
        uint64_t white_image = mrs_permute_points(rules->symmetries[symmetry], white);
        if (white_image > best_white)
            continue;
        uint64_t black_image = mrs_permute_points(rules->symmetries[symmetry], black);
        if (white_image < best_white || black_image < best_black ||
            (black_image == best_black && mrs_has_extra_state(position) &&
             is_image_less(rules, position, symmetry, best_symmetry))) {
            best_white = white_image;
            best_black = black_image;
            best_symmetry = symmetry;
        }
    }
    return best_symmetry;
}
