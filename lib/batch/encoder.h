/* encoder.h: writes positions as rows of the caller's morris_batch_buffers. Batches and the tree
 * search share it. */
#ifndef MRS_ENCODER_H
#define MRS_ENCODER_H

#include "base/numeric.h"
#include "batch/actions.h"
#include "batch/observation.h"
#include "position/movegen.h"

/* Byte shuffles that turn two words of slides into 128 consecutive bytes of a mask, which are four
 * vectors. A shuffle stays within a 16-byte lane. The first one expands the 16 slides that each
 * lane needs to a byte each, and the other four move those bytes to their actions. */
typedef struct mrs_mask_shuffle {
    alignas(32) uint8_t slide_bytes[32]; /* The byte of the words that holds each slide's bit. */
    uint8_t slide_bits[32];              /* That bit. */
    uint8_t sources[4][32];              /* Each action's slide within its lane; 0x80 for none. */
} mrs_mask_shuffle;

typedef struct mrs_encoder {
    const morris_rules *rules; /* Not owned. */
    morris_numbering numbering;
    uint32_t features; /* mrs_find_used_features(rules). */
    size_t action_count, observation_size;
    /* The action of each member of each word of the rules' slides. Entry 64, which an empty set
     * selects, is action_count: the byte after a mask. */
    uint16_t slide_actions[MRS_MAX_SLIDE_WORDS][64 + 1];
    bool has_mask_shuffles; /* False if the slides are too many, or too dense for the lanes. */
    mrs_mask_shuffle mask_shuffles[MRS_MAX_ACTIONS / 128 + 1];
} mrs_encoder;

/* The fast writer may clobber this many bytes past the end of a mask. */
constexpr size_t MRS_MASK_OVERRUN_BYTES = 160;

void mrs_init_encoder(mrs_encoder *encoder, const morris_rules *rules, morris_numbering numbering);

/* Whether the numbering contains a slide. The compact one lacks a slide that is
 * always banned. */
bool mrs_has_slide_action(const mrs_encoder *encoder, unsigned slide_index);

/* Copies and checks the caller's buffers. Null means that there are none. */
[[nodiscard]] morris_status mrs_read_buffers(const morris_batch_buffers *caller_buffers,
                                             morris_batch_buffers *out, morris_error **error);

/* How many of the first rows of `row_count` can overrun without passing the end of any array. */
size_t mrs_count_overrun_safe_rows(const mrs_encoder *encoder, size_t row_count);

/* Writes row `row` of each array of `out` that describes a position, and nothing else. Without
 * `has_actions`, the mask and the list of legal actions are empty. */
void mrs_write_row(const mrs_encoder *encoder, const mrs_position *position, bool has_actions,
                   size_t row, const morris_batch_buffers *out);

/* The part of mrs_write_row() for all arrays but the sides, observations and masks. */
void mrs_write_extra_row(const mrs_encoder *encoder, const mrs_position *position, bool has_actions,
                         size_t row, const morris_batch_buffers *out);

/* Zeroes one of the caller's optional arrays, unless it is null. */
MRS_INLINE void mrs_clear_buffer(void *array, size_t bytes)
{
    if (array)
        memset(array, 0, bytes);
}

MRS_INLINE bool mrs_has_extra_buffers(const morris_batch_buffers *out)
{
    return out->planes || out->hashes || out->canonical_hashes || out->legal_actions ||
           out->legal_action_counts;
}

/* For a `bitset` of points, which all lie in one row of the action table: returns the row's first
 * action, and sets bit i of `*actions` if the action that is i greater is a member. */
MRS_INLINE unsigned mrs_align_point_actions(const mrs_encoder *encoder,
                                            const mrs_move_bitset *bitset, uint64_t *actions)
{
    const morris_rules *rules = encoder->rules;
    unsigned row = mrs_get_action_row(bitset->base);
    if (encoder->numbering != MORRIS_NUMBERING_COMPACT) {
        *actions = bitset->set;
        return mrs_get_action_at(rules, MORRIS_NUMBERING_FULL, row, 0);
    }
    *actions = mrs_extract_bits(bitset->set, rules->compact_actions.rows[row]);
    return rules->compact_actions.row_offsets[row];
}

#endif
