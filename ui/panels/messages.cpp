#include "ui/panels/messages.h"

#include <fmt/core.h>

#include "ui/panels/widgets.h"

namespace tickscope::ui {

void Messages::draw(const Context& context, double seconds) {
  constexpr double least_seconds = 3;
  constexpr double letters_a_second = 18;
  constexpr std::size_t most_shown = 4;
  std::vector<Message>& messages = context.session.services().messages;
  const auto is_info = [](const Message& message) { return message.level == Message::Level::info; };
  for (Message& message : messages)
    message.seconds_shown = message.seconds_shown ? *message.seconds_shown + seconds : 0;
  std::erase_if(messages, [&](const Message& message) {
    return is_info(message) &&
           message.seconds_shown >
               std::max(least_seconds, static_cast<double>(message.text.size()) / letters_a_second);
  });
  fading_ = std::ranges::any_of(messages, is_info);
  if (messages.empty()) return;

  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos({screen.GetCenter().x, screen.WorkPos.y + em(3)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colors().raised);
  ImGui::PushStyleColor(ImGuiCol_Border, colors().muted);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin("messages", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  std::optional<FollowOffer> offer;
  ImGui::PushTextWrapPos(std::min(em(34), screen.Size.x - em(3)));
  for (std::size_t i = messages.size() - std::min(messages.size(), most_shown); i < messages.size(); ++i) {
    const Message& message = messages[i];
    text(is_info(message) ? icons::check : icons::warning, is_info(message) ? colors().good
                                                           : message.level == Message::Level::error
                                                               ? colors().bad
                                                               : colors().warning);
    ImGui::SameLine();
    text(message.text.substr(0, 600));
    if (message.text.size() > 600) tooltip(message.text.substr(0, 4000));
    if (message.offer) offer = message.offer;
  }
  ImGui::PopTextWrapPos();
  if (offer) {
    if (button(context, offer->label, true, "follow offer"))
      context.issue(command::UseFile{FilePurpose::follow, offer->path});
    ImGui::SameLine();
  }
  if (!std::ranges::all_of(messages, is_info) &&
      button(context,
             messages.size() > most_shown ? fmt::format("Next ({} more)", messages.size() - most_shown)
                                          : "Dismiss",
             !offer, "dismiss")) {
    messages.resize(messages.size() - std::min(messages.size(), most_shown));
  }
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
}

}  // namespace tickscope::ui
