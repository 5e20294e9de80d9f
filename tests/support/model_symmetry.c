/* model_symmetry.c: the reference model's test of whether a permutation is a symmetry. */
#include "support/model.h"

#include <string.h>

static int permute_point(const int32_t *images, int point)
{
    return point == MODEL_NONE ? MODEL_NONE : images[point];
}

model_set model_permute_set(const model_rules *rules, const int32_t *images, const model_set *set)
{
    model_set image = {};
    for (int point = 0; point < rules->point_count; point++)
        image.has[images[point]] = set->has[point];
    return image;
}

model_entry model_permute_entry(const model_rules *rules, const int32_t *images,
                                const model_entry *entry)
{
    model_entry image = *entry;
    image.from = permute_point(images, entry->from);
    image.to = permute_point(images, entry->to);
    image.holding = model_permute_set(rules, images, &entry->holding);
    image.empty = model_permute_set(rules, images, &entry->empty);
    image.opponent = model_permute_set(rules, images, &entry->opponent);
    image.remove = model_permute_set(rules, images, &entry->remove);
    return image;
}

model_column model_permute_column(const int32_t *images, const model_column *column)
{
    model_column image = {.length = column->length};
    for (int height = 0; height < column->length; height++)
        image.points[height] = (int8_t)images[column->points[height]];
    return image;
}

/* Compares bytes: none of the model's list items has padding. */
static bool contains_item(const void *items, int count, const void *item, size_t item_size)
{
    for (size_t i = 0; i < (size_t)count; i++)
        if (memcmp((const char *)items + i * item_size, item, item_size) == 0)
            return true;
    return false;
}

static bool are_lines_preserved(const model_rules *rules, const int32_t *images,
                                const model_line *lines, int count)
{
    for (int i = 0; i < count; i++) {
        model_line image = lines[i];
        image.points = model_permute_set(rules, images, &lines[i].points);
        if (!contains_item(lines, count, &image, sizeof image))
            return false;
    }
    return true;
}

static bool are_entries_preserved(const model_rules *rules, const int32_t *images,
                                  const model_entry *entries, int count)
{
    for (int i = 0; i < count; i++) {
        model_entry image = model_permute_entry(rules, images, &entries[i]);
        /* With `from`, `during: placing` matches nothing and `during: moving` is implied. */
        bool has_origin = image.from != MODEL_NONE;
        if ((has_origin && image.during == MODEL_PLACING) ||
            contains_item(entries, count, &image, sizeof image))
            continue;
        image.during = image.during == MODEL_MOVING ? MODEL_ANY_MOVE : MODEL_MOVING;
        if (!has_origin || !contains_item(entries, count, &image, sizeof image))
            return false;
    }
    return true;
}

bool model_is_symmetry(const model_rules *rules, const int32_t *images)
{
    for (int a = 0; a < rules->point_count; a++)
        for (int b = 0; b < rules->point_count; b++)
            if (rules->has_edge[a][b] != rules->has_edge[images[a]][images[b]])
                return false;
    for (int i = 0; i < rules->column_count; i++) {
        model_column image = model_permute_column(images, &rules->columns[i]);
        if (!contains_item(rules->columns, rules->column_count, &image, sizeof image))
            return false;
    }
    return are_lines_preserved(rules, images, rules->lines, rules->line_count) &&
           are_lines_preserved(rules, images, rules->losing_lines, rules->losing_line_count) &&
           are_entries_preserved(rules, images, rules->bans, rules->ban_count) &&
           are_entries_preserved(rules, images, rules->captures, rules->capture_count);
}
