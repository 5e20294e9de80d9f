/* imports.c: see imports.h. */
#include "imports.h"

imported_objects imports;

static bool import_attribute(const char *module_name, const char *name, PyObject **out)
{
    PyObject *module = PyImport_ImportModule(module_name);
    *out = module ? PyObject_GetAttrString(module, name) : nullptr;
    Py_XDECREF(module);
    return *out != nullptr;
}

bool load_imports(void)
{
    imports.seed_arguments = Py_BuildValue("(i)", 64);
    return imports.seed_arguments && import_attribute("morris.enums", "Side", &imports.side_type) &&
           import_attribute("morris.enums", "WHITE", &imports.sides[0]) &&
           import_attribute("morris.enums", "BLACK", &imports.sides[1]) &&
           import_attribute("morris.errors", "ClosedError", &imports.closed_error) &&
           import_attribute("morris.errors", "IllegalError", &imports.illegal_error) &&
           import_attribute("morris.errors", "create_error", &imports.create_error) &&
           import_attribute("random", "getrandbits", &imports.get_random_bits);
}
