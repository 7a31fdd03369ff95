#include "ui/model/services.h"

namespace tickscope::ui {

void Services::say(Message::Level level, std::string text, std::optional<FollowOffer> offer) {
  std::erase_if(messages, [&](const Message& message) { return message.text == text; });
  messages.push_back({level, std::move(text), std::move(offer)});
}

void Services::warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) say(Message::Level::warning, warning);
}

void Services::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    say(Message::Level::error, error.what());
  }
}

void Services::note_used(const std::filesystem::path& file) const {
  if (on_file_used) on_file_used(file);
}

}  // namespace tickscope::ui
