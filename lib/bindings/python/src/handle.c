/* handle.c: the lifetime of handles, and the lock that serializes the calls on one. */
#include "handle.h"

#include <pthread.h>
#include <structmember.h>

#include "imports.h"

PyTypeObject *base_handle_type;
PyTypeObject *handle_types[KIND_COUNT];

static const struct {
    const char *type_name;
    bool is_exclusive;
} kinds[KIND_COUNT] = {
#define DESCRIBE_KIND(name, type_name, is_exclusive) {"morris._core." type_name, is_exclusive},
    FOR_EACH_HANDLE_KIND(DESCRIBE_KIND)};

void free_pointer(handle_kind kind, void *pointer)
{
    switch (kind) {
#define FREE_KIND(name, type_name, is_exclusive) \
    case KIND_##name:                            \
        morris_##name##_free(pointer);           \
        break;
        FOR_EACH_HANDLE_KIND(FREE_KIND)
    case KIND_COUNT:
        break;
    }
}

/* Raises `exception_type` with `format`, in which %U stands for the name of the handle's class. */
static PyObject *raise_for_handle(PyObject *exception_type, const char *format,
                                  handle_object *handle)
{
    PyObject *name = PyObject_GetAttrString((PyObject *)Py_TYPE(&handle->ob_base), "__name__");
    if (name)
        PyErr_Format(exception_type, format, name);
    Py_XDECREF(name);
    return nullptr;
}

PyObject *raise_closed_error(handle_object *handle)
{
    return raise_for_handle(imports.closed_error,
                            handle->is_abandoned
                                ? "the %U was in use by another thread when the process forked"
                                : "the %U is closed",
                            handle);
}

/* ---- Locks ---- */

/* The number of forks between the first process and this one, and the thread that made the last. */
static unsigned fork_generation;
static unsigned long forking_thread;

static void count_fork(void)
{
    fork_generation++;
    forking_thread = PyThread_get_thread_ident();
}

/* In a forked child, releases a lock whose holder did not survive the fork. A call that was cut
 * short leaves the library's object inconsistent, so the handle drops it without freeing it. */
static void recover_lock(handle_object *handle)
{
    if (!handle->lock || handle->fork_generation == fork_generation)
        return;
    handle->fork_generation = fork_generation;
    if (handle->lock_holder && handle->lock_thread == forking_thread)
        return;
    if (handle->lock_holder) {
        handle->is_abandoned = handle->pointer != nullptr;
        handle->pointer = handle->retired_pointer = nullptr;
    }
    /* A waiting thread may have acquired the lock without having become its holder yet. */
    (void)PyThread_acquire_lock(handle->lock, NOWAIT_LOCK);
    unlock_handle(handle);
}

bool lock_handle(handle_object *handle, call_frame *frame)
{
    constexpr long long SIGNAL_CHECK_INTERVAL_US = 50'000;
    const unsigned long thread = PyThread_get_thread_ident();
    recover_lock(handle);
    if (handle->lock_holder && handle->lock_thread == thread) {
        raise_for_handle(PyExc_RuntimeError, "the %U cannot be used by its own callback", handle);
        return false;
    }
    bool is_locked = PyThread_acquire_lock(handle->lock, NOWAIT_LOCK);
    while (!is_locked) {
        if (PyErr_CheckSignals() < 0)
            return false;
        PyThreadState *state = PyEval_SaveThread();
        is_locked = PyThread_acquire_lock_timed(handle->lock, SIGNAL_CHECK_INTERVAL_US, 0) ==
                    PY_LOCK_ACQUIRED;
        PyEval_RestoreThread(state);
    }
    handle->lock_holder = frame;
    handle->lock_thread = thread;
    return true;
}

void unlock_handle(handle_object *handle)
{
    handle->lock_holder = nullptr;
    PyThread_release_lock(handle->lock);
}

/* ---- Lifetime ---- */

handle_object *allocate_handle(PyTypeObject *type, handle_kind kind)
{
    handle_object *handle = (handle_object *)PyType_GenericAlloc(type, 0);
    if (!handle)
        return nullptr;
    handle->kind = kind;
    handle->fork_generation = fork_generation;
    if (kinds[kind].is_exclusive) {
        handle->lock = PyThread_allocate_lock();
        if (!handle->lock) {
            Py_DECREF(&handle->ob_base);
            return (handle_object *)PyErr_NoMemory();
        }
    }
    return handle;
}

void set_handle_rules(handle_object *handle, rules_object *rules)
{
    rules_object *previous_rules = handle->rules;
    handle->rules = (rules_object *)Py_XNewRef((PyObject *)rules);
    Py_XDECREF((PyObject *)previous_rules);
}

bool adopt_pointer(handle_object *handle, void *pointer, rules_object *rules)
{
    if (handle->pointer && handle->pin_count > 1) {
        free_pointer(handle->kind, pointer);
        raise_for_handle(PyExc_RuntimeError, "the %U is already initialized and in use", handle);
        return false;
    }
    free_pointer(handle->kind, handle->pointer);
    handle->pointer = pointer;
    handle->is_abandoned = false;
    set_handle_rules(handle, rules);
    return true;
}

void unpin_handle(handle_object *handle)
{
    if (--handle->pin_count == 0 && handle->retired_pointer) {
        free_pointer(handle->kind, handle->retired_pointer);
        handle->retired_pointer = nullptr;
    }
}

static PyObject *close_handle(PyObject *self, PyObject *)
{
    handle_object *handle = (handle_object *)self;
    if (handle->kind == KIND_rules) /* Other handles use their rules without pinning them. */
        return PyErr_Format(PyExc_TypeError, "rules cannot be closed");
    recover_lock(handle);
    if (handle->pointer && handle->pin_count > 0)
        handle->retired_pointer = handle->pointer;
    else
        free_pointer(handle->kind, handle->pointer);
    handle->pointer = nullptr;
    handle->is_abandoned = false;
    Py_RETURN_NONE;
}

