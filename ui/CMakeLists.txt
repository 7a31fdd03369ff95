# The view model knows nothing of ImGui, so it is tested without it.
tickscope_library(view_model model USES games report LINKS fmt::fmt Threads::Threads)

tickscope_library(render render USES analysis installed_fonts
  LINKS PkgConfig::tickscope_stb PkgConfig::tickscope_fribidi fmt::fmt)
target_link_libraries(tickscope_render PUBLIC imgui::imgui)

tickscope_library(panels panels USES view_model render LINKS fmt::fmt)

function(tickscope_embed_font name file)
  find_file(TICKSCOPE_${name} ${file} PATHS /usr/share/fonts /usr/local/share/fonts REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATH_SUFFIXES opentype/inter truetype/jetbrains-mono truetype/font-awesome inter jetbrains-mono TTF OTF)
  tickscope_embed(tickscope_render ${name} ${TICKSCOPE_${name}})
endfunction()
tickscope_embed_font(text_font Inter-Regular.otf)
tickscope_embed_font(bold_font Inter-SemiBold.otf)
tickscope_embed_font(mono_font JetBrainsMono-Regular.ttf)
tickscope_embed_font(icon_font fontawesome-webfont.ttf)
