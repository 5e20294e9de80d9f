/* rejection.h: checks how an invalid definition is rejected. */
#ifndef TESTS_REJECTION_H
#define TESTS_REJECTION_H

#include "support/testing.h"

#include <string.h>

/* Asserts that loading fails with the status `expected` and a message that contains `phrase`.
 * Returns the error, which the caller releases. */
static inline morris_error *assert_rejected(const char *text, const char *overrides,
                                            morris_status expected, const char *phrase)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    morris_status status = morris_rules_parse(text, strlen(text), overrides, &rules, &error);
    if (status != expected || !strstr(morris_error_message(error), phrase))
        fail_msg("%.200s\nexpected status %d and \"%s\", got %d and \"%s\"", text, expected, phrase,
                 status, status ? morris_error_message(error) : "");
    assert_null(rules);
    assert_int_equal(morris_error_status(error), expected);
    assert_int_equal(morris_rules_parse(text, strlen(text), overrides, &rules, nullptr), expected);
    return error;
}

#endif
