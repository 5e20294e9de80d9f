/* position_symbols.h: the characters that the parser and the writer of position text share. */
#ifndef MRS_POSITION_SYMBOLS_H
#define MRS_POSITION_SYMBOLS_H

/* A string with one character for each point encodes a pair of bitboards: W for White's, B for
 * Black's, . for neither, and one of these for both. */
constexpr char MRS_MARK_SYMBOL = 'X';
constexpr char MRS_USED_BY_BOTH_SYMBOL = '*';

#endif
