/* Every function stays within the buffers, arrays and structs that it is given, whatever their
 * size: those of older and newer callers too. */
#include "faults/call.h"

#include <string.h>

static void assert_untouched_from(const api_call *call, int index, size_t offset)
{
    for (size_t i = offset; i < CALL_MEMORY_SIZE; i++)
        if (call->memory[index][i] != CALL_FILL)
            fail_msg("%s wrote byte %zu of %s, which has %zu", call->function->name, i,
                     call->function->parameters[index].name, offset);
}

static void check_short_output(const api_function *function, int index, size_t capacity)
{
    api_call *full_call = prepare_call(function);
    api_call *truncated_call = prepare_call(function);
    truncated_call->arguments[index + 1] = capacity;
    int64_t count = run_call(full_call);
    if (run_call(truncated_call) != count)
        fail_msg("%s returns a different count with capacity %zu", function->name, capacity);

    size_t item_size = function->parameters[index].pointee_size;
    size_t stored_count =
        !returns_status(function) && (size_t)count < capacity ? (size_t)count : capacity;
    assert_untouched_from(truncated_call, index, capacity * item_size);
    if (strcmp(function->parameters[index].type, "char *") == 0 && capacity > 0) {
        stored_count -= stored_count == capacity;
        assert_int_equal(truncated_call->memory[index][stored_count], '\0');
        assert_int_equal(strlen((const char *)full_call->memory[index]), count);
    }
    if (memcmp(truncated_call->memory[index], full_call->memory[index], stored_count * item_size) !=
        0)
        fail_msg("%s stores different items with capacity %zu", function->name, capacity);
    free_call(full_call);
    free_call(truncated_call);
}

static void short_buffers_get_a_prefix_and_the_full_count(void **state)
{
    (void)state;
    int output_count = 0;
    for (const api_function *function = api_functions; function->name; function++) {
        for (int i = 0; i + 1 < function->count; i++) {
            /* Two calls give different handles, so an array of them cannot be compared. */
            if (function->parameters[i].pointee_size == 0 ||
                strstr(function->parameters[i].type, "**") ||
                !is_one_of(function->parameters[i + 1].name, "size capacity"))
                continue;
            for (size_t capacity = 0; capacity <= 4; capacity++)
                check_short_output(function, i, capacity);
            output_count++;
        }
    }
    assert_true(output_count > 30);
}

/* Calls with a struct that is zero but for its size and, if it is set, its last byte. */
static void check_struct(const api_function *function, int index, uint32_t size, uint8_t last_byte,
                         morris_status expected)
{
    api_call *call = prepare_call(function);
    unsigned char *memory = call->memory[index];
    size_t extent = size < sizeof size || size >= CALL_MEMORY_SIZE ? sizeof size : size;
    memset(memory, CALL_FILL, CALL_MEMORY_SIZE);
    memset(memory, 0, extent);
    memory[extent - 1] = last_byte;
    memcpy(memory, &size, sizeof size);

    int64_t result = run_call(call);
    if (returns_status(function) ? result != expected : (result > 0) != (expected == MORRIS_OK))
        fail_msg("%s returned %d for %s of %u bytes", function->name, (int)result,
                 function->parameters[index].name, size);
    assert_memory_equal(memory, &size, sizeof size);
    assert_untouched_from(call, index, extent);
    if (expected == MORRIS_OK && last_byte)
        assert_int_equal(memory[extent - 1], 0);
    free_call(call);
}

static void structs_may_be_older_or_newer_than_the_library(void **state)
{
    (void)state;
    int struct_count = 0;
    for (const api_function *function = api_functions; function->name; function++) {
        for (int i = 0; i < function->count; i++) {
            const api_parameter *parameter = &function->parameters[i];
            if (!is_sized_struct(parameter))
                continue;
            uint32_t current_size = (uint32_t)parameter->pointee_size;
            bool input = strncmp(parameter->type, "const ", 6) == 0;
            check_struct(function, i, 8, 0, MORRIS_OK);
            check_struct(function, i, current_size + 16, 0, MORRIS_OK);
            check_struct(function, i, current_size + 16, 1,
                         input ? MORRIS_E_UNSUPPORTED : MORRIS_OK);
            check_struct(function, i, 0, 0, MORRIS_E_ARGUMENT);
            check_struct(function, i, UINT32_MAX, 0, MORRIS_E_ARGUMENT);
            struct_count++;
        }
    }
    assert_true(struct_count > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_buffers_get_a_prefix_and_the_full_count),
        cmocka_unit_test(structs_may_be_older_or_newer_than_the_library),
    };
    return cmocka_run_group_tests(tests, set_up_call_inputs, tear_down_temporary_directory);
}
