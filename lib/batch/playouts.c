/* playouts.c: random playouts from every slot of a batch. */
#include "base/sized_struct.h"
#include "batch/batch.h"

#include <inttypes.h>
#include <stdckdint.h>

static constexpr uint64_t STEPS_PER_REPORT = 1 << 21;

/* Translates the progress of one slot's playouts to that of the batch. */
typedef struct batch_progress {
    morris_progress_fn callback;
    void *context;
    uint64_t finished_game_count, total_game_count; /* Over the earlier slots, and over all. */
    uint64_t steps_since_report;
} batch_progress;

static bool report_progress(void *context, uint64_t slot_game_count, uint64_t)
{
    batch_progress *progress = context;
    /* Every slot reports at its start, which is too often if its playouts are few. */
    if (!slot_game_count && progress->steps_since_report < STEPS_PER_REPORT)
        return true;
    progress->steps_since_report = 0;
    return progress->callback(progress->context, progress->finished_game_count + slot_game_count,
                              progress->total_game_count);
}

[[nodiscard]] static morris_status run_slot_playouts(const morris_batch *batch,
                                                     const mrs_slot *slot, uint64_t playout_count,
                                                     const morris_playout_options *options,
                                                     morris_playout_totals *totals)
{
    morris_game *game = nullptr;
    morris_status status = mrs_replay_slot(batch->rules, slot, &game)
                               ? morris_game_playouts(game, playout_count, options, totals)
                               : MORRIS_E_MEMORY;
    morris_game_free(game);
    return status;
}

morris_status morris_batch_run_playouts(const morris_batch *batch, uint64_t playout_count,
                                        const morris_playout_options *options, float *values,
                                        morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, values);
    morris_playout_options settings;
    MRS_TRY(mrs_read_sized_struct(options, &settings, sizeof settings, error));
    batch_progress progress = {settings.progress, settings.context,
                               .steps_since_report = STEPS_PER_REPORT};
    if (!playout_count || ckd_mul(&progress.total_game_count, playout_count, batch->size))
        return mrs_fail(error, playout_count ? MORRIS_E_LIMIT : MORRIS_E_ARGUMENT,
                        "playout_count is %" PRIu64 "; expected 1 to %" PRIu64, playout_count,
                        UINT64_MAX / batch->size);
    for (size_t i = 0; i < batch->size; i++) {
        const mrs_slot *slot = &batch->slots[i];
        const morris_playout_options slot_options = {.struct_size = sizeof slot_options,
                                                     .max_turns = settings.max_turns,
                                                     .seed = mrs_derive_seed(settings.seed, i),
                                                     .progress = settings.progress ? report_progress
                                                                                   : nullptr,
                                                     .context = &progress};
        morris_playout_totals totals = {.struct_size = sizeof totals};
        morris_status status =
            run_slot_playouts(batch, slot, playout_count, &slot_options, &totals);
        if (status)
            return mrs_fail(error, status, "%s", morris_status_text(status));
        progress.finished_game_count += playout_count;
        progress.steps_since_report += totals.steps + mrs_get_log_length(slot) + playout_count;
        uint64_t wins[2] = {totals.white_wins, totals.black_wins};
        unsigned side = mrs_get_side_to_move(&slot->position);
        values[i] = (float)(((double)wins[side] - (double)wins[!side]) / (double)playout_count);
    }
    return MORRIS_OK;
}
