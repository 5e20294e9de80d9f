/** @file batch.h
 * Stepping many games in one call, with actions and observations for learning agents. */
#ifndef MORRIS_BATCH_H
#define MORRIS_BATCH_H

#include <morris/engine.h>
#include <morris/explore.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup batch Batches
 * Games as arrays of numbers, for learning agents.
 *
 * An **action** is a step as a number. On a board of `n` points, the full numbering has
 * `n + n * n`:
 *
 * | Action              | Step                                                   |
 * |---------------------|--------------------------------------------------------|
 * | `p`                 | Place a man on `p` or, with a removal owed, remove one |
 * | `n + n * from + to` | Move a man                                             |
 * | `n`                 | Pass                                                   |
 *
 * The compact numbering counts only those that the rules can allow, in the same order. A call with
 * no ::morris_numbering uses the full one.
 *
 * A **mask** has a byte for each action: 1 if it is legal, else 0.
 *
 * An **observation** is the whole position in bytes, relative to the player to act:
 *
 * | Offset   | Bytes | Holds                                                        |
 * |----------|-------|--------------------------------------------------------------|
 * | `0`      | `n`   | 1 on each point that the player holds                        |
 * | `n`      | `n`   | 1 on each point that the opponent holds                      |
 * | `2n`     | 1     | The player's ::morris_side                                   |
 * | `2n + 1` | 2     | The player's men in hand, then the opponent's                |
 * | `2n + 3` | 1     | The removals owed                                            |
 * | `2n + 4` | 1     | The turns for which a `first_plies` condition still lasts    |
 * | `2n + 5` | 3     | The turns counted towards the quiet limit, lowest byte first |
 *
 * Rules with more state append it from offset `2n + 8`. The manual's page on batches has the
 * layout.
 *
 * **Planes** are the same features as floats from 0 to 1, with `n` for each feature.
 * @{
 */

/** @name Actions
 * @{ */

/** A step as a number from 0, or #MORRIS_ACTION_NONE. */
typedef int32_t morris_action;

/** Special values of ::morris_action. */
enum {
    MORRIS_ACTION_NONE = -1 /**< No action. */
};

/** How actions are numbered. @since 1.1 */
typedef int32_t morris_numbering;

/** Values of ::morris_numbering. */
enum {
    MORRIS_NUMBERING_FULL = 0,   /**< All `n + n * n` actions. */
    MORRIS_NUMBERING_COMPACT = 1 /**< Those of morris_rules_list_compact_actions(). */
};

/**
 * Counts the actions of the full numbering.
 * @param[in] rules The rules.
 * @return Their number, which is also the size of a mask in bytes.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_action_count(const morris_rules *rules);

/**
 * Lists the actions of the compact numbering. It leaves out the moves that no edge or flight
 * allows, the pass under rules that have none, and whatever a ban forbids unconditionally. Qubic
 * has 64 compact actions, and Nine Men's Morris 576.
 *
 * @param[in]  rules    The rules.
 * @param[out] actions  Optional: the full number of each compact action. They ascend.
 * @param[in]  capacity The items that @p actions holds.
 * @return The number of compact actions.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_list_compact_actions(const morris_rules *rules,
                                                    morris_action *actions, size_t capacity);

/**
 * Converts a step to its action.
 * @param[in] rules The rules.
 * @param[in] step  Any value.
 * @return The action; #MORRIS_ACTION_NONE if @p step is not one step on this board.
 * @since 1.0
 */
MORRIS_API morris_action morris_rules_action(const morris_rules *rules, morris_step step);

/**
 * Converts an action to the step that it denotes in the game's position, legal or not.
 * @param[in] game   The game.
 * @param[in] action Any value.
 * @return The step; #MORRIS_TURN_NONE if @p action denotes none.
 * @since 1.0
 */
MORRIS_API morris_step morris_game_action_step(const morris_game *game, morris_action action);

/**
 * Lists the legal actions in ascending order.
 *
 * @param[in]  game      The game.
 * @param[in]  numbering The numbering.
 * @param[out] actions   Optional: the actions.
 * @param[in]  capacity  The items that @p actions holds; morris_rules_max_steps() is enough.
 * @return Their number; 0 if the game is over or @p numbering is unknown.
 * @since 1.1
 */
MORRIS_API size_t morris_game_list_legal_actions(const morris_game *game,
                                                 morris_numbering numbering, morris_action *actions,
                                                 size_t capacity);

/**
 * Lists the bytes of the game's mask, which are all 0 if it is over.
 * @param[in]  game     The game.
 * @param[out] mask     Optional: the bytes.
 * @param[in]  capacity The bytes that @p mask holds.
 * @return The size of a mask.
 * @since 1.0
 */
MORRIS_API size_t morris_game_action_mask(const morris_game *game, uint8_t *mask, size_t capacity);

/**
 * Plays one action, as morris_game_play_step() plays its step.
 *
 * @param[in,out] game      The game.
 * @param[in]     numbering The numbering of @p action.
 * @param[in]     action    Any value.
 * @param[out]    error     Optional details, with morris_error_refusal().
 * @retval MORRIS_E_ILLEGAL @p action is not legal, or denotes no step.
 * @since 1.1
 */
MORRIS_API morris_status morris_game_play_action(morris_game *game, morris_numbering numbering,
                                                 morris_action action, morris_error **error);

/**
 * Lists the image of each action under a symmetry: what `a` does in a position, `images[a]` does
 * in the position's image. The image of a compact action is a compact action.
 *
 * @param[in]  rules    The rules.
 * @param[in]  symmetry Below morris_rules_symmetry_count().
 * @param[out] images   Optional: the images.
 * @param[in]  capacity The items that @p images holds.
 * @return The number of actions; 0 if there is no such symmetry.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_action_symmetry(const morris_rules *rules, size_t symmetry,
                                               morris_action *images, size_t capacity);

/** @}
 * @name Observations and planes
 * @{ */

/**
 * Gives the size of an observation.
 * @param[in] rules The rules.
 * @return The size in bytes.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_observation_size(const morris_rules *rules);

/**
 * Lists the bytes of the game's observation.
 * @param[in]  game        The game.
 * @param[out] observation Optional: the bytes.
 * @param[in]  capacity    The bytes that @p observation holds.
 * @return The size of an observation.
 * @since 1.0
 */
MORRIS_API size_t morris_game_observation(const morris_game *game, uint8_t *observation,
                                          size_t capacity);

/**
 * Lists where a symmetry takes each byte of an observation: byte `i` of a position's is byte
 * `images[i]` of its image's.
 *
 * @param[in]  rules    The rules.
 * @param[in]  symmetry Below morris_rules_symmetry_count().
 * @param[out] images   Optional: the offsets.
 * @param[in]  capacity The items that @p images holds.
 * @return The size of an observation; 0 if there is no such symmetry.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_observation_symmetry(const morris_rules *rules, size_t symmetry,
                                                    int32_t *images, size_t capacity);

/**
 * Counts the planes of a position. There is one for each feature of the observation that the rules
 * use, in the same order.
 * @param[in] rules The rules.
 * @return Their number.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_count_planes(const morris_rules *rules);

/**
 * Lists the floats of the game's planes: point `p` of plane `i` is at `i * n + p`. A set of points
 * is 1 on its members. A number is divided by its maximum, and fills its plane. A symmetry permutes
 * each plane as it does the points.
 *
 * @param[in]  game     The game.
 * @param[out] planes   Optional: the floats.
 * @param[in]  capacity The floats that @p planes holds.
 * @return morris_rules_count_planes() times the number of points.
 * @since 1.1
 */
MORRIS_API size_t morris_game_get_planes(const morris_game *game, float *planes, size_t capacity);

/**
 * Lists the permutation that exchanges each of the player's features with the opponent's. It is its
 * own inverse. With the side inverted too, it shows a position to the player who is not to act. The
 * features that have no counterpart, such as the removals owed, still describe the player to act.
 *
 * @param[in]  rules      The rules.
 * @param[in]  for_planes true for the indexes of planes, false for the offsets of observation
 * bytes.
 * @param[out] images     Optional: the counterpart of each plane or byte.
 * @param[in]  capacity   The items that @p images holds.
 * @return The number of planes, or the size of an observation.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_list_side_swap(const morris_rules *rules, bool for_planes,
                                              int32_t *images, size_t capacity);

/** @}
 * @name Creating and stepping a batch
 * @{ */

/**
 * An array of slots, each holding a game under the same rules, which the batch keeps alive. For
 * several threads, give each a batch of its own.
 */
typedef struct morris_batch morris_batch;

/** The side that starts each new game of a batch. */
typedef int32_t morris_starter;

/** Values of ::morris_starter. */
enum {
    MORRIS_STARTER_WHITE = 0, /**< Always White. */
    MORRIS_STARTER_BLACK = 1, /**< Always Black. */
    MORRIS_STARTER_RANDOM = 2 /**< Either, as the seed decides. */
};

/** Options of morris_batch_new(). */
typedef struct morris_batch_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t max_steps;   /**< Actions after which a game is truncated; 0 means 10,000. */
    /** Seeds random starts, random actions and samples. A slot's random sequence depends only on
     * the seed and the slot's index. */
    uint64_t seed;
    morris_starter starter; /**< The side that starts. */
    /** Each new game opens with a random number, from 0 to this, of random steps, stopping before
     * any that would end it. They do not count towards #max_steps. At most 10,000. */
    uint32_t random_steps;
    /** 1 to leave a terminated or truncated game in its slot instead of starting a new one. It then
     * has an empty mask, refuses every action and keeps its flag. */
    uint32_t keep_finished;
    uint32_t reserved; /**< Zero. */
    /** The numbering of every action, mask and row of action values of the batch. Since 1.1. */
    morris_numbering numbering;
    uint32_t reserved2; /**< Zero. */
} morris_batch_options;

