/* turn_cache.c: see turn_cache.h. */
#include "turn_cache.h"

#include "imports.h"

/* A cache with this many turns starts again empty, which bounds its memory. */
constexpr size_t MAX_TURN_COUNT = 1 << 16;
constexpr size_t MIN_CAPACITY = 256;

static size_t hash_key(uint64_t key)
{
    constexpr uint64_t FIBONACCI_MULTIPLIER = 0x9e3779b97f4a7c15;
    return (size_t)(key * FIBONACCI_MULTIPLIER >> 40);
}

/* These two return the matching entry, or the empty one where it belongs. */
static turn_entry *probe_by_value(const turn_cache *cache, morris_turn value)
{
    for (size_t index = hash_key(value);; index++) {
        turn_entry *entry = &cache->by_value[index & (cache->capacity - 1)];
        if (entry->value == value || !entry->turn)
            return entry;
    }
}

static turn_entry *probe_by_address(const turn_cache *cache, const PyObject *turn)
{
    for (size_t index = hash_key((uintptr_t)turn);; index++) {
        turn_entry *entry = &cache->by_address[index & (cache->capacity - 1)];
        if (entry->turn == turn || !entry->turn)
            return entry;
    }
}

static void insert_entry(turn_cache *cache, turn_entry entry)
{
    *probe_by_value(cache, entry.value) = entry;
    *probe_by_address(cache, entry.turn) = entry;
}

/* Reserves capacity for one more entry, keeping the tables at most a quarter full. */
static bool reserve_entry(turn_cache *cache)
{
    if (4 * (cache->count + 1) <= cache->capacity)
        return true;
    const turn_cache previous = *cache;
    const size_t capacity = previous.capacity ? 2 * previous.capacity : MIN_CAPACITY;
    turn_entry *entries = PyMem_Calloc(2 * capacity, sizeof *entries);
    if (!entries)
        return PyErr_NoMemory() != nullptr;
    cache->by_value = entries;
    cache->by_address = entries + capacity;
    cache->capacity = capacity;
    for (size_t i = 0; i < previous.capacity; i++)
        if (previous.by_value[i].turn)
            insert_entry(cache, previous.by_value[i]);
    PyMem_Free(previous.by_value);
    return true;
}

static bool index_text(turn_cache *cache, PyObject *turn, morris_turn value)
{
    if (!cache->by_text) {
        PyObject *by_text = PyDict_New(); /* This can run a finalizer that uses the cache. */
        if (!by_text)
            return false;
        if (cache->by_text)
            Py_DECREF(by_text);
        else
            cache->by_text = by_text;
    }
    /* With exact strings as keys, a lookup runs no Python code. */
    PyObject *text = PyUnicode_FromObject(turn);
    PyObject *number = text ? PyLong_FromUnsignedLongLong(value) : nullptr;
    const bool is_stored = number && PyDict_SetItem(cache->by_text, text, number) == 0;
    Py_XDECREF(text);
    Py_XDECREF(number);
    return is_stored;
}

[[gnu::cold]] static PyObject *add_turn(turn_cache *cache, PyObject *rules, morris_turn value)
{
    if (value == MORRIS_TURN_NONE)
        Py_RETURN_NONE;
    if (cache->count >= MAX_TURN_COUNT)
        clear_turn_cache(cache);
    PyObject *turn = PyObject_CallMethod(rules, "_create_turn", "K", (unsigned long long)value);
    if (!turn || !index_text(cache, turn, value) || !reserve_entry(cache)) {
        Py_XDECREF(turn);
        return nullptr;
    }
    /* Another thread may have added the value while the method ran. */
    if (!probe_by_value(cache, value)->turn) {
        insert_entry(cache, (turn_entry){value, Py_NewRef(turn)});
        cache->count++;
    }
    return turn;
}

PyObject *get_turn(turn_cache *cache, PyObject *rules, morris_turn value)
{
    PyObject *turn = cache->capacity ? probe_by_value(cache, value)->turn : nullptr;
    return turn ? Py_NewRef(turn) : add_turn(cache, rules, value);
}

PyObject *get_turns(turn_cache *cache, PyObject *rules, const morris_turn *values, size_t count)
{
    if (!imports.turns_type)
        return PyErr_Format(PyExc_ImportError, "the morris package is not fully imported");
    PyObject *turns = PyType_GenericAlloc(imports.turns_type, (Py_ssize_t)count);
    for (size_t i = 0; turns && i < count; i++) {
        PyObject *turn = get_turn(cache, rules, values[i]);
        if (!turn || PyTuple_SetItem(turns, (Py_ssize_t)i, turn) < 0)
            Py_CLEAR(turns);
    }
    return turns;
}

morris_turn find_turn_value(const turn_cache *cache, PyObject *text)
{
    if (!PyUnicode_CheckExact(text))
        return cache->capacity ? probe_by_address(cache, text)->value : MORRIS_TURN_NONE;
    PyObject *value = cache->by_text ? PyDict_GetItemWithError(cache->by_text, text) : nullptr;
    return value ? PyLong_AsUnsignedLongLong(value) : MORRIS_TURN_NONE;
}

/* `by_text` holds only strings and integers, so it cannot be part of a cycle. */
int traverse_turn_cache(const turn_cache *cache, visitproc visit, void *arg)
{
    for (size_t i = 0; i < cache->capacity; i++)
        Py_VISIT(cache->by_value[i].turn);
    return 0;
}

void clear_turn_cache(turn_cache *cache)
{
    const turn_cache previous = *cache;
    *cache = (turn_cache){};
    for (size_t i = 0; i < previous.capacity; i++)
        Py_XDECREF(previous.by_value[i].turn);
    Py_XDECREF(previous.by_text);
    PyMem_Free(previous.by_value);
}
