/* function.h: the macros that define the functions of morris._core.
 *
 *     FUNCTION("int", add_men, GAME(game), UINT32(count))
 *     {
 *         return TO_PYTHON(morris_game_men(game, MORRIS_WHITE) + count);
 *     }
 *
 * defines `_core.add_men(game, count) -> int`. The parameter kinds are in parameters.h. The body
 * runs only if every argument was converted, and has them as C values, beside `frame`.
 *
 *     BIND(INT, game_men, GAME(game), SIDE(side))
 *
 * is the short form for a function that passes its parameters to morris_<name>() in order. Its
 * first argument selects one of the RETURN_ macros below.
 *
 * A function's docstring is its line of _core.pyi; write_stubs.py copies it there. */
#ifndef MORRIS_PYTHON_FUNCTION_H
#define MORRIS_PYTHON_FUNCTION_H

#include "parameters.h"
#include "results.h"

typedef struct function_entry {
    PyMethodDef definitions[2]; /* The function and a terminator. */
    struct function_entry *next;
} function_entry;

/* A linked list of every function, built when the extension is loaded. */
extern function_entry *function_entries;

/* Expands `macro item` for each of up to 64 parenthesized items. */
#define FOR_EACH(macro, ...) __VA_OPT__(RESCAN_16(FOR_EACH_STEP(macro, __VA_ARGS__)))
#define FOR_EACH_STEP(macro, item, ...) \
    macro item __VA_OPT__(FOR_EACH_DEFERRED PARENTHESES(macro, __VA_ARGS__))
#define FOR_EACH_DEFERRED() FOR_EACH_STEP
#define PARENTHESES ()
#define RESCAN_16(...) RESCAN_4(RESCAN_4(RESCAN_4(RESCAN_4(__VA_ARGS__))))
#define RESCAN_4(...) RESCAN(RESCAN(RESCAN(RESCAN(__VA_ARGS__))))
#define RESCAN(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)

#define COUNT_PARAMETER(type, name, annotation, expression) +1
#define DECLARE_PARAMETER(type, name, annotation, expression) , [[maybe_unused]] type name
#define PARSE_PARAMETER(type, name, annotation, expression) type name = expression;
#define PASS_PARAMETER(type, name, annotation, expression) , name
#define NAME_PARAMETER(type, name, annotation, expression) #name ", "
#define ANNOTATE_PARAMETER(type, name, annotation, expression) #name ": " annotation ", "

#define FUNCTION(result_annotation, name, ...)                                                    \
    static PyObject *name(call_frame *frame FOR_EACH(DECLARE_PARAMETER, __VA_ARGS__));            \
    static PyObject *call_##name(PyObject *, PyObject *const *arguments,                          \
                                 Py_ssize_t argument_count)                                       \
    {                                                                                             \
        call_frame frame[1];                                                                      \
        begin_call(frame, #name, 0 FOR_EACH(COUNT_PARAMETER, __VA_ARGS__), arguments,             \
                   argument_count);                                                               \
        FOR_EACH(PARSE_PARAMETER, __VA_ARGS__)                                                    \
        if (frame->has_failed)                                                                    \
            return end_call(frame, nullptr);                                                      \
        return end_call(frame, name(frame FOR_EACH(PASS_PARAMETER, __VA_ARGS__)));                \
    }                                                                                             \
    [[gnu::constructor]] static void register_##name(void)                                        \
    {                                                                                             \
        static function_entry entry = {                                                           \
            .definitions[0] = {                                                                   \
                #name, AS_METHOD(call_##name), METH_FASTCALL,                                     \
                #name "($module, " FOR_EACH(NAME_PARAMETER, __VA_ARGS__) "/)\n--\n\n(" FOR_EACH(  \
                    ANNOTATE_PARAMETER, __VA_ARGS__) __VA_OPT__("/") ") -> " result_annotation}}; \
        entry.next = function_entries;                                                            \
        function_entries = &entry;                                                                \
    }                                                                                             \
    static PyObject *name(                                                                        \
        [[maybe_unused]] call_frame *frame FOR_EACH(DECLARE_PARAMETER, __VA_ARGS__))

#define AS_METHOD(function) (PyCFunction)(void (*)(void))(function)