/**
 * The caller's arrays that a batch fills, each with one item or row for each slot, and no gaps
 * between rows. Any may be NULL. They must not overlap, and are not retained. Those from #planes on
 * exist since 1.1.
 */
typedef struct morris_batch_buffers {
    uint32_t struct_size;  /**< `sizeof` this struct. */
    uint32_t reserved;     /**< Zero. */
    uint8_t *observations; /**< Rows of morris_rules_observation_size() bytes. */
    uint8_t *masks;        /**< Rows of one byte for each action of the batch's numbering. */
    morris_side *sides;    /**< The player to act, who acts again after earning a removal. */
    /** For the player who acted: 1 if the action won the game, -1 if it lost it, else 0. */
    float *rewards;
    uint8_t *terminated;      /**< 1 if the rules ended the game, else 0. */
    uint8_t *truncated;       /**< 1 if the game reached `max_steps` without ending, else 0. */
    morris_refusal *refusals; /**< Why the action was not played, or #MORRIS_REFUSAL_NONE. */
    /** The observation in which a game terminated or was truncated. Other rows are not written. */
    uint8_t *final_observations;
    uint8_t *final_masks;       /**< The mask of each row written to #final_observations. */
    float *planes;              /**< Rows as morris_game_get_planes() gives them. */
    float *final_planes;        /**< The planes of each game that terminated or was truncated. */
    uint64_t *hashes;           /**< morris_game_hash(). */
    uint64_t *canonical_hashes; /**< morris_game_canonical_hash(). */
    /** Rows of morris_rules_max_steps() items: the legal actions in ascending order, and then
     * #MORRIS_ACTION_NONE. */
    morris_action *legal_actions;
    uint32_t *legal_action_counts; /**< The number of legal actions. */
} morris_batch_buffers;

