// What every part of the view model needs from the outside, and how it speaks to the user.
#pragma once

#include "tickscope/game/game.h"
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
  /// Called with each file that is opened or saved.
  std::function<void(const std::filesystem::path&)> on_file_used;

  void say(Message::Level level, std::string text, std::optional<FollowOffer> offer = {});
  void warn(const Warnings& warnings);
  /// Runs `work`, and turns what it throws into a message.
  void attempt(const std::function<void()>& work);
  void note_used(const std::filesystem::path& file) const;
};

}  // namespace tickscope::ui
