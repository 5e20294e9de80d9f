/* module.c: the entry point of morris._core. */
#include "function.h"
#include "game_type.h"
#include "imports.h"

function_entry *function_entries;

BIND(STRING, version)

/* Names the Python classes of the rules and turn lists that the extension creates. */
FUNCTION("None", register_types, OBJECT(rules_type, "type[Rules]"),
         OBJECT(turns_type, "type[Turns]"))
{
    if (!is_subtype(rules_type, handle_types[KIND_rules]) || !is_subtype(turns_type, &PyTuple_Type))
        return PyErr_Format(PyExc_TypeError, "%R and %R must subclass RulesHandle and tuple",
                            rules_type, turns_type);
    imports.rules_type = (PyTypeObject *)Py_NewRef(rules_type);
    imports.turns_type = (PyTypeObject *)Py_NewRef(turns_type);
    Py_RETURN_NONE;
}

static bool add_functions(PyObject *module)
{
    for (function_entry *entry = function_entries; entry; entry = entry->next)
        if (PyModule_AddFunctions(module, entry->definitions) < 0)
            return false;
    return true;
}

PyMODINIT_FUNC PyInit__core(void);

/* The module has global state and relies on the GIL. Single-phase initialization declares both:
 * isolated subinterpreters refuse to import it, and a free-threaded build enables the GIL. */
PyMODINIT_FUNC PyInit__core(void)
{
    static PyModuleDef definition = {
        PyModuleDef_HEAD_INIT,
        .m_name = "morris._core",
        .m_doc = "The compiled layer of the package. Its names are private.",
        .m_size = -1,
    };
    PyObject *module = load_imports() ? PyModule_Create(&definition) : nullptr;
    if (module && !(add_handle_types(module, game_methods, game_getters) && add_functions(module)))
        Py_CLEAR(module);
    return module;
}