/**
 * Creates a batch with a new game in each slot.
 *
 * @param[in]  rules   The rules.
 * @param[in]  size    The number of slots, from 1 to 16,777,216.
 * @param[in]  options NULL for the defaults.
 * @param[out] out     The batch. Release it with morris_batch_free().
 * @param[out] error   Optional details.
 * @retval MORRIS_E_LIMIT   @p size or an option is above its limit.
 * @retval MORRIS_E_ILLEGAL The start position is final under these rules.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_new(const morris_rules *rules, size_t size,
                                          const morris_batch_options *options, morris_batch **out,
                                          morris_error **error);

/**
 * Releases a batch.
 * @param[in] batch The batch, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_batch_free(morris_batch *batch);

/**
 * Counts the slots.
 * @param[in] batch The batch.
 * @return Their number.
 * @since 1.0
 */
MORRIS_API size_t morris_batch_size(const morris_batch *batch);

/**
 * Starts a new game in every slot.
 *
 * @param[in,out] batch The batch.
 * @param[in]     seed  A seed, after which the batch is as if just created with it; or NULL to
 *                      continue its random sequences.
 * @retval MORRIS_E_ARGUMENT @p batch is NULL.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_reset(morris_batch *batch, const uint64_t *seed);

/**
 * Describes the current positions.
 *
 * @param[in] batch   The batch.
 * @param[in] buffers The arrays to fill. The rewards, flags, refusals and final rows, which
 *                    describe a step, are not written.
 * @retval MORRIS_E_UNSUPPORTED @p buffers sets a field that this version lacks.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_observe(const morris_batch *batch,
                                              const morris_batch_buffers *buffers);

/**
 * Plays one action in each slot, and fills @p buffers.
 *
 * A game that terminates or is truncated is replaced by a new one within the same call, unless
 * `keep_finished` is set. Its slot's reward, flags and final rows then describe the old game, and
 * the other arrays the new one.
 *
 * An illegal action is not a failure of the call. Its game is unchanged, with a reward of 0 and the
 * reason in `refusals`. So #MORRIS_ACTION_NONE skips a slot.
 *
 * @param[in,out] batch         The batch.
 * @param[in]     actions       One for each slot.
 * @param[in]     buffers       The arrays to fill, or NULL.
 * @param[out]    refused_count Optional: the number of illegal actions.
 * @retval MORRIS_E_MEMORY The history of a long game could not grow. No action was played.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_step(morris_batch *batch, const morris_action *actions,
                                           const morris_batch_buffers *buffers,
                                           size_t *refused_count);

/**
 * Draws a uniformly random legal action for each slot.
 * @param[in,out] batch   The batch, whose random sequences advance.
 * @param[out]    actions One for each slot; #MORRIS_ACTION_NONE for a finished game.
 * @retval MORRIS_E_ARGUMENT @p batch or @p actions is NULL.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_random_actions(morris_batch *batch, morris_action *actions);

/** @}
 * @name Reading and replacing slots
 * Where a call takes `slots` and `count`, `slots` holds `count` slot indexes, or is NULL for the
 * first `count` slots. An index out of range is #MORRIS_E_ARGUMENT.
 * @{ */

