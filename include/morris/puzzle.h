/** @file puzzle.h
 * Puzzles drawn from solved tables. */
#ifndef MORRIS_PUZZLE_H
#define MORRIS_PUZZLE_H

#include <morris/record.h>
#include <morris/tables.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup puzzles Puzzles
 * Positions with a forced win and a unique first turn, as records that hold their solutions.
 * @{
 */

/** Which puzzles to draw. Zero is the default of every field. @since 1.1 */
typedef struct morris_puzzle_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    /** The distance of the win, in turns of both sides, as in "win 5"; 0 for 3. */
    uint32_t distance;
    /** 0 if the solution must be the only winning turn; 1 if it need only be the fastest. */
    uint32_t allow_slower_wins;
    /** The maximum number of defenses that a puzzle gets as variations; 0 for 100. */
    uint32_t max_defenses;
    uint64_t seed; /**< The same tables, options and seed give the same puzzles. */
    /** Optional. Its units are puzzles, out of the capacity. It is also called while none is found.
     */
    morris_progress_fn progress;
    void *context; /**< Passed to @ref progress. */
} morris_puzzle_options;

/**
 * Draws random puzzles from the solved sectors of @p tables.
 *
 * In each puzzle the side to move wins in exactly `distance` turns, under the draw rules of
 * morris_tables_rules(), and only one first turn does so. No two puzzles are equal under a symmetry
 * of the board, or with the colors exchanged. A position need not be reachable from the start.
 *
 * Each record starts from the puzzle's position. Its main line is the solution against the longest
 * defense. The other defenses are variations, those against the main line first, and each continues
 * with best play to the end of the game.
 *
 * If the tables hold fewer than @p capacity puzzles, the call finds them all. That searches every
 * sector that has a win of that length, which can take minutes in the largest tables.
 *
 * @param[in]  tables   Tables with distances.
 * @param[in]  options  Optional.
 * @param[out] puzzles  An array that receives the records, followed by NULL in its unused items. On
 *                      failure all are NULL. Release each with morris_record_free().
 * @param[in]  capacity The number of items in @p puzzles. A larger one extends the same sequence.
 * @param[out] count    The number of puzzles; 0 on failure.
 * @param[out] error    Optional details.
 * @retval MORRIS_OK            Success, even if there is no such puzzle.
 * @retval MORRIS_E_ARGUMENT    @p tables, @p puzzles or @p count is NULL.
 * @retval MORRIS_E_UNSUPPORTED The tables have no distances.
 * @retval MORRIS_E_NOT_FOUND   A solution leads to a sector that is missing.
 * @retval MORRIS_E_CORRUPT     A table file is damaged.
 * @retval MORRIS_E_IO          Reading failed.
 * @retval MORRIS_E_MEMORY      An allocation failed.
 * @retval MORRIS_E_CANCELLED   The progress callback returned false.
 * @since 1.1
 */
MORRIS_API morris_status morris_tables_generate_puzzles(const morris_tables *tables,
                                                        const morris_puzzle_options *options,
                                                        morris_record **puzzles, size_t capacity,
                                                        size_t *count, morris_error **error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
