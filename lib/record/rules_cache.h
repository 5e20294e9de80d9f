/* rules_cache.h: finds the rules that a record's tags name. A file names the same few rules in
 * every game, so a reader keeps them compiled in a first-in, first-out cache. */
#ifndef MRS_RULES_CACHE_H
#define MRS_RULES_CACHE_H

#include "definition/shipped.h"
#include "record/record.h"

constexpr size_t MRS_RULES_CACHE_SIZE = 64;

typedef struct mrs_rules_entry {
    /* These three are the entry's own copy of its key: see cache_key in rules_cache.c. */
    const mrs_shipped_game *shipped_game;
    morris_rules *base;
    char *text;
    morris_rules *rules;
    mrs_variant variant; /* Of `rules`. Its title is null until it is first needed. */
} mrs_rules_entry;

/* All zeros is an empty cache. An entry that a function returns is valid until the next call. */
typedef struct mrs_rules_cache {
    mrs_rules_entry fallback; /* The reader's own rules, which may be null. It has no key. */
    mrs_rules_entry entries[MRS_RULES_CACHE_SIZE];
    size_t load_count;
} mrs_rules_cache;

/* Whether the tags of `record` name its rules, instead of leaving them to the reader. */
bool mrs_names_rules(const morris_record *record);

/* Finds the rules for the tags of `record`. On failure `error_tag` receives the tag in error. */
[[nodiscard]] morris_status mrs_find_record_rules(mrs_rules_cache *cache,
                                                  const morris_record *record,
                                                  mrs_rules_entry **out, mrs_tag_kind *error_tag,
                                                  morris_error **error);

/* Finds the rules `base` with `overrides` applied. */
[[nodiscard]] morris_status mrs_find_overridden_rules(mrs_rules_cache *cache,
                                                      const morris_rules *base,
                                                      const char *overrides, mrs_rules_entry **out,
                                                      morris_error **error);

/* The variant of the entry's rules, or null if memory ran out. */
[[nodiscard]] const mrs_variant *mrs_ensure_variant(mrs_rules_entry *entry);

void mrs_destroy_rules_cache(mrs_rules_cache *cache);

#endif
