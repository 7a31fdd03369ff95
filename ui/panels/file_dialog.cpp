#include "ui/panels/file_dialog.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "engine/platform/file_chooser.h"
#include "engine/platform/folders.h"
#include "ui/panels/export.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/widgets.h"
#include "ui/render/imgui_version.h"

namespace tickscope::ui {
namespace fs = std::filesystem;

constexpr const char* whole_folder_label = "This folder, as a match";

bool FileDialog::fits(const fs::path& path) const {
  return std::ranges::count(info_of(purpose_).extensions, extension_of(path)) > 0;
}

void FileDialog::open(const Context& context, FilePurpose purpose) {
  purpose_ = purpose;
  name_.clear();
  std::error_code error;
  if (folder_.empty()) folder_ = fs::current_path(error);
  if (context.has_document()) {
    Workspace& workspace = context.workspace();
    workspace.playhead.play(0);
    const OpenRecording& current = workspace.current();
    // What is written of a match goes beside its folder, and not among its logs.
    const fs::path shown = current.storage.saved && !current.name.ends_with('/')
                               ? current.storage.path()
                               : workspace.document.origin();
    if (!shown.empty()) folder_ = (whole_path(shown) / "").parent_path().parent_path();
    std::string stem = current.name;
    if (stem.ends_with('/')) stem.pop_back();
    stem = as_file_name(stem);
    if (extension_of(stem) == ".tickrec" || extension_of(stem) == ".jsonl")
      stem = fs::path(stem).stem().string();
    if (writes())
      name_ = stem + (purpose == FilePurpose::clip ? " clip" : "") + info_of(purpose).extensions[0];
  }
  if (const SceneDraft* draft = context.draft(); draft != nullptr && writes()) {
    name_ = fs::path(draft->name()).stem().string() + ".json";
    if (!draft->path().empty()) folder_ = draft->path().parent_path();
  }
  if (has_file_chooser()) return ask_the_system(context);
  enter(folder_);
  ImGui::OpenPopup("###file");
}

void FileDialog::ask_the_system(const Context& context) {
  const FileKindInfo& kind = info_of(purpose_);
  std::optional<fs::path> path = choose_file({.title = kind.title,
                                              .folder = folder_,
                                              .name = name_,
                                              .extensions = kind.extensions,
                                              .writes = writes(),
                                              .may_be_missing = purpose_ == FilePurpose::follow,
                                              .folder_button = takes_folders() ? whole_folder_label : ""});
  if (!path) return;
  if (writes() && !fits(*path)) {
    // The user has not been asked whether to replace a file of the longer name.
    *path += kind.extensions[0];
    folder_ = path->parent_path();
    name_ = path->filename().string();
    if (std::error_code error; fs::exists(*path, error)) return ask_the_system(context);
  }
  folder_ = path->parent_path();
  context.issue(command::UseFile{purpose_, *path});
}

void FileDialog::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = real_path(folder);
  entries_.clear();
  to_replace_.clear();
  focus_name_ = true;
  for (fs::directory_iterator it(folder_, error), end; !error && it != end; it.increment(error)) {
    std::error_code ignored;
    const Entry entry{it->path().filename().string(), it->is_directory(ignored)};
    if (!entry.name.starts_with('.') && (entry.folder || fits(entry.name))) entries_.push_back(entry);
  }
  problem_ = error ? fmt::format("{}: {}", folder_.string(), error.message()) : "";
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair<bool, std::string_view>(!entry.folder, entry.name);
  });
}

bool FileDialog::draw_entries(const Context& context) {
  const auto selected = [&] {
    const auto named = std::ranges::find(entries_, name_, &Entry::name);
    return named != entries_.end() ? std::optional<int>(named - entries_.begin()) : std::nullopt;
  };
  const auto count = static_cast<int>(entries_.size());
  ListRows rows(context, "files", count,
                {.selected = selected, .under_a_text_box = true, .in_a_dialog = true});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors().backdrop);
  compat::begin_child("entries", {0, -3 * ImGui::GetFrameHeightWithSpacing()}, true);
  if (entries_.empty()) text("Nothing here that fits. Go up a folder, or type a path below.", colors().muted);
  rows.for_each(0, count, [&](int i) {
    const Entry& entry = entries_[i];
    rows.row(i, fmt::format("{}  {}", entry.folder ? icons::folder : icons::file, entry.name),
             entry.name == name_);
  });
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!rows.chosen()) return false;
  const std::optional<Entry> clicked = entries_[rows.chosen()->row];
  if (rows.chosen()->key_step != 0) {
    // The box keeps a text of its own for as long as it has the keyboard.
    ImGui::ClearActiveID();
    name_ = clicked->name;
    focus_name_ = true;
    return false;
  }
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (!clicked->folder) name_ = clicked->name;
  if (clicked->folder && !twice) enter(folder_ / clicked->name);
  return twice && !clicked->folder;
}

bool FileDialog::accept(const Context& context) {
  focus_name_ = true;
  if (name_.empty()) return false;
  const auto home = home_folder();
  fs::path path = name_.starts_with("~/") && home ? *home / name_.substr(2) : folder_ / name_;
  std::error_code error;
  if (fs::is_directory(path, error)) {
    name_.clear();
    enter(path);
    return false;
  }
  if (writes() && !fits(path)) path += info_of(purpose_).extensions[0];
  const bool exists = fs::exists(path, error);
  problem_.clear();
  if (!writes() && !exists && purpose_ != FilePurpose::follow) problem_ = "There is no " + path.string();
  if (writes() && !fs::is_directory(path.parent_path(), error))
    problem_ = "There is no folder " + path.parent_path().string();
  if (writes() && exists && std::exchange(to_replace_, path) != path)
    problem_ = path.filename().string() + " exists. Press Replace to write over it.";
  if (!problem_.empty()) return false;

  folder_ = path.parent_path();
  context.issue(command::UseFile{purpose_, path});
  return true;
}

void FileDialog::draw(const Context& context) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(40), screen.Size.x - em()), std::min(em(28), screen.Size.y - em())});
  if (!ImGui::BeginPopupModal(fmt::format("{}###file", info_of(purpose_).title).c_str(), nullptr,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  if (button(context, icons::up, false, "up a folder")) enter(folder_.parent_path());
  ImGui::SameLine();
  fitted(folder_.string(), colors().muted);
  bool chosen = draw_entries(context);

  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  chosen =
      ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
      chosen;
  if (ImGui::IsItemActive()) context.mark("file name");
  if (ImGui::IsItemEdited() && !chosen) {
    problem_.clear();
    to_replace_.clear();
  }
  fitted(problem_.empty() ? info_of(purpose_).hint : problem_,
         problem_.empty() ? colors().muted : colors().warning);
  chosen = button(context,
                  !to_replace_.empty() ? "Replace"
                  : writes()           ? "Save"
                                       : "Open",
                  true, "accept") ||
           chosen;
  if (!to_replace_.empty()) context.mark("replace");
  bool whole_folder = false;
  if (takes_folders()) {
    ImGui::SameLine();
    whole_folder = button(context, whole_folder_label, false, "this folder");
    if (whole_folder) context.issue(command::UseFile{purpose_, folder_});
  }
  ImGui::SameLine();
  const bool cancelled = button(context, "Cancel") || context.keys.has("Escape");
  if (cancelled || whole_folder || (chosen && accept(context))) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace tickscope::ui
