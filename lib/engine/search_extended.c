/* search_extended.c: the search for any rules. */
#define SEARCH_NAME mrs_search_turn_extended
#include "engine/search_body.h"
