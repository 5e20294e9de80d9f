/* parameters.h: the kinds of parameter that FUNCTION and BIND accept.
 *
 * Each kind expands to (C type, name, Python annotation, expression). The expression consumes the
 * frame's next argument and converts it; it gives zero if the frame has failed. It may use earlier
 * parameters, which are then zero too. */
#ifndef MORRIS_PYTHON_PARAMETERS_H
#define MORRIS_PYTHON_PARAMETERS_H

#include "frame.h"

/* `parameter`, or None for zero. */
#define OPTIONAL(parameter) MAKE_OPTIONAL parameter
#define MAKE_OPTIONAL(type, name, annotation, expression) \
    (type, name, annotation " | None", skip_none(frame) ? (type){} : (expression))

/* ---- Numbers. An integer that does not fit raises ValueError. ---- */

#define RANGE(type, name, min, max) \
    (type, name, "SupportsIndex", (type)parse_integer(frame, #name, min, max))
#define INT32(name) RANGE(int32_t, name, INT32_MIN, INT32_MAX)
#define UINT32(name) RANGE(uint32_t, name, 0, UINT32_MAX)
#define UINT64(name) RANGE(uint64_t, name, 0, UINT64_MAX)
#define SIZE(name) RANGE(size_t, name, 0, SIZE_MAX)
/* For an option in which the library takes 0 as the default: None selects it, and 0 is refused. */
#define LIMIT32(name) OPTIONAL(RANGE(uint32_t, name, 1, UINT32_MAX))
#define LIMIT64(name) OPTIONAL(RANGE(uint64_t, name, 1, UINT64_MAX))
/* An index into `count` items. As in a list, it may be negative, and may raise IndexError. */
#define INDEX(name, count) (size_t, name, "SupportsIndex", parse_index(frame, #name, count))
/* Any integer, modulo 2^64. None draws one from Python's `random`. */
#define SEED(name) (uint64_t, name, "SupportsIndex | None", parse_seed(frame))
#define FLAG(name) (bool, name, "object", parse_flag(frame))
#define DOUBLE(name) (double, name, "float", parse_double(frame))
#define FLOAT(name) (float, name, "float", (float)parse_double(frame))

/* ---- Text. An embedded NUL raises ValueError. ---- */

#define TEXT(name) (const char *, name, "str", parse_text(frame, #name))
#define PATH(name) (const char *, name, "FilePath", parse_path(frame))
/* A tuple of `count` items, each a str or None. */
#define TEXT_TUPLE(name, count) \
    (const char **, name, "tuple[str | None, ...]", parse_text_tuple(frame, #name, count))
/* A whole definition or record, which may hold NULs. */
#define DOCUMENT(name) (document, name, "str | bytes", parse_document(frame, #name))

typedef struct document {
    const char *text;
    size_t length;
} document;

/* ---- The game's own types. Points and turns must follow a handle, whose rules they use. ---- */

#define SIDE(name) (morris_side, name, "SideLike", parse_side(frame))
#define SIDE_OR_NONE(name) \
    (morris_side, name, "SideLike | None", skip_none(frame) ? MORRIS_SIDE_NONE : parse_side(frame))
#define SYMMETRY(rules) INDEX(symmetry, morris_rules_symmetry_count(rules))
/* Whether to use the compact numbering of actions. */
#define NUMBERING(name)                \
    (morris_numbering, name, "object", \
     parse_flag(frame) ? MORRIS_NUMBERING_COMPACT : MORRIS_NUMBERING_FULL)
#define POINT(name) (morris_point, name, "Point", parse_point(frame, #name))
#define TURN(name) (morris_turn, name, "str", parse_turn(frame, #name))
#define TURN_TUPLE(name) (turn_list, name, "tuple[str, ...]", parse_turn_tuple(frame, #name))

typedef struct turn_list {
    const morris_turn *values;
    size_t count;
} turn_list;

/* ---- Handles. A closed one raises ClosedError. ---- */

#define HANDLE(kind, name, annotation) \
    (morris_##kind *, name, annotation, parse_handle(frame, #name, KIND_##kind))
#define RULES(name) HANDLE(rules, name, "RulesHandle")
#define GAME(name) HANDLE(game, name, "GameHandle")
#define RECORD(name) HANDLE(record, name, "RecordHandle")
#define TABLES(name) HANDLE(tables, name, "TablesHandle")
#define STOP(name) HANDLE(stop, name, "StopHandle")
#define READER(name) HANDLE(reader, name, "ReaderHandle")
#define ENGINE(name) HANDLE(engine, name, "EngineHandle")
#define BATCH(name) HANDLE(batch, name, "BatchHandle")
/* A copy that no other thread can change, for a call that releases the GIL. At most one a call. */
#define GAME_COPY(name) (const morris_game *, name, "GameHandle", parse_game_copy(frame, #name))
/* The Python object that a constructor initializes; see return_adopted(). */
#define TARGET(kind, name) \
    (handle_object *, name, "Handle", parse_target(frame, #name, KIND_##kind))

/* ---- Others ---- */

/* A contiguous, aligned buffer of exactly `count` items of `type`. */
#define INPUT_ARRAY(type, name, count) \
    (const type *, name, "Buffer", parse_array(frame, #name, sizeof(type), count, PyBUF_SIMPLE))
#define OUTPUT_ARRAY(type, name, count) \
    (type *, name, "Buffer", parse_array(frame, #name, sizeof(type), count, PyBUF_WRITABLE))
/* Sets `frame->callback`, and gives the frame as the context for a function of callbacks.h. */
#define CALLBACK(name) (void *, name, "Callable[..., object] | None", parse_callback(frame))
/* The argument itself, borrowed. */
#define OBJECT(name, annotation) (PyObject *, name, annotation, take_argument(frame))

PyObject *take_argument(call_frame *frame);
bool skip_none(call_frame *frame);
/* Returns the value's two's complement bits. */
uint64_t parse_integer(call_frame *frame, const char *name, int64_t min, uint64_t max);
size_t parse_index(call_frame *frame, const char *name, size_t count);
uint64_t parse_seed(call_frame *frame);
bool parse_flag(call_frame *frame);
double parse_double(call_frame *frame);
const char *parse_text(call_frame *frame, const char *name);
const char **parse_text_tuple(call_frame *frame, const char *name, size_t count);
const char *parse_path(call_frame *frame);
document parse_document(call_frame *frame, const char *name);
morris_side parse_side(call_frame *frame);
morris_point parse_point(call_frame *frame, const char *name);
morris_turn parse_turn(call_frame *frame, const char *name);
turn_list parse_turn_tuple(call_frame *frame, const char *name);
void *parse_handle(call_frame *frame, const char *name, handle_kind kind);
const morris_game *parse_game_copy(call_frame *frame, const char *name);
handle_object *parse_target(call_frame *frame, const char *name, handle_kind kind);
void *parse_array(call_frame *frame, const char *name, size_t item_size, size_t count, int flags);
void *parse_callback(call_frame *frame);

/* As parse_seed(), without a frame. Returns false if it has raised. */
[[nodiscard]] bool convert_seed(PyObject *object, uint64_t *out);

/* As parse_array(), for an `object` that is not the next argument. */
void *get_array_data(call_frame *frame, PyObject *object, const char *name, size_t item_size,
                     size_t count, int flags);

#endif
