morris_test(review review.c)
