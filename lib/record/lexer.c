/* lexer.c: see lexer.h. */
#include "record/lexer.h"

#include "base/random.h"
#include "position/notation.h"
#include "record/symbols.h"
#include "record/tags.h"

static constexpr uint32_t MAX_MOVE_NUMBER = 999999999;

typedef enum delimiter_kind : uint8_t {
    NOT_DELIMITER,
    HARD_DELIMITER, /* Ends any word. */
    SOFT_DELIMITER  /* Ends a name or a number, but not a run of symbols such as "+/-" or "***". */
} delimiter_kind;

static const delimiter_kind delimiters[128] = {
    ['{'] = HARD_DELIMITER, ['}'] = HARD_DELIMITER, ['('] = HARD_DELIMITER, [')'] = HARD_DELIMITER,
    ['['] = HARD_DELIMITER, [']'] = HARD_DELIMITER, [';'] = HARD_DELIMITER, [','] = HARD_DELIMITER,
    ['|'] = HARD_DELIMITER, ['!'] = HARD_DELIMITER, ['?'] = HARD_DELIMITER, ['$'] = HARD_DELIMITER,
    ['*'] = SOFT_DELIMITER, ['+'] = SOFT_DELIMITER, ['='] = SOFT_DELIMITER, ['/'] = SOFT_DELIMITER,
    ['.'] = SOFT_DELIMITER};

static bool is_alphanumeric(char character)
{
    return mrs_is_letter(character) || mrs_is_digit(character);
}

/* Whether the word that starts at `word` ends before the byte at `next`, which is not a letter or
 * a digit. The "/" and "." inside "1/2" and "0.5" do not end it. */
static bool ends_word(const char *word, const char *next, const char *end)
{
    unsigned byte = (unsigned char)*next;
    if (byte >= 0x80)
        return mrs_get_whitespace_length(next, end) || mrs_is_unicode_delimiter(next, end);
    if (delimiters[byte] != SOFT_DELIMITER)
        return byte <= ' ' || delimiters[byte];
    if (mrs_is_digit(*word) && (byte == '/' || byte == '.'))
        return next + 1 == end || !mrs_is_digit(next[1]);
    bool is_url = mrs_is_letter(*word) && memchr(word, ':', (size_t)(next - word));
    return is_alphanumeric(*word) && !is_url;
}

/* The end of the word at `word`, which may be empty. A word that is too long is cut one byte past
 * the limit. */
MRS_INLINE const char *find_word_end(const char *word, const char *end)
{
    const char *limit =
        (size_t)(end - word) > MRS_MAX_WORD_LENGTH ? word + MRS_MAX_WORD_LENGTH + 1 : end;
    const char *next = word;
    while (next < limit &&
           (is_alphanumeric(*next) || (*next != ' ' && !ends_word(word, next, end))))
        next++;
    return next;
}

/* The length of the hyphen at `text`, or of the en dash or minus sign that editors substitute. */
MRS_INLINE size_t get_dash_length(const char *text, const char *end)
{
    if (text < end && *text != '\xe2')
        return *text == '-';
    return mrs_starts_with(text, end, "\xe2\x80\x93") || mrs_starts_with(text, end, "\xe2\x88\x92")
               ? 3
               : 0;
}

/* Whether the word from `word` to `end` ends in the sign of a move or of a removal. */
MRS_INLINE bool ends_with_sign(const char *word, const char *end)
{
    if (end[-1] & 0x80)
        return (end - word >= 3 && get_dash_length(end - 3, end)) ||
               (end - word >= 2 && mrs_starts_with(end - 2, end, "\xc3\x97"));
    return end[-1] == '-' || mrs_to_lower(end[-1]) == 'x';
}

MRS_INLINE bool may_continue_after_spaces(const char *word, const char *word_end, const char *end)
{
    return get_dash_length(mrs_skip_spaces(word_end, end), end) || ends_with_sign(word, word_end);
}

/* Extends the word that ends at `word_end` over the spaces in "d6 - d5", "x a1" and "1 - 0". */
static const char *find_spaced_word_end(const char *word, const char *word_end, const char *end)
{
    while ((size_t)(word_end - word) <= MRS_MAX_WORD_LENGTH &&
           may_continue_after_spaces(word, word_end, end)) {
        const char *next = mrs_skip_spaces(word_end, end);
        const char *next_end = find_word_end(next, end);
        if (next_end == next)
            break;
        word_end = next_end;
    }
    return word_end;
}

