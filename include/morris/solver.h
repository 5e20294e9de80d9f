/** @file solver.h
 * Solving a game exactly, and checking the result. */
#ifndef MORRIS_SOLVER_H
#define MORRIS_SOLVER_H

#include <morris/tables.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup solver Solver
 * Solving a game exactly, into @ref tables.
 *
 * The solver finds the value of every position whose numbers of men can arise in play, whichever
 * side starts. It ignores `repetition` and `quiet_limit`, which a probe applies.
 *
 * The Morris rules are solved with SIMD instructions, up to the limits of memory. `no_return` and
 * the keys that were added in 1.1 are solved one position at a time, up to 30 million positions.
 * @{
 */

/**
 * Receives a problem that a call has recovered from. It runs on the calling thread.
 *
 * @param[in] context The caller's pointer from the options.
 * @param[in] message One line of text, valid until the function returns. It can contain a path.
 * @since 1.1
 */
typedef void (*morris_warning_fn)(void *context, const char *message);

/** What to solve, and with which resources. Zero is the default of every field. */
typedef struct morris_solve_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t values_only; /**< 1 to omit distances, which is faster and smaller. */
    uint32_t max_men;     /**< If not 0, only endgames: empty hands, and at most this many men. */
    /** The number of threads, at most 256. 0 for one per processor, within any CPU quota. */
    uint32_t threads;
    /**
     * The memory limit in MiB. 0 for half of what the process may use, or up to 7/8 if the
     * game needs it. That takes cgroups and `RLIMIT_AS` into account.
     */
    uint64_t memory_mib;
    morris_progress_fn progress; /**< Optional. Its units are roughly proportional to time. */
    void *context;               /**< Passed to @ref progress and @ref warning. */
    /** Optional. Called once for each damaged file that the solve will recompute. @since 1.1 */
    morris_warning_fn warning;
} morris_solve_options;

/** The size of a solve. The figures are `double` because they can exceed 2^64. */
typedef struct morris_estimate {
    uint32_t struct_size; /**< `sizeof` this struct; set it before the call. */
    uint32_t sectors;     /**< The sectors to solve. Each is a file. */
    double positions;     /**< The positions to solve, counting symmetric ones about once. */
    double memory_bytes;  /**< The minimum memory. The solve uses more if it may, to save time. */
    double disk_bytes;    /**< A guess at the size of the tables, which depends on their values. */
} morris_estimate;

/**
 * Solves a game.
 *
 * The solve checks the files that @p directory already holds. It keeps the intact ones, and
 * reports and recomputes the damaged ones. So the same call resumes a solve that was cancelled,
 * killed or out of disk space, and a call with a larger `max_men` extends one. Files with other
 * names are left alone. Each file is synced before it gets its name, and the solve ends by
 * verifying a small sample of positions.
 *
 * @param[in]  rules     The rules. The tables keep a reference to them.
 * @param[in]  directory The path of the directory for the tables, which is created if it is
 *                       missing; NULL to keep the tables in memory.
 * @param[in]  options   Optional.
 * @param[out] out       The tables, or NULL on failure. Release them with morris_tables_free().
 *                       Optional if @p directory is given.
 * @param[out] error     Optional details.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_ARGUMENT    @p rules is NULL, or both @p directory and @p out are.
 * @retval MORRIS_E_LIMIT       The game does not fit. The message has the figures.
 * @retval MORRIS_E_UNSUPPORTED The game is too large for one of its rules, which the message names.
 * @retval MORRIS_E_MISMATCH    The directory holds tables for other rules, or with another setting
 *                              of `values_only`.
 * @retval MORRIS_E_CORRUPT     The directory holds no tables of this game, but has a file with the
 *                              name of one; or the final verification failed.
 * @retval MORRIS_E_IO          Reading or writing failed, or another solve is using the directory.
 * @retval MORRIS_E_MEMORY      An allocation failed.
 * @retval MORRIS_E_CANCELLED   The progress callback returned false.
 * @since 1.0
 */
MORRIS_API morris_status morris_solve(const morris_rules *rules, const char *directory,
                                      const morris_solve_options *options, morris_tables **out,
                                      morris_error **error);

/**
 * Estimates the size of a solve into an empty directory, without solving anything.
 *
 * Under rules whose positions remember more than their men and hands, such as
 * `placed_lines: mark` and `reuse_lines: false`, the number of positions is only a guess.
 *
 * @param[in]     rules    The rules.
 * @param[in]     options  Optional.
 * @param[in,out] estimate The figures, also for a game that is too large to solve.
 * @param[out]    error    Optional details.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p rules or @p estimate is NULL, or a `struct_size` is not set.
 * @retval MORRIS_E_LIMIT    The game has more than 262,144 sectors, or `threads` is over 256.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_solve_estimate(const morris_rules *rules,
                                               const morris_solve_options *options,
                                               morris_estimate *estimate, morris_error **error);

/** How much to verify. */
typedef struct morris_verify_options {
    uint32_t struct_size;        /**< `sizeof` this struct. */
    uint32_t threads;            /**< At most 256; 0 for one per processor. */
    uint64_t samples;            /**< Positions to draw from each sector; 0 to check them all. */
    uint64_t seed;               /**< Determines the samples. */
    morris_progress_fn progress; /**< Optional. Its units are positions. */
    void *context;               /**< Passed to @ref progress. */
} morris_verify_options;

/**
 * Checks that stored values follow from those of their successors, as the library's ordinary move
 * generator finds them. With distances, checking all positions proves the tables correct.
 * A sector that is kept as a summary stores no values, so none of it is counted as checked.
 *
 * @param[in]  tables  The tables.
 * @param[in]  options Optional.
 * @param[out] checked Optional: the number of positions checked.
 * @param[out] error   Optional details, with the position or the file at fault.
 * @retval MORRIS_OK          Every checked value is right.
 * @retval MORRIS_E_CORRUPT   A value is wrong, or a file is damaged.
 * @retval MORRIS_E_NOT_FOUND A sector that a solved one leads to is missing.
 * @retval MORRIS_E_IO        Reading failed.
 * @retval MORRIS_E_LIMIT     `threads` is over 256.
 * @retval MORRIS_E_CANCELLED The progress callback returned false.
 * @since 1.0
 */
MORRIS_API morris_status morris_tables_verify(const morris_tables *tables,
                                              const morris_verify_options *options,
                                              uint64_t *checked, morris_error **error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
