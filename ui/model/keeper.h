// Puts takes on disk: where the user saves them, and in the unsaved folder until then.
#pragma once

#include "ui/model/services.h"
#include "ui/model/take.h"

namespace tickscope::ui {

/// It does one thing at a time, in the background. Methods throw InputError or FileError, with a message for
/// the user.
class Keeper {
 public:
  explicit Keeper(Services& services) : services_(&services) {}

  /// A new file in the unsaved folder, or else a temporary one and a warning.
  UnsavedFolder::Claim claim_file(const std::string& stem) const;
  /// To the take's own file it saves only the marks. Anywhere else it writes all that the take holds.
  void save(const std::shared_ptr<Take>& take, const std::filesystem::path& path);
  /// Rescues the take if another run has taken its file's place. It is cheap while the file is unchanged.
  void check_file(const std::shared_ptr<Take>& take);
  /// For a take whose file no longer holds it. It goes to the unsaved folder, and the user is told
  /// `what_happened` to the file.
  void rescue(const std::shared_ptr<Take>& take, const std::string& what_happened);
  /// For a take that is being closed. All that no saved file holds is left in the unsaved folder.
  void put_away(Take& take);
  /// Deletes its file in the unsaved folder.
  static void discard(Take& take);

  Job& job() { return job_; }
  Job& comparing() { return comparing_; }

 private:
  void save_marks_of(const std::shared_ptr<Take>& take);
  void report(MarksOutcome outcome, const std::filesystem::path& path) const;
  void save_whole(const std::shared_ptr<Take>& take, const std::filesystem::path& path);

  Services* services_;
  Job job_;
  Job comparing_{true};  ///< Cancelled, it would only start again.
};

}  // namespace tickscope::ui
