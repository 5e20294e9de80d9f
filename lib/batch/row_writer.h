/* row_writer.h: the fast way to write rows of the caller's buffers. Batches and the tree search
 * inline it in their loops.
 *
 * It uses wide stores that overrun a row. So write rows in ascending order, in which each repairs
 * the overrun of those before it, and leave the last rows of an array to mrs_write_row(). */
#ifndef MRS_ROW_WRITER_H
#define MRS_ROW_WRITER_H

#include "batch/encoder.h"

/* Zeroes `size` bytes. Unlike a call of memset(), it leaves the caller's registers alone, and has
 * no tail to handle. */
MRS_INLINE void mrs_clear_mask(uint8_t *mask, size_t size)
{
    typedef uint8_t byte_vector __attribute__((vector_size(32), may_alias));
    static_assert(MRS_MASK_OVERRUN_BYTES >= 5 * sizeof(byte_vector));
    memset(mask, 0, sizeof(byte_vector));
    auto aligned = (byte_vector *)(mask + (-(uintptr_t)mask & (sizeof(byte_vector) - 1)));
    const uint8_t *end = (const uint8_t *)aligned + size;
    do {
        /* Volatile keeps the stores in ascending order, which is faster on a cache miss. */
        for (size_t i = 0; i < 4; i++)
            ((volatile byte_vector *)aligned)[i] = (byte_vector){};
        aligned += 4;
        /* Keeps the compiler from turning the loop back into memset(). */
        __asm__("" : "+r"(aligned));
    } while ((const uint8_t *)aligned < end);
}

/* Sets the bytes of `mask` for the members of `slides`. A loop that stops exactly at the last
 * member would mispredict nearly every exit, so this stores in bursts. The surplus stores go to the
 * byte after the mask. */
MRS_INLINE void mrs_mark_slides(uint64_t slides, const uint16_t *actions, uint8_t *mask)
{
    constexpr unsigned BURST_LENGTH = 12;
    do {
        for (unsigned i = 0; i < BURST_LENGTH; i++, slides &= slides - 1)
            mask[actions[mrs_find_lsb_or_64(slides)]] = 1;
    } while (MRS_UNLIKELY(slides));
}

/* Writes the whole mask of a position whose legal steps are two words of slides, if this CPU level
 * and these rules have shuffles for that. Returns whether it did. */
MRS_INLINE bool mrs_try_shuffle_mask([[maybe_unused]] const mrs_encoder *encoder,
                                     [[maybe_unused]] uint64_t first_word,
                                     [[maybe_unused]] uint64_t second_word,
                                     [[maybe_unused]] uint8_t *mask)
{
#if defined(__AVX2__)
    if (MRS_LIKELY(encoder->has_mask_shuffles)) {
        const __m256i words =
            _mm256_broadcastsi128_si256(_mm_set_epi64x((int64_t)second_word, (int64_t)first_word));
        const mrs_mask_shuffle *shuffle = encoder->mask_shuffles;
        const uint8_t *end = mask + encoder->action_count;
        do {
            __m256i bytes = _mm256_shuffle_epi8(words, *(const __m256i *)shuffle->slide_bytes);
            bytes =
                _mm256_min_epu8(bytes & *(const __m256i *)shuffle->slide_bits, _mm256_set1_epi8(1));
            for (size_t i = 0; i < 4; i++, mask += sizeof bytes)
                _mm256_storeu_si256(
                    (__m256i *)mask,
                    _mm256_shuffle_epi8(bytes, *(const __m256i *)shuffle->sources[i]));
            shuffle++;
        } while (mask < end);
        return true;
    }
#endif
    return false;
}

/* Writes the whole mask of `steps`. Their bitsets ascend, so an overrun never erases an earlier
 * one. */
MRS_INLINE void mrs_write_mask(const mrs_encoder *encoder, const mrs_move_set *steps, uint8_t *mask)
{
    const morris_rules *rules = encoder->rules;
    if (!MRS_COMPACT && steps->bitset_count == 2 &&
        steps->bitsets[0].ends == rules->slides.endpoints &&
        mrs_try_shuffle_mask(encoder, steps->bitsets[0].set, steps->bitsets[1].set, mask))
        return;
    mrs_clear_mask(mask, encoder->action_count);
    const mrs_move_bitset *bitset = steps->bitsets;
    do {
        if (bitset->ends == mrs_point_ends) {
            uint64_t actions = 0;
            uint8_t *row = mask + mrs_align_point_actions(encoder, bitset, &actions);
            mrs_expand_bits(actions, rules->point_count, row);
        } else {
            mrs_mark_slides(bitset->set,
                            encoder->slide_actions[mrs_get_slide_word_index(rules, bitset)], mask);
        }
    } while (++bitset < steps->bitsets + steps->bitset_count);
}

/* Writes the whole mask of a position whose legal steps are `slides`, of the first word. */
MRS_INLINE void mrs_write_slide_mask(const mrs_encoder *encoder, uint64_t slides, uint8_t *mask)
{
    if (mrs_try_shuffle_mask(encoder, slides, 0, mask))
        return;
    mrs_clear_mask(mask, encoder->action_count);
    mrs_mark_slides(slides, encoder->slide_actions[0], mask);
}

/* Writes the whole mask of a position whose legal steps are the placings on `points`. */
MRS_INLINE void mrs_write_placing_mask(const mrs_encoder *encoder, uint64_t points, uint8_t *mask)
{
    const mrs_move_bitset placings = mrs_make_point_bitset(MRS_PLACE, points);
    const size_t point_count = encoder->rules->point_count;
    uint64_t actions = 0;
    /* The placings are the first row of the action table, so their offset is 0. */
    mrs_align_point_actions(encoder, &placings, &actions);
    if (encoder->action_count > point_count)
        mrs_clear_mask(mask, encoder->action_count);
    mrs_expand_bits(actions, point_count, mask);
}

/* Writes the side and the observation of `position`. */
MRS_INLINE void mrs_write_position_row(const morris_rules *rules, const mrs_encoder *encoder,
                                       const mrs_position *position, size_t row,
                                       const morris_batch_buffers *out)
{
    if (out->sides)
        out->sides[row] = (morris_side)mrs_get_side_to_move(position);
    if (out->observations)
        mrs_write_observation(rules, encoder->features, position,
                              out->observations + row * encoder->observation_size);
}

/* Writes the side, the observation and the mask of `position`, whose legal steps are `steps`. */
MRS_INLINE void mrs_write_basic_row(const mrs_encoder *encoder, const mrs_position *position,
                                    const mrs_move_set *steps, size_t row,
                                    const morris_batch_buffers *out)
{
    mrs_write_position_row(encoder->rules, encoder, position, row, out);
    if (out->masks)
        mrs_write_mask(encoder, steps, out->masks + row * encoder->action_count);
}

#endif
