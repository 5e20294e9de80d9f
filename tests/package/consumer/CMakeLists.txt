# A user's project. It takes libmorris from the directory in FROM_SOURCE, or else as installed.
cmake_minimum_required(VERSION 4.4)
project(consumer C)

if(FROM_SOURCE)
  include(FetchContent)
  FetchContent_Declare(morris SOURCE_DIR ${FROM_SOURCE})
  FetchContent_MakeAvailable(morris)
  if(TARGET docs OR TARGET morris-play OR TARGET morris_test_support OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "As a subproject, libmorris must add its libraries and nothing else")
  endif()
else()
  find_package(morris 1.0 REQUIRED COMPONENTS static)
endif()

add_executable(shared main.c)
target_link_libraries(shared PRIVATE morris::morris)
add_executable(static main.c)
target_link_libraries(static PRIVATE morris::morris_static)
