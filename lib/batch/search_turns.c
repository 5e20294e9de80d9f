/* search_turns.c: the engine's turns for slots. It is a file of its own, so that a static program
 * that only steps batches does not link the engine. */
#include <morris/engine.h>

#include "base/sized_struct.h"
#include "batch/batch.h"

morris_status morris_batch_search_turns(morris_batch *batch, const size_t *slots, size_t count,
                                        morris_engine *engine, const morris_search_options *options,
                                        morris_action *actions, morris_turn *turns,
                                        morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, engine);
    MRS_TRY(mrs_check_slot_indexes(batch, slots, count, "slots", error));
    morris_search_options settings;
    MRS_TRY(mrs_read_sized_struct(options, &settings, sizeof settings, error));
    settings.struct_size = sizeof settings;
    const uint64_t seed = settings.seed;
    for (size_t i = 0; i < count; i++) {
        size_t index = mrs_get_slot_index(slots, i);
        morris_turn turn = MORRIS_TURN_NONE;
        if (!mrs_is_slot_finished(batch, &batch->slots[index])) {
            const morris_game *game = morris_batch_game(batch, index);
            if (!game)
                return mrs_fail_memory(error);
            settings.seed = seed ? mrs_derive_seed(seed, index) : 0;
            MRS_TRY(morris_engine_best_turn(engine, game, &settings, &turn, error));
        }
        if (turns)
            turns[i] = turn;
        if (actions)
            actions[i] =
                turn ? (morris_action)mrs_encode_action(batch->rules, batch->encoder.numbering,
                                                        mrs_get_turn_step(turn, 0))
                     : MORRIS_ACTION_NONE;
    }
    return MORRIS_OK;
}
