#include "ui/panels/palette.h"

#include <fmt/core.h>

#include <charconv>
#include <sstream>

#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

constexpr int shown_rows = 12;

struct Entry {
  std::string label;
  std::string keys;
  std::function<void()> run;
};

/// Whether the text holds every word of the query.
bool matches(const std::string& text, const std::string& query) {
  std::istringstream words(query);
  for (std::string word; words >> word;) {
    if (!contains_text(text, word)) return false;
  }
  return true;
}

void add_places(const Context& context, std::int64_t number, std::vector<Entry>& entries) {
  Workspace& workspace = context.workspace();
  if (workspace.document.ticks().contains(Tick{number}))
    entries.push_back({fmt::format("Go to tick {}", number), "",
                       [&workspace, number] { workspace.playback.seek(Tick{number}); }});
  const ShotAnalysis& shots = workspace.current().shots;
  const auto index = number <= UINT32_MAX ? shots.findings()->index_of(number) : std::nullopt;
  if (!index) return;
  entries.push_back({fmt::format("Go to shot {}", number), "",
                     [&workspace, &shots, index] { workspace.selection.select(shots, *index); }});
}

std::vector<Entry> entries_for(const Context& context, const std::string& query) {
  std::vector<Entry> entries;
  std::int64_t number = 0;
  const char* end = query.data() + query.size();
  const char* digits = query.data() + std::min(query.find_first_of("0123456789"), query.size());
  if (context.has_document() && std::from_chars(digits, end, number).ec == std::errc{}) {
    add_places(context, number, entries);
    const std::string words(query.data(), digits);
    std::erase_if(entries, [&](const Entry& entry) { return !matches(entry.label, words); });
  }
  const auto offer = [&](Entry entry) {
    if (matches(entry.label, query) || (query.size() > 3 && contains_text(entry.keys, query)))
      entries.push_back(std::move(entry));
  };
  for (const UserCommand& command : user_commands()) {
    if (command.is_separator() || command.id == "palette" || !command.is_enabled(context)) continue;
    offer({command.menu + ": " + command.label_now(context), command.keys_text(),
           [&] { run_command(context, command.id); }});
  }
  if (context.has_document()) {
    for (const FindingSource* source : context.workspace().current().finding_sources) {
      if (source->applies())
        offer({fmt::format("List: {}", source->kind().plural), "",
               [&context, source] { context.issue(command::ShowFindings{&source->kind()}); }});
    }
  }
  for (const std::string& path : context.view.settings.recent)
    offer({"Recent: " + path, "",
           [&context, path] { context.issue(command::UseFile{FilePurpose::open, path}); }});
  for (const BundledScene& scene : context.catalog.scenes())
    offer({"Demo: " + scene.title, scene.name,
           [&] { context.issue(command::RunScene{scene.name, scene.title}); }});
  return entries;
}

}  // namespace

void CommandPalette::open(const Context& context) {
  *this = {};
  ImGui::OpenPopup("palette");
  if (context.has_document() && context.workspace().live.running()) context.workspace().playback.pause();
}

void CommandPalette::draw(const Context& context) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos({screen.GetCenter().x, screen.WorkPos.y + em(2)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(38), screen.Size.x - em()), 0});
  if (!ImGui::BeginPopup("palette")) return;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string before = query_;
  const bool entered = text_box("##query", "A command, a demo, or the number of a tick or a shot", query_);
  if (ImGui::IsItemActive()) context.mark("palette query");

  const std::vector<Entry> entries = entries_for(context, query_);
  const auto count = static_cast<int>(entries.size());
  const int wheel = static_cast<int>(std::lround(ImGui::GetIO().MouseWheel));
  chosen_ += (context.keys.has("Down") ? 1 : 0) - (context.keys.has("Up") ? 1 : 0) - wheel;
  chosen_ = query_ != before ? 0 : std::max(std::min(chosen_, count - 1), 0);
  bool done = entered && count > 0;
  const int first = std::max(0, chosen_ - shown_rows + 1);
  for (int i = first; i < std::min(count, first + shown_rows); ++i) {
    if (row(i, "", i == chosen_)) {
      chosen_ = i;
      done = true;
    }
    ImGui::SameLine(0, 0);
    fitted(entries[i].label, colors().text, ImGui::GetContentRegionAvail().x - em(10));
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(entries[i].keys.c_str()).x);
    text(entries[i].keys, colors().muted);
  }
  if (count == 0) text("Nothing matches. Try fewer words.", colors().muted);
  if (done) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (done) entries[chosen_].run();
}

}  // namespace tickscope::ui
