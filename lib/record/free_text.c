/* free_text.c: see free_text.h. */
#include "record/free_text.h"

#include "definition/suggest.h"
#include "record/tags.h"

/* A line is movetext, whatever follows, once it has this many more turns and results than words.
 * That keeps the look-ahead short in a file that is all one line. */
static constexpr unsigned MAX_MOVETEXT_SURPLUS = 4;
static constexpr unsigned MAX_TURNS_IN_TITLE = 2;

typedef struct token_counts {
    unsigned words, turns, results, decorations;
    unsigned near_misses; /* Words without digits that are one edit away from a point's name. */
    bool starts_with_turn;
    bool is_movetext; /* Overrides the counts: a numbered turn, a position or a bad tag. */
} token_counts;

static bool is_ascii_punctuation(char character)
{
    return !(character & 0x80) && !mrs_is_letter(character) && !mrs_is_digit(character);
}

/* Whether a word that is not a turn has the shape of one: a letter and a digit first, as in "z9"
 * and "d6-d", or only short runs of letters and digits, as in "aa7", "7a" and "23-99". Greek,
 * Cyrillic and full-width characters count as letters, because they can look like ASCII. */
static bool has_turn_shape(const char *word, const char *end)
{
    word += end - word > 2 && mrs_to_lower(*word) == 'x';
    if (end - word >= 2 && mrs_is_letter(word[0]) && mrs_is_digit(word[1]))
        return true;
    const unsigned max_letter_run = mrs_is_digit(*word) ? 1 : 2; /* "3rd" is a word. */
    unsigned letter_run = 0, digit_run = 0, dash_count = 0;
    bool has_digit = false, has_other = false;
    for (size_t length = 1; word < end; word += length) {
        length = mrs_get_utf8_length(word, (size_t)(end - word));
        bool is_full_width = length == 3 && *word == '\xef';
        bool is_digit =
            mrs_is_digit(*word) || (is_full_width && word[1] == '\xbc' && (word[2] & 0xf0) == 0x90);
        bool is_sign = *word == '-' || mrs_to_lower(*word) == 'x';
        if (!is_digit && !is_sign && !mrs_is_letter(*word) && length != 2 && !is_full_width)
            return false;
        has_digit |= is_digit;
        has_other |= !is_digit;
        dash_count += *word == '-';
        digit_run = is_digit ? digit_run + 1 : 0;
        letter_run = is_digit || is_sign ? 0 : letter_run + 1;
        if (letter_run > max_letter_run || digit_run > 3 || dash_count > 1)
            return false;
    }
    return has_digit && has_other;
}

static bool is_near_point_name(const morris_rules *rules, const char *word, size_t length)
{
    constexpr size_t ONE_EDIT = 2; /* A suggestion measures half edits. */
    mrs_suggestion nearest = mrs_make_suggestion(word, length);
    for (uint32_t point = 0; rules && point < rules->point_count; point++) {
        const char *name = rules->point_names[point];
        size_t name_length = strlen(name);
        if (length <= name_length + 1 && name_length <= length + 1)
            mrs_add_candidate(&nearest, name, name_length, name);
    }
    return nearest.distance <= ONE_EDIT;
}

static void count_turn(token_counts *counts)
{
    counts->starts_with_turn |= !counts->words && !counts->turns && !counts->near_misses;
    counts->turns++;
}

static void count_word(token_counts *counts, const mrs_lexer *lexer, const mrs_token *token)
{
    const char *word = token->text;
    const char *end = word + token->length;
    counts->is_movetext |= !*word; /* A zero byte is not text. */
    while (word < end && is_ascii_punctuation(*word))
        word++;
    while (word < end && is_ascii_punctuation(end[-1]))
        end--;
    if (word == end)
        counts->decorations++;
    else if (has_turn_shape(word, end))
        count_turn(counts);
    else if (!counts->words && is_near_point_name(lexer->rules, word, (size_t)(end - word)))
        counts->near_misses++;
    else
        counts->words++;
}

