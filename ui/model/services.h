// What every part of the view model needs from the outside, and how it speaks to the user.
#pragma once

#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"
#include "ui/model/unsaved.h"

namespace tickscope::ui {

/// A button on a message, which follows a file.
struct FollowOffer {
  std::string label;
  std::filesystem::path path;
};

struct Message {
  enum class Level : std::uint8_t { info, warning, error };
  Level level;
  std::string text;
  std::optional<FollowOffer> offer;
  std::optional<double> seconds_shown{};
};

struct Services {
  GameFactory make_game;
  UnsavedFolder unsaved;
  std::vector<Message> messages;
  std::vector<std::filesystem::path> used_files;  ///< Opened or saved, and not yet put among the recent ones.

  void say(Message::Level level, std::string text, std::optional<FollowOffer> offer = {}) {
    std::erase_if(messages, [&](const Message& message) { return message.text == text; });
    messages.push_back({level, std::move(text), std::move(offer)});
  }
  void warn(const Warnings& warnings) {
    for (const std::string& warning : warnings) say(Message::Level::warning, warning);
  }
};

}  // namespace tickscope::ui
