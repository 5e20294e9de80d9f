/* validate.h: the checks that involve several keys. `definition` gives the errors' locations. */
#ifndef MRS_VALIDATE_H
#define MRS_VALIDATE_H

#include "definition/keys.h"

/* Rejects forbidden combinations of keys, naming both. It runs before compiling. */
[[nodiscard]] morris_status mrs_validate_combinations(const morris_rules *rules,
                                                      const mrs_definition *definition,
                                                      morris_error **error);

/* Rejects a start position that is invalid with either side to move. Requires compiled rules. */
[[nodiscard]] morris_status mrs_validate_start(const morris_rules *rules,
                                               const mrs_definition *definition,
                                               morris_error **error);

#endif
