# Writes a source file that holds every data file below the folders: see server/base/embedded.hpp.
function(squall_embed result)
  set(assembly "")
  set(declarations "")
  set(table "")
  set(paths "")
  foreach(folder IN LISTS ARGN)
    set(root ${PROJECT_SOURCE_DIR}/${folder})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*)
    list(FILTER files EXCLUDE REGEX "\\.(md|py|pyc)$")
    foreach(file IN LISTS files)
      string(MAKE_C_IDENTIFIER "squall_file_${file}" symbol)
      # A compiler cache does not see what .incbin reads, so the source must change when that does.
      file(SHA1 ${root}/${file} digest)
      string(APPEND assembly "/* ${digest} */\n")
      string(APPEND assembly "${symbol}:\n.incbin \"${root}/${file}\"\n${symbol}_end:\n")
      string(APPEND declarations "extern const char ${symbol}[] asm(\"${symbol}\");\n"
                                 "extern const char ${symbol}_end[] asm(\"${symbol}_end\");\n")
      string(APPEND table "  {\"${file}\", ${symbol}, ${symbol}_end},\n")
      list(APPEND paths ${root}/${file})
    endforeach()
  endforeach()

  if(APPLE)
    set(assembly ".const\n${assembly}.text")
  else()
    set(assembly ".pushsection .rodata\n${assembly}.popsection")
  endif()

  set(source ${PROJECT_BINARY_DIR}/generated/embedded_table.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "base/embedded_table.hpp"
asm(R"asm(
@assembly@
)asm");
@declarations@
const squall::EmbeddedEntry squall::embedded_table[] = {
@table@  {nullptr, nullptr, nullptr},
};
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(${result} ${source} PARENT_SCOPE)
endfunction()
