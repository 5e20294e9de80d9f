/* Every public function, with each argument in turn NULL or out of range. */
#include "faults/call.h"

#include <string.h>

/* The pointers that the headers call optional, in functions that return a status. */
static const char optional_parameters[] =
    "*:error *:options *:overrides *:context *:stop *:checked *:refused_count *:comment "
    "batch_step:buffers batch_reset:seed engine_set_tables:tables record_set_tag:value "
    "solve:directory solve:out tables_probe:distance batch_probe:distances "
    "*:slots *:source_slots *:sectors batch_search_turns:actions batch_search_turns:turns "
    "batch_sample_tables:values batch_sample_tables:distances mcts_select_leaves:buffers "
    "mcts_expand_leaves:priors mcts_expand_leaves:values "
    "batch_probe_actions:distances *:progress tables_probe_turns:turns "
    "tables_probe_turns:values tables_probe_turns:distances reader_open:rules "
    "svg_locate_point:x svg_locate_point:y svg_locate_point:radius "
    "node_add_turn:child "
    "reader_from_text:rules reader_new:rules";

/* Queries that are documented to return something other than "none" for an invalid argument. */
static const char custom_result_functions[] =
    "morris_node_get_clock morris_node_get_evaluation "
    "morris_status_text morris_error_status morris_error_message morris_game_check_turn "
    "morris_game_check_step morris_refusal_text morris_value_text morris_record_result";

static bool is_none(const api_function *function, int64_t result)
{
    if (strcmp(function->returns, "const char *") == 0)
        return !result || !*(const char *)(intptr_t)result;
    bool negative = is_one_of(function->returns, "morris_point morris_side morris_action") ||
                    strcmp(function->name, "morris_analysis_distance") == 0;
    return result == (negative ? -1 : 0);
}

static void valid_calls_succeed(void **state)
{
    (void)state;
    for (const api_function *function = api_functions; function->name; function++) {
        api_call *call = prepare_call(function);
        int64_t result = run_call(call);
        if (returns_status(function) && result != MORRIS_OK)
            fail_msg("%s returned %d", function->name, (int)result);
        check_call_outputs(call, MORRIS_OK);
        free_call(call);
    }
}

typedef enum {
    ACCEPTED,
    REJECTED,
    NO_CRASH
} expectation;

/* Calls `function` with `value` as argument `index`. Returns 1, after printing the result, if it
 * does not meet the expectation; otherwise 0. */
static int check_argument(const api_function *function, int index, uint64_t value,
                          expectation expected)
{
    api_call *call = prepare_call(function);
    uint64_t before = hash_call_state(call);
    call->arguments[index] = value;
    int64_t result = run_call(call);

    bool is_expected = true;
    if (returns_status(function)) {
        check_call_outputs(call, (morris_status)result);
        is_expected = expected == NO_CRASH || (result == MORRIS_OK) == (expected == ACCEPTED);
        is_expected &= result == MORRIS_OK || hash_call_state(call) == before;
    } else if (expected == REJECTED && !is_one_of(function->name, custom_result_functions)) {
        is_expected = is_none(function, result);
    }
    if (!is_expected)
        print_error("%s returned %lld for %s = %lld\n", function->name, (long long)result,
                    function->parameters[index].name, (long long)value);
    free_call(call);
    return !is_expected;
}

static void null_is_rejected_unless_optional(void **state)
{
    (void)state;
    int failure_count = 0;
    for (const api_function *function = api_functions; function->name; function++) {
        for (int i = 0; i < function->count; i++) {
            const api_parameter *parameter = &function->parameters[i];
            if (!strchr(parameter->type, '*') && !strstr(parameter->type, "_fn"))
                continue;
            bool input = is_handle(parameter) || strcmp(parameter->type, "const char *") == 0;
            expectation expected = is_listed(function, parameter, optional_parameters) ? ACCEPTED
                                   : input || returns_status(function)                 ? REJECTED
                                                                                       : NO_CRASH;
            failure_count += check_argument(function, i, 0, expected);
        }
    }
    assert_int_equal(failure_count, 0);
}

static int check_small_number(const api_function *function, int index)
{
    /* A step has no rules, so only points past the largest board are out of its range. */
    int64_t first_invalid_point = strstr(function->name, "morris_step_") ? 64 : 63;
    const int64_t values[] = {-2, INT32_MIN, first_invalid_point, 64, 65, 256, 65536, INT32_MAX};
    int failure_count = 0;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        failure_count += check_argument(function, index, (uint64_t)values[i], REJECTED);
    return failure_count;
}

static int check_index(const api_function *function, int index)
{
    /* The last value is 0 if it is truncated to 32 bits. */
    const uint64_t values[] = {1000000, SIZE_MAX, SIZE_MAX / 2 + 1};
    int failure_count = 0;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        failure_count += check_argument(function, index, values[i], REJECTED);
    return failure_count;
}

static int check_turn(const api_function *function, int index)
{
    bool has_rules = is_handle(&function->parameters[0]);
    int failure_count = check_argument(function, index, UINT64_MAX, REJECTED);
    failure_count +=
        check_argument(function, index, MORRIS_TURN_NONE, has_rules ? REJECTED : NO_CRASH);
    failure_count +=
        check_argument(function, index, morris_step_move(62, 63), has_rules ? REJECTED : NO_CRASH);
    for (int bit = 0; bit < 64; bit += 3)
        failure_count +=
            check_argument(function, index, morris_step_place(5) ^ (1ULL << bit), NO_CRASH);
    return failure_count;
}

static int check_number(const api_function *function, int index)
{
    const api_parameter *parameter = &function->parameters[index];
    if (is_one_of(parameter->type, "morris_turn morris_step"))
        return check_turn(function, index);
    if (is_listed(function, parameter, "batch_new:size *:depth *:simulation_count"))
        return check_argument(function, index, UINT32_MAX, REJECTED);
    if (is_listed(function, parameter, "*:tree_count *:playout_count"))
        return check_argument(function, index, 0, REJECTED) +
               check_argument(function, index, UINT64_MAX, REJECTED);
    if (is_listed(function, parameter, "*:clock_ms *:score"))
        return check_argument(function, index, (uint64_t)INT32_MIN, REJECTED) +
               check_argument(function, index, UINT64_MAX / 2 - UINT32_MAX / 2 - 1, REJECTED);
    if (is_listed(function, parameter, "*:candidate_count"))
        return check_argument(function, index, 0, REJECTED) +
               check_argument(function, index, SIZE_MAX, ACCEPTED);
    /* Any value of these is in range, or else describes the caller's own memory. */
    if (is_listed(function, parameter,
                  "*:size *:capacity *:length *:count *:for_planes *:sector_count *:max_turns "
                  "svg_find_point:x svg_find_point:y"))
        return check_argument(function, index, 0, NO_CRASH);
    if (strcmp(parameter->type, "size_t") == 0)
        return check_index(function, index);
    return check_small_number(function, index);
}

static void numbers_out_of_range_are_rejected(void **state)
{
    (void)state;
    int failure_count = 0;
    for (const api_function *function = api_functions; function->name; function++)
        for (int i = 0; i < function->count; i++)
            if (!strchr(function->parameters[i].type, '*') &&
                !strstr(function->parameters[i].type, "_fn"))
                failure_count += check_number(function, i);
    assert_int_equal(failure_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_calls_succeed),
        cmocka_unit_test(null_is_rejected_unless_optional),
        cmocka_unit_test(numbers_out_of_range_are_rejected),
    };
    return cmocka_run_group_tests(tests, set_up_call_inputs, tear_down_temporary_directory);
}
