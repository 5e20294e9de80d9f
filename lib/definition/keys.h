/* keys.h: the values of the top-level keys of a definition, after the expansion of `extends` and
 * `grid`. */
#ifndef MRS_KEYS_H
#define MRS_KEYS_H

#include "definition/values.h"
#include "rules/key_table.h"

constexpr int MRS_FORMAT = 1; /* The value of `format`. */

/* A definition with its shorthand expanded. */
typedef struct mrs_definition {
    const mrs_node *root;
    const mrs_node *values[MRS_KEY_COUNT]; /* Null for a key that is not present. */
    uint64_t inherited_keys;               /* A bit for each value that `extends` supplied. */
} mrs_definition;

/* Parses the `length` bytes of YAML in `text` and expands their shorthand. `tree` owns the nodes.
 */
[[nodiscard]] morris_status mrs_parse_definition(mrs_tree *tree, const char *text, size_t length,
                                                 mrs_definition *definition, morris_error **error);

/* Parses the settings in `text`, and sets their items of `values`, which must start as null. */
[[nodiscard]] morris_status mrs_parse_override_values(mrs_tree *tree, const char *text,
                                                      const mrs_node *values[MRS_KEY_COUNT],
                                                      morris_error **error);

/* The node at which to report an error in `key`: its value, or else the whole definition. */
static inline const mrs_node *mrs_get_error_node(const mrs_definition *definition, unsigned key)
{
    return definition->values[key] ? definition->values[key] : definition->root;
}

#endif
