/* sample.c: fills a batch with uniformly random positions of solved tables, and labels them. */
#include "batch/batch.h"
#include "position/setup.h"
#include "tables/probe.h"
#include "tables/tables.h"

#include <stdlib.h>

/* After this many rejections in a row, the sectors are taken to have no position to offer. */
static constexpr unsigned MAX_ATTEMPT_COUNT = 1 << 20;

typedef struct sector_range {
    size_t sector;
    uint64_t stored_count;    /* Its positions in the tables. */
    bool serves_both_sides;   /* Each stored position also stands for its color-swapped image. */
    double cumulative_weight; /* Of this sector and those before it. */
} sector_range;

typedef struct sample {
    mrs_position position;
    mrs_probe_result label;
    uint64_t random_state; /* Of its slot, after the draw. */
} sample;

typedef struct sampler {
    const morris_tables *tables;
    const morris_rules *rules; /* The batch's, whose draw rules apply to the labels. */
    sector_range *ranges;
    size_t range_count;
    morris_game *scratch_game;
    sample *samples; /* One for each slot. */
} sampler;

/* Adds `sector` to the ranges. An unsolved one is an error if `is_required`, and else skipped. */
[[nodiscard]] static morris_status add_range(sampler *state, size_t sector, bool is_required,
                                             morris_error **error)
{
    morris_sector description = {.struct_size = sizeof description};
    MRS_TRY(morris_tables_sector(state->tables, sector, &description, error));
    if (!description.solved)
        return is_required ? mrs_fail(error, MORRIS_E_NOT_FOUND, "sector %zu is not solved", sector)
                           : MORRIS_OK;
    sector_range range = {sector, .serves_both_sides = description.side == MORRIS_SIDE_NONE};
    MRS_TRY(mrs_get_sector_size(state->tables, sector, &range.stored_count, error));
    range.cumulative_weight =
        (state->range_count ? state->ranges[state->range_count - 1].cumulative_weight : 0) +
        (double)range.stored_count * (range.serves_both_sides ? 2 : 1);
    if (range.stored_count)
        state->ranges[state->range_count++] = range;
    return MORRIS_OK;
}

static const sector_range *choose_range(const sampler *state, uint64_t *random_state)
{
    size_t low = 0, high = state->range_count - 1;
    double target = (double)(mrs_next_random(random_state) >> 11) * 0x1p-53 *
                    state->ranges[high].cumulative_weight;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (state->ranges[middle].cumulative_weight > target)
            high = middle;
        else
            low = middle + 1;
    }
    return &state->ranges[low];
}

/* One attempt of rejection sampling. Returns whether `*out` is a valid position that is not final.
 *
 * The tables store one set of occupied points for each orbit of their symmetry group. A random
 * symmetry makes every position reachable, but k times as often if k symmetries fix its occupied
 * set. Accepting it with probability 1 / k makes all positions equally likely. */
static bool try_draw_position(const sampler *state, uint64_t *random_state, mrs_position *out)
{
    const mrs_symmetry_group *group = &state->tables->manifest.group;
    const sector_range *range = choose_range(state, random_state);
    mrs_position stored;
    if (!mrs_get_sector_position(state->tables, range->sector,
                                 mrs_next_random(random_state) % range->stored_count, &stored))
        return false;
    uint64_t occupied = stored.own | stored.opponent;
    uint32_t stabilizer_order = 0;
    for (unsigned i = 0; i < group->order; i++)
        stabilizer_order += mrs_permute_points(group->maps[i], occupied) == occupied;
    if (mrs_next_random_below(random_state, stabilizer_order))
        return false;
    mrs_position image = mrs_permute_position(
        group->maps[mrs_next_random_below(random_state, group->order)], &stored);
    if (range->serves_both_sides)
        image.side = (uint8_t)mrs_next_random_below(random_state, 2);
    const mrs_setup setup = mrs_describe_position(&image);
    return !mrs_build_position(state->rules, &setup, nullptr, out, nullptr) &&
           !mrs_get_terminal_status(state->rules, out);
}

[[nodiscard]] static morris_status draw_sample(const sampler *state, sample *out,
                                               morris_error **error)
{
    for (unsigned i = 0; state->range_count && i < MAX_ATTEMPT_COUNT; i++) {
        if (!try_draw_position(state, &out->random_state, &out->position))
            continue;
        mrs_restart_game(state->scratch_game, &out->position);
        MRS_TRY(morris_tables_probe(state->tables, state->scratch_game, &out->label.value,
                                    &out->label.distance, error));
        if (out->label.value != MORRIS_VALUE_UNKNOWN)
            return MORRIS_OK;
    }
    return mrs_fail(error, MORRIS_E_NOT_FOUND,
                    "the selected sectors have no solved position that is not final");
}

[[nodiscard]] static morris_status draw_samples(sampler *state, const morris_batch *batch,
                                                const size_t *sectors, size_t sector_count,
                                                morris_error **error)
{
    state->ranges = calloc(sector_count + 1, sizeof *state->ranges);
    state->samples = calloc(batch->size, sizeof *state->samples);
    if (!state->ranges || !state->samples ||
        morris_game_new(batch->rules, MORRIS_WHITE, &state->scratch_game))
        return mrs_fail_memory(error);
    for (size_t i = 0; i < sector_count; i++)
        MRS_TRY(add_range(state, sectors ? sectors[i] : i, sectors, error));
    for (size_t i = 0; i < batch->size; i++) {
        state->samples[i].random_state = batch->slots[i].random_state;
        MRS_TRY(draw_sample(state, &state->samples[i], error));
    }
    return MORRIS_OK;
}

morris_status morris_batch_sample_tables(morris_batch *batch, const morris_tables *tables,
                                         const size_t *sectors, size_t sector_count,
                                         morris_value *values, int32_t *distances,
                                         morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_TRY(mrs_check_table_rules(tables, batch->rules, error));
    sampler state = {.tables = tables, .rules = batch->rules};
    morris_status status = draw_samples(
        &state, batch, sectors, sectors ? sector_count : morris_tables_sector_count(tables), error);
    for (size_t i = 0; !status && i < batch->size; i++) {
        mrs_slot *slot = &batch->slots[i];
        slot->random_state = state.samples[i].random_state;
        mrs_set_slot_position(batch->rules, slot, &state.samples[i].position, 0, batch->can_repeat);
        mrs_update_log_limit(batch, slot);
        if (values)
            values[i] = state.samples[i].label.value;
        if (distances)
            distances[i] = state.samples[i].label.distance;
    }
    morris_game_free(state.scratch_game);
    free(state.samples);
    free(state.ranges);
    return status;
}
