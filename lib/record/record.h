/* record.h: the morris_record struct: tags, and a tree of turns with their annotations.
 *
 * The tree is an array indexed by morris_node, linked by indexes. A deleted node keeps its slot, so
 * a stale morris_node is detected and never names another node. */
#ifndef MRS_RECORD_H
#define MRS_RECORD_H

#include <morris/node.h>

#include "record/string_buffer.h"
#include "record/variant.h"

constexpr size_t MRS_MAX_WARNINGS = 100;

/* The tags that the library knows. Those up to MRS_TAG_PLY_COUNT are written in this order. */
typedef enum mrs_tag_kind : uint8_t {
    MRS_TAG_EVENT,
    MRS_TAG_SITE,
    MRS_TAG_DATE,
    MRS_TAG_ROUND,
    MRS_TAG_WHITE,
    MRS_TAG_BLACK,
    MRS_TAG_RESULT, /* This and the tags up to MRS_TAG_PLY_COUNT are derived from the game. */
    MRS_TAG_VARIANT,
    MRS_TAG_OVERRIDES,
    MRS_TAG_DEFINITION,
    MRS_TAG_SETUP,
    MRS_TAG_FEN,
    MRS_TAG_PLY_COUNT,
    MRS_TAG_TERMINATION,
    MRS_TAG_OTHER
} mrs_tag_kind;

typedef struct mrs_tag {
    mrs_tag_kind kind;
    mrs_string_buffer name; /* Empty unless `kind` is MRS_TAG_OTHER. */
    mrs_string_buffer value;
} mrs_tag;

typedef struct mrs_record_node {
    morris_turn turn;
    morris_node parent, first_child, next_sibling;
    morris_node previous_sibling; /* For a first child, the last child. */
    uint32_t depth;
    /* The morris_ending and morris_outcome if the players ended the game here, else 0. */
    uint8_t ending, outcome;
    bool is_deleted;
} mrs_record_node;

/* A range of morris_record.variation_text. */
typedef struct mrs_text_range {
    uint32_t offset, length;
} mrs_text_range;

/* A variation that failed to parse or has an illegal turn. It is written back as it was read. */
typedef struct mrs_unchecked_variation {
    mrs_text_range text; /* With its parentheses. */
    uint32_t next;       /* In the same node's list: an index + 1, or 0 at the end. */
} mrs_unchecked_variation;

/* All zeros for a node without annotations. */
typedef struct mrs_annotation {
    morris_mark mark;
    /* The head of the list of unchecked variations that are written after this node's own. */
    uint32_t first_unchecked;
    mrs_text_range variation_source; /* What followed this turn of the parsed main line. */
    mrs_string_buffer glyphs;        /* Those beyond `mark`, as "$14 $32". */
    mrs_string_buffer comment;       /* With any [%clk] and [%eval] commands. */
    mrs_string_buffer intro;         /* The comment before the first turn of a variation. */
} mrs_annotation;

/* A game that moves through the tree by undoing and playing turns. */
typedef struct mrs_tree_cursor {
    morris_game *game;
    morris_node node;  /* The node whose position `game` has. It may have been deleted since. */
    morris_node *path; /* Scratch memory for mrs_seek_node(). */
    size_t path_capacity;
} mrs_tree_cursor;

struct morris_record {
    mrs_record_node *nodes; /* Slot MORRIS_NODE_NONE is unused. */
    size_t node_count, node_capacity;
    mrs_annotation *annotations; /* Parallel to `nodes`, but only as long as needed. */
    size_t annotation_count;

    /* The main line. `main_line` has its node at each depth, up to that of main_cursor.node. */
    mrs_tree_cursor main_cursor;
    morris_node *main_line;
    size_t main_line_capacity;
    mrs_tree_cursor edit_cursor; /* Checks new turns. Its game is created on first use. */
    uint32_t first_move_number;
    morris_side first_side;

    mrs_string_buffer variation_text; /* The source text of all the parsed variations. */
    mrs_unchecked_variation *unchecked_variations;
    size_t unchecked_count, unchecked_capacity;
    bool has_edited_variations; /* The `variation_source` ranges are out of date. */

    mrs_tag *tags; /* A FEN tag always holds the first position. */
    size_t tag_count, tag_capacity;
    uint32_t tag_kind_mask; /* A bit for each mrs_tag_kind that `tags` has ever had. */
    bool has_edited_game;   /* The stored values of the derived tags are out of date. */
    mrs_variant variant;    /* The tags that name the rules of main_cursor.game. */

    morris_error **warnings;
    size_t warning_count, warning_capacity;
    mrs_string_arena arena;
};

/* The game at the end of the main line. */
static inline morris_game *mrs_get_main_game(const morris_record *record)
{
    return record->main_cursor.game;
}

static inline size_t mrs_get_main_line_length(const morris_record *record)
{
    return record ? record->nodes[record->main_cursor.node].depth : 0;
}

/* Whether `record` is not null and `node` is in its tree. */
static inline bool mrs_is_valid_node(const morris_record *record, morris_node node)
{
    return record && node && node < record->node_count && !record->nodes[node].is_deleted;
}

/* The node after turn `turn_index`, from 0, of the main line; MORRIS_NODE_NONE past its end. */
static inline morris_node mrs_get_turn_node(const morris_record *record, size_t turn_index)
{
    return turn_index < mrs_get_main_line_length(record) ? record->main_line[turn_index + 1]
                                                         : MORRIS_NODE_NONE;
}

static inline bool mrs_is_main_line_node(const morris_record *record, morris_node node)
{
    size_t depth = record->nodes[node].depth;
    return depth <= mrs_get_main_line_length(record) && record->main_line[depth] == node;
}

/* PGN's text for `outcome`. */
static inline const char *mrs_get_result_text(morris_outcome outcome)
{
    static const char *const results[] = {[MORRIS_OUTCOME_NONE] = "*",
                                          [MORRIS_OUTCOME_WHITE_WINS] = "1-0",
                                          [MORRIS_OUTCOME_BLACK_WINS] = "0-1",
                                          [MORRIS_OUTCOME_DRAW] = "1/2-1/2"};
    return results[outcome];
}

/* Exchanges the annotations of `record` and of `copy`, a morris_record_copy() of it. This commits
 * annotations that were made on the copy; `copy` must then be freed before `record`. */
void mrs_swap_annotations(morris_record *record, morris_record *copy);

#endif
