/** @file explore.h
 * Random play and counting the game tree. */
#ifndef MORRIS_EXPLORE_H
#define MORRIS_EXPLORE_H

#include <morris/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup explore Random play and perft
 * Sampling and counting the game tree.
 *
 * A `seed` passed by pointer is the whole state of the random generator. Start it at any value;
 * each call advances it. Within a version, one seed gives one game on every machine.
 * @{
 */

/**
 * Chooses a legal turn uniformly at random, without playing it.
 * @param[in]     game The game.
 * @param[in,out] seed The state of the random generator.
 * @return The turn, or #MORRIS_TURN_NONE if the game is over.
 * @since 1.0
 */
MORRIS_API morris_turn morris_game_random_turn(const morris_game *game, uint64_t *seed);

/**
 * Chooses a legal step uniformly at random, without playing it.
 * @param[in]     game The game.
 * @param[in,out] seed The state of the random generator.
 * @return The step, or #MORRIS_TURN_NONE if the game is over.
 * @since 1.0
 */
MORRIS_API morris_step morris_game_random_step(const morris_game *game, uint64_t *seed);

/**
 * Plays the steps that morris_game_random_step() chooses until the game is over. They enter the
 * history.
 *
 * @param[in,out] game      The game.
 * @param[in,out] seed      The state of the random generator.
 * @param[in]     max_turns The turns after which to stop anyway; 0 means 10,000.
 * @retval MORRIS_OK         Success, also if the game was already over.
 * @retval MORRIS_E_ARGUMENT @p game or @p seed is NULL.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_play_random(morris_game *game, uint64_t *seed,
                                                 uint32_t max_turns);

/** Options of morris_game_playouts(). */
typedef struct morris_playout_options {
    uint32_t struct_size;        /**< `sizeof` this struct. */
    uint32_t max_turns;          /**< Turns after which a game is unfinished; 0 means 10,000. */
    uint64_t seed;               /**< The initial state of the random generator. */
    morris_progress_fn progress; /**< Optional; counts games. */
    void *context;               /**< Passed to #progress. */
} morris_playout_options;

/** The results of morris_game_playouts(). */
typedef struct morris_playout_totals {
    uint32_t struct_size; /**< Set to `sizeof` this struct before the call. */
    uint32_t reserved;    /**< Zero. */
    uint64_t white_wins;  /**< Games that White won. */
    uint64_t black_wins;  /**< Games that Black won. */
    uint64_t draws;       /**< Games drawn. */
    uint64_t unfinished;  /**< Games stopped at `max_turns`. */
    uint64_t turns;       /**< Turns played in all. */
    uint64_t steps;       /**< Steps played in all. */
} morris_playout_totals;

/**
 * Runs random playouts from the current position, as morris_game_play_random() would on copies of
 * the game, and adds up their results. The draw rules apply, and see the game's history.
 *
 * @param[in]     game    The game, which is not changed.
 * @param[in]     count   The number of playouts.
 * @param[in]     options The options, or NULL for the defaults.
 * @param[in,out] totals  Receives the totals. Set its `struct_size` first.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_ARGUMENT    @p game or @p totals is NULL, or a `struct_size` is not valid.
 * @retval MORRIS_E_UNSUPPORTED @p options sets a field that this version lacks.
 * @retval MORRIS_E_CANCELLED   The progress callback returned false.
 * @retval MORRIS_E_MEMORY      An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_playouts(const morris_game *game, uint64_t count,
                                              const morris_playout_options *options,
                                              morris_playout_totals *totals);

/** Options of morris_game_perft(). */
typedef struct morris_perft_options {
    uint32_t struct_size;        /**< `sizeof` this struct. */
    uint32_t play_leaves;        /**< 1 to play the last turns too, as a benchmark would. */
    morris_progress_fn progress; /**< Optional; counts the turns of the game's position. */
    void *context;               /**< Passed to #progress. */
} morris_perft_options;

/**
 * Counts the sequences of turns of a given length from the current position, ignoring `repetition`
 * and the quiet limit. A sequence that the end of the game cuts short is not counted. In the middle
 * of a turn, the rest of that turn is the first of the sequence.
 *
 * @param[in]  game    The game.
 * @param[in]  depth   The number of turns in a sequence.
 * @param[in]  options The options, or NULL for the defaults.
 * @param[out] count   Receives the number of sequences.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_ARGUMENT    @p game or @p count is NULL, or `struct_size` is not valid.
 * @retval MORRIS_E_UNSUPPORTED @p options sets a field that this version lacks.
 * @retval MORRIS_E_LIMIT       @p depth is above 128.
 * @retval MORRIS_E_CANCELLED   The progress callback returned false.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_perft(const morris_game *game, uint32_t depth,
                                           const morris_perft_options *options, uint64_t *count);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
