target_sources(morris_baseline PRIVATE annotation.c review.c)
