# The view model knows nothing of ImGui, so it is tested without it.
tickscope_library(view_model model USES games report LINKS fmt::fmt Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS *.cpp render/*.cpp panels/*.cpp)
tickscope_library(ui "" SOURCES ${sources} USES view_model installed_fonts
  LINKS PkgConfig::tickscope_stb PkgConfig::tickscope_fribidi fmt::fmt)
target_link_libraries(tickscope_ui PUBLIC imgui::imgui)

function(tickscope_embed_font name file)
  find_file(TICKSCOPE_${name} ${file} PATHS /usr/share/fonts /usr/local/share/fonts REQUIRED
    PATH_SUFFIXES opentype/inter truetype/jetbrains-mono truetype/font-awesome inter jetbrains-mono TTF OTF)
  tickscope_embed(tickscope_ui ${name} ${TICKSCOPE_${name}})
endfunction()
tickscope_embed_font(text_font Inter-Regular.otf)
tickscope_embed_font(bold_font Inter-SemiBold.otf)
tickscope_embed_font(mono_font JetBrainsMono-Regular.ttf)
tickscope_embed_font(icon_font fontawesome-webfont.ttf)
