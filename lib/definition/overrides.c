/* overrides.c: parses settings such as "repetition=0, hand={white: 5, black: 3}". */
#include "base/text.h"
#include "definition/tree.h"

#include <string.h>

#define SPACES " \t"
#define SEPARATORS SPACES "\r\n,;"

typedef struct overrides_parser {
    const char *cursor;
    mrs_tree *tree;
    morris_error **error;
} overrides_parser;

static morris_status fail_expected(const overrides_parser *parser, const char *expected)
{
    const mrs_source_location location = {.token = parser->cursor,
                                          .length = strcspn(parser->cursor, "\r\n,;")};
    return mrs_fail_at(parser->error, MORRIS_E_DEFINITION, &location,
                       "expected %s but found \"%.*s\"", expected,
                       mrs_clamp_token_length(location.length), location.token);
}

/* Parses a scalar, which may be empty or quoted, and the spaces after it. */
static morris_status parse_scalar(overrides_parser *parser, mrs_node **scalar)
{
    char quote = *parser->cursor;
    bool is_quoted = quote == '"' || quote == '\'';
    const char *start = parser->cursor + is_quoted;
    size_t length = strcspn(start, SEPARATORS "=:{}\"'");
    if (is_quoted && start[length] != quote)
        return fail_expected(parser, "a closing quote");
    *scalar = mrs_create_node(parser->tree, MRS_NODE_SCALAR, start, length);
    if (!*scalar)
        return mrs_fail_memory(parser->error);
    parser->cursor = start + length + is_quoted;
    parser->cursor += strspn(parser->cursor, SPACES);
    return MORRIS_OK;
}

static morris_status parse_key(overrides_parser *parser, mrs_node **key)
{
    const overrides_parser initial = *parser;
    MRS_TRY(parse_scalar(parser, key));
    if (!(*key)->location.length || (*parser->cursor != '=' && *parser->cursor != ':'))
        return fail_expected(&initial, "a setting such as \"blocked=pass\"");
    parser->cursor += 1 + strspn(parser->cursor + 1, SPACES);
    return MORRIS_OK;
}

/* Parses settings up to the end of the text or, if they start with a brace, up to the closing
 * brace. Only the outermost mapping may contain another. */
static morris_status parse_mapping(overrides_parser *parser, bool is_outermost, mrs_node **mapping)
{
    bool has_brace = *parser->cursor == '{';
    parser->cursor += has_brace;
    *mapping = mrs_create_node(parser->tree, MRS_NODE_MAPPING, "{", 1);
    if (!*mapping)
        return mrs_fail_memory(parser->error);
    for (const mrs_node **tail = &(*mapping)->first;;) {
        parser->cursor += strspn(parser->cursor, SEPARATORS);
        if (*parser->cursor == (has_brace ? '}' : '\0'))
            break;
        if (!*parser->cursor)
            return mrs_fail(parser->error, MORRIS_E_DEFINITION, "a \"{\" is never closed");
        mrs_node *key = nullptr, *value = nullptr;
        MRS_TRY(parse_key(parser, &key));
        MRS_TRY(is_outermost && *parser->cursor == '{' ? parse_mapping(parser, false, &value)
                                                       : parse_scalar(parser, &value));
        *tail = key;
        key->next = value;
        tail = &value->next;
    }
    parser->cursor += has_brace;
    return MORRIS_OK;
}

morris_status mrs_parse_overrides(mrs_tree *tree, const char *text, const mrs_node **root,
                                  morris_error **error)
{
    if (strlen(text) > MRS_MAX_OVERRIDES_SIZE)
        return mrs_fail(error, MORRIS_E_LIMIT, "the text is longer than %d bytes",
                        MRS_MAX_OVERRIDES_SIZE);
    overrides_parser parser = {text + strspn(text, SEPARATORS), tree, error};
    mrs_node *mapping = nullptr;
    MRS_TRY(parse_mapping(&parser, true, &mapping));
    *root = mapping;
    parser.cursor += strspn(parser.cursor, SEPARATORS);
    return *parser.cursor ? fail_expected(&parser, "nothing after the \"}\"") : MORRIS_OK;
}
