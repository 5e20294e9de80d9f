/* turn_cache.h: the Turn objects of a set of rules, which are created once and then shared.
 *
 * Two hash tables with linear probing hold the same entries: one finds a Turn by its value, for
 * listing, and the other finds the value by the Turn's address, for playing. */
#ifndef MORRIS_PYTHON_TURN_CACHE_H
#define MORRIS_PYTHON_TURN_CACHE_H

#include <Python.h>

#include <morris/turn.h>

typedef struct turn_entry {
    morris_turn value;
    PyObject *turn; /* Null in an empty entry. */
} turn_entry;

/* Zero is an empty cache. */
typedef struct turn_cache {
    turn_entry *by_value; /* Owns the references, and the memory of both tables. */
    turn_entry *by_address;
    PyObject *by_text; /* dict[str, int], for text that is not one of the Turn objects. */
    size_t capacity;   /* Of each table; 0 or a power of two. */
    size_t count;
} turn_cache;

/* `cache` belongs to `rules`, whose _create_turn() method makes a missing Turn. Both functions
 * return a new reference. MORRIS_TURN_NONE gives None. */
PyObject *get_turn(turn_cache *cache, PyObject *rules, morris_turn value);
PyObject *get_turns(turn_cache *cache, PyObject *rules, const morris_turn *values, size_t count);

/* Returns the value of a cached Turn or of its text; otherwise MORRIS_TURN_NONE. It runs no Python
 * code and raises nothing. */
morris_turn find_turn_value(const turn_cache *cache, PyObject *text);

/* For the garbage collector. */
int traverse_turn_cache(const turn_cache *cache, visitproc visit, void *arg);
void clear_turn_cache(turn_cache *cache);

#endif
