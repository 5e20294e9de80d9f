/* yaml_tree.c: builds a tree from libyaml's events. libyaml's own loader has no limit on nesting
 * or on the expansion of aliases. */
#include "base/text.h"
#include "definition/tree.h"
#include "definition/yaml_error.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

constexpr int MAX_TAG_DIRECTIVES = 1024;

typedef struct anchor {
    uint64_t name_hash;
    const mrs_node *node;
    uint32_t size, height; /* Of the expanded node. `size` is 0 until the node ends. */
} anchor;

/* A list or mapping whose end event has not arrived. At depth 0 it is the document. */
typedef struct open_collection {
    const mrs_node **tail; /* Where to link the next child. */
    anchor *anchor;
    uint32_t start_size; /* The builder's `size` before this collection. */
    uint32_t max_depth;  /* The greatest depth reached inside it. */
} open_collection;

typedef struct tree_builder {
    mrs_tree *tree;
    morris_error **error;
    const mrs_node *root;
    uint32_t size; /* The bytes of the document so far, with aliases expanded. */
    uint32_t depth, anchor_count;
    open_collection stack[MRS_MAX_NESTING + 1];
    anchor anchors[MRS_MAX_ANCHORS];
} tree_builder;

static uint64_t hash_name(const yaml_char_t *name)
{
    return XXH3_64bits(name, strlen((const char *)name));
}

/* Appends a node that expands to `size` bytes, nested `height` deep. */
static morris_status append_node(tree_builder *builder, mrs_node *node, uint32_t size,
                                 uint32_t height)
{
    open_collection *top = &builder->stack[builder->depth];
    if (builder->depth == 0 && builder->root) {
        /* A trailing "---" starts an empty document, which is harmless. */
        if (node->kind == MRS_NODE_SCALAR && node->location.length == 0)
            return MORRIS_OK;
        return mrs_fail_at(builder->error, MORRIS_E_DEFINITION, &node->location,
                           "a second document starts here; a file contains one definition");
    }
    if (builder->depth + height > MRS_MAX_NESTING)
        return mrs_fail_at(builder->error, MORRIS_E_LIMIT, &node->location,
                           "lists and mappings are nested more than %d deep", MRS_MAX_NESTING);
    builder->size += size;
    if (builder->size > MRS_MAX_DEFINITION_SIZE)
        return mrs_fail_at(builder->error, MORRIS_E_LIMIT, &node->location,
                           "the definition is longer than %d bytes, aliases expanded",
                           MRS_MAX_DEFINITION_SIZE);
    if (builder->depth + height > top->max_depth)
        top->max_depth = builder->depth + height;
    *top->tail = node;
    top->tail = &node->next;
    return MORRIS_OK;
}

static morris_status add_alias(tree_builder *builder, mrs_node *node, const yaml_char_t *name)
{
    uint64_t hash = hash_name(name);
    uint32_t index = builder->anchor_count;
    while (index && builder->anchors[index - 1].name_hash != hash)
        index--;
    if (!index || !builder->anchors[index - 1].size)
        return mrs_fail_at(builder->error, MORRIS_E_DEFINITION, &node->location,
                           "the alias \"%.*s\" %s", mrs_clamp_token_length(node->location.length),
                           node->location.token,
                           index ? "is inside what it names" : "has no anchor before it");
    const anchor *found = &builder->anchors[index - 1];
    node->kind = found->node->kind;
    node->is_quoted = found->node->is_quoted;
    node->first = found->node->first;
    node->location.token = found->node->location.token;
    node->location.length = found->node->location.length;
    return append_node(builder, node, found->size, found->height);
}

