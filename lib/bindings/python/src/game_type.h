/* game_type.h: the members of GameHandle. */
#ifndef MORRIS_PYTHON_GAME_TYPE_H
#define MORRIS_PYTHON_GAME_TYPE_H

#include <Python.h>

extern PyMethodDef game_methods[];
extern PyGetSetDef game_getters[];

#endif
