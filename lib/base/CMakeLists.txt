target_sources(morris_baseline PRIVATE array.c cpu.c error.c hash_index.c sized_struct.c text.c
  version.c)

# The back ends of os_*.h. No other code of the library depends on the operating system.
if(WIN32)
  target_sources(morris_baseline PRIVATE os/heap_memory.c os/win32/clock.c os/win32/files.c
    os/win32/limits.c os/win32/threads.c)
elseif(WASI)
  target_sources(morris_baseline PRIVATE os/heap_memory.c os/posix/clock.c os/single_thread/files.c
    os/single_thread/limits.c os/single_thread/threads.c)
else()
  target_sources(morris_baseline PRIVATE os/posix/clock.c os/posix/files.c os/posix/limits.c
    os/posix/memory.c os/posix/threads.c)
endif()
