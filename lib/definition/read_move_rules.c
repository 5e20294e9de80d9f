/* read_move_rules.c: reads `bans` and `captures`, whose entries have the same conditions. */
#include "base/array.h"
#include "definition/read.h"

typedef enum entry_key : uint8_t {
    DURING,
    FIRST_PLIES,
    FROM,
    TO,
    HOLDING,
    EMPTY,
    OPPONENT,
    SIDE,
    REMOVE, /* Only in a capture, so it is last. */
    ENTRY_KEY_COUNT
} entry_key;

/* The array that is being read, and the words for it in messages. */
typedef struct move_rule_list {
    const char *key, *subject, *entry_subject, *example;
    bool is_captures;
    mrs_move_rule **items;
    uint32_t *count;
    size_t capacity;
} move_rule_list;

/* Reads `from` or `to`, a point or a list of points, into `*points`. It stays 0 without `node`. */
static morris_status read_endpoints(const morris_rules *rules, const mrs_node *node,
                                    const char *subject, uint64_t *points, morris_error **error)
{
    if (!node)
        return MORRIS_OK;
    if (node->kind == MRS_NODE_LIST) {
        if (!node->first)
            return mrs_fail_definition(error, node, "%s needs at least one point", subject);
        return mrs_read_point_set(rules, node, subject, false, points, error);
    }
    unsigned point = 0;
    MRS_TRY(mrs_read_point(rules, node, &point, error));
    *points = mrs_bit(point);
    return MORRIS_OK;
}

/* Reads the conditions that do not name points. */
static morris_status read_turn_conditions(const mrs_node *const *values, mrs_move_rule *rule,
                                          morris_error **error)
{
    static const char *const move_kinds[] = {"placing", "moving", nullptr};
    uint32_t choice = 0;
    rule->placing = rule->moving = true;
    if (values[DURING]) {
        MRS_TRY(mrs_read_choice(values[DURING], "\"during\"", move_kinds, &choice, error));
        rule->placing = choice == 0;
        rule->moving = choice == 1;
    }
    rule->placing &= !values[FROM];
    rule->sides = MRS_BOTH_SIDES;
    if (values[SIDE]) {
        MRS_TRY(mrs_read_choice(values[SIDE], "\"side\"", mrs_side_keys, &choice, error));
        rule->sides = (uint8_t)mrs_bit(choice);
    }
    if (!values[FIRST_PLIES])
        return MORRIS_OK;
    MRS_TRY(mrs_read_count(values[FIRST_PLIES], "\"first_plies\"", MRS_MAX_FIRST_PLIES,
                           &rule->first_plies, error));
    if (!rule->first_plies)
        return mrs_fail_definition(
            error, values[FIRST_PLIES],
            "\"first_plies\" must be at least 1; omit it to match every ply");
    return MORRIS_OK;
}

/* Reads the mapping `node`. In the result, `from` and `to` are the listed points, or 0 for any. */
static morris_status read_entry(const morris_rules *rules, const move_rule_list *list,
                                const mrs_node *node, mrs_move_rule *rule, morris_error **error)
{
    static const char *const keys[ENTRY_KEY_COUNT] = {
        "during", "first_plies", "from", "to", "holding", "empty", "opponent", "side", "remove"};
    if (node->kind != MRS_NODE_MAPPING)
        return mrs_fail_mismatch(node, list->entry_subject, list->example, error);
    const mrs_node *values[ENTRY_KEY_COUNT] = {};
    MRS_TRY(mrs_read_mapping(node, list->entry_subject, "condition", keys,
                             list->is_captures ? ENTRY_KEY_COUNT : REMOVE, values, error));
    MRS_TRY(read_turn_conditions(values, rule, error));
    MRS_TRY(read_endpoints(rules, values[FROM], "\"from\"", &rule->from, error));
    MRS_TRY(read_endpoints(rules, values[TO], "\"to\"", &rule->to, error));
    MRS_TRY(
        mrs_read_point_set(rules, values[HOLDING], "\"holding\"", false, &rule->holding, error));
    MRS_TRY(mrs_read_point_set(rules, values[EMPTY], "\"empty\"", false, &rule->empty, error));
    MRS_TRY(
        mrs_read_point_set(rules, values[OPPONENT], "\"opponent\"", false, &rule->opponent, error));
    MRS_TRY(mrs_read_point_set(rules, values[REMOVE], "\"remove\"", false, &rule->remove, error));
    if (list->is_captures && !rule->to)
        return mrs_fail_definition(error, node, "an entry of \"captures\" needs \"to\"");
    if (list->is_captures && !rule->remove)
        return mrs_fail_definition(error, node,
                                   "an entry of \"captures\" needs \"remove\", a list of points");
    return MORRIS_OK;
}

/* Appends a copy of `rule` for each pair of its origins and destinations. */
static morris_status append_expanded(const morris_rules *rules, move_rule_list *list,
                                     const mrs_node *node, const mrs_move_rule *rule,
                                     morris_error **error)
{
    uint64_t origins = rule->from;
    do {
        uint64_t from = origins ? mrs_bit(mrs_pop_lsb(&origins)) : rules->board;
        uint64_t destinations = rule->to;
        do {
            if (*list->count == MRS_MAX_BANS)
                return mrs_fail_limit(error, node,
                                      "this entry exceeds the limit of %d %s; a list in \"from\" "
                                      "or \"to\" counts once for each point",
                                      MRS_MAX_BANS, list->key);
            if (!mrs_reserve_array(list->items, &list->capacity, *list->count + 1))
                return mrs_fail_memory(error);
            mrs_move_rule *copy = &(*list->items)[(*list->count)++];
            *copy = *rule;
            copy->from = from;
            copy->to = destinations ? mrs_bit(mrs_pop_lsb(&destinations)) : rules->board;
        } while (destinations);
    } while (origins);
    return MORRIS_OK;
}

static morris_status read_move_rules(const morris_rules *rules, move_rule_list *list,
                                     const mrs_node *node, morris_error **error)
{
    const mrs_node *entry = nullptr;
    MRS_TRY(mrs_read_list(node, list->subject, &entry, error));
    /* Loops add the count to the array's pointer, and C23 does not define null + 0. */
    if (!mrs_reserve_array(list->items, &list->capacity, 1))
        return mrs_fail_memory(error);
    for (; entry; entry = entry->next) {
        mrs_move_rule rule = {};
        MRS_TRY(read_entry(rules, list, entry, &rule, error));
        /* `during: placing` with `from` matches no move, so it does not change the rules. */
        if (rule.placing || rule.moving)
            MRS_TRY(append_expanded(rules, list, entry, &rule, error));
    }
    return MORRIS_OK;
}

morris_status mrs_read_bans(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    move_rule_list list = {.key = "bans",
                           .subject = "\"bans\"",
                           .entry_subject = "a ban",
                           .example = "a mapping such as {first_plies: 1, to: b2}",
                           .items = &rules->bans,
                           .count = &rules->ban_count};
    return read_move_rules(rules, &list, node, error);
}

morris_status mrs_read_captures(morris_rules *rules, const mrs_node *node, morris_error **error)
{
    move_rule_list list = {.key = "captures",
                           .subject = "\"captures\"",
                           .entry_subject = "a capture",
                           .example = "a mapping such as {to: b2, remove: [a2, c2]}",
                           .is_captures = true,
                           .items = &rules->captures,
                           .count = &rules->capture_count};
    return read_move_rules(rules, &list, node, error);
}
