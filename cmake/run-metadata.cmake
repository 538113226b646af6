# The build step of opextract_add_metadata(): cmake -DSETTINGS=file -P run-metadata.cmake
cmake_policy(VERSION 3.20)
include("${SETTINGS}")

# What the library gives only to its users is not in its command, yet its headers may need it.
function(get_interface_flags result)
  set(flags "")
  foreach(directory IN LISTS interface_directories)
    if(directory AND NOT directory IN_LIST own_directories)
      list(APPEND flags "-I${directory}")
    endif()
  endforeach()

  # CMake lets a definition start with -D.
  string(REGEX REPLACE "(^|;)-D" "\\1" own_definitions "${own_definitions}")
  list(TRANSFORM own_definitions REPLACE "[=(].*" "" OUTPUT_VARIABLE own_macros)
  foreach(definition IN LISTS interface_definitions)
    string(REGEX REPLACE "^-D" "" definition "${definition}")
    string(REGEX REPLACE "[=(].*" "" macro "${definition}")
    if(NOT macro STREQUAL "" AND NOT macro IN_LIST own_macros)
      string(REPLACE ";" "\\;" definition "${definition}")
      list(APPEND flags "-D${definition}")
    endif()
  endforeach()

  # These mean the same to any compiler. libclang's nearest to -fpermissive is -fms-extensions.
  foreach(option IN LISTS interface_options)
    if(option MATCHES "^-([DUI].|Wno-|fms-extensions$|fpermissive$)"
       AND NOT option IN_LIST own_options)
      string(REGEX REPLACE "^-fpermissive" "-fms-extensions" option "${option}")
      string(REPLACE ";" "\\;" option "${option}")
      list(APPEND flags "--clang-flags=${option}")
    endif()
  endforeach()

  set(family c++)
  if(extensions OR extensions STREQUAL "")
    set(family gnu++)
  endif()
  foreach(year 26 23 20 17 14 11)
    if("cxx_std_${year}" IN_LIST own_features)
      break()
    elseif("cxx_std_${year}" IN_LIST interface_features)
      list(APPEND flags --std ${family}${year})
      break()
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

set(interface_flags "")
if(objects)
  get_interface_flags(interface_flags)
else()
  set(objects "${stand_in_object}")
endif()
list(TRANSFORM objects PREPEND --object=)

execute_process(
  COMMAND "${program}" extract ${headers} -p "${database}" ${objects} --query-compiler
          ${interface_flags} --out "${output}" --cache-dir "${work}" --depfile "${work}/stamp.d"
          --depfile-target "${work}/stamp" --depfile-syntax ninja ${options}
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "opextract failed (${status})")
endif()

if(generator MATCHES "Makefiles")
  # Make knows no byproducts. As a dependency, a JSON that was deleted makes the step run again.
  # For Ninja that would be a cycle.
  string(REGEX REPLACE "([ #])" "\\\\\\1" escaped "${output}")
  file(READ "${work}/stamp.d" rules)
  string(REGEX MATCH "^[^\n]*\n" first_line "${rules}")
  string(REPLACE "${first_line}" "${first_line}  ${escaped} \\\n" rules "${rules}")
  file(WRITE "${work}/stamp.d" "${rules}")
  # CMake adds to this record and never prunes it, so a deleted header would stay a dependency.
  file(REMOVE "${target_directory}/compiler_depend.internal")
endif()
file(TOUCH "${work}/stamp")
