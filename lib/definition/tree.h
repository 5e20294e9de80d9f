/* tree.h: the syntax tree of a definition or of its overrides, with source locations. */
#ifndef MRS_TREE_H
#define MRS_TREE_H

#include "base/error.h"

constexpr int MRS_MAX_DEFINITION_SIZE = 1 << 20; /* In bytes, before and after expanding aliases. */
constexpr int MRS_MAX_OVERRIDES_SIZE = 4096;
constexpr int MRS_MAX_NESTING = 16;
constexpr int MRS_MAX_ANCHORS = 2048;

typedef enum mrs_node_kind : uint8_t {
    MRS_NODE_SCALAR,
    MRS_NODE_LIST,
    MRS_NODE_MAPPING
} mrs_node_kind;

typedef struct mrs_node {
    mrs_node_kind kind;
    bool is_quoted;
    /* The token is a scalar's text, with a terminator, or a collection's opening bracket. In
     * overrides the line and column are 0. */
    mrs_source_location location;
    const struct mrs_node *first; /* The first child. A mapping's children alternate key, value. */
    const struct mrs_node *next;  /* The next sibling. */
    /* Links all the nodes of a tree. Aliases share children, so freeing cannot follow those. */
    struct mrs_node *previous_allocation;
} mrs_node;

/* Owns its nodes. A tree of all zeros is empty. */
typedef struct mrs_tree {
    mrs_node *last_allocation;
} mrs_tree;

/* Adds an unlinked node with a copy of the `length` bytes of `text`. Null if memory ran out. */
[[nodiscard]] mrs_node *mrs_create_node(mrs_tree *tree, mrs_node_kind kind, const char *text,
                                        size_t length);
void mrs_destroy_tree(mrs_tree *tree);

/* These parse `text` into new nodes of `tree`, which keeps them even on failure. `*root` becomes
 * null if the YAML has no content. The root of overrides is always a mapping. */
[[nodiscard]] morris_status mrs_parse_yaml(mrs_tree *tree, const char *text, size_t length,
                                           const mrs_node **root, morris_error **error);
[[nodiscard]] morris_status mrs_parse_overrides(mrs_tree *tree, const char *text,
                                                const mrs_node **root, morris_error **error);

#endif
