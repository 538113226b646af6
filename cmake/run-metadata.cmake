# The build step of opextract_add_metadata(): cmake -DSETTINGS=file -P run-metadata.cmake
cmake_policy(VERSION 3.20)
include("${SETTINGS}")

# CMake leaves the compiler's own folders off the command line too: it would reorder them.
list(REMOVE_ITEM include_directories "" ${implicit_directories})
list(REMOVE_DUPLICATES include_directories)
list(TRANSFORM include_directories PREPEND -I)
list(REMOVE_ITEM definitions "")
list(REMOVE_DUPLICATES definitions)
list(TRANSFORM definitions PREPEND -D)

# As in CMake, a cxx_std_NN feature can only raise the standard.
foreach(fallback IN ITEMS ${default_standard} ${compiler_standard} 17)
  if(NOT standard)
    set(standard ${fallback})
  endif()
endforeach()
foreach(year 11 14 17 20 23 26)
  if("cxx_std_${year}" IN_LIST features AND (standard LESS year OR standard EQUAL 98))
    set(standard ${year})
  endif()
endforeach()
string(REPLACE 23 2b standard ${standard}) # the name that libclang 14 knows
if(extensions OR extensions STREQUAL "")
  set(standard gnu++${standard})
else()
  set(standard c++${standard})
endif()

execute_process(
  COMMAND "${program}" ${headers} ${include_directories} ${definitions} --std ${standard}
          --out "${output}" --cache-dir "${work}"
          --depfile "${work}/stamp.d" --depfile-target "${work}/stamp" ${options}
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "opextract failed (${status})")
endif()

if(generator MATCHES "Makefiles")
  # Make knows no byproducts. As a dependency, a JSON that was deleted makes the step run again.
  # For Ninja that would be a cycle.
  string(REGEX REPLACE "([ #:])" "\\\\\\1" escaped "${output}")
  file(READ "${work}/stamp.d" rules)
  string(REGEX MATCH "^[^\n]*\n" first_line "${rules}")
  string(REPLACE "${first_line}" "${first_line}  ${escaped} \\\n" rules "${rules}")
  file(WRITE "${work}/stamp.d" "${rules}")
  # CMake adds to this record and never prunes it, so a deleted header would stay a dependency.
  file(REMOVE "${target_directory}/compiler_depend.internal")
endif()
file(TOUCH "${work}/stamp")
