/* shipped.h: the definitions that are embedded in the library. */
#ifndef MRS_SHIPPED_H
#define MRS_SHIPPED_H

#include "base/error.h"

typedef struct mrs_shipped_game {
    const char *name;
    const char *aliases; /* Separated by commas. */
    const char *text;    /* The YAML. */
} mrs_shipped_game;

extern const size_t mrs_shipped_game_count;
extern const mrs_shipped_game mrs_shipped_games[];

/* The game whose name or alias is `name`, or null. Case, spaces, hyphens, underscores and
 * apostrophes are ignored, so a title matches too. */
const mrs_shipped_game *mrs_find_shipped_game(const char *name);

/* Sets the error "no `noun` is called ...", for the terminated token of `name`. It suggests the
 * closest name or lists them all. The macro evaluates to `status`. */
void mrs_set_unknown_game_error(morris_error **error, morris_status status,
                                const mrs_source_location *name, const char *noun);
#define mrs_fail_unknown_game(error, status, name, noun) \
    (mrs_set_unknown_game_error(error, status, name, noun), (status))

#endif
