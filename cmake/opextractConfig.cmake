# find_package(opextract) gives the imported program opextract::opextract, and the functions that
# docs/build-reference.md describes.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(opextract_FOUND FALSE)
  set(opextract_NOT_FOUND_MESSAGE "opextract needs CMake 3.20, for depfiles under Makefiles.")
  return()
endif()

if(NOT TARGET opextract::opextract)
  # Resolved first: with a merged /usr, this file may have been found under /lib.
  get_filename_component(_opextract_program "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_opextract_program "${_opextract_program}/../../../bin/opextract" ABSOLUTE)
  add_executable(opextract::opextract IMPORTED GLOBAL)
  set_target_properties(opextract::opextract PROPERTIES IMPORTED_LOCATION "${_opextract_program}")
  unset(_opextract_program)
endif()

# The program has no configurations, so CMake would find no file for one that the project maps.
get_cmake_property(_opextract_maps VARIABLES)
list(FILTER _opextract_maps INCLUDE REGEX "^CMAKE_MAP_IMPORTED_CONFIG_")
list(TRANSFORM _opextract_maps REPLACE "^CMAKE_" "")
foreach(_opextract_map IN LISTS _opextract_maps)
  set_property(TARGET opextract::opextract PROPERTY ${_opextract_map})
endforeach()
unset(_opextract_maps)

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/opextractPrerequisites.cmake" NO_POLICY_SCOPE)
include("${CMAKE_CURRENT_LIST_DIR}/opextractMetadata.cmake" NO_POLICY_SCOPE)
include("${CMAKE_CURRENT_LIST_DIR}/opextractGenerate.cmake" NO_POLICY_SCOPE)
cmake_policy(POP)
