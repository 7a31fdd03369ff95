#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

struct Badge {
  std::string text;
  ImU32 color;
  std::string detail;
  std::optional<Tick> tick;
};

std::vector<Badge> badges_of(const Workspace& workspace, std::optional<double> share_loaded) {
  const OpenRecording& current = workspace.current();
  std::vector<Badge> badges{{shortened_text(current.name, em(20)), colors().text,
                             current.storage.saved ? current.storage.path().string() : current.name}};
  if (share_loaded) {
    badges.push_back(
        {fmt::format("still loading, {:.0f}%", std::floor(100 * std::min(*share_loaded, 0.99))),
         colors().warning,
         "You can look through the ticks that are here. Findings, marks and saving wait for the rest."});
    return badges;
  }
  if (current.match) {
    const bool sure = std::ranges::all_of(
        current.match->peers, [](const MatchPeer& peer) { return peer.link.offset_ms.has_value(); });
    badges.push_back({current.match->summary(), sure ? colors().muted : colors().warning,
                      "The Peers tab says how each clock was found."});
  }
  if (current.is_unsaved() && workspace.document.live_play() == nullptr)
    badges.push_back({"not saved", colors().warning,
                      "It is kept, and offered on the start screen, until you save or discard it."});
  if (current.storage.saved && !current.storage.saved->beside.empty()) {
    badges.push_back({"marks beside", colors().muted,
                      "Its marks are saved in " + MarksFile::path_beside(current.storage.path()).string() +
                          ". Keep the two files together."});
  }
  if (current.frames.growing) {
    badges.push_back(
        {fmt::format("{} {}", icons::record, workspace.playback.tailing() ? "live" : "following"),
         workspace.playback.tailing() ? colors().bad : colors().warning,
         "The game is still writing this file."});
    return badges;
  }
  if (workspace.document.live_play() != nullptr) {
    badges.push_back({fmt::format("{} recording", icons::record), colors().bad,
                      "Play is written to disk as it goes, in " + current.storage.unsaved.path.string()});
    return badges;
  }
  if (current.frames.ready() && !current.frames.filling() && !current.recording().ending().complete)
    badges.push_back(
        {"incomplete", colors().warning, "The recording was cut off. All that is here is good."});
  if (!current.integrity.gaps().empty()) {
    badges.push_back({fmt::format("{} lost ticks", icons::warning), colors().bad,
                      "Some ticks were left out, or are damaged. Click to go to the first.",
                      current.integrity.gaps()[0].first});
  }
  if (!current.header().replayable() && !current.match)
    badges.push_back(
        {"capture", colors().muted, "Recorded from another game, so it cannot be simulated again."});
  if (const Verification* result = current.integrity.verification();
      result != nullptr && result->divergence) {
    badges.push_back({fmt::format("{} diverges at tick {}", icons::warning, result->divergence->tick),
                      colors().bad, result->divergence->message, result->divergence->tick});
  } else if (result != nullptr && !result->ok()) {
    badges.push_back({fmt::format("{} not verified", icons::warning), colors().warning, result->stopped});
  } else if (result != nullptr) {
    badges.push_back({fmt::format("{} verified to the end", icons::check), colors().good,
                      "Simulating it again gave the same state at every tick."});
  }
  return badges;
}

std::vector<Badge> badges_of(const SceneDraft* draft) {
  if (draft == nullptr) return {};
  std::vector<Badge> badges{{shortened_text(draft->name(), em(20)), colors().text, draft->path().string()}};
  if (draft->is_unsaved())
    badges.push_back({"not saved", colors().warning,
                      "It is kept, and offered on the start screen, until you save or discard it."});
  return badges;
}

}  // namespace

void draw_status(const Context& context) {
  Session& session = context.session;
  const Workspace* workspace = session.workspace();
  const std::vector<Badge> badges =
      workspace != nullptr ? badges_of(*workspace, session.share_loaded()) : badges_of(session.draft());
  // Keeping up with live play is over in a blink, again and again, and would only flicker.
  const bool keeping_up = workspace != nullptr && (workspace->live.running() || session.follower().active());
  const JobList jobs = keeping_up ? JobList{} : session.running_jobs();
  float width = jobs.empty() ? 0 : ImGui::CalcTextSize(jobs[0]->label().c_str()).x + em(10);
  for (const Badge& badge : badges) width += ImGui::CalcTextSize(badge.text.c_str()).x + em(1.1F);
  const bool what_if = workspace != nullptr && workspace->current().shots.what_if();
  const std::string what_if_label = fmt::format("What if  {}", icons::close);
  if (what_if) width += ImGui::CalcTextSize(what_if_label.c_str()).x + em(1.5F);
  if (width == 0) return;
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - width));

  if (!jobs.empty()) {
    text(jobs[0]->label(), colors().muted);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float y = ImGui::GetWindowPos().y + ImGui::GetWindowHeight() / 2;
    for (const auto& [share, color] :
         {std::pair(1.0, colors().hovered), {std::clamp(jobs[0]->share(), 0.0, 1.0), colors().accent}}) {
      ImGui::GetWindowDrawList()->AddRectFilled(
          {at.x, y - em(0.2F)}, {at.x + em(6) * static_cast<float>(share), y + em(0.2F)}, color, em(0.2F));
    }
    ImGui::Dummy({em(6), 1});
    ImGui::BeginDisabled(jobs[0]->essential());
    if (ImGui::SmallButton(icons::close)) jobs[0]->request_stop();
    ImGui::EndDisabled();
    tooltip("Cancel");
  }
  if (what_if) {
    if (button(context, what_if_label, true, "what if badge"))
      context.workspace().current().shots.set_what_if(std::nullopt);
    tooltip("Shots are judged anew with another policy. Click to see them as they were played.");
  }
  for (const Badge& badge : badges) {
    text(badge.text, badge.color);
    tooltip(badge.detail);
    if (badge.tick && ImGui::IsItemClicked()) context.workspace().playback.seek(*badge.tick);
    ImGui::Dummy({em(0.15F), 1});
  }
}

}  // namespace tickscope::ui