#define BIND(result, name, ...)                                                      \
    FUNCTION(ANNOTATION_##result, name, __VA_ARGS__)                                 \
    {                                                                                \
        APPLY(RETURN_##result, morris_##name FOR_EACH(PASS_PARAMETER, __VA_ARGS__)); \
    }

/* A tuple of values that TO_PYTHON accepts, each in parentheses: TUPLE((x), (y)). */
#define TUPLE(...)                                                          \
    build_tuple(frame, (PyObject *[]){FOR_EACH(CONVERT_ITEM, __VA_ARGS__)}, \
                0 FOR_EACH(COUNT_ITEM, __VA_ARGS__))
#define CONVERT_ITEM(value) TO_PYTHON(value),
#define COUNT_ITEM(value) +1

/* Calls `function(..., scratch, capacity)`, again with more capacity if the items of `type` and a
 * terminator did not fit, and evaluates to the number of items. */
#define FILL_SCRATCH(type, function, ...)                                                          \
    __extension__({                                                                                \
        size_t item_count;                                                                         \
        do                                                                                         \
            item_count =                                                                           \
                function(__VA_ARGS__, (type *)frame->scratch, frame->scratch_size / sizeof(type)); \
        while (grow_scratch(frame, (item_count + 1) * sizeof(type)));                              \
        item_count;                                                                                \
    })

/* ---- Results: each calls `function` with the other arguments and returns from the body. ---- */

#define ANNOTATION_VOID "None"
#define RETURN_VOID(function, ...) return function(__VA_ARGS__), Py_NewRef(Py_None)
#define ANNOTATION_STATUS "None"
#define RETURN_STATUS(function, ...) return return_status(frame, function(__VA_ARGS__))
/* A status, from a function whose last parameter receives the details. */
#define ANNOTATION_ERROR "None"
#define RETURN_ERROR(function, ...) RETURN_STATUS(function, __VA_ARGS__, &frame->error)
#define ANNOTATION_ERROR_WITHOUT_GIL "None"
#define RETURN_ERROR_WITHOUT_GIL(function, ...) \
    return return_status(frame, WITHOUT_GIL(function(__VA_ARGS__, &frame->error)))

#define ANNOTATION_INT "int"
#define RETURN_INT(function, ...) return TO_PYTHON(function(__VA_ARGS__))
#define ANNOTATION_BOOL "bool"
#define RETURN_BOOL RETURN_INT
#define ANNOTATION_STRING "str"
#define RETURN_STRING RETURN_INT
#define ANNOTATION_SIDE "Side | None"
#define RETURN_SIDE(function, ...) return build_side(function(__VA_ARGS__))
#define ANNOTATION_TURN "Turn"
#define RETURN_TURN(function, ...) return build_turn(frame, function(__VA_ARGS__))
#define ANNOTATION_OPTIONAL_TURN "Turn | None"
#define RETURN_OPTIONAL_TURN RETURN_TURN

/* From a function whose last two parameters are a buffer and its capacity. */
#define ANNOTATION_TEXT "str"
#define RETURN_TEXT(...) return build_text(frame, FILL_SCRATCH(char, __VA_ARGS__))
#define ANNOTATION_BYTES "bytearray"
#define RETURN_BYTES(...) return build_bytearray(frame, FILL_SCRATCH(uint8_t, __VA_ARGS__))
#define ANNOTATION_POINTS "tuple[str, ...]"
#define RETURN_POINTS(...) return build_points(frame, FILL_SCRATCH(morris_point, __VA_ARGS__))
#define ANNOTATION_TURNS "Turns"
#define RETURN_TURNS(...) return build_turns(frame, FILL_SCRATCH(morris_turn, __VA_ARGS__))
#define ANNOTATION_INT32S "tuple[int, ...]"
#define RETURN_INT32S(...) return build_int32_tuple(frame, FILL_SCRATCH(int32_t, __VA_ARGS__))
#define ANNOTATION_SIZES "tuple[int, ...]"
#define RETURN_SIZES(...) return build_size_tuple(frame, FILL_SCRATCH(size_t, __VA_ARGS__))

/* Evaluates `call`, which stores a new morris_<kind> in `&out`, and gives that to `target`.
 * `rules` is an expression for its rules, and may use `out`. */
#define RETURN_NEW(kind, target, rules, call) \
    morris_##kind *out = nullptr;             \
    const morris_status status = call;        \
    return return_adopted(frame, status, target, out, rules)

#endif
