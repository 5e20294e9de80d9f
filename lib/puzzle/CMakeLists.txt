target_sources(morris_baseline PRIVATE generator.c ranking.c solution.c)
