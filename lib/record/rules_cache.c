/* rules_cache.c: see rules_cache.h. */
#include "record/rules_cache.h"

#include "base/numeric.h"
#include "record/tags.h"

#include <string.h>

static void destroy_entry(mrs_rules_entry *entry)
{
    mrs_destroy_variant(&entry->variant);
    morris_rules_free(entry->base);
    morris_rules_free(entry->rules);
    free(entry->text);
}

static size_t count_entries(const mrs_rules_cache *cache)
{
    return mrs_min(cache->load_count, MRS_RULES_CACHE_SIZE);
}

void mrs_destroy_rules_cache(mrs_rules_cache *cache)
{
    destroy_entry(&cache->fallback);
    for (size_t i = 0; i < count_entries(cache); i++)
        destroy_entry(&cache->entries[i]);
}

const mrs_variant *mrs_ensure_variant(mrs_rules_entry *entry)
{
    if (entry->variant.title || !mrs_describe_rules(entry->rules, &entry->variant))
        return &entry->variant;
    mrs_destroy_variant(&entry->variant);
    return nullptr;
}

/* What an entry was loaded from: a shipped game, or `base` with the overrides `text`, or else the
 * YAML definition `text`. */
typedef struct cache_key {
    const mrs_shipped_game *shipped_game;
    const morris_rules *base;
    const char *text;
} cache_key;

[[nodiscard]] static morris_status load_rules(cache_key key, morris_rules **out,
                                              morris_error **error)
{
    if (key.shipped_game)
        return morris_rules_load(key.shipped_game->name, nullptr, out, error);
    if (!key.base)
        return morris_rules_parse(key.text, strlen(key.text), nullptr, out, error);
    char *definition = mrs_duplicate_definition(key.base);
    if (!definition)
        return mrs_fail_memory(error);
    morris_status status = morris_rules_parse(definition, strlen(definition), key.text, out, error);
    free(definition);
    return status;
}

/* Finds the entry for `key`, or loads it and evicts the oldest. */
[[nodiscard]] static morris_status ensure_entry(mrs_rules_cache *cache, cache_key key,
                                                mrs_rules_entry **out, morris_error **error)
{
    for (size_t i = 0; i < count_entries(cache); i++) {
        *out = &cache->entries[i];
        if ((*out)->shipped_game == key.shipped_game && (*out)->base == key.base &&
            strcmp((*out)->text, key.text) == 0)
            return MORRIS_OK;
    }
    morris_rules *rules = nullptr;
    MRS_TRY(load_rules(key, &rules, error));
    mrs_rules_entry loaded = {.shipped_game = key.shipped_game,
                              .base = morris_rules_retain(key.base),
                              .text = strdup(key.text),
                              .rules = rules};
    if (!loaded.text) {
        destroy_entry(&loaded);
        return mrs_fail_memory(error);
    }
    *out = &cache->entries[cache->load_count++ % MRS_RULES_CACHE_SIZE];
    destroy_entry(*out);
    **out = loaded;
    return MORRIS_OK;
}

morris_status mrs_find_overridden_rules(mrs_rules_cache *cache, const morris_rules *base,
                                        const char *overrides, mrs_rules_entry **out,
                                        morris_error **error)
{
    return ensure_entry(cache, (cache_key){.base = base, .text = overrides}, out, error);
}

static bool is_placeholder(const char *variant)
{
    size_t length = strlen(variant);
    return !length || mrs_equals_ignore_case(variant, length, "Custom") ||
           strcmp(variant, "?") == 0;
}

bool mrs_names_rules(const morris_record *record)
{
    return !is_placeholder(mrs_get_tag_value(record, MRS_TAG_VARIANT)) ||
           *mrs_get_tag_value(record, MRS_TAG_DEFINITION);
}

/* Whether `variant` is the name, the title or an alias of `rules`. */
static bool has_label(const morris_rules *rules, const char *variant)
{
    size_t length = strlen(variant);
    for (uint32_t i = 0; i < rules->alias_count; i++)
        if (mrs_equals_ignore_case(variant, length, rules->aliases[i]))
            return true;
    return mrs_equals_ignore_case(variant, length, morris_rules_name(rules)) ||
           mrs_equals_ignore_case(variant, length, morris_rules_title(rules));
}

/* Finds the rules that the value `variant` of a Variant tag names. */
[[nodiscard]] static morris_status find_variant(mrs_rules_cache *cache, const char *variant,
                                                mrs_rules_entry **out, morris_error **error)
{
    const morris_rules *fallback = cache->fallback.rules;
    *out = &cache->fallback;
    if (is_placeholder(variant))
        return fallback ? MORRIS_OK
                        : mrs_fail(error, MORRIS_E_NOT_FOUND,
                                   "the game does not name its rules, and none were given for it");
    /* Sanmill's other identifiers are names or aliases of shipped games. */
    bool is_standard = mrs_equals_ignore_case(variant, strlen(variant), "standard_9mm");
    const mrs_shipped_game *game =
        mrs_find_shipped_game(is_standard ? "nine-mens-morris" : variant);
    if (game)
        return ensure_entry(cache, (cache_key){.shipped_game = game, .text = ""}, out, error);
    if (fallback && has_label(fallback, variant))
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_NOT_FOUND,
                    "the variant \"%.*s\" is unknown; give rules of that name, or force others",
                    mrs_clamp_token_length(strlen(variant)), variant);
}

static bool has_tags_of_variant(const morris_record *record, const mrs_variant *variant)
{
    return strcmp(mrs_get_tag_value(record, MRS_TAG_VARIANT), variant->title) == 0 &&
           strcmp(mrs_get_tag_value(record, MRS_TAG_OVERRIDES),
                  mrs_get_text(&variant->overrides)) == 0 &&
           strcmp(mrs_get_tag_value(record, MRS_TAG_DEFINITION),
                  mrs_get_text(&variant->definition)) == 0;
}

morris_status mrs_find_record_rules(mrs_rules_cache *cache, const morris_record *record,
                                    mrs_rules_entry **out, mrs_tag_kind *error_tag,
                                    morris_error **error)
{
    *out = &cache->fallback;
    *error_tag = MRS_TAG_VARIANT;
    /* Tags that the fallback rules would write themselves need no loading. */
    if (cache->fallback.rules && record->tag_count) {
        const mrs_variant *variant = mrs_ensure_variant(&cache->fallback);
        if (!variant)
            return mrs_fail_memory(error);
        if (has_tags_of_variant(record, variant))
            return MORRIS_OK;
    }
    const char *definition = mrs_get_tag_value(record, MRS_TAG_DEFINITION);
    if (*definition) {
        *error_tag = MRS_TAG_DEFINITION;
        MRS_TRY(ensure_entry(cache, (cache_key){.text = definition}, out, error));
    } else {
        MRS_TRY(find_variant(cache, mrs_get_tag_value(record, MRS_TAG_VARIANT), out, error));
    }
    const char *overrides = mrs_get_tag_value(record, MRS_TAG_OVERRIDES);
    *error_tag = MRS_TAG_OVERRIDES;
    return *overrides ? mrs_find_overridden_rules(cache, (*out)->rules, overrides, out, error)
                      : MORRIS_OK;
}