bool mrs_parse_result(const char *text, size_t length, morris_outcome *outcome)
{
    static const struct {
        const char *text;
        morris_outcome outcome;
    } results[] = {{"*", MORRIS_OUTCOME_NONE},         {"1-0", MORRIS_OUTCOME_WHITE_WINS},
                   {"0-1", MORRIS_OUTCOME_BLACK_WINS}, {"1/2-1/2", MORRIS_OUTCOME_DRAW},
                   {"1/2", MORRIS_OUTCOME_DRAW},       {"\xc2\xbd-\xc2\xbd", MORRIS_OUTCOME_DRAW},
                   {"0.5-0.5", MORRIS_OUTCOME_DRAW}};
    char normalized[8];
    size_t count = 0;
    for (const char *end = text + length; text < end; text++) {
        if (*text == ' ' || *text == '\t')
            continue;
        if (count == sizeof normalized)
            return false;
        size_t dash_length = get_dash_length(text, end);
        normalized[count++] = (char)(dash_length || *text == ':' ? '-' : *text);
        text += dash_length ? dash_length - 1 : 0;
    }
    for (size_t i = 0; i < MRS_COUNT_OF(results); i++) {
        if (mrs_equals_ignore_case(normalized, count, results[i].text)) {
            *outcome = results[i].outcome;
            return true;
        }
    }
    return false;
}

morris_status mrs_parse_turn_word(const morris_rules *rules, const char *text, size_t length,
                                  morris_turn *turn, morris_error **error)
{
    mrs_cursor cursor = mrs_make_cursor(text, length);
    MRS_TRY(mrs_scan_turn(rules, &cursor, turn, error));
    if (mrs_skip_whitespace(&cursor))
        return mrs_fail(error, MORRIS_E_NOTATION, "\"%.*s\" is not a turn",
                        mrs_clamp_token_length(length), text);
    return MORRIS_OK;
}

static morris_turn parse_named_turn(const morris_rules *rules, const char *word, size_t length)
{
    morris_turn turn = MORRIS_TURN_NONE;
    return mrs_parse_turn_word(rules, word, length, &turn, nullptr) ? MORRIS_TURN_NONE : turn;
}

