morris_test(picture_text text.c)
morris_test(picture_svg svg.c)
morris_test(picture_images images.c)
add_custom_target(images COMMAND test_picture_images --write COMMENT "Drawing docs/images")
