/* encoder.c: see encoder.h. */
#include "batch/encoder.h"

#include "base/numeric.h"
#include "base/sized_struct.h"

#include <inttypes.h>

bool mrs_has_slide_action(const mrs_encoder *encoder, unsigned slide_index)
{
    return mrs_decode_action(encoder->rules, encoder->numbering,
                             encoder->slide_actions[slide_index / 64][slide_index % 64]) ==
           (MRS_MOVE | encoder->rules->slides.endpoints[slide_index]);
}

/* False if some lane would need more than 16 slides. */
static bool build_mask_shuffles(mrs_encoder *encoder)
{
    uint8_t slide_counts[MRS_COUNT_OF(encoder->mask_shuffles)][2] = {};
    for (size_t i = 0; i <= encoder->action_count / 128; i++)
        memset(encoder->mask_shuffles[i].sources, 0x80, sizeof encoder->mask_shuffles[i].sources);
    for (unsigned i = 0; i < encoder->rules->slides.count; i++) {
        if (!mrs_has_slide_action(encoder, i))
            continue;
        unsigned action = encoder->slide_actions[i / 64][i % 64];
        unsigned lane = action / 16 % 2;
        uint8_t source = slide_counts[action / 128][lane]++;
        if (source == 16)
            return false;
        mrs_mask_shuffle *shuffle = &encoder->mask_shuffles[action / 128];
        shuffle->slide_bytes[16 * lane + source] = (uint8_t)(i / 8);
        shuffle->slide_bits[16 * lane + source] = (uint8_t)(1U << i % 8);
        shuffle->sources[action / 32 % 4][action % 32] = source;
    }
    return true;
}

void mrs_init_encoder(mrs_encoder *encoder, const morris_rules *rules, morris_numbering numbering)
{
    encoder->rules = rules;
    encoder->numbering = numbering;
    encoder->features = mrs_find_used_features(rules);
    encoder->action_count = mrs_count_actions(rules, numbering);
    encoder->observation_size = mrs_get_observation_size(rules, encoder->features);
    for (unsigned i = 0; i < rules->slides.count; i++)
        encoder->slide_actions[i / 64][i % 64] =
            (uint16_t)mrs_encode_action(rules, numbering, MRS_MOVE | rules->slides.endpoints[i]);
    for (unsigned word = 0; word < MRS_MAX_SLIDE_WORDS; word++)
        encoder->slide_actions[word][64] = (uint16_t)encoder->action_count;
    encoder->has_mask_shuffles = rules->slides.count <= 128 && build_mask_shuffles(encoder);
}

morris_status mrs_read_buffers(const morris_batch_buffers *caller_buffers,
                               morris_batch_buffers *out, morris_error **error)
{
    MRS_TRY(mrs_read_sized_struct(caller_buffers, out, sizeof *out, error));
    if (out->reserved)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED, "buffers->reserved is %" PRIu32 "; expected 0",
                        out->reserved);
    return MORRIS_OK;
}

size_t mrs_count_overrun_safe_rows(const mrs_encoder *encoder, size_t row_count)
{
    size_t observation_overrun = encoder->rules->point_count > 32 ? MRS_STORE_OVERRUN_BYTES : 32;
    size_t clobbered_row_count =
        1 + mrs_max((observation_overrun - 1) / encoder->observation_size,
                    (MRS_MASK_OVERRUN_BYTES - 1) / mrs_max(encoder->action_count, 1U));
    return row_count - mrs_min(clobbered_row_count, row_count);
}

/* Stores the legal actions of `position` in ascending order, and returns their number. */
static size_t list_actions(const mrs_encoder *encoder, const mrs_position *position,
                           morris_action *actions)
{
    mrs_move_set steps;
    mrs_generate_steps(encoder->rules, position, &steps);
    size_t count = 0;
    for (unsigned i = 0; i < steps.bitset_count; i++)
        for (uint64_t members = steps.bitsets[i].set; members;) {
            mrs_step step = mrs_get_bitset_step(&steps.bitsets[i], mrs_pop_lsb(&members));
            actions[count++] =
                (morris_action)mrs_encode_action(encoder->rules, encoder->numbering, step);
        }
    return count;
}

static void write_action_list(const mrs_encoder *encoder, const mrs_position *position,
                              bool has_actions, size_t row, const morris_batch_buffers *out)
{
    size_t row_length = encoder->rules->max_steps;
    morris_action scratch[MRS_MAX_STEPS];
    morris_action *actions = out->legal_actions ? out->legal_actions + row * row_length : scratch;
    size_t count = has_actions ? list_actions(encoder, position, actions) : 0;
    for (size_t i = count; i < row_length; i++)
        actions[i] = MORRIS_ACTION_NONE;
    if (out->legal_action_counts)
        out->legal_action_counts[row] = (uint32_t)count;
}

void mrs_write_extra_row(const mrs_encoder *encoder, const mrs_position *position, bool has_actions,
                         size_t row, const morris_batch_buffers *out)
{
    const morris_rules *rules = encoder->rules;
    if (out->planes)
        mrs_write_planes(rules, encoder->features, position,
                         out->planes + row * mrs_popcount(encoder->features) * rules->point_count);
    if (out->hashes)
        out->hashes[row] = mrs_hash_position(position);
    if (out->canonical_hashes) {
        const uint8_t *images = rules->symmetries[mrs_find_canonical_symmetry(rules, position)];
        mrs_position canonical = mrs_permute_position(images, position);
        out->canonical_hashes[row] = mrs_hash_position(&canonical);
    }
    if (out->legal_actions || out->legal_action_counts)
        write_action_list(encoder, position, has_actions, row, out);
}

void mrs_write_row(const mrs_encoder *encoder, const mrs_position *position, bool has_actions,
                   size_t row, const morris_batch_buffers *out)
{
    if (out->sides)
        out->sides[row] = (morris_side)mrs_get_side_to_move(position);
    if (out->observations) {
        uint8_t padded[MRS_MAX_OBSERVATION_SIZE + MRS_STORE_OVERRUN_BYTES];
        mrs_write_observation(encoder->rules, encoder->features, position, padded);
        memcpy(out->observations + row * encoder->observation_size, padded,
               encoder->observation_size);
    }
    if (out->masks) {
        uint8_t *mask = memset(out->masks + row * encoder->action_count, 0, encoder->action_count);
        morris_action actions[MRS_MAX_STEPS];
        for (size_t i = has_actions ? list_actions(encoder, position, actions) : 0; i--;)
            mask[actions[i]] = 1;
    }
    mrs_write_extra_row(encoder, position, has_actions, row, out);
}
