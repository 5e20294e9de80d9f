/* symbols.c: see symbols.h. The glyph numbers are those of the PGN standard, section 10. */
#include "record/symbols.h"

#include "base/text.h"

typedef struct symbol {
    const char *text;
    mrs_token_kind kind;
    uint8_t glyph;
} symbol;

static const char note_end[] = "\uff09";

/* A symbol comes before any that is a prefix of it. */
static const symbol unicode_symbols[] = {
    {"\uff01\uff01", MRS_TOKEN_GLYPH, 3}, /* Full-width marks. */
    {"\uff1f\uff1f", MRS_TOKEN_GLYPH, 4},
    {"\uff01\uff1f", MRS_TOKEN_GLYPH, 5},
    {"\uff1f\uff01", MRS_TOKEN_GLYPH, 6},
    {"\uff01", MRS_TOKEN_GLYPH, 1},
    {"\uff1f", MRS_TOKEN_GLYPH, 2},
    {"\u203c", MRS_TOKEN_GLYPH, 3}, /* Double marks as one character. */
    {"\u2047", MRS_TOKEN_GLYPH, 4},
    {"\u2049", MRS_TOKEN_GLYPH, 5},
    {"\u2048", MRS_TOKEN_GLYPH, 6},
    {"\u25a1", MRS_TOKEN_GLYPH, 7},  /* A square: the only move. */
    {"\u221e", MRS_TOKEN_GLYPH, 13}, /* Infinity: unclear. */
    {"\u2a72", MRS_TOKEN_GLYPH, 14}, /* A slight advantage for White, and for Black. */
    {"\u2a71", MRS_TOKEN_GLYPH, 15},
    {"\u00b1", MRS_TOKEN_GLYPH, 16}, /* A clear advantage for White, and for Black. */
    {"\u2213", MRS_TOKEN_GLYPH, 17},
    {"\u2a00", MRS_TOKEN_GLYPH, 22},    /* A circled dot: zugzwang. */
    {"\uff0c", MRS_TOKEN_SEPARATOR, 0}, /* CJK commas, semicolon and period; a bullet. */
    {"\u3001", MRS_TOKEN_SEPARATOR, 0},
    {"\uff1b", MRS_TOKEN_SEPARATOR, 0},
    {"\u3002", MRS_TOKEN_SEPARATOR, 0},
    {"\u2022", MRS_TOKEN_SEPARATOR, 0},
    {"\uff08", MRS_TOKEN_NOTE, 0},
};

static const symbol *find_unicode_symbol(const char *text, const char *end)
{
    for (size_t i = 0; i < MRS_COUNT_OF(unicode_symbols); i++)
        if (*text == *unicode_symbols[i].text &&
            mrs_starts_with(text, end, unicode_symbols[i].text))
            return &unicode_symbols[i];
    return nullptr;
}

bool mrs_is_unicode_delimiter(const char *text, const char *end)
{
    return find_unicode_symbol(text, end);
}

uint32_t mrs_find_symbol_glyph(const char *word, size_t length)
{
    static const struct {
        const char *text;
        uint8_t glyph;
    } words[] = {{"=", 10},   {"+=", 14},      {"+/=", 14},    {"=+", 15},      {"=/+", 15},
                 {"+/-", 16}, {"-/+", 17},     {"+-", 18},     {"+\u2212", 18}, {"+\u2013", 18},
                 {"-+", 19},  {"\u2212+", 19}, {"\u2013+", 19}};
    for (size_t i = 0; i < MRS_COUNT_OF(words); i++)
        if (*word == *words[i].text && mrs_equals_ignore_case(word, length, words[i].text))
            return words[i].glyph;
    return 0;
}

/* Scans a run of "!" and "?", or "$" and its digits. */
static void scan_ascii_glyph(const char *end, mrs_token *token)
{
    const char *text = token->text;
    size_t length = 1;
    while (text + length < end && length < MRS_MAX_WORD_LENGTH &&
           (*text == '$' ? mrs_is_digit(text[length]) : text[length] == '!' || text[length] == '?'))
        length++;
    token->kind = MRS_TOKEN_GLYPH;
    token->length = (uint32_t)length;
    if (*text == '$' && mrs_parse_uint(text + 1, length - 1, MRS_MAX_GLYPH, &token->number))
        return;
    token->number = UINT32_MAX;
    for (morris_mark mark = MORRIS_MARK_DUBIOUS; length <= 2 && mark; mark--) {
        const char *mark_text = morris_mark_text(mark);
        if (mark_text[0] == text[0] && mark_text[1] == (length > 1 ? text[1] : '\0')) {
            token->number = (uint32_t)mark;
            return;
        }
    }
}

/* Extends `token`, a full-width opening parenthesis, to the closing one if that is on its line. */
static void scan_note(const char *end, bool is_in_variation, mrs_token *token)
{
    for (const char *next = token->text + token->length;
         next < end && !mrs_is_line_break(*next) && !(is_in_variation && strchr("(){;", *next)) &&
         (size_t)(next - token->text) < MRS_MAX_WORD_LENGTH;
         next++) {
        if (mrs_starts_with(next, end, note_end)) {
            token->length = (uint32_t)((size_t)(next - token->text) + strlen(note_end));
            return;
        }
    }
    token->kind = MRS_TOKEN_WORD;
}

bool mrs_match_symbol(const char *end, bool is_in_variation, mrs_token *token)
{
    const char first = *token->text;
    if (first == '!' || first == '?' || first == '$') {
        scan_ascii_glyph(end, token);
        return true;
    }
    const symbol *found = first & 0x80 ? find_unicode_symbol(token->text, end) : nullptr;
    if (!found)
        return false;
    token->kind = found->kind;
    token->length = (uint32_t)strlen(found->text);
    token->number = found->glyph;
    if (found->kind == MRS_TOKEN_NOTE)
        scan_note(end, is_in_variation, token);
    return true;
}
