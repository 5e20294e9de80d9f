morris_test(windows_system system.c)

if(MORRIS_BUILD_EXAMPLES)
  add_test(NAME windows_programs COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh
    ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CROSSCOMPILING_EMULATOR})
  set_tests_properties(windows_programs PROPERTIES LABELS windows)
endif()

# Clang's MSVC target defines _MSC_VER instead of __GNUC__, and links with lld-link.
find_program(MORRIS_CLANG clang-22 REQUIRED)
set(caller ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/msvc_caller.exe)
add_custom_command(OUTPUT ${caller}
  COMMAND ${MORRIS_CLANG} --target=x86_64-pc-windows-msvc -std=c99 -Wall -Wextra -pedantic -Werror
          -ffreestanding -nostdlib -fuse-ld=lld -Wl,/entry:run_program,/subsystem:console
          -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/msvc_caller.c
          $<TARGET_LINKER_FILE:morris> -o ${caller}
  DEPENDS morris msvc_caller.c)
add_custom_target(msvc_caller ALL DEPENDS ${caller})
add_test(NAME windows_msvc_caller COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${caller})
set_tests_properties(windows_msvc_caller PROPERTIES LABELS windows)
