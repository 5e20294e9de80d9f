/* tags.h: the tag pairs of a record. */
#ifndef MRS_TAGS_H
#define MRS_TAGS_H

#include "position/notation.h"
#include "record/record.h"

constexpr size_t MRS_MAX_OTHER_TAGS = 256; /* Of kind MRS_TAG_OTHER, in one record. */
constexpr size_t MRS_MAX_TAG_NAME_LENGTH = 255;
constexpr size_t MRS_KNOWN_TAG_NAME_SIZE = sizeof "Termination";
constexpr size_t MRS_DERIVED_TAG_SIZE = 24; /* Holds any PlyCount. */

extern const char mrs_tag_names[MRS_TAG_OTHER][MRS_KNOWN_TAG_NAME_SIZE];

static inline bool mrs_is_tag_name_character(char character)
{
    return mrs_is_letter(character) || mrs_is_digit(character) || character == '_' ||
           character == '-' || character == '+' || character == '#' || character == '=' ||
           character == ':';
}

/* Whether tags of this kind are written from the game, and cannot be set. */
static inline bool mrs_is_derived_tag(mrs_tag_kind kind)
{
    return kind >= MRS_TAG_RESULT && kind <= MRS_TAG_PLY_COUNT;
}

/* Tag names are compared without regard to case. */
mrs_tag_kind mrs_classify_tag(const char *name, size_t length);

/* The tag of that `kind`, or null. `name` is used only if `kind` is MRS_TAG_OTHER. */
mrs_tag *mrs_find_tag(const morris_record *record, mrs_tag_kind kind, const char *name,
                      size_t length);

const char *mrs_get_tag_name(const mrs_tag *tag);

/* The stored value of a known tag, or "" if the record lacks it. */
const char *mrs_get_tag_value(const morris_record *record, mrs_tag_kind kind);

/* Appends a tag that the record lacks. On success it takes over `value` and leaves that empty. */
[[nodiscard]] morris_status mrs_append_tag(morris_record *record, mrs_tag_kind kind,
                                           const char *name, size_t length,
                                           mrs_string_buffer *value);

/* Removes a tag if the record has it. `name` is used only if `kind` is MRS_TAG_OTHER. */
void mrs_remove_tag(morris_record *record, mrs_tag_kind kind, const char *name);

/* The value that the game gives a derived tag, or null if the tag is to be omitted. The result may
 * point into `scratch`. */
const char *mrs_derive_tag(const morris_record *record, mrs_tag_kind kind,
                           char scratch[MRS_DERIVED_TAG_SIZE]);

/* Whether a Termination tag's `value` says that a player ran out of time. */
bool mrs_is_time_termination(const char *value);

/* The Termination tag to write for the game and the stored tag, or null to omit it. */
const char *mrs_derive_termination(const morris_record *record);

/* Sets the FEN tag from the first position, or removes it if that is the default start. */
[[nodiscard]] morris_status mrs_update_fen_tag(morris_record *record);

/* Updates FEN, the other derived tags and Termination from the game. */
[[nodiscard]] morris_status mrs_update_derived_tags(morris_record *record);

/* Copies the tags of `source` into `record`, which has none. */
[[nodiscard]] morris_status mrs_copy_tags(morris_record *record, const morris_record *source);
void mrs_destroy_tags(morris_record *record);

#endif
