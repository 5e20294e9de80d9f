/* annotation.c: see annotation.h. It also has the public functions for marks and plain comments. */
#include "record/annotation.h"

#include "base/array.h"
#include "base/error.h"
#include "base/numeric.h"

#include <string.h>

mrs_annotation *mrs_ensure_annotation(morris_record *record, morris_node node)
{
    constexpr size_t MIN_COUNT = 14; /* The first allocation is then under a kilobyte. */
    const size_t old_count = record->annotation_count;
    if (node >= old_count) {
        if (!mrs_reserve_array(&record->annotations, &record->annotation_count,
                               (size_t)node + MIN_COUNT))
            return nullptr;
        memset(record->annotations + old_count, 0,
               (record->annotation_count - old_count) * sizeof *record->annotations);
    }
    return &record->annotations[node];
}

void mrs_clear_annotation(morris_record *record, morris_node node)
{
    if (node >= record->annotation_count)
        return;
    mrs_annotation *annotation = &record->annotations[node];
    mrs_clear_text(&annotation->glyphs);
    mrs_clear_text(&annotation->comment);
    mrs_clear_text(&annotation->intro);
    *annotation = (mrs_annotation){};
}

bool mrs_prepend_unchecked_variation(morris_record *record, morris_node node, mrs_text_range text)
{
    mrs_annotation *annotation = mrs_ensure_annotation(record, node);
    if (!annotation || !mrs_reserve_array(&record->unchecked_variations,
                                          &record->unchecked_capacity, record->unchecked_count + 1))
        return false;
    record->unchecked_variations[record->unchecked_count++] =
        (mrs_unchecked_variation){text, annotation->first_unchecked};
    annotation->first_unchecked = (uint32_t)record->unchecked_count;
    return true;
}

void mrs_move_unchecked_variations(morris_record *record, morris_node source,
                                   morris_node destination)
{
    uint32_t first = mrs_get_annotation(record, source)->first_unchecked;
    if (!first)
        return;
    assert(destination < record->annotation_count);
    mrs_unchecked_variation *last = &record->unchecked_variations[first - 1];
    while (last->next)
        last = &record->unchecked_variations[last->next - 1];
    last->next = record->annotations[destination].first_unchecked;
    record->annotations[destination].first_unchecked = first;
    record->annotations[source].first_unchecked = 0;
}

bool mrs_copy_annotations(morris_record *record, const morris_record *source)
{
    for (morris_node node = (morris_node)mrs_min(source->annotation_count, source->node_count);
         node--;) {
        const mrs_annotation *original = &source->annotations[node];
        mrs_annotation *copy = mrs_ensure_annotation(record, node);
        if (!copy || !mrs_copy_text(&copy->glyphs, &original->glyphs) ||
            !mrs_copy_text(&copy->comment, &original->comment) ||
            !mrs_copy_text(&copy->intro, &original->intro))
            return false;
        copy->mark = original->mark;
        copy->first_unchecked = original->first_unchecked;
        copy->variation_source = original->variation_source;
    }
    if (!mrs_reserve_array(&record->unchecked_variations, &record->unchecked_capacity,
                           source->unchecked_count))
        return false;
    for (; record->unchecked_count < source->unchecked_count; record->unchecked_count++)
        record->unchecked_variations[record->unchecked_count] =
            source->unchecked_variations[record->unchecked_count];
    return mrs_copy_text(&record->variation_text, &source->variation_text);
}

void mrs_destroy_annotations(morris_record *record)
{
    for (size_t node = 0; node < record->annotation_count; node++) {
        mrs_clear_text(&record->annotations[node].glyphs);
        mrs_clear_text(&record->annotations[node].comment);
        mrs_clear_text(&record->annotations[node].intro);
    }
    free(record->annotations);
    free(record->unchecked_variations);
    mrs_clear_text(&record->variation_text);
}

void mrs_swap_annotations(morris_record *record, morris_record *copy)
{
    mrs_annotation *annotations = record->annotations;
    size_t annotation_count = record->annotation_count;
    record->annotations = copy->annotations;
    record->annotation_count = copy->annotation_count;
    record->has_edited_variations |= copy->has_edited_variations;
    copy->annotations = annotations;
    copy->annotation_count = annotation_count;
}

