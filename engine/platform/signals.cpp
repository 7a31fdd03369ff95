#include "engine/platform/signals.h"

#include <mutex>

namespace tickscope {
namespace {

std::mutex stop_mutex;
std::function<void()> graceful_stop;

}  // namespace

GracefulStop::GracefulStop(std::function<void()> stop) {
  const std::scoped_lock lock(stop_mutex);
  graceful_stop = std::move(stop);
}

GracefulStop::~GracefulStop() {
  const std::scoped_lock lock(stop_mutex);
  graceful_stop = nullptr;
}

bool GracefulStop::request() {
  const std::scoped_lock lock(stop_mutex);
  if (graceful_stop) graceful_stop();
  return graceful_stop != nullptr;
}

}  // namespace tickscope
