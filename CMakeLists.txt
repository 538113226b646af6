# For add_subdirectory() and FetchContent. This has the Makefile build the program, and gives what
# find_package(opextract) does.
cmake_minimum_required(VERSION 3.20)
project(opextract NONE)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "Build in another folder: CMake would overwrite the Makefile here.")
endif()

find_program(OPEXTRACT_MAKE NAMES gmake make REQUIRED)
set(OPEXTRACT_MAKE_ARGUMENTS "" CACHE STRING
  "For opextract's Makefile, as in LLVM_CONFIG=llvm-config-19")

# Make can't take a path with a space, so it runs among links, where every path is relative.
set(tree "${CMAKE_CURRENT_BINARY_DIR}/tree")
file(MAKE_DIRECTORY "${tree}")
foreach(name Makefile exceptions.txt include make runtime src)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${tree}/${name}" SYMBOLIC)
endforeach()
file(GLOB_RECURSE sources include/* make/* runtime/* src/*)

# The program runs during the build, so a cross compiler's settings are not for it.
set(hidden MAKEFLAGS MAKELEVEL)
if(CMAKE_CROSSCOMPILING)
  list(APPEND hidden CC CFLAGS CPPFLAGS LDFLAGS
                     PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
endif()
list(TRANSFORM hidden PREPEND --unset=)

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(program "${tree}/build/opextract")
add_custom_command(
  OUTPUT "${program}"
  COMMAND "${CMAKE_COMMAND}" -E env ${hidden}
          "${OPEXTRACT_MAKE}" -j${cores} BUILD=build ${OPEXTRACT_MAKE_ARGUMENTS}
  COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${program}"
  DEPENDS Makefile exceptions.txt ${sources}
  WORKING_DIRECTORY "${tree}"
  COMMENT "Building opextract"
  VERBATIM)
add_custom_target(opextract_program ALL DEPENDS "${program}")

add_executable(opextract::opextract IMPORTED GLOBAL)
set_target_properties(opextract::opextract PROPERTIES IMPORTED_LOCATION "${program}")
add_dependencies(opextract::opextract opextract_program)
include(cmake/opextractConfig.cmake)
