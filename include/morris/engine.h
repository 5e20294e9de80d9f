/** @file engine.h
 * A computer opponent and analyst for any rules. */
#ifndef MORRIS_ENGINE_H
#define MORRIS_ENGINE_H

#include <morris/tables.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup engine The engine
 * Choosing turns and evaluating positions.
 *
 * morris_engine_best_turn() is all that an opponent needs. morris_engine_analyse() adds scores,
 * expected play, several candidates, progress reports and stopping. Both see the game's history
 * and draw rules, and finish a turn whose removal is owed.
 *
 * An engine searches on the calling thread, one search at a time. Separate engines run in
 * parallel, and may share rules and tables.
 * @{
 */

/** An engine for one set of rules. It keeps them alive. */
typedef struct morris_engine morris_engine;

/** The range of ::morris_search_options::level. */
enum {
    MORRIS_LEVEL_LOWEST = 1,  /**< A beginner can beat it. */
    MORRIS_LEVEL_HIGHEST = 10 /**< Full strength, and the only level that uses tables. */
};

/** Options of morris_engine_new(). */
typedef struct morris_engine_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t hash_mib;    /**< MiB of transposition table, at most 65,536; 0 for 4. */
    uint32_t no_solving;  /**< 1 to skip solving a small game in morris_engine_new(). */
    /** 1 to use the handcrafted evaluation even if a neural network is built in. */
    uint32_t general_evaluation;
} morris_engine_options;

/**
 * Creates an engine. A game that takes at most about 50 ms to solve is solved now, and is then
 * played perfectly at #MORRIS_LEVEL_HIGHEST.
 *
 * @param[in]  rules   The rules. The engine takes a reference.
 * @param[in]  options Optional.
 * @param[out] out     The engine, or NULL on failure. Release it with morris_engine_free().
 * @param[out] error   Optional details.
 * @retval MORRIS_OK      Success.
 * @retval MORRIS_E_LIMIT `hash_mib` is above 65,536.
 * @since 1.0
 */
MORRIS_API morris_status morris_engine_new(const morris_rules *rules,
                                           const morris_engine_options *options,
                                           morris_engine **out, morris_error **error);

/**
 * Releases an engine.
 * @param engine The engine, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_engine_free(morris_engine *engine);

/**
 * Gives the engine tables to play from, in place of any given before. They may be partial, or hold
 * values only. The engine takes a reference of its own. Only searches at #MORRIS_LEVEL_HIGHEST, the
 * default, use them.
 *
 * @param[in,out] engine The engine.
 * @param[in]     tables The tables, or NULL for none.
 * @param[out]    error  Optional details.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_MISMATCH They are for rules with another morris_rules_value_fingerprint().
 * @since 1.0
 */
MORRIS_API morris_status morris_engine_set_tables(morris_engine *engine,
                                                  const morris_tables *tables,
                                                  morris_error **error);

/**
 * The limits of a search. The search ends at the first limit that it meets, or sooner if
 * the answer is certain. With no limit at all it takes 500,000 nodes; to search until stopped, set
 * `nodes` to `UINT64_MAX`.
 *
 * Without `time_ms`, the answer depends only on the game, these options, and the engine's options
 * and tables: it is the same on every machine, whatever the engine searched before.
 */
typedef struct morris_search_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t level;       /**< From 1 to 10; 0 for 10. Lower levels search less and add noise. */
    uint32_t time_ms;     /**< The time limit in milliseconds; 0 for no limit. */
    uint32_t depth;       /**< The depth limit in turns, before extensions; 0 for no limit. */
    uint64_t nodes;       /**< The maximum number of positions to visit; 0 for no limit. */
    uint64_t seed;        /**< Varies the play. Keep one for a whole game; 0 varies it least. */
    /** The only turns to consider, each legal, in any order; duplicates are ignored. Read during
     * the call only. @since 1.1 */
    const morris_turn *root_turns;
    size_t root_turn_count; /**< The items of `root_turns`; 0 for all legal turns. @since 1.1 */
} morris_search_options;

/**
 * Chooses a turn for the side to move.
 *
 * If a lookup in the tables fails, the search continues without them. The call then returns that
 * failure and still stores its turn, so a program can report the error and play on.
 *
 * @param[in,out] engine  The engine.
 * @param[in]     game    The game. Its rules may differ from the engine's in their draw rules.
 * @param[in]     options Optional.
 * @param[out]    turn    One of morris_game_legal_turns(), however tight the limits.
 *                        #MORRIS_TURN_NONE after any failure but that of a lookup.
 * @param[out]    error   Optional details.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ILLEGAL  The game is over, or one of `root_turns` is not legal.
 * @retval MORRIS_E_MISMATCH The game has another morris_rules_value_fingerprint().
 * @retval MORRIS_E_CORRUPT  A file of the tables is damaged.
 * @retval MORRIS_E_IO       Reading the tables failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_engine_best_turn(morris_engine *engine, const morris_game *game,
                                                 const morris_search_options *options,
                                                 morris_turn *turn, morris_error **error);

/** A flag with which any thread can end a search. Use a new one for each search. */
typedef struct morris_stop morris_stop;

/**
 * Creates a stop flag that is not set.
 * @param[out] out The flag. Release it with morris_stop_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_stop_new(morris_stop **out);

/**
 * Sets a stop flag. A search that has it, now or later, ends as if its time limit had passed. Safe
 * from any thread and from a signal handler.
 * @param stop The flag, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_stop_request(morris_stop *stop);

/**
 * Releases a stop flag, which no search may still be using.
 * @param stop The flag, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_stop_free(morris_stop *stop);

/** The result of a search: its candidate turns, the best first. Immutable. */
typedef struct morris_analysis morris_analysis;

