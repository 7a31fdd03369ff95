#include "engine/platform/signals.h"

#include <pthread.h>
#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <map>

#include "engine/platform/output_file.h"

namespace tickscope {
namespace {

// A signal handler can reach nothing but globals, and may do little more than post a semaphore.
sem_t woken;
std::atomic<int> caught = 0;

std::map<int, struct sigaction> actions_before;

void on_signal(int number) {
  caught = number;
  sem_post(&woken);
}

void respond_to(int number) {
  if (!GracefulStop::request() && actions_before.at(number).sa_handler == SIG_DFL) {
    PartialPath::remove_all_for_exit();
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

constexpr int end_of_watch = -1;

void watch() {
  while (true) {
    if (sem_wait(&woken) != 0) continue;
    const int number = caught.exchange(0);
    if (number == end_of_watch) return;
    if (number != 0) respond_to(number);
  }
}

}  // namespace

SignalWatch::SignalWatch() {
  std::signal(SIGXFSZ, SIG_IGN);
  sem_init(&woken, 0, 0);
  struct sigaction ours{};
  ours.sa_handler = on_signal;
  ours.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_DFL && (before.sa_handler != SIG_IGN || number == SIGHUP)) continue;
    actions_before[number] = before;
    sigaction(number, &ours, nullptr);
  }
  watcher_ = std::thread(watch);
}

SignalWatch::~SignalWatch() {
  for (const auto& [number, before] : actions_before) sigaction(number, &before, nullptr);
  while (caught != 0) std::this_thread::yield();  // A signal that came at the last moment still counts.
  on_signal(end_of_watch);
  watcher_.join();
  actions_before.clear();
  sem_destroy(&woken);
}

void block_signals_on_this_thread() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

}  // namespace tickscope
