/* numeric.h: minimum, maximum and clamping for any arithmetic type. */
#ifndef MRS_NUMERIC_H
#define MRS_NUMERIC_H

/* __COUNTER__ gives the temporaries of nested calls different names. */
#define MRS_SELECT_NAMED(a, comparison, b, id)                            \
    __extension__({                                                       \
        const typeof(true ? (a) : (b)) left_##id = (a), right_##id = (b); \
        left_##id comparison right_##id ? left_##id : right_##id;         \
    })
#define MRS_SELECT(a, comparison, b, id) MRS_SELECT_NAMED(a, comparison, b, id)

/* Each argument is evaluated once. The result has the arguments' common type. */
#define mrs_min(a, b) MRS_SELECT(a, <, b, __COUNTER__)
#define mrs_max(a, b) MRS_SELECT(a, >, b, __COUNTER__)
#define mrs_clamp(value, min, max) mrs_min(mrs_max(value, min), max)

#endif
