/* conversions.h: scores *conversions*: the turns that leave the current layer component, by
 * placing or removing a man. Their successors are solved, so one pass suffices. */
#ifndef MRS_CONVERSIONS_H
#define MRS_CONVERSIONS_H

#include "solver/job.h"

#define mrs_score_conversions MRS_PER_CPU(mrs_score_conversions)

/* Raises each score of `layer` to that of the position's best conversion, among placings if
 * `placing` and otherwise among slides and flights. Here a variable is 1 for the side to move;
 * mrs_score_terminals() swaps the colors afterwards. */
[[nodiscard]] morris_status mrs_score_conversions(mrs_job *job, const mrs_layer *layer,
                                                  bool placing, morris_error **error);

#endif
