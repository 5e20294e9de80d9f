/* solver_support.c: combines the solver paths of the rules that are in use. */
#include "rules/solver_support.h"

#include "rules/key_table.h"

mrs_solver_support mrs_get_solver_support(const morris_rules *rules)
{
    mrs_used_rule used_rules[MRS_MAX_USED_RULES];
    size_t count = mrs_list_used_rules(rules, used_rules);
    mrs_solver_support support = {.path = MRS_SOLVER_PATH_VECTOR};
    for (const mrs_used_rule *rule = used_rules; rule < used_rules + count; rule++) {
        if (rule->solver_path >= support.path)
            continue;
        support.path = rule->solver_path;
        mrs_string_writer writer =
            mrs_make_string_writer(support.limiting_rule, sizeof support.limiting_rule);
        mrs_append_string(&writer, rule->key);
        if (rule->value_name)
            mrs_append_format(&writer, ": %s", rule->value_name);
    }
    return support;
}
