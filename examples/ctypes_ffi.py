"""Calls the shared library through ctypes, without the package. Usage: ctypes_ffi.py [LIBRARY]"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_void_p

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libmorris.so.1")
library.morris_rules_load.argtypes = c_char_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)
library.morris_game_new.argtypes = c_void_p, c_int32, POINTER(c_void_p)
library.morris_game_play.argtypes = c_void_p, c_char_p, POINTER(c_void_p)
library.morris_game_outcome_text.argtypes = c_void_p, c_char_p, c_size_t
library.morris_game_outcome_text.restype = c_size_t
library.morris_error_message.restype = c_char_p
rules, game, error = c_void_p(), c_void_p(), c_void_p()


def check_status(status: int) -> None:
    if status != 0:
        sys.exit(library.morris_error_message(error).decode())


check_status(library.morris_rules_load(b"achi", None, byref(rules), byref(error)))
check_status(library.morris_game_new(rules, 0, byref(game)))
check_status(library.morris_game_play(game, b"a3 a1 b3 b1 c3", byref(error)))

text = ctypes.create_string_buffer(100)
library.morris_game_outcome_text(game, text, len(text))
print(text.value.decode())
library.morris_game_free(game)
library.morris_rules_free(rules)
