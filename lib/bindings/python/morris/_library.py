"""Loads the library that $MORRIS_LIBRARY names. Import this module before the extension.

The dynamic loader then satisfies the extension's dependency on libmorris.so.1 with that file.
"""

import os

if _path := os.environ.get("MORRIS_LIBRARY"):
    import ctypes

    try:
        _library = ctypes.CDLL(_path)
    except OSError as error:
        raise ImportError(f"cannot load MORRIS_LIBRARY={_path}: {error}") from None
    if not hasattr(_library, "morris_version"):
        raise ImportError(f"MORRIS_LIBRARY={_path} is not libmorris")