static PyObject *get_is_closed(PyObject *self, void *)
{
    return PyBool_FromLong(!((handle_object *)self)->pointer);
}

static PyObject *get_is_abandoned(PyObject *self, void *)
{
    recover_lock((handle_object *)self);
    return PyBool_FromLong(((handle_object *)self)->is_abandoned);
}

static PyObject *get_rules(PyObject *self, void *)
{
    handle_object *handle = (handle_object *)self;
    return handle->rules ? Py_NewRef((PyObject *)handle->rules) : raise_closed_error(handle);
}

static PyObject *create_handle(PyTypeObject *type, PyObject *, PyObject *)
{
    /* Counting the matches rejects a class that inherits from two handle types. */
    unsigned match_count = 0;
    handle_kind matching_kind = KIND_COUNT;
    for (handle_kind kind = 0; kind < KIND_COUNT; kind++) {
        if (PyType_IsSubtype(type, handle_types[kind])) {
            match_count++;
            matching_kind = kind;
        }
    }
    if (match_count != 1)
        return PyErr_Format(PyExc_TypeError, "%R must inherit from exactly one handle type", type);
    return (PyObject *)allocate_handle(type, matching_kind);
}

/* Py_VISIT requires the names `visit` and `arg`. */
static int traverse_handle(PyObject *self, visitproc visit, void *arg)
{
    handle_object *handle = (handle_object *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(handle->rules);
    Py_VISIT(handle->dict);
    return handle->kind == KIND_rules
               ? traverse_turn_cache(&((rules_object *)self)->turns, visit, arg)
               : 0;
}

/* Leaves `rules` in place: a cycle through it also passes through a dict or a turn cache. */
static int clear_handle(PyObject *self)
{
    handle_object *handle = (handle_object *)self;
    Py_CLEAR(handle->dict);
    if (handle->kind == KIND_rules)
        clear_turn_cache(&((rules_object *)self)->turns);
    return 0;
}

static void deallocate_handle(PyObject *self)
{
    handle_object *handle = (handle_object *)self;
    PyTypeObject *type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    if (handle->weak_references)
        PyObject_ClearWeakRefs(self);
    clear_handle(self);
    free_pointer(handle->kind, handle->pointer);
    Py_XDECREF((PyObject *)handle->rules);
    if (handle->lock)
        PyThread_free_lock(handle->lock);
    if (handle->kind == KIND_rules) {
        rules_object *rules = (rules_object *)self;
        Py_XDECREF(rules->points);
        Py_XDECREF(rules->empty_board);
    }
    PyObject_GC_Del(self);
    Py_DECREF((PyObject *)type);
}

/* ---- Types ---- */

static PyMemberDef base_members[] = {
    {"__dictoffset__", T_PYSSIZET, offsetof(handle_object, dict), READONLY, nullptr},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(handle_object, weak_references), READONLY, nullptr},
    {},
};

static PyGetSetDef base_getters[] = {
    {"__dict__", PyObject_GenericGetDict, PyObject_GenericSetDict, nullptr, nullptr},
    {.name = "_rules", .get = get_rules},
    {.name = "_is_closed", .get = get_is_closed},
    {.name = "_is_abandoned", .get = get_is_abandoned},
    {},
};

static PyMethodDef base_methods[] = {
    {"_close", close_handle, METH_NOARGS, "_close($self, /)\n--\n\n"},
    {},
};

/* Unused items at the end of `extra_slots` are zero. */
static PyTypeObject *add_type(PyObject *module, const char *name, size_t size,
                              const PyType_Slot extra_slots[static 3])
{
    PyType_Slot slots[] = {
        {Py_tp_new, (void *)create_handle},
        {Py_tp_dealloc, (void *)deallocate_handle},
        {Py_tp_traverse, (void *)traverse_handle},
        {Py_tp_clear, (void *)clear_handle},
        extra_slots[0],
        extra_slots[1],
        extra_slots[2],
        {},
    };
    PyType_Spec specification = {
        .name = name,
        .basicsize = (int)size,
        .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC |
                 Py_TPFLAGS_IMMUTABLETYPE,
        .slots = slots,
    };
    PyTypeObject *type =
        (PyTypeObject *)PyType_FromSpecWithBases(&specification, (PyObject *)base_handle_type);
    return type && PyModule_AddType(module, type) == 0 ? type : nullptr;
}

bool add_handle_types(PyObject *module, PyMethodDef *game_methods, PyGetSetDef *game_getters)
{
    const PyType_Slot base_slots[] = {
        {Py_tp_members, base_members}, {Py_tp_getset, base_getters}, {Py_tp_methods, base_methods}};
    const PyType_Slot game_slots[3] = {{Py_tp_getset, game_getters}, {Py_tp_methods, game_methods}};
    const PyType_Slot no_slots[3] = {};

    if (pthread_atfork(nullptr, nullptr, count_fork) != 0) {
        PyErr_NoMemory();
        return false;
    }
    base_handle_type = nullptr;
    base_handle_type = add_type(module, "morris._core.Handle", sizeof(handle_object), base_slots);
    if (!base_handle_type)
        return false;
    for (handle_kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t size = kind == KIND_rules ? sizeof(rules_object) : sizeof(handle_object);
        handle_types[kind] = add_type(module, kinds[kind].type_name, size,
                                      kind == KIND_game ? game_slots : no_slots);
        if (!handle_types[kind])
            return false;
    }
    return true;
}
