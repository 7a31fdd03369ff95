#include "ui/model/background/job.h"

#include <future>

namespace tickscope::ui {

struct Job::Run {
  Progress progress;
  std::future<Finish> result;  ///< Its destructor waits for the work, so it must go before `progress`.
};

Job::Job(bool essential) : essential_(essential) {}

Job::~Job() { cancel(); }

void Job::start(std::string label, Work work) {
  cancel();
  label_ = std::move(label);
  auto run = std::make_unique<Run>();
  run->result = std::async(std::launch::async, std::move(work), std::ref(run->progress));
  run_ = std::move(run);
}

void Job::cancel() {
  request_stop();
  run_.reset();
}

void Job::request_stop() {
  if (run_) run_->progress.cancel();
}

void Job::poll() {
  if (!run_ || run_->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  const std::unique_ptr<Run> run = std::move(run_);
  try {
    if (const Finish finish = run->result.get()) finish();
  } catch (const Cancelled&) {
    return;  // It stopped, as it was asked to.
  }
}

void Job::finish() {
  while (run_) {
    run_->result.wait();
    poll();
  }
}

double Job::share() const { return run_ ? run_->progress.share() : 0; }

}  // namespace tickscope::ui