static morris_status add_node(tree_builder *builder, mrs_node *node, const yaml_char_t *anchor_name)
{
    bool is_scalar = node->kind == MRS_NODE_SCALAR;
    uint32_t size = (is_scalar ? (uint32_t)node->location.length : 0) + 1;
    MRS_TRY(append_node(builder, node, size, !is_scalar));
    anchor *new_anchor = nullptr;
    if (anchor_name) {
        if (builder->anchor_count == MRS_MAX_ANCHORS)
            return mrs_fail_at(builder->error, MORRIS_E_LIMIT, &node->location,
                               "the definition has more than %d anchors", MRS_MAX_ANCHORS);
        new_anchor = &builder->anchors[builder->anchor_count++];
        *new_anchor = (anchor){
            .name_hash = hash_name(anchor_name), .node = node, .size = is_scalar ? size : 0};
    }
    if (!is_scalar) {
        builder->depth++;
        builder->stack[builder->depth] =
            (open_collection){&node->first, new_anchor, builder->size - 1, builder->depth};
    }
    return MORRIS_OK;
}

static void close_collection(tree_builder *builder)
{
    const open_collection *closed = &builder->stack[builder->depth--];
    if (closed->anchor) {
        closed->anchor->size = builder->size - closed->start_size;
        closed->anchor->height = closed->max_depth - builder->depth;
    }
    if (closed->max_depth > builder->stack[builder->depth].max_depth)
        builder->stack[builder->depth].max_depth = closed->max_depth;
}

static morris_status start_node(tree_builder *builder, const yaml_event_t *event,
                                mrs_node_kind kind, const void *text, size_t length,
                                const yaml_char_t *anchor_name)
{
    mrs_node *node = mrs_create_node(builder->tree, kind, text, length);
    if (!node)
        return mrs_fail_memory(builder->error);
    node->location.line = (uint32_t)event->start_mark.line + 1;
    node->location.column = (uint32_t)event->start_mark.column + 1;
    node->is_quoted =
        event->type == YAML_SCALAR_EVENT && event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return event->type == YAML_ALIAS_EVENT ? add_alias(builder, node, anchor_name)
                                           : add_node(builder, node, anchor_name);
}

static morris_status handle_event(tree_builder *builder, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return start_node(builder, event, MRS_NODE_SCALAR, event->data.scalar.value,
                          event->data.scalar.length, event->data.scalar.anchor);
    case YAML_ALIAS_EVENT:
        return start_node(builder, event, MRS_NODE_SCALAR, event->data.alias.anchor,
                          strlen((const char *)event->data.alias.anchor), event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return start_node(builder, event, MRS_NODE_LIST, "[", 1, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return start_node(builder, event, MRS_NODE_MAPPING, "{", 1,
                          event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        close_collection(builder);
        return MORRIS_OK;
    default:
        return MORRIS_OK;
    }
}

static morris_status parse_events(tree_builder *builder, const char *text, size_t length)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return mrs_fail_memory(builder->error);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    morris_status status = MORRIS_OK;
    for (bool has_more_events = true; has_more_events && !status;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            status = mrs_fail_yaml(&parser, text, length, builder->error);
            break;
        }
        has_more_events = event.type != YAML_STREAM_END_EVENT;
        status = handle_event(builder, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return status;
}

/* libyaml takes quadratic time over %TAG directives before it reports an event. In UTF-16, a
 * zero byte follows the percent sign. */
static bool has_too_many_directives(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 1; i < length; i++)
        count += text[i - 1] == '%' && (text[i] == 'T' || text[i] == '\0');
    return count > MAX_TAG_DIRECTIVES;
}

morris_status mrs_parse_yaml(mrs_tree *tree, const char *text, size_t length, const mrs_node **root,
                             morris_error **error)
{
    if (length > MRS_MAX_DEFINITION_SIZE)
        return mrs_fail(error, MORRIS_E_LIMIT, "the definition is longer than %d bytes",
                        MRS_MAX_DEFINITION_SIZE);
    if (has_too_many_directives(text, length))
        return mrs_fail(error, MORRIS_E_LIMIT, "the definition has more than %d %%TAG directives",
                        MAX_TAG_DIRECTIVES);
    tree_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return mrs_fail_memory(error);
    builder->tree = tree;
    builder->error = error;
    builder->stack[0].tail = &builder->root;
    morris_status status = parse_events(builder, text, length);
    *root = builder->root;
    free(builder);
    return status;
}
