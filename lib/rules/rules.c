/* rules.c: creation and destruction of rules, and the public getters of labels and bounds. */
#include "rules/rules.h"

#include "rules/compile.h"
#include "rules/option_table.h"

#include <stdlib.h>

morris_rules *mrs_create_rules(void)
{
    morris_rules *rules = calloc(1, sizeof *rules);
    if (!rules)
        return nullptr;
    if (!mrs_reset_hash_index(&rules->point_index, MRS_MAX_POINTS)) {
        free(rules);
        return nullptr;
    }
    for (size_t i = 0; i < MRS_OPTION_COUNT; i++)
        mrs_set_option(&rules->options, &mrs_option_table[i], mrs_option_table[i].default_value);
    atomic_init(&rules->references, 1);
    atomic_init(&rules->record_tags, nullptr);
    return rules;
}

morris_rules *morris_rules_retain(const morris_rules *rules)
{
    return rules ? mrs_retain_rules(rules) : nullptr;
}

void morris_rules_free(morris_rules *rules)
{
    if (rules)
        mrs_release_rules(rules);
}

void mrs_destroy_rules(morris_rules *rules)
{
    mrs_destroy_move_tables(rules);
    mrs_destroy_ban_tables(rules);
    free(rules->capture_table.required_men);
    mrs_destroy_hash_index(&rules->point_index);
    free(rules->symmetries);
    free(rules->lines);
    free(rules->losing_lines);
    free(rules->bans);
    free(rules->captures);
    free(rules->gravity_columns);
    free(rules->name);
    free(rules->title);
    free(rules->description);
    for (uint32_t i = 0; i < rules->alias_count; i++)
        free(rules->aliases[i]);
    free(rules->aliases);
    free(atomic_load(&rules->record_tags));
    free(rules);
}

const char *morris_rules_name(const morris_rules *rules)
{
    return rules && rules->name ? rules->name : "";
}

const char *morris_rules_title(const morris_rules *rules)
{
    return rules && rules->title ? rules->title : morris_rules_name(rules);
}

const char *morris_rules_description(const morris_rules *rules)
{
    return rules && rules->description ? rules->description : "";
}

size_t morris_rules_alias_count(const morris_rules *rules)
{
    return rules ? rules->alias_count : 0;
}

const char *morris_rules_alias(const morris_rules *rules, size_t index)
{
    return rules && index < rules->alias_count ? rules->aliases[index] : nullptr;
}

uint32_t morris_rules_hand(const morris_rules *rules, morris_side side)
{
    return rules && (uint32_t)side < 2 ? rules->hand[side] : 0;
}

uint64_t morris_rules_fingerprint(const morris_rules *rules)
{
    return rules ? rules->fingerprint : 0;
}

uint64_t morris_rules_value_fingerprint(const morris_rules *rules)
{
    return rules ? rules->value_fingerprint : 0;
}

size_t morris_rules_max_turns(const morris_rules *rules)
{
    return rules ? rules->max_turns : 0;
}

size_t morris_rules_max_steps(const morris_rules *rules)
{
    return rules ? rules->max_steps : 0;
}

size_t morris_rules_max_removals(const morris_rules *rules)
{
    return rules ? rules->max_removals : 0;
}

size_t morris_rules_max_text(const morris_rules *rules)
{
    return rules ? rules->max_text : 0;
}
