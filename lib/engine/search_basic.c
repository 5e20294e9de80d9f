/* search_basic.c: the search for rules without extensions. */
#define MRS_EXTENDED 0
#define SEARCH_NAME mrs_search_turn_basic
#include "engine/search_body.h"
