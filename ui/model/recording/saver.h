// Saves recordings where the user asks, and rescues one whose file no longer holds it.
#pragma once

#include "ui/model/recording/open_recording.h"
#include "ui/model/services.h"

namespace tickscope::ui {

/// It does one thing at a time, in the background. Methods throw InputError or FileError, with a message for
/// the user.
class Saver {
 public:
  explicit Saver(Services& services) : services_(&services) {}

  /// To the recording's own file it saves only the marks. Anywhere else it writes all that it holds.
  void save(const RecordingRef& open, const std::filesystem::path& path);
  /// Rescues the recording if another run has taken its file's place. It is cheap while the file is
  /// unchanged.
  void check_file(const RecordingRef& open);
  /// For a recording whose file no longer holds it. It goes to the unsaved folder, and the user is told
  /// `what_happened` to the file.
  void rescue(const RecordingRef& open, const std::string& what_happened);

  void update();
  /// Waits for what is being written, and drops any check of a file.
  void finish();
  void list_jobs(JobList& jobs) { jobs.insert(jobs.end(), {&writing_, &checking_}); }

 private:
  void save_marks_of(const RecordingRef& open);
  void report(MarksOutcome outcome, const std::filesystem::path& path) const;
  void save_whole(const RecordingRef& open, const std::filesystem::path& path);

  Services* services_;
  Job writing_;
  Job checking_{true};  ///< Cancelled, it would only start again.
};

}  // namespace tickscope::ui