/**
 * Reports on a search, on its own thread: after each depth, and several times a second between.
 *
 * @param context  The pointer given with the callback.
 * @param analysis The results so far, valid during this call only.
 * @return true to continue; false ends the search as if its time limit had passed.
 */
typedef bool (*morris_analysis_fn)(void *context, const morris_analysis *analysis);

/**
 * Finds and scores the best turns for the side to move. A search that is stopped still succeeds,
 * with its results so far. Below #MORRIS_LEVEL_HIGHEST the scores include that level's noise.
 *
 * @param[in,out] engine          The engine.
 * @param[in]     game            The game. It must not change until the call returns.
 * @param[in]     options         Optional. The limits are for all the candidates together.
 * @param[in]     candidate_count How many turns to score, at least 1; `SIZE_MAX` for all.
 * @param[in]     stop            Optional: lets another thread end the search.
 * @param[in]     progress        Optional: receives the results so far. It must not use @p engine.
 * @param[in]     context         Passed to @p progress.
 * @param[out]    out             The analysis, or NULL on failure. Release it with
 *                                morris_analysis_free().
 * @param[out]    error           Optional details.
 * @return As morris_engine_best_turn(), except that a failed lookup ends the search at once.
 * @since 1.0
 */
MORRIS_API morris_status morris_engine_analyse(morris_engine *engine, const morris_game *game,
                                               const morris_search_options *options,
                                               size_t candidate_count, const morris_stop *stop,
                                               morris_analysis_fn progress, void *context,
                                               morris_analysis **out, morris_error **error);

/**
 * Releases an analysis from morris_engine_analyse().
 * @param analysis The analysis, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_analysis_free(morris_analysis *analysis);

/**
 * Counts the candidates.
 * @param analysis The analysis.
 * @return The number requested, or that of the turns searched if it is smaller.
 * @since 1.0
 */
MORRIS_API size_t morris_analysis_count(const morris_analysis *analysis);

/**
 * Gets a candidate.
 * @param analysis The analysis.
 * @param rank     Below morris_analysis_count(); 0 is the best candidate.
 * @return The turn, or #MORRIS_TURN_NONE if there is no such rank.
 * @since 1.0
 */
MORRIS_API morris_turn morris_analysis_turn(const morris_analysis *analysis, size_t rank);

/**
 * Gets a candidate's value for the side that plays it, from the tables or proved by the search. A
 * win, draw or loss is true in the game as it stands, with its history and draw rules.
 * @param analysis The analysis.
 * @param rank     Below morris_analysis_count(); 0 is the best candidate.
 * @return The value; #MORRIS_VALUE_UNKNOWN if the score is only an estimate.
 * @since 1.0
 */
MORRIS_API morris_value morris_analysis_value(const morris_analysis *analysis, size_t rank);

/**
 * Gets the number of turns, the candidate included, within which its win or loss can be forced.
 * From tables it is the smallest such number, unless a shorter win is unsure.
 * @param analysis The analysis.
 * @param rank     Below morris_analysis_count(); 0 is the best candidate.
 * @return The distance, or #MORRIS_DISTANCE_NONE.
 * @since 1.0
 */
MORRIS_API int32_t morris_analysis_distance(const morris_analysis *analysis, size_t rank);

/** Constants of the scale of morris_analysis_score(). */
enum {
    /** No estimate is above this or below its negative. */
    MORRIS_SCORE_ESTIMATE_LIMIT = 5000,
    /** A win scores this less its distance, or half of this if the distance is unknown. */
    MORRIS_SCORE_WIN = 30000
};

/**
 * Gets a candidate's score for the side that plays it. An estimate of 100 is an advantage that wins
 * about half the time, such as one extra man.
 * @param analysis The analysis.
 * @param rank     Below morris_analysis_count(); 0 is the best candidate.
 * @return The score. Positive is good, an exact draw is 0, and a loss is the negative of a win.
 * @since 1.0
 */
MORRIS_API int32_t morris_analysis_score(const morris_analysis *analysis, size_t rank);

/**
 * Lists a candidate's principal variation: the expected play, starting with the candidate. It may
 * stop before the end of a win, and for a draw from tables it may be the candidate alone.
 * @param[in]  analysis The analysis.
 * @param[in]  rank     Below morris_analysis_count(); 0 is the best candidate.
 * @param[out] turns    Optional: the turns.
 * @param[in]  capacity The items that @p turns holds.
 * @return The number of turns, even if above @p capacity.
 * @since 1.0
 */
MORRIS_API size_t morris_analysis_variation(const morris_analysis *analysis, size_t rank,
                                            morris_turn *turns, size_t capacity);

/**
 * Gets the greatest depth that the search completed.
 * @param analysis The analysis.
 * @return The depth in turns; 0 if the tables made deepening unnecessary.
 * @since 1.0
 */
MORRIS_API uint32_t morris_analysis_depth(const morris_analysis *analysis);

/**
 * Gets the work that the search did.
 * @param analysis The analysis.
 * @return The number of positions visited.
 * @since 1.0
 */
MORRIS_API uint64_t morris_analysis_nodes(const morris_analysis *analysis);

/**
 * Gets the duration of the search.
 * @param analysis The analysis.
 * @return The elapsed milliseconds.
 * @since 1.0
 */
MORRIS_API uint64_t morris_analysis_time_ms(const morris_analysis *analysis);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
