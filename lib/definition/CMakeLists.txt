target_sources(morris_baseline PRIVATE grid.c keys.c load.c overrides.c read.c read_board.c
  read_layout.c read_move_rules.c shipped.c suggest.c tree.c validate.c values.c write.c yaml_error.c
  yaml_tree.c)

# The shipped games, in the order of morris_shipped_name(). Each is games/NAME.yaml.
set(games achi cham-gonu cheng-san-qi connect-four da-san-qi dara dooz el-filja five-mens-morris
  lasker-morris misere-tic-tac-toe morabaraba mu-torere mul-mulan nerenchi nine-holes
  nine-mens-morris one-time-mill picaria pong-hau-ki qubic rota shax shisima six-mens-morris
  tant-fant tapatan teeko tic-tac-toe tsoro-yematatu twelve-mens-morris umul-gonu yavalath zhi-qi)

# Generates the table that shipped.h declares. The aliases are extracted here so that a lookup by
# name parses no YAML.
set(rows "")
foreach(name IN LISTS games)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/games/${name}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(STRINGS ${path} aliases ENCODING UTF-8 REGEX "^aliases: ")
  string(REGEX REPLACE "^aliases: |[][ ]" "" aliases "${aliases}")
  string(APPEND rows "{\"${name}\", \"${aliases}\", (const char *)(const unsigned char[]){\n"
                     "#embed \"${path}\"\n, 0}},\n")
  install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DATADIR}/morris/games)
endforeach()
list(LENGTH games count)
configure_file(shipped_table.c.in shipped_table.c @ONLY)
target_sources(morris_baseline PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_table.c)