/**
 * Gives the game in a slot, with its history.
 *
 * @param[in,out] batch The batch. It is not `const` because it builds the game on request.
 * @param[in]     slot  The slot's index.
 * @return The game, which is valid until the slot is next stepped, replaced or reset. NULL if there
 *         is no such slot, or if memory ran out.
 * @since 1.0
 */
MORRIS_API const morris_game *morris_batch_game(morris_batch *batch, size_t slot);

/**
 * Puts a copy of a game, history included, in a slot. It then has `max_steps` actions left.
 *
 * @param[in,out] batch The batch.
 * @param[in]     slot  The slot's index.
 * @param[in]     game  The game. For a position, create one with morris_game_from_position().
 * @param[out]    error Optional details.
 * @retval MORRIS_E_MISMATCH The game has different rules from the batch.
 * @retval MORRIS_E_ILLEGAL  The game is over, and the batch does not have `keep_finished`.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_set_game(morris_batch *batch, size_t slot,
                                               const morris_game *game, morris_error **error);

/**
 * Copies one slot, as morris_batch_copy_slots() does.
 *
 * @param[in,out] batch       The batch.
 * @param[in]     slot        The index of the slot to replace.
 * @param[in]     source      The batch to copy from, which may be @p batch.
 * @param[in]     source_slot The index of the slot to copy.
 * @param[out]    error       Optional details.
 * @retval MORRIS_E_MISMATCH @p source has different rules from @p batch.
 * @retval MORRIS_E_ILLEGAL  The game is finished, and @p batch does not have `keep_finished`.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_copy_slot(morris_batch *batch, size_t slot,
                                                const morris_batch *source, size_t source_slot,
                                                morris_error **error);

/**
 * Copies slots: their games, and the actions counted towards `max_steps`. A slot keeps its own
 * random sequence. As with `batch[slots] = source[source_slots]` in NumPy, every source is read
 * before any slot is written, and a repeated destination gets the last of its sources.
 *
 * @param[in,out] batch        The batch.
 * @param[in]     slots        The slots to replace, or NULL.
 * @param[in]     source       The batch to copy from, which may be @p batch.
 * @param[in]     source_slots The slots to copy, or NULL.
 * @param[in]     count        The number of copies.
 * @param[out]    error        Optional details.
 * @retval MORRIS_E_MISMATCH @p source has different rules from @p batch.
 * @retval MORRIS_E_ILLEGAL  A game is finished, and @p batch does not have `keep_finished`.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_copy_slots(morris_batch *batch, const size_t *slots,
                                                 const morris_batch *source,
                                                 const size_t *source_slots, size_t count,
                                                 morris_error **error);

/**
 * Starts a new game in some slots.
 *
 * @param[in,out] batch The batch.
 * @param[in]     slots The slots, or NULL.
 * @param[in]     count Their number.
 * @param[out]    error Optional details.
 * @retval MORRIS_E_ARGUMENT An index is out of range.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_reset_slots(morris_batch *batch, const size_t *slots,
                                                  size_t count, morris_error **error);

/**
 * Starts games, with no history, from the positions of stored observations.
 *
 * @param[in,out] batch        The batch.
 * @param[in]     slots        The slots, or NULL.
 * @param[in]     observations @p count rows of morris_rules_observation_size() bytes.
 * @param[in]     count        The number of slots.
 * @param[out]    error        Optional details, with the row at fault.
 * @retval MORRIS_E_NOTATION A row is not the observation of a valid position.
 * @retval MORRIS_E_ILLEGAL  A position is final, and the batch does not have `keep_finished`.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_load_slots(morris_batch *batch, const size_t *slots,
                                                 const uint8_t *observations, size_t count,
                                                 morris_error **error);

/** @}
 * @name Playouts, the engine and exact labels
 * A call that fails may have written part of its arrays, but has changed no game. A static program
 * links the engine or the tables only if it makes a call that takes them.
 * @{ */

