// What stands behind a `tickscope_recorder*`, and the guard that keeps exceptions from a C caller.
#pragma once

#include <deque>
#include <set>
#include <unordered_map>

#include "sdk/cpp/c/arguments.h"

namespace tickscope::c_api {

/// Passes each problem on once.
class Complaints {
 public:
  explicit Complaints(const tickscope_options* options)
      : callback_(options != nullptr ? options->on_problem : nullptr),
        user_(options != nullptr ? options->user : nullptr) {}

  void tell(const std::string& text);
  /// Keeps the reason for `tickscope_error`. With `complaints`, it is also told if this call's first.
  static void fail(Complaints* complaints, const char* call, const char* why) noexcept;
  static const char* latest_failure();

 private:
  void (*callback_)(const char*, void*);
  void* user_;
  std::set<const char*> failed_calls_;
};

/// The recorder has given the reason already.
struct Reported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tickscope::c_api

struct tickscope_recorder {  // NOLINT(readability-identifier-naming)
  tickscope_recorder(const std::string& path, const tickscope_options& given);

  tickscope_id text_id(std::string text);
  tickscope::GameKey key(const char* name, tickscope_id id) const;
  tickscope::BodyId body(const char* name, tickscope_id id);
  /// Refuses a body that does not exist.
  tickscope::BodyId present(const char* name, tickscope_id id);
  /// The frame, to be changed.
  tickscope::FrameBuilder& edit();
  void need_frame() const;
  void begin(tickscope::Tick tick);
  void go_back(tickscope::Tick tick);
  /// Gives the recorder the frame as it now is.
  void sync();
  /// Throws Reported if an error has stopped the recording.
  void check() const;

  tickscope::c_api::Complaints complaints;
  tickscope::RecorderOptions options;
  tickscope::Recorder recorder;
  tickscope::FrameBuilder frames;
  std::optional<double> now_ms;
  bool has_frame = false;
  bool respawned = false;  ///< Since the last `sync`, so that the recorder may know another body by an id.

 private:
  bool edited_ = false;
  bool restoring_ = false;
  std::deque<tickscope::Frame> past_;  ///< What a rollback may go back to.
  std::vector<std::string> texts_;
  std::unordered_map<std::string, tickscope_id> text_ids_;
};

namespace tickscope::c_api {

/// Runs one call of the interface, and gives its result.
template <class Work>
int guarded(const char* call, tickscope_recorder* rec, Work&& work) noexcept {
  Complaints* complaints = rec != nullptr ? &rec->complaints : nullptr;
  try {
    if (rec == nullptr) refuse("the recorder", "is null");
    work(*rec);
    return 0;
  } catch (const Reported& error) {
    Complaints::fail(nullptr, call, error.what());
  } catch (const std::exception& error) {
    Complaints::fail(complaints, call, error.what());
  } catch (...) {
    Complaints::fail(nullptr, call, "on_problem threw an exception");
  }
  return -1;
}

}  // namespace tickscope::c_api