/* As parse_named_turn(), through the cache. Bytes up to `end` may be read. */
MRS_INLINE morris_turn look_up_turn(const mrs_lexer *lexer, const char *word, size_t length,
                                    const char *end)
{
    static const unsigned char masks[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    mrs_turn_cache *cache = lexer->turn_cache;
    uint64_t key = 0;
    uint64_t mask = 0;
    if (length > sizeof key || (size_t)(end - word) < sizeof key)
        return parse_named_turn(lexer->rules, word, length);
    if (MRS_UNLIKELY(cache->rules != lexer->rules)) {
        morris_rules_free(cache->rules);
        *cache = (mrs_turn_cache){.rules = morris_rules_retain(lexer->rules)};
    }
    memcpy(&key, word, sizeof key);
    memcpy(&mask, masks + sizeof mask - length, sizeof mask);
    key &= mask;
    struct mrs_turn_cache_entry *entry =
        &cache->entries[(key * MRS_HASH_MULTIPLIER_1) >> (64 - MRS_TURN_CACHE_BITS)];
    if (entry->key != key)
        *entry = (struct mrs_turn_cache_entry){key, parse_named_turn(lexer->rules, word, length)};
    return entry->turn;
}

/* Parses PlayOK's form, where the points are numbered from 1 in the order of the definition. */
static morris_turn parse_numeric_turn(const morris_rules *rules, const char *word, const char *end)
{
    char named[MRS_MAX_WORD_LENGTH];
    mrs_string_writer writer = mrs_make_string_writer(named, sizeof named);
    while (word < end) {
        const char *digits = word;
        while (word < end && mrs_is_digit(*word))
            word++;
        uint32_t number = 0;
        if (mrs_parse_uint(digits, (size_t)(word - digits), rules->point_count, &number) && number)
            mrs_append_string(&writer, rules->point_names[number - 1]);
        else if (word > digits || (mrs_is_letter(*word) && mrs_to_lower(*word) != 'x'))
            return MORRIS_TURN_NONE;
        else
            mrs_append_char(&writer, *word++);
    }
    return writer.length < sizeof named ? parse_named_turn(rules, named, writer.length)
                                        : MORRIS_TURN_NONE;
}

/* Sets `token` to the word from its text to `word_end`. False if its kind is MRS_TOKEN_WORD. */
static bool classify_word(const mrs_lexer *lexer, const char *word_end, const char *end,
                          mrs_token *token)
{
    const char *word = token->text;
    const size_t length = token->length = (uint32_t)(word_end - word);
    const morris_rules *rules = length <= MRS_MAX_WORD_LENGTH ? lexer->rules : nullptr;
    token->kind = MRS_TOKEN_TURN;
    token->turn =
        rules && !mrs_is_digit(*word) ? look_up_turn(lexer, word, length, end) : MORRIS_TURN_NONE;
    if (token->turn)
        return true;
    token->kind = MRS_TOKEN_INTEGER;
    if (mrs_parse_uint(word, length, MAX_MOVE_NUMBER, &token->number))
        return true;
    token->kind = MRS_TOKEN_RESULT;
    if (mrs_parse_result(word, length, &token->outcome))
        return true;
    token->kind = MRS_TOKEN_NUMERIC_TURN;
    token->turn = rules ? parse_numeric_turn(rules, word, word_end) : MORRIS_TURN_NONE;
    if (token->turn)
        return true;
    token->number = mrs_find_symbol_glyph(word, length);
    token->kind = token->number ? MRS_TOKEN_GLYPH : MRS_TOKEN_WORD;
    return token->number;
}

/* Matches a position that starts `label_length` bytes into `token`. */
static bool match_position(const char *end, size_t label_length, mrs_token *token)
{
    const char *board = token->text + label_length;
    if (end - board < 2 || mrs_is_digit(*board) || mrs_is_whitespace(board[1]) ||
        !mrs_starts_with_position(board, end))
        return false;
    token->kind = MRS_TOKEN_POSITION;
    token->length = (uint32_t)(mrs_find_line_break(board, end) - token->text);
    token->label_length = (uint32_t)label_length;
    return true;
}

static void scan_word(const mrs_lexer *lexer, const char *end, mrs_token *token)
{
    const char *word = token->text;
    const char *word_end = find_word_end(word, end);
    if (word_end == word) {
        token->kind = MRS_TOKEN_WORD;
        token->length = 1;
        return;
    }
    const char *spaced_end = find_spaced_word_end(word, word_end, end);
    if ((spaced_end > word_end && classify_word(lexer, spaced_end, end, token)) ||
        classify_word(lexer, word_end, end, token) || match_position(end, 0, token))
        return;
    if (token->newline_count && word_end[-1] == ':')
        (void)match_position(end, (size_t)(mrs_skip_spaces(word_end, end) - word), token);
}

/* Skips dots, an ellipsis counting as three, and adds their number to `*dot_count`. */
MRS_INLINE const char *skip_dots(const char *text, const char *end, unsigned *dot_count)
{
    for (; text < end; text++, ++*dot_count) {
        if (*text == '.')
            continue;
        if (!(*text & 0x80))
            break;
        bool is_ellipsis = mrs_starts_with(text, end, "\xe2\x80\xa6");
        if (!is_ellipsis && !mrs_starts_with(text, end, "\xef\xbc\x8e")) /* A full-width dot. */
            break;
        text += 2;
        *dot_count += is_ellipsis ? 2 : 0;
    }
    return text;
}

static const char *skip_digits(const char *text, const char *end)
{
    while (text < end && mrs_is_digit(*text))
        text++;
    return text;
}

/* Matches a move number whose digits, if it has any, start at `digits`: after the "#" that starts
 * `token`, or else at its start. */
MRS_INLINE bool match_move_number(const mrs_lexer *lexer, const char *digits, const char *end,
                                  mrs_token *token)
{
    uint64_t number = 0;
    const char *digits_end = digits;
    while (digits_end < end && mrs_is_digit(*digits_end) && number <= MAX_MOVE_NUMBER)
        number = 10 * number + (unsigned)(*digits_end++ - '0');
    if (digits_end > digits && (!number || number > MAX_MOVE_NUMBER))
        return false;

    unsigned dot_count = 0;
    const char *next = skip_dots(digits_end, end, &dot_count);
    const char *after = next < end ? next + 1 : end;
    if (dot_count) {
        const char *rest = skip_digits(next, end);
        bool is_date = rest > next && end - rest > 1 && *rest == '.' && mrs_is_digit(rest[1]);
        if (is_date || (!number && dot_count == 1))
            return false;
    } else if (!number) {
        return false;
    } else if (next < end && ((*next == ')' && !lexer->is_in_variation) ||
                              (*next == ':' && after < end && !mrs_is_digit(*after)))) {
        next = after;
    } else if (digits == token->text) {
        /* A single dot may be detached from its number, as in "2 .f4". */
        next = skip_dots(mrs_skip_spaces(next, end), end, &dot_count);
        if (dot_count != 1)
            return false;
    }
    token->kind = MRS_TOKEN_MOVE_NUMBER;
    token->length = (uint32_t)(next - token->text);
    token->number = (uint32_t)number;
    token->is_for_black = dot_count > 1;
    return true;
}

/* Scans a token that does not start with a letter or a digit. */
static void scan_punctuation(const mrs_lexer *lexer, const char *end, mrs_token *token)
{
    static const mrs_token_kind single_byte_kinds[128] = {
        ['{'] = MRS_TOKEN_BRACE_COMMENT, ['('] = MRS_TOKEN_VARIATION_START,
        [')'] = MRS_TOKEN_VARIATION_END, ['['] = MRS_TOKEN_TAG,
        [';'] = MRS_TOKEN_SEMICOLON,     [','] = MRS_TOKEN_SEPARATOR,
        ['|'] = MRS_TOKEN_SEPARATOR,     ['/'] = MRS_TOKEN_SEPARATOR};
    const char *text = token->text;
    token->length = 1;
    token->kind = *text & 0x80 ? MRS_TOKEN_END : single_byte_kinds[(unsigned char)*text];
    if (token->kind || mrs_match_symbol(end, lexer->is_in_variation, token))
        return;
    if (token->newline_count && !lexer->is_in_variation && (*text == '#' || *text == '%')) {
        bool has_digit = *text == '#' && end - text > 1 && mrs_is_digit(text[1]);
        if (!has_digit || !match_move_number(lexer, text + 1, end, token))
            token->kind = MRS_TOKEN_LINE_COMMENT;
    } else if (!match_position(end, 0, token) && !match_move_number(lexer, text, end, token)) {
        if (*text == '.')
            token->kind = MRS_TOKEN_SEPARATOR;
        else
            scan_word(lexer, end, token);
    }
}

void mrs_scan_token(const mrs_lexer *lexer, const char *text, const char *end, mrs_token *token)
{
    assert(text < end);
    token->text = text;
    token->is_for_black = false;
    if (mrs_is_letter(*text)) {
        /* The fast path of scan_word(), for a turn without spaces in it. */
        const char *word_end = find_word_end(text, end);
        token->kind = MRS_TOKEN_TURN;
        token->length = (uint32_t)(word_end - text);
        if (MRS_LIKELY(lexer->rules && token->length <= MRS_MAX_WORD_LENGTH &&
                       !may_continue_after_spaces(text, word_end, end))) {
            token->turn = look_up_turn(lexer, text, token->length, end);
            if (MRS_LIKELY(token->turn))
                return;
        }
    } else if (!mrs_is_digit(*text)) {
        scan_punctuation(lexer, end, token);
        return;
    } else if (match_move_number(lexer, text, end, token)) {
        return;
    }
    scan_word(lexer, end, token);
}

void mrs_advance_token(const mrs_lexer *lexer, const char *end, mrs_token *token)
{
    const char *next = token->text + token->length;
    unsigned newline_count = 0;
    for (size_t length = 0; next < end && (length = mrs_get_whitespace_length(next, end));
         next += length)
        newline_count += newline_count < 2 && mrs_is_line_break(*next);
    *token = (mrs_token){.text = next, .newline_count = (uint8_t)newline_count};
    if (next < end)
        mrs_scan_token(lexer, next, end, token);
}

bool mrs_is_tag_start(const char *text, const char *end)
{
    if (text == end || *text != '[')
        return false;
    const char *name = ++text;
    while (text < end && mrs_is_tag_name_character(*text))
        text++;
    const char *quote = mrs_skip_spaces(text, end);
    return text > name && quote < end && *quote == '"';
}
