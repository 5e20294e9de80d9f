/* annotation.h: decides whether a turn was a mistake, and describes it. */
#ifndef MRS_REVIEW_ANNOTATION_H
#define MRS_REVIEW_ANNOTATION_H

#include <morris/review.h>

#include "base/text.h"

/* What an analysis says about one turn, for the side that plays it. */
typedef struct mrs_move_evaluation {
    morris_turn turn;
    morris_value value;
    int32_t distance, score;
} mrs_move_evaluation;

/* The mark for `played`, given the `best` turn of the same analysis. MORRIS_MARK_NONE if it is no
 * mistake. */
morris_mark mrs_choose_mark(const mrs_move_evaluation *played, const mrs_move_evaluation *best);

/* Appends a sentence such as "Exact: b3 loses in 6; a1 draws." */
void mrs_write_review_comment(mrs_string_writer *writer, const morris_rules *rules,
                              const mrs_move_evaluation *played, const mrs_move_evaluation *best);

#endif
