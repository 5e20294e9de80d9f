/* yaml_error.h: messages for libyaml's errors, and context for any error in a definition. */
#ifndef MRS_YAML_ERROR_H
#define MRS_YAML_ERROR_H

#include "base/error.h"

#include <yaml.h>

/* Sets the error for the failure of `parser`, whose input was the `length` bytes of `text`, and
 * returns its status. */
[[nodiscard]] morris_status mrs_fail_yaml(const yaml_parser_t *parser, const char *text,
                                          size_t length, morris_error **error);

/* These extend the message of `*error`, if there is one, and keep its location. */

/* Prepends "`source`: ". */
void mrs_prefix_error(morris_error **error, const char *source);
void mrs_append_to_error(morris_error **error, const char *format, ...) MRS_PRINTF(2, 3);
/* Mentions a no-break space in `text` on the error's line or the one before. Text pasted from a web
 * page often has them, and they look like spaces. */
void mrs_add_no_break_space_hint(morris_error **error, const char *text, size_t length);

#endif
