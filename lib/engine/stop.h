/* stop.h: reading a morris_stop. */
#ifndef MRS_STOP_H
#define MRS_STOP_H

#include <morris/engine.h>

/* False if `stop` is null. */
bool mrs_is_stop_requested(const morris_stop *stop);

#endif