/**
 * Estimates the value of every slot by random playouts, as morris_game_playouts() runs them. The
 * slots are unchanged, and `max_steps` does not apply.
 *
 * @param[in]  batch         The batch.
 * @param[in]  playout_count The playouts from each slot, at least 1.
 * @param[in]  options       Optional. Each slot derives a seed of its own from `seed`, and
 *                           `progress` counts the playouts of all slots.
 * @param[out] values        For each slot, the mean result for its player to act. A win is 1, a
 *                           loss is -1, and a draw or an unfinished playout is 0.
 * @param[out] error         Optional details.
 * @retval MORRIS_E_CANCELLED The progress callback asked to stop.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_run_playouts(const morris_batch *batch,
                                                   uint64_t playout_count,
                                                   const morris_playout_options *options,
                                                   float *values, morris_error **error);

/**
 * Chooses a turn for some slots with morris_engine_best_turn(), and fails as it does. It plays
 * nothing. After the first action of a longer turn, a second call finishes that turn.
 *
 * @param[in,out] batch   The batch.
 * @param[in]     slots   The slots, or NULL for the first @p count.
 * @param[in]     count   Their number.
 * @param[in,out] engine  The engine.
 * @param[in]     options Optional. The limits are for each slot. Unless `seed` is 0, each slot
 *                        derives a seed of its own from it.
 * @param[out]    actions Optional, @p count items: the first action of each turn, or
 *                        #MORRIS_ACTION_NONE for a finished game.
 * @param[out]    turns   Optional, @p count items: each turn, or #MORRIS_TURN_NONE.
 * @param[out]    error   Optional details.
 * @retval MORRIS_E_MISMATCH The engine is for different rules.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_search_turns(morris_batch *batch, const size_t *slots,
                                                   size_t count, morris_engine *engine,
                                                   const morris_search_options *options,
                                                   morris_action *actions, morris_turn *turns,
                                                   morris_error **error);

/**
 * Looks up the game in each slot with morris_tables_probe(), and fails as it does.
 *
 * @param[in,out] batch     The batch.
 * @param[in]     tables    The tables.
 * @param[out]    values    One for each slot, for the player to act.
 * @param[out]    distances Optional: one for each slot, or #MORRIS_DISTANCE_NONE.
 * @param[out]    error     Optional details.
 * @retval MORRIS_E_MISMATCH The tables are for different rules.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_probe(morris_batch *batch, const morris_tables *tables,
                                            morris_value *values, int32_t *distances,
                                            morris_error **error);

/**
 * Looks up every action of each slot, and fails as morris_tables_probe() does. An action has the
 * value of the best turn that contains it, as morris_tables_probe_turns() gives it. An illegal one
 * is #MORRIS_VALUE_UNKNOWN.
 *
 * @param[in,out] batch     The batch.
 * @param[in]     tables    The tables.
 * @param[out]    values    A row for each slot, with an item for each action.
 * @param[out]    distances Optional: rows of the same shape.
 * @param[out]    error     Optional details.
 * @retval MORRIS_E_MISMATCH The tables are for different rules.
 * @since 1.0
 */
