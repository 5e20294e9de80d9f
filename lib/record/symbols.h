/* symbols.h: the lexer's tables of annotation symbols and non-ASCII punctuation. */
#ifndef MRS_SYMBOLS_H
#define MRS_SYMBOLS_H

#include "record/lexer.h"

/* Matches a mark, a numeric glyph or a non-ASCII symbol at token->text, and fills in `token`.
 * `is_in_variation` is as in mrs_lexer. */
bool mrs_match_symbol(const char *end, bool is_in_variation, mrs_token *token);

/* Whether `text` starts with a non-ASCII character that ends a word. */
bool mrs_is_unicode_delimiter(const char *text, const char *end);

/* The number of the glyph that a whole word such as "+-" stands for, or 0. */
uint32_t mrs_find_symbol_glyph(const char *word, size_t length);

#endif