/* As mrs_ensure_annotation(), for an edit of the valid `node` by the caller of the library. */
static mrs_annotation *begin_edit(morris_record *record, morris_node node)
{
    mrs_annotation *annotation = mrs_ensure_annotation(record, node);
    record->has_edited_variations |= annotation && !mrs_is_main_line_node(record, node);
    return annotation;
}

morris_status mrs_store_comment(morris_record *record, morris_node node, bool is_intro,
                                mrs_string_buffer *text)
{
    mrs_annotation *annotation = begin_edit(record, node);
    if (!annotation)
        return MORRIS_E_MEMORY;
    mrs_string_buffer *destination = is_intro ? &annotation->intro : &annotation->comment;
    mrs_trim_text(text, 0);
    mrs_clear_text(destination);
    *destination = *text;
    *text = (mrs_string_buffer){};
    return MORRIS_OK;
}

/* Replaces the whole intro or comment of `node`, with any commands in it, by `comment`. */
[[nodiscard]] static morris_status replace_comment(morris_record *record, morris_node node,
                                                   bool is_intro, const char *comment)
{
    if (!mrs_is_valid_node(record, node))
        return MORRIS_E_ARGUMENT;
    mrs_string_buffer text = {};
    MRS_TRY(mrs_append_text(&text, comment, comment ? strlen(comment) : 0));
    morris_status status = mrs_store_comment(record, node, is_intro, &text);
    mrs_clear_text(&text);
    return status;
}

const char *morris_mark_text(morris_mark mark)
{
    static const char *const texts[] = {"", "!", "?", "!!", "??", "!?", "?!"};
    return (uint32_t)mark < MRS_COUNT_OF(texts) ? texts[mark] : "";
}

morris_mark morris_node_get_mark(const morris_record *record, morris_node node)
{
    return mrs_get_annotation(record, node)->mark;
}

morris_status morris_node_set_mark(morris_record *record, morris_node node, morris_mark mark)
{
    if (!mrs_is_valid_node(record, node) || node == MORRIS_NODE_ROOT ||
        (uint32_t)mark > MORRIS_MARK_DUBIOUS)
        return MORRIS_E_ARGUMENT;
    mrs_annotation *annotation = begin_edit(record, node);
    if (!annotation)
        return MORRIS_E_MEMORY;
    annotation->mark = mark;
    return MORRIS_OK;
}

size_t morris_node_get_intro(const morris_record *record, morris_node node, char *buffer,
                             size_t size)
{
    return mrs_export_text(&mrs_get_annotation(record, node)->intro, buffer, size);
}

morris_status morris_node_set_intro(morris_record *record, morris_node node, const char *comment)
{
    return node == MORRIS_NODE_ROOT ? MORRIS_E_ARGUMENT
                                    : replace_comment(record, node, true, comment);
}

morris_mark morris_record_mark(const morris_record *record, size_t turn_index)
{
    return morris_node_get_mark(record, mrs_get_turn_node(record, turn_index));
}

morris_status morris_record_set_mark(morris_record *record, size_t turn_index, morris_mark mark)
{
    return morris_node_set_mark(record, mrs_get_turn_node(record, turn_index), mark);
}

size_t morris_record_comment(const morris_record *record, size_t turn_index, char *buffer,
                             size_t size)
{
    morris_node node = mrs_get_turn_node(record, turn_index);
    return mrs_export_text(&mrs_get_annotation(record, node)->comment, buffer, size);
}

morris_status morris_record_set_comment(morris_record *record, size_t turn_index,
                                        const char *comment)
{
    return replace_comment(record, mrs_get_turn_node(record, turn_index), false, comment);
}

size_t morris_record_intro(const morris_record *record, char *buffer, size_t size)
{
    return mrs_export_text(&mrs_get_annotation(record, MORRIS_NODE_ROOT)->comment, buffer, size);
}

morris_status morris_record_set_intro(morris_record *record, const char *comment)
{
    return replace_comment(record, MORRIS_NODE_ROOT, false, comment);
}
