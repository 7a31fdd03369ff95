// An open recording with its branches, and the live play that may be extending one of them.
#pragma once

#include "engine/timeline/branch.h"
#include "ui/model/live_play.h"
#include "ui/model/take.h"
#include "ui/model/unsaved.h"

namespace tickscope::ui {

struct Message {
  enum class Level : std::uint8_t { info, warning, error };
  Level level;
  std::string text;
};

/// What every part of the view model needs from the outside.
struct Services {
  GameFactory make_game;
  UnsavedFolder unsaved;
  std::vector<Message> messages;
  std::vector<std::filesystem::path> used_files;  ///< Opened or saved, and not yet put among the recent ones.

  void say(Message::Level level, std::string text) {
    if (std::ranges::find(messages, text, &Message::text) == messages.end())
      messages.push_back({level, std::move(text)});
  }
};

/// Methods throw InputError or FileError, with a message for the user, when they cannot do as asked.
class Document {
 public:
  /// Starts simulating an inputs-only replay, and verifying any other, unless it is still `growing`.
  Document(Services& services, const Recording& opened, const std::filesystem::path& path,
           bool growing = false);
  /// Starts live play.
  Document(Services& services, const Scene& scene, const std::string& name);
  /// Has bots play for this many ticks in the background.
  Document(Services& services, const Scene& scene, const std::string& name, Tick last);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// A take of a recording that was opened. It refers to `services`.
  static std::shared_ptr<Take> open_take(Services& services, const Recording& opened,
                                         const std::filesystem::path& path, bool growing = false);

  void update();
  const std::vector<std::shared_ptr<Take>>& takes() const { return takes_; }
  const std::shared_ptr<Take>& current() const { return current_; }
  /// Stops any live play first.
  void switch_to(std::shared_ptr<Take> take);
  std::vector<Job*> jobs();

  /// Null unless the current take is being played.
  LivePlay* live() const { return live_.get(); }
  void stop_recording();
  /// Ends live play without writing any more, after a write has failed.
  void abandon_recording();

  /// Empty if a branch can be made now, and otherwise why not.
  std::string branch_obstacle() const;
  /// A branch of the current take with other inputs, simulated in the background.
  void branch(const InputLog& inputs, const std::string& name);
  /// A branch that becomes live at this tick, once it has been simulated that far. Then `started` is called.
  void take_over(Tick tick, std::function<void()> started);
  /// Sets the newest branch aside. It can be brought back until the document is closed.
  void undo();
  void redo();
  bool can_redo() const { return !undone_.empty(); }
  void save(const std::filesystem::path& path);

 private:
  UnsavedFolder::Claim claim_file(const std::string& stem);
  std::shared_ptr<Take> add_branch(const std::string& name, Recording recording,
                                   const UnsavedFolder::Claim& claim, Tick fork);
  std::shared_ptr<TimeMachine> machine();

  Services* services_;
  std::vector<std::shared_ptr<Take>> takes_;
  std::vector<std::shared_ptr<Take>> undone_;
  std::shared_ptr<Take> current_;
  std::shared_ptr<TimeMachine> machine_;
  std::unique_ptr<LivePlay> live_;
  Job taking_over_, saving_;
};

}  // namespace tickscope::ui
