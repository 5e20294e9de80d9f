/* suggest.h: spelling suggestions, by edit distance to the valid words. */
#ifndef MRS_SUGGEST_H
#define MRS_SUGGEST_H

#include <stddef.h>

typedef struct mrs_suggestion {
    const char *input;
    size_t length;
    const char *best; /* The result of the closest candidate so far; null before the first. */
    size_t distance;  /* From `input` to that candidate, in half edits. */
} mrs_suggestion;

/* Starts a search for the `length` bytes of `input`, which must outlive the result. */
mrs_suggestion mrs_make_suggestion(const char *input, size_t length);

/* Makes `result` the best if the `length` bytes of `candidate`, in lower case, are closer to the
 * input than all earlier candidates. */
void mrs_add_candidate(mrs_suggestion *suggestion, const char *candidate, size_t length,
                       const char *result);

/* The best result if its candidate is close enough for the input to be a typo, or else null. */
const char *mrs_get_close_match(const mrs_suggestion *suggestion);

#endif
