// The session's following of a file that another program is writing.
#include <mutex>

#include "engine/platform/folders.h"
#include "engine/store/follow.h"
#include "ui/model/session.h"

namespace tickscope::ui {

/// What the thread that follows has found so far.
struct Session::Followed {
  std::mutex mutex;
  std::optional<Opened> opened;  ///< Until it becomes the document.
  Warnings warnings;
  FileVersion version;
};

void Session::follow(const std::filesystem::path& file) {
  const std::filesystem::path path(file.native());  // `file` may belong to the document that closes here.
  close();
  if (const std::string warning = temporary_folder().warning; !warning.empty()) services_.warn({warning});
  followed_ = std::make_shared<Followed>();
  const auto ready = [path, followed = followed_](const File& source, Recording recording) {
    const std::scoped_lock lock(followed->mutex);
    followed->opened =
        Opened::copied(path, source, followed->version, std::move(recording), followed->warnings);
  };
  const auto grew = [followed = followed_](const FileVersion& version) {
    const std::scoped_lock lock(followed->mutex);
    followed->version = version;
  };
  following_.start("Waiting for " + path.filename().string(),
                   [this, path, ready, grew](Progress& progress) -> Job::Finish {
                     Warnings warnings;
                     const FollowEnd end = tickscope::follow(path, {ready, grew}, warnings, progress);
                     return [this, end, warnings] {
                       take_in_followed();
                       take().stop_growing(services_.make_game);
                       services_.warn(warnings);
                       if (end == FollowEnd::finished) {
                         services_.say(Message::Level::info, "The game has ended the recording.");
                       } else {
                         document_->rescue_original(end == FollowEnd::shortened
                                                        ? "has been cut short or started afresh"
                                                        : "has been started afresh");
                       }
                     };
                   });
}

void Session::take_in_followed() {
  if (!followed_) return;
  const std::scoped_lock lock(followed_->mutex);
  if (const auto opened = std::exchange(followed_->opened, std::nullopt)) {
    adopt(std::make_unique<Document>(services_, *opened, true), {});
    services_.used_files.push_back(take().path());
    services_.warn(followed_->warnings);
    opened->announce(services_);
    go_to_end();
  }
  if (!document_ || !take().growing || !take().saved) return;
  take().saved->version = followed_->version;
  take().saved->outgrown = false;
}

void Session::update_following() {
  attempt([&] { following_.poll(); });
  attempt([&] { take_in_followed(); });
  if (!document_ || !take().growing) return;
  if (!following_.running()) attempt([&] { take().stop_growing(services_.make_game); });
  tailing_ = tailing_ && playhead.direction() > 0;
  // Ticks arrive in bursts. Playing just behind them is smoother than jumping to each burst's end.
  const std::int64_t second = std::llround(header().tick_hz) + 1;
  if (tailing_ && ticks().last - playhead.tick() > second) playhead.follow(ticks().last - second / 2);
}

void Session::go_to_end() {
  seek(ticks().last);
  tailing_ = take().growing;
  if (tailing_) playhead.play(1);
}

}  // namespace tickscope::ui
