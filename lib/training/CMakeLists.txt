# The trainer of the engine's networks. It is a library of its own, so that only morris-fit and its
# test link it.
add_library(morris_training STATIC EXCLUDE_FROM_ALL kernels.c sampler.c trainer.c training.c)
target_link_libraries(morris_training PUBLIC morris_static morris_internal)
# Training does not depend on exact floating-point rounding, and is several times faster without it.
target_compile_options(morris_training PRIVATE
  -O3 -ffp-contract=fast -fno-math-errno -fno-trapping-math -ffinite-math-only -fno-signed-zeros)
