/* imports.h: the Python objects that the extension uses. */
#ifndef MORRIS_PYTHON_IMPORTS_H
#define MORRIS_PYTHON_IMPORTS_H

#include <Python.h>

typedef struct imported_objects {
    PyObject *side_type;
    PyObject *sides[2]; /* Side.WHITE and Side.BLACK. */
    PyObject *closed_error;
    PyObject *illegal_error;
    PyObject *create_error;
    PyObject *get_random_bits; /* random.getrandbits */
    PyObject *seed_arguments;  /* Its arguments for a seed: (64,). */
    /* These two are defined in modules that import the extension: see register_types(). */
    PyTypeObject *rules_type;
    PyTypeObject *turns_type;
} imported_objects;

extern imported_objects imports;

static inline bool is_subtype(PyObject *object, PyTypeObject *base)
{
    return PyType_Check(object) && PyType_IsSubtype((PyTypeObject *)object, base);
}

[[nodiscard]] bool load_imports(void);

#endif
