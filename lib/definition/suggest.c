/* suggest.c: ranks candidate words by their edit distance from the input. */
#include "definition/suggest.h"

#include "base/numeric.h"
#include "base/text.h"

constexpr size_t MAX_LENGTH = 40; /* Bytes after these are not compared. */
constexpr size_t MIN_PREFIX_LENGTH = 3;

/* The optimal string alignment distance: Levenshtein, with a transposition of adjacent characters
 * as one edit. `b` must be in lower case. */
static size_t compute_edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t edits[MAX_LENGTH + 1][MAX_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                size_t substitution_cost = mrs_to_lower(a[i - 1]) != b[j - 1];
                best = mrs_min(edits[i - 1][j - 1] + substitution_cost,
                               (size_t)mrs_min(edits[i - 1][j], edits[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && mrs_to_lower(a[i - 1]) == b[j - 2] &&
                mrs_to_lower(a[i - 2]) == b[j - 1])
                best = mrs_min(best, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (uint8_t)best;
        }
    return edits[a_length][b_length];
}

mrs_suggestion mrs_make_suggestion(const char *input, size_t length)
{
    return (mrs_suggestion){
        .input = input, .length = mrs_min(length, MAX_LENGTH), .distance = SIZE_MAX};
}

void mrs_add_candidate(mrs_suggestion *suggestion, const char *candidate, size_t length,
                       const char *result)
{
    length = mrs_min(length, MAX_LENGTH);
    size_t distance =
        2 * compute_edit_distance(suggestion->input, suggestion->length, candidate, length);
    /* A prefix, such as "fly" of "fly_at", ranks between one edit and two. */
    size_t prefix_length = mrs_min(suggestion->length, length);
    if (prefix_length >= MIN_PREFIX_LENGTH &&
        compute_edit_distance(suggestion->input, prefix_length, candidate, prefix_length) == 0)
        distance = mrs_min(distance, (size_t)3);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->best = result;
    }
}

const char *mrs_get_close_match(const mrs_suggestion *suggestion)
{
    return suggestion->distance <= suggestion->length ? suggestion->best : nullptr;
}
