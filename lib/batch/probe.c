/* probe.c: exact labels for a batch. It is a file of its own, so that a static program that only
 * steps batches does not link the tables. */
#include "tables/game_probe.h"

#include "batch/batch.h"

morris_status morris_batch_probe(morris_batch *batch, const morris_tables *tables,
                                 morris_value *values, int32_t *distances, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, values);
    for (size_t i = 0; i < batch->size; i++) {
        const morris_game *game = morris_batch_game(batch, i);
        if (!game)
            return mrs_fail_memory(error);
        MRS_TRY(morris_tables_probe(tables, game, &values[i], distances ? &distances[i] : nullptr,
                                    error));
    }
    return MORRIS_OK;
}

/* One slot's rows of the caller's arrays. */
typedef struct label_row {
    const mrs_encoder *encoder;
    morris_value *values;
    int32_t *distances; /* May be null. */
} label_row;

static void store_label(void *context, mrs_step step, mrs_probe_result label)
{
    const label_row *row = context;
    unsigned action = mrs_encode_action(row->encoder->rules, row->encoder->numbering, step);
    row->values[action] = label.value;
    if (row->distances)
        row->distances[action] = label.distance;
}

morris_status morris_batch_probe_actions(morris_batch *batch, const morris_tables *tables,
                                         morris_value *values, int32_t *distances,
                                         morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, values);
    MRS_TRY(mrs_check_table_rules(tables, batch->rules, error));
    const size_t action_count = batch->encoder.action_count;
    for (size_t i = 0; i < batch->size; i++) {
        morris_game *game = mrs_get_slot_game(batch->rules, &batch->slots[i]);
        if (!game)
            return mrs_fail_memory(error);
        label_row row = {&batch->encoder, values + i * action_count,
                         distances ? distances + i * action_count : nullptr};
        for (size_t action = 0; action < action_count; action++) {
            row.values[action] = MORRIS_VALUE_UNKNOWN;
            if (distances)
                row.distances[action] = MORRIS_DISTANCE_NONE;
        }
        MRS_TRY(mrs_probe_steps(tables, game, store_label, &row, error));
    }
    return MORRIS_OK;
}
