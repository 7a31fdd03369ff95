// The session's following of a file that another program is writing.
#include "engine/timeline/follow.h"
#include "ui/model/session.h"

namespace tickscope::ui {

void Session::follow(const std::filesystem::path& path) {
  close();
  const auto first = std::make_shared<std::promise<Recording>>();
  followed_ = first->get_future();
  followed_path_ = path;
  following_.start(
      "Waiting for " + path.filename().string(), [this, path, first](Progress& progress) -> Job::Finish {
        Warnings warnings;
        const FollowEnd end = tickscope::follow(
            path, [&](Recording recording) { first->set_value(std::move(recording)); }, warnings, progress);
        return [this, path, end, warnings] {
          for (const std::string& warning : warnings) services_.say(Message::Level::warning, warning);
          if (end == FollowEnd::finished) {
            services_.say(Message::Level::info, "The game has ended the recording.");
            return;
          }
          adopt_followed();
          take().path.clear();
          services_.say(Message::Level::warning,
                        path.string() +
                            " has been started afresh. This is the earlier run; "
                            "save it to keep it, and follow the file again to see the new one.");
        };
      });
}

void Session::adopt_followed() {
  if (!followed_.valid() || followed_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  try {
    adopt(std::make_unique<Document>(services_, followed_.get(), followed_path_, true), {});
  } catch (const std::future_error&) {
    return;  // The work ended with no frame, and says why itself.
  }
  services_.used_files.push_back(followed_path_);
  go_to_end();
}

void Session::update_following() {
  attempt([&] { following_.poll(); });
  attempt([&] { adopt_followed(); });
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
