// Makes a replay from the current one in the background, and lists it beside that.
#pragma once

#include "ui/model/session.h"
#include "ui/model/start_at.h"

namespace tickscope::ui {

/// `write` runs on another thread, and returns a sentence on what it made. The result opens at `start`.
void add_side_replay(Session& session, const std::string& job, const std::string& name, const StartAt& start,
                     std::function<std::string(const std::filesystem::path&, Progress&)> write);

}  // namespace tickscope::ui
