/* Each rule selects its build of the move generator and limits the solver's path. */
#include "rules/solver_support.h"
#include "support/testing.h"

static void rules_limit_the_solver_path_and_name_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *game, *overrides, *limiting_rule;
        bool has_extensions;
    } cases[] = {
        {"nine-mens-morris", "quiet_limit=9, removals=per_line, blocked=draw", "", false},
        {"dara", nullptr, "", false},
        {"morabaraba", nullptr, "no_return: true", false},
        {"nine-mens-morris", "blocked=release", "blocked: release", true},
        {"one-time-mill", nullptr, "reuse_lines: false", true},
        {"mul-mulan", nullptr, "captures", true},
        {"extends: achi\nbans: [{to: a1}, {to: b2, side: white}]", nullptr, "bans: side", true},
        {"extends: achi\nbans: [{empty: [b2]}]", nullptr, "bans: empty", true},
        {"extends: achi\nbans: [{opponent: [b2]}]", nullptr, "bans: opponent", true},
    };
    for (size_t i = 0; i < MRS_COUNT_OF(cases); i++) {
        morris_rules *rules = load_rules(cases[i].game, cases[i].overrides);
        mrs_solver_support support = mrs_get_solver_support(rules);
        assert_string_equal(support.limiting_rule, cases[i].limiting_rule);
        assert_int_equal(support.path,
                         *cases[i].limiting_rule ? MRS_SOLVER_PATH_GRAPH : MRS_SOLVER_PATH_VECTOR);
        assert_int_equal(rules->has_extensions, cases[i].has_extensions);
        morris_rules_free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_limit_the_solver_path_and_name_the_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