static void count_token(token_counts *counts, const mrs_lexer *lexer, const mrs_token *token,
                        const mrs_token *previous)
{
    const bool is_numbered = previous->kind == MRS_TOKEN_MOVE_NUMBER;
    const unsigned old_turn_count = counts->turns;
    switch (token->kind) {
    case MRS_TOKEN_TURN:
        count_turn(counts);
        break;
    case MRS_TOKEN_NUMERIC_TURN: /* After a word it is more likely a score, as in "Leads 2-1". */
        if (is_numbered || !counts->words)
            count_turn(counts);
        break;
    case MRS_TOKEN_INTEGER:
        if (token->number > MRS_MAX_POINTS)
            counts->words++;
        else if (is_numbered)
            count_turn(counts);
        break;
    case MRS_TOKEN_RESULT:
        counts->results++;
        break;
    case MRS_TOKEN_POSITION:
        counts->is_movetext = true;
        break;
    case MRS_TOKEN_NOTE:
        counts->words++;
        break;
    case MRS_TOKEN_WORD: /* `"]` ends a tag that has lost its start. */
        counts->is_movetext |= *token->text == ']' && previous->length && token->text[-1] == '"';
        if (previous->length <= MRS_MAX_WORD_LENGTH) /* Otherwise this is the rest of that word. */
            count_word(counts, lexer, token);
        break;
    default:
        break;
    }
    counts->is_movetext |= is_numbered && counts->turns > old_turn_count && !counts->words;
}

/* A near miss is a word among other words, and otherwise a misspelled turn. */
static void resolve_near_misses(token_counts *counts)
{
    *(counts->words ? &counts->words : &counts->turns) += counts->near_misses;
    counts->near_misses = 0;
}

/* Whether `token` is past the line of text that it follows. */
static bool ends_line(const mrs_token *token, const char *end)
{
    return token->newline_count || token->kind == MRS_TOKEN_END ||
           token->kind == MRS_TOKEN_BRACE_COMMENT ||
           (token->kind == MRS_TOKEN_TAG && mrs_is_tag_start(token->text, end));
}

/* Classifies the line that starts at `token`, and leaves `token` after the part that it scanned. */
static mrs_text_line scan_line(const mrs_lexer *lexer, const char *end, mrs_token *token)
{
    const char *start = token->text;
    mrs_text_line line = {.starts_with_number = token->kind == MRS_TOKEN_MOVE_NUMBER};
    token_counts counts = {};
    mrs_token previous = {};
    do {
        count_token(&counts, lexer, token, &previous);
        if (counts.is_movetext ||
            counts.turns + counts.results > counts.words + MAX_MOVETEXT_SURPLUS)
            return (mrs_text_line){};
        line.length_before_result = token->kind == MRS_TOKEN_RESULT ? line.length : 0;
        line.length = (size_t)(token->text + token->length - start);
        previous = *token;
        mrs_advance_token(lexer, end, token);
    } while (!ends_line(token, end));

    resolve_near_misses(&counts);
    line.word_count = counts.words;
    line.turn_count = counts.turns;
    bool is_decoration = counts.decorations && !counts.turns && !counts.results &&
                         !line.starts_with_number && !mrs_is_digit(*start);
    line.is_free_text = counts.words > counts.turns || is_decoration;
    line.can_be_title = line.is_free_text || (counts.words && !counts.starts_with_turn &&
                                              counts.turns <= MAX_TURNS_IN_TITLE);
    return line;
}

/* Whether `token` is the end of the look-ahead, and not that of the input. */
static bool is_past_lookahead(const mrs_input_buffer *input, const mrs_token *token)
{
    return token->kind == MRS_TOKEN_END && token->text - input->cursor >= MRS_LOOKAHEAD;
}

mrs_text_line mrs_scan_text_line(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                 const mrs_token *token)
{
    mrs_token next = *token;
    mrs_text_line line = scan_line(lexer, mrs_get_lookahead_end(input), &next);
    return is_past_lookahead(input, &next) && !next.newline_count ? (mrs_text_line){} : line;
}

