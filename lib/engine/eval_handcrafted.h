/* eval_handcrafted.h: the static evaluation that serves any rules. */
#ifndef MRS_EVAL_HANDCRAFTED_H
#define MRS_EVAL_HANDCRAFTED_H

#include "position/position.h"

/* The score of a position between turns, for the side to move. A man is worth about 100. */
typedef int mrs_handcrafted_eval_fn(const morris_rules *rules, const mrs_position *position);
MRS_CPU_DECLARE(mrs_handcrafted_eval_fn, mrs_evaluate_basic);    /* For rules without extensions. */
MRS_CPU_DECLARE(mrs_handcrafted_eval_fn, mrs_evaluate_extended); /* For any rules. */

static inline mrs_handcrafted_eval_fn *mrs_select_handcrafted_eval(const morris_rules *rules)
{
    return rules->has_extensions ? MRS_CPU_SELECT(rules->cpu, mrs_evaluate_extended)
                                 : MRS_CPU_SELECT(rules->cpu, mrs_evaluate_basic);
}

#endif
