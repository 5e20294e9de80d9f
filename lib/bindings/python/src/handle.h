/* handle.h: the Python objects that own the library's handles.
 *
 * Every field is read and written with the GIL held. */
#ifndef MORRIS_PYTHON_HANDLE_H
#define MORRIS_PYTHON_HANDLE_H

#include <Python.h>

#include <string.h>

#include <morris/morris.h>

#include "turn_cache.h"

/* X(name, Python type name, is_exclusive) for each morris_<name>. Calls on an exclusive handle
 * modify it with the GIL released, so they take its lock. */
#define FOR_EACH_HANDLE_KIND(X)      \
    X(rules, "RulesHandle", false)   \
    X(game, "GameHandle", false)     \
    X(record, "RecordHandle", false) \
    X(tables, "TablesHandle", false) \
    X(stop, "StopHandle", false)     \
    X(reader, "ReaderHandle", true)  \
    X(engine, "EngineHandle", true)  \
    X(batch, "BatchHandle", true)    \
    X(mcts, "MctsHandle", true)

typedef enum handle_kind : uint8_t {
#define DECLARE_KIND(name, type_name, is_exclusive) KIND_##name,
    FOR_EACH_HANDLE_KIND(DECLARE_KIND)
#undef DECLARE_KIND
    KIND_COUNT
} handle_kind;

typedef struct call_frame call_frame;
typedef struct rules_object rules_object;

typedef struct handle_object {
    PyObject ob_base;
    void *pointer;         /* Null before initialization and after close(). */
    void *retired_pointer; /* Closed while pinned; the last call to return frees it. */
    rules_object *rules;   /* Null for a stop and for the rules themselves. */
    PyObject *dict;
    PyObject *weak_references;
    uint32_t pin_count; /* The number of running calls that have this handle as an argument. */
    handle_kind kind;

    /* The rest is for exclusive handles only. */
    bool is_abandoned; /* Its lock was held by a thread that did not survive a fork. */
    PyThread_type_lock lock;
    call_frame *lock_holder;
    unsigned long lock_thread;
    unsigned fork_generation;       /* The process's generation when `lock` was last valid. */
    size_t row_count, action_count; /* The dimensions of the arrays that calls fill. */
    size_t tree_count,
        leaf_count; /* Of a tree search: its roots, and the last selection's leaves. */
} handle_object;

struct rules_object {
    handle_object handle;
    PyObject *points;      /* tuple[str, ...] */
    PyObject *empty_board; /* dict[str, None], which Game.board copies. */
    turn_cache turns;
};

extern PyTypeObject *base_handle_type;
extern PyTypeObject *handle_types[KIND_COUNT];

/* Creates the types above and adds them to `module`. GameHandle gets `game_methods` and
 * `game_getters`. */
[[nodiscard]] bool add_handle_types(PyObject *module, PyMethodDef *game_methods,
                                    PyGetSetDef *game_getters);

/* Returns an uninitialized instance of `type`, a subtype of handle_types[kind]. */
handle_object *allocate_handle(PyTypeObject *type, handle_kind kind);

/* Frees a morris_<kind>; null is accepted. */
void free_pointer(handle_kind kind, void *pointer);

void set_handle_rules(handle_object *handle, rules_object *rules);

/* Gives `handle` the ownership of `pointer`, and a reference to `rules`, which may be null. The
 * caller has pinned `handle` at most once. On failure, frees `pointer` and raises. */
[[nodiscard]] bool adopt_pointer(handle_object *handle, void *pointer, rules_object *rules);

/* Raises ClosedError and returns null. */
PyObject *raise_closed_error(handle_object *handle);

/* Ends a call that incremented `pin_count`. */
void unpin_handle(handle_object *handle);

/* Acquires the lock of an exclusive handle for `frame`, releasing the GIL while it waits. Raises
 * if this thread already holds the lock, or if a signal handler raises. */
[[nodiscard]] bool lock_handle(handle_object *handle, call_frame *frame);
void unlock_handle(handle_object *handle);

#endif