/* Advances `token` past a comment that it starts. False if it starts none. */
static bool skip_comment(const mrs_lexer *lexer, const char *end, mrs_token *token)
{
    const char *comment_end = nullptr;
    if (token->kind == MRS_TOKEN_BRACE_COMMENT) {
        comment_end = memchr(token->text, '}', (size_t)(end - token->text));
        comment_end = comment_end ? comment_end + 1 : end;
    } else if (token->kind == MRS_TOKEN_LINE_COMMENT || token->kind == MRS_TOKEN_SEMICOLON) {
        comment_end = mrs_find_line_break(token->text, end);
    } else {
        return false;
    }
    token->length = (uint32_t)(comment_end - token->text);
    mrs_advance_token(lexer, end, token);
    return true;
}

/* Classifies `token`, which starts neither a comment nor a line of text. */
static mrs_block_end classify_block_end(const mrs_lexer *lexer, const char *end, mrs_token token)
{
    switch (token.kind) {
    case MRS_TOKEN_END:
        return MRS_BLOCK_END_INPUT;
    case MRS_TOKEN_TAG:
        return MRS_BLOCK_END_TAG;
    case MRS_TOKEN_POSITION:
        return MRS_BLOCK_END_POSITION;
    case MRS_TOKEN_RESULT:
        return MRS_BLOCK_END_RESULT;
    case MRS_TOKEN_MOVE_NUMBER:
        return token.number == 1 ? MRS_BLOCK_END_FIRST_MOVE : MRS_BLOCK_END_MOVETEXT;
    case MRS_TOKEN_INTEGER:
        if (token.number != 1)
            return MRS_BLOCK_END_MOVETEXT;
        do
            mrs_advance_token(lexer, end, &token);
        while (token.kind == MRS_TOKEN_SEPARATOR || token.kind == MRS_TOKEN_SEMICOLON);
        return token.kind == MRS_TOKEN_TURN && !token.newline_count ? MRS_BLOCK_END_FIRST_MOVE
                                                                    : MRS_BLOCK_END_MOVETEXT;
    default:
        return MRS_BLOCK_END_MOVETEXT;
    }
}

mrs_text_block mrs_scan_text_block(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                   const mrs_token *token)
{
    const char *end = mrs_get_lookahead_end(input);
    mrs_text_block block = {.is_free_text = true};
    mrs_token next = *token;
    while (next.kind != MRS_TOKEN_END && next.kind != MRS_TOKEN_TAG) {
        if (!skip_comment(lexer, end, &next)) {
            mrs_token after_line = next;
            mrs_text_line line = scan_line(lexer, end, &after_line);
            if (!line.can_be_title)
                break;
            block.has_turns |= line.turn_count || line.starts_with_number;
            block.is_free_text &= line.is_free_text;
            next = after_line;
        }
        if (next.newline_count > 1)
            block.blank_line_offset = mrs_get_input_offset(input, next.text);
    }
    block.end_offset = mrs_get_input_offset(input, next.text);
    block.end = is_past_lookahead(input, &next) ? MRS_BLOCK_END_UNKNOWN
                                                : classify_block_end(lexer, end, next);
    return block;
}

bool mrs_is_separating_semicolon(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                 const mrs_token *token, bool was_separator)
{
    /* The rest of the line is split at its semicolons into fields of turns and fields of text. */
    constexpr unsigned MAX_FIELDS = 16;
    const char *end = mrs_get_lookahead_end(input);
    unsigned turn_field_count = 0, text_field_count = 0;
    mrs_token next = *token;
    for (unsigned i = 0; i < MAX_FIELDS && next.kind == MRS_TOKEN_SEMICOLON; i++) {
        token_counts counts = {};
        mrs_token previous = next;
        mrs_advance_token(lexer, end, &next);
        while (next.kind != MRS_TOKEN_SEMICOLON && !ends_line(&next, end) && !counts.results &&
               counts.turns <= counts.words + MAX_MOVETEXT_SURPLUS) {
            count_token(&counts, lexer, &next, &previous);
            previous = next;
            mrs_advance_token(lexer, end, &next);
        }
        counts.words += was_separator ? 0 : counts.near_misses;
        resolve_near_misses(&counts);
        if (was_separator && (counts.turns || (!counts.words && !text_field_count)))
            return true;
        turn_field_count += counts.turns && !counts.words;
        text_field_count += counts.words > 0;
        if (turn_field_count > text_field_count)
            return true;
        if (next.newline_count)
            break;
    }
    return false;
}
