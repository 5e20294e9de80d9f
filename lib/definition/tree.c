/* tree.c: allocation of the nodes of a syntax tree. */
#include "definition/tree.h"

#include <stdlib.h>
#include <string.h>

mrs_node *mrs_create_node(mrs_tree *tree, mrs_node_kind kind, const char *text, size_t length)
{
    mrs_node *node = malloc(sizeof *node + length + 1);
    if (!node)
        return nullptr;
    char *copy = (char *)(node + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    *node = (mrs_node){.kind = kind,
                       .location = {.token = copy, .length = length},
                       .previous_allocation = tree->last_allocation};
    tree->last_allocation = node;
    return node;
}

void mrs_destroy_tree(mrs_tree *tree)
{
    while (tree->last_allocation) {
        mrs_node *node = tree->last_allocation;
        tree->last_allocation = node->previous_allocation;
        free(node);
    }
}
