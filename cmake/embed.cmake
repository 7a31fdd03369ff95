# Compiles a file into TARGET as `std::string_view tickscope::embedded::NAME()`.
function(tickscope_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  # ccache cannot see what .incbin reads, so the file's hash goes into the source.
  file(SHA1 ${file} digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  if(WIN32)
    set(enter [[.section .rdata,\"dr\"]])
    set(leave .text)
  else()
    set(enter ".pushsection .rodata")
    set(leave .popsection)
    set(hidden [[__attribute__((visibility("hidden")))]])
  endif()
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
asm("@enter@\n"
    "tickscope_@name@_begin: .incbin \"@file@\"\n"
    "tickscope_@name@_end: .ascii \"@digest@\"\n"
    "@leave@\n");
extern "C" @hidden@ const char tickscope_@name@_begin[], tickscope_@name@_end[];
namespace tickscope::embedded {
std::string_view @name@() { return {tickscope_@name@_begin, tickscope_@name@_end}; }
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
