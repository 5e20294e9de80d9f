# Rejects a compiler that lacks the C23 features that the sources use, such as #embed and constexpr.
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND CMAKE_CROSSCOMPILING)
  set(min_compiler_version 20)
elseif(CMAKE_C_COMPILER_ID MATCHES "Clang")
  set(min_compiler_version 22)
elseif(CMAKE_CROSSCOMPILING)
  set(min_compiler_version 15)
else()
  set(min_compiler_version 16)
endif()

if(NOT CMAKE_C_COMPILER_ID MATCHES "^(GNU|Clang)$"
   OR CMAKE_C_COMPILER_VERSION VERSION_LESS min_compiler_version)
  message(FATAL_ERROR
    "libmorris requires GCC 16 or Clang 22 (to cross-compile, GCC 15 or Clang 20), but "
    "${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Set CC to a newer compiler, such as "
    "clang-22, and configure a new build directory.")
endif()
