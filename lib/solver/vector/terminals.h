/* terminals.h: scores the positions that end the game or must pass, and backs up finished
 * scores. job.h defines the encoding of scores. */
#ifndef MRS_TERMINALS_H
#define MRS_TERMINALS_H

#include "solver/vector/planes.h"

#define mrs_find_blocked MRS_PER_CPU(mrs_find_blocked)
#define mrs_find_complete_lines MRS_PER_CPU(mrs_find_complete_lines)
#define mrs_score_terminals MRS_PER_CPU(mrs_score_terminals)
#define mrs_back_up_scores MRS_PER_CPU(mrs_back_up_scores)

/* Sets `blocked` to the owner masks of `occupancy` in which the side to move has no legal move.
 * Clobbers the scratch planes TEMP_1 and COFACTOR. */
void mrs_find_blocked(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                      uint64_t occupancy, mrs_vec *blocked);

/* Adds to `has_line` the owner masks in which the side to move (if `mover`), or else its
 * opponent, has a complete line. */
void mrs_find_complete_lines(const mrs_job *job, const mrs_layer *layer, uint64_t occupancy,
                             bool mover, mrs_vec *has_line);

/* Runs after mrs_score_conversions(), whose variables are 1 for the side to move, on the
 * occupancy with this `index`. It swaps the scores' colors, so that 1 is the side that just moved,
 * then scores terminal positions and passes into solved layers. `lost` receives the positions that
 * a winning line has ended. Clobbers the scratch planes MASK, TEMP_1, TEMP_2 and COFACTOR. */
void mrs_score_terminals(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                         size_t index, mrs_vec *lost);

/* The negamax step: converts each score for the side to move into the score of the move that led
 * to the position. Owner masks outside the plane `valid` get 0. */
void mrs_back_up_scores(const mrs_job *job, const mrs_layer *layer, size_t index,
                        const mrs_vec *valid);

/* Writes `score` to the bits `mask` of one vector in each of `planes` planes, `stride` vectors
 * apart. */
MRS_INLINE void mrs_set_score(mrs_vec *scores, size_t stride, unsigned planes, mrs_vec mask,
                              uint32_t score)
{
#pragma GCC unroll 8
    for (unsigned plane = 0; plane < planes; plane++, scores += stride)
        *scores = mrs_select_bits(mask, mrs_splat_bool(mrs_test_bit(score, plane)), *scores);
}

MRS_INLINE uint32_t mrs_get_draw_score(unsigned planes)
{
    return 1U << (planes - 1);
}

#endif
