/* annotation.h: the marks, comments and unchecked variations that belong to nodes. */
#ifndef MRS_RECORD_ANNOTATION_H
#define MRS_RECORD_ANNOTATION_H

#include "record/record.h"

/* The annotation of `node`, or a shared empty one. `record` may be null. */
static inline const mrs_annotation *mrs_get_annotation(const morris_record *record,
                                                       morris_node node)
{
    static const mrs_annotation empty = {};
    return record && node < record->annotation_count ? &record->annotations[node] : &empty;
}

static inline bool mrs_has_annotation(const morris_record *record, morris_node node)
{
    const mrs_annotation *annotation = mrs_get_annotation(record, node);
    return annotation->mark || annotation->first_unchecked || annotation->glyphs.length ||
           annotation->comment.length || annotation->intro.length;
}

/* The annotation of `node` for writing, or null if memory ran out. The node need not exist yet.
 * The pointer is valid until the next call. */
[[nodiscard]] mrs_annotation *mrs_ensure_annotation(morris_record *record, morris_node node);

/* Frees the annotation of `node`, if it has one, and leaves it empty. */
void mrs_clear_annotation(morris_record *record, morris_node node);

/* Moves `text`, which is trimmed first, into the `intro` or else the `comment` of the valid `node`.
 * On success `text` is left empty. */
[[nodiscard]] morris_status mrs_store_comment(morris_record *record, morris_node node,
                                              bool is_intro, mrs_string_buffer *text);

/* Adds the unchecked variation `text` at the head of the list of `node`. False if memory ran out.
 */
[[nodiscard]] bool mrs_prepend_unchecked_variation(morris_record *record, morris_node node,
                                                   mrs_text_range text);

/* Moves the unchecked variations of `source` to `destination`, a sibling, ahead of its own.
 * If there are any, mrs_ensure_annotation() must have been called for `destination`. */
void mrs_move_unchecked_variations(morris_record *record, morris_node source,
                                   morris_node destination);

/* Copies all the annotations of `source` into `record`, which has none. False if memory ran out. */
[[nodiscard]] bool mrs_copy_annotations(morris_record *record, const morris_record *source);
void mrs_destroy_annotations(morris_record *record);

#endif
