squall_sources(runner_sources runner)
add_library(squall_runner OBJECT ${runner_sources})
target_link_libraries(squall_runner PUBLIC squall_server)
squall_unity(squall_runner)

# The stand-in vDSO is linked on its own, with none of the project's flags, and then embedded.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(vdso ${CMAKE_CURRENT_SOURCE_DIR}/clock/vdso)
  add_custom_command(
    OUTPUT stand_in_vdso.o
    BYPRODUCTS stand_in_vdso.so
    COMMAND ${CMAKE_C_COMPILER} -O2 -Wall -Wextra -fPIC -fno-stack-protector -shared -nostdlib
            -Wl,-T,${vdso}/vdso.lds,--hash-style=both,--build-id=none
            -o stand_in_vdso.so ${vdso}/clock_gettime.c
    COMMAND ${CMAKE_C_COMPILER} -c -o stand_in_vdso.o ${vdso}/embed.S
    DEPENDS ${vdso}/clock_gettime.c ${vdso}/layout.h ${vdso}/vdso.lds ${vdso}/embed.S
    VERBATIM)
  add_library(squall_vdso STATIC stand_in_vdso.o)
  set_target_properties(squall_vdso PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(squall_runner PUBLIC squall_vdso)
endif()
