/** @file review.h
 * Finding where a game went wrong. */
#ifndef MORRIS_REVIEW_H
#define MORRIS_REVIEW_H

#include <morris/engine.h>
#include <morris/record.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup review Reviews
 * Annotating a record's mistakes with an engine's analysis.
 * @{
 */

/**
 * Analyses every turn of a record's main line, and gives each mistake a mark and a comment that
 * names the better turn.
 *
 * The comment starts "Exact:" if the values of both turns are proved in the game as it stood, with
 * its history and draw rules, and "Estimate:" otherwise. It is appended to any existing comment,
 * and mentions a mark that it replaces. Other turns are unchanged, and so is the whole record after
 * a failure.
 *
 * @param[in,out] record   The record.
 * @param[in,out] engine   An engine for the record's rules, with tables if you have them.
 * @param[in]     options  Optional: the limits of the search for each turn. `root_turns` is
 * ignored.
 * @param[in]     progress Optional: receives the number of turns reviewed, and can cancel.
 * @param[in]     context  Passed to @p progress.
 * @param[out]    error    Optional details.
 * @retval MORRIS_OK          Success.
 * @retval MORRIS_E_MISMATCH  The engine is for other rules.
 * @retval MORRIS_E_CANCELLED @p progress returned false.
 * @retval MORRIS_E_LIMIT     A comment would exceed 16 MiB.
 * @retval MORRIS_E_CORRUPT   A file of the tables is damaged.
 * @retval MORRIS_E_IO        Reading the tables failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_review(morris_record *record, morris_engine *engine,
                                              const morris_search_options *options,
                                              morris_progress_fn progress, void *context,
                                              morris_error **error);

/**
 * Does what morris_record_review() does, and also stores the engine's score of every position of
 * the main line, the first and last included. morris_node_get_evaluation() returns the scores, and
 * PGN has them as `[%eval]`. They replace any earlier evaluations.
 *
 * @param[in,out] record   The record.
 * @param[in,out] engine   An engine for the record's rules, with tables if you have them.
 * @param[in]     options  Optional: the limits of the search for each position.
 * @param[in]     progress Optional: receives the number of turns reviewed, and can cancel.
 * @param[in]     context  Passed to @p progress.
 * @param[out]    error    Optional details.
 * @return As morris_record_review().
 * @since 1.1
 */
MORRIS_API morris_status morris_record_evaluate_turns(morris_record *record, morris_engine *engine,
                                                      const morris_search_options *options,
                                                      morris_progress_fn progress, void *context,
                                                      morris_error **error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