MORRIS_API morris_status morris_batch_probe_actions(morris_batch *batch,
                                                    const morris_tables *tables,
                                                    morris_value *values, int32_t *distances,
                                                    morris_error **error);

/**
 * Starts a game in every slot from a random position of the tables, and gives its label. With
 * morris_batch_observe() and morris_batch_probe_actions(), that makes a labeled data set.
 *
 * Every position of the sectors that is not final is equally likely, whether or not play can reach
 * it. Symmetric images and the two sides to move count separately. The positions are between turns,
 * and have no history. It fails as morris_tables_probe() does.
 *
 * @param[in,out] batch        The batch, whose random sequences advance.
 * @param[in]     tables       The tables.
 * @param[in]     sectors      Indexes for morris_tables_sector(), or NULL for all solved sectors.
 * @param[in]     sector_count The items in @p sectors, if it is not NULL.
 * @param[out]    values       Optional: one for each slot, for the player to act.
 * @param[out]    distances    Optional: one for each slot, or #MORRIS_DISTANCE_NONE.
 * @param[out]    error        Optional details.
 * @retval MORRIS_E_NOT_FOUND One of @p sectors is not solved, or there is no position to draw.
 * @since 1.1
 */
MORRIS_API morris_status morris_batch_sample_tables(morris_batch *batch,
                                                    const morris_tables *tables,
                                                    const size_t *sectors, size_t sector_count,
                                                    morris_value *values, int32_t *distances,
                                                    morris_error **error);

/** @} */
/** @} */

#ifdef __cplusplus
}
#endif
#endif
