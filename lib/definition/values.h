/* values.h: reads typed values from a tree's nodes, with errors that point at the node.
 *
 * `subject` names the value in a message, such as "\"hand\"" or "a line". */
#ifndef MRS_VALUES_H
#define MRS_VALUES_H

#include "definition/tree.h"

/* The two arguments of "%.*s" for the text of a scalar. */
#define MRS_SCALAR_TEXT(node) \
    mrs_clamp_token_length((node)->location.length), (node)->location.token

/* mrs_fail_at() with the location of `node`. */
#define mrs_fail_definition(error, node, ...) \
    mrs_fail_at(error, MORRIS_E_DEFINITION, &(node)->location, __VA_ARGS__)
#define mrs_fail_limit(error, node, ...) \
    mrs_fail_at(error, MORRIS_E_LIMIT, &(node)->location, __VA_ARGS__)

/* Sets the error "`subject` must be `expected`, not ...", with what `node` holds. The macro
 * evaluates to its status, MORRIS_E_DEFINITION. */
void mrs_set_mismatch_error(const mrs_node *node, const char *subject, const char *expected,
                            morris_error **error);
#define mrs_fail_mismatch(node, subject, expected, error) \
    (mrs_set_mismatch_error(node, subject, expected, error), MORRIS_E_DEFINITION)

/* Whether `node` is null, an empty value or YAML's null. */
bool mrs_is_absent(const mrs_node *node);

/* Whether `node` is a scalar that equals `text`, ignoring case. */
bool mrs_is_scalar_equal(const mrs_node *node, const char *text);

/* Sets `*first` to the first item of the list `node`, or to null if that is empty or absent. */
[[nodiscard]] morris_status mrs_read_list(const mrs_node *node, const char *subject,
                                          const mrs_node **first, morris_error **error);

/* The number of siblings from `first` on. */
size_t mrs_count_items(const mrs_node *first);

/* Sets values[i], which must start as null, to the value of keys[i] in the mapping `node`. There
 * are at most 64 keys. An absent mapping has no keys. An unknown or duplicate key is an error, in
 * which `key_noun` says what a key is, such as "option". */
[[nodiscard]] morris_status mrs_read_mapping(const mrs_node *node, const char *subject,
                                             const char *key_noun, const char *const *keys,
                                             size_t key_count, const mrs_node **values,
                                             morris_error **error);

/* mrs_read_mapping() for {white: ..., black: ...}. */
[[nodiscard]] morris_status mrs_read_sides(const mrs_node *node, const char *subject,
                                           const mrs_node *values[2], morris_error **error);

/* Sets `*index` to the index of the scalar `node` in `choices`, which ends with a null pointer. */
[[nodiscard]] morris_status mrs_read_choice(const mrs_node *node, const char *subject,
                                            const char *const *choices, uint32_t *index,
                                            morris_error **error);

/* Reads a non-negative integer. One above `max` is MORRIS_E_LIMIT. */
[[nodiscard]] morris_status mrs_read_count(const mrs_node *node, const char *subject, uint32_t max,
                                           uint32_t *count, morris_error **error);

/* "white", "black" and a null pointer. */
extern const char *const mrs_side_keys[3];

#endif
