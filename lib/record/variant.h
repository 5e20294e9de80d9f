/* variant.h: the Variant, Overrides and Definition tags that name a rule set. */
#ifndef MRS_VARIANT_H
#define MRS_VARIANT_H

#include <morris/rules.h>

#include "record/string_buffer.h"

/* A shipped game has a title and perhaps overrides; any other has a title and a definition. */
typedef struct mrs_variant {
    const char *title; /* Static, or borrowed from the rules. */
    mrs_string_buffer overrides, definition;
} mrs_variant;

/* Fills in `variant`, which is all zeros. The caller destroys it, after a failure too. */
[[nodiscard]] morris_status mrs_describe_rules(const morris_rules *rules, mrs_variant *variant);

/* Copies `source` into `variant`, which is all zeros. False if memory ran out. */
[[nodiscard]] bool mrs_copy_variant(mrs_variant *variant, const mrs_variant *source);
void mrs_destroy_variant(mrs_variant *variant);

/* The YAML definition of `rules`, for the caller to free; null if memory ran out. */
char *mrs_duplicate_definition(const morris_rules *rules);

#endif
