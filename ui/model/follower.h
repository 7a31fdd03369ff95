// Follows a file or a folder that other programs are writing, and keeps its document up with it.
#pragma once

#include "ui/model/document.h"

namespace tickscope::ui {

class Follower {
 public:
  /// Makes the document, once the file has a first frame.
  using Open = std::function<Document&(const LoadedFile&)>;

  Follower(Services& services, Open open) : services_(&services), open_(std::move(open)) {}

  /// It need not exist yet. A name with no extension is then taken for a folder's.
  void start(const std::filesystem::path& path);
  /// The document stays open, with what has come so far.
  void stop() { job_.cancel(); }
  /// Stops, and lets go of the document. Call it before that is closed.
  void reset();
  bool active() const { return job_.running(); }

  void update();
  /// Only the wait for the file is work in progress. Following it may never end.
  void list_jobs(JobList& jobs);

 private:
  struct Found;
  void start_on_file(const std::filesystem::path& path);
  void start_on_folder(const std::filesystem::path& folder);
  void take_in_found();
  void take_in_match(Match match, bool ended);
  /// Null unless the document is open and its file still grows.
  OpenRecording* growing_recording() const;

  Services* services_;
  Open open_;
  Document* document_ = nullptr;
  std::shared_ptr<Found> found_;
  Job job_;
};

}  // namespace tickscope::ui
