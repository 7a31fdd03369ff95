#include "sdk/cpp/c/handle.h"

#include <fmt/core.h>

#include "engine/format/printable.h"
#include "engine/model/id_table.h"
#include "engine/model/limits.h"
#include "engine/platform/text.h"

namespace tickscope::c_api {
namespace {

// Strings take the reserved ids from here on. Those below are the header's, and the one that stands for a
// failure.
constexpr tickscope_id first_text_id = INT64_MIN + 16;
constexpr tickscope_id first_own_id = INT64_MIN + (std::int64_t{1} << 32);

/// It has a fixed size so that running out of memory can be reported too.
std::array<char, 1024>& failure_text() {
  thread_local std::array<char, 1024> text{};
  return text;
}

RecorderOptions telling(RecorderOptions options, Complaints& complaints) {
  options.on_problem = [&complaints](const std::string& text) { complaints.tell(text); };
  return options;
}

}  // namespace

void Complaints::tell(const std::string& text) {
  if (callback_ == nullptr) {
    std::fprintf(stderr, "tickscope: %s\n", text.c_str());
    return;
  }
  try {
    callback_(text.c_str(), user_);
  } catch (...) {  // It may be called from a destructor.
    callback_ = nullptr;
  }
}

void Complaints::fail(Complaints* complaints, const char* call, const char* why) noexcept {
  std::array<char, 1024>& text = failure_text();
  try {
    const std::string whole = fmt::format("{}: {}", call, printable(why));
    text.at(cut_text(whole, text.size() - 1, "").copy(text.data(), text.size())) = '\0';
    if (complaints != nullptr && complaints->failed_calls_.insert(call).second) complaints->tell(whole);
  } catch (const std::exception&) {
    std::snprintf(text.data(), text.size(), "%s: out of memory", call);
  }
}

const char* Complaints::latest_failure() { return failure_text().data(); }

}  // namespace tickscope::c_api

using namespace tickscope;

tickscope_recorder::tickscope_recorder(const std::string& path, const tickscope_options& given)
    : complaints(&given),
      options(c_api::telling(c_api::options_from(given), complaints)),
      recorder(std::u8string(path.begin(), path.end()), options) {}

tickscope_id tickscope_recorder::text_id(std::string text) {
  if (const auto known = text_ids_.find(text); known != text_ids_.end()) return known->second;
  const tickscope_id id = c_api::first_text_id + std::ssize(texts_);
  texts_.push_back(text);
  text_ids_.emplace(std::move(text), id);
  return id;
}

GameKey tickscope_recorder::key(const char* name, tickscope_id id) const {
  if (id >= c_api::first_own_id) return id;
  if (id < c_api::first_text_id || id - c_api::first_text_id >= std::ssize(texts_))
    c_api::refuse(name, "is a reserved value, and not one from this recorder's tickscope_text_id");
  return texts_[id - c_api::first_text_id];
}

BodyId tickscope_recorder::body(const char* name, tickscope_id id) {
  // Most ids are their own numbers, and a game passes each at every tick.
  if (id >= 0 && id < IdTable::first_alias) return BodyId{static_cast<std::uint32_t>(id)};
  return recorder.id_for(key(name, id));
}

BodyId tickscope_recorder::present(const char* name, tickscope_id id) {
  const BodyId found = body(name, id);
  if (frames.frame().def_of(found) == nullptr)
    throw InputError(fmt::format("there is no body {}; call tickscope_spawn first", key(name, id).text));
  return found;
}

FrameBuilder& tickscope_recorder::edit() {
  edited_ = true;
  return frames;
}

void tickscope_recorder::need_frame() const {
  if (!has_frame) throw InputError("there is no frame yet; call tickscope_frame first");
}

void tickscope_recorder::sync() {
  if (!has_frame) return;
  respawned = false;
  if (std::exchange(edited_, false)) recorder.write(frames.frame());
}

void tickscope_recorder::check() const {
  if (!recorder.error().empty()) throw c_api::Reported(recorder.error());
}

void tickscope_recorder::begin(Tick tick) {
  const Frame& frame = frames.frame();
  if (has_frame && tick < frame.tick) {
    throw InputError(
        fmt::format("tick {} comes after tick {}; to go back, call tickscope_rollback", tick, frame.tick));
  }
  if (has_frame && tick == frame.tick) return;
  sync();
  if (has_frame && !restoring_ && options.peer.role != PeerRole::server) {
    past_.push_back({.tick = frame.tick, .layout = frame.layout, .states = frame.states});
    while (past_.size() > 1 && past_[1].tick <= tick - limits::reorder_ticks) past_.pop_front();
  }
  frames.begin(tick, now_ms.value_or(steady_ms(tick, options.tick_hz)));
  has_frame = edited_ = true;
  restoring_ = false;
  sync();
}

void tickscope_recorder::go_back(Tick tick) {
  need_frame();
  if (options.peer.role == PeerRole::server)
    throw InputError("only a client or a peer can roll back; set the role in the options");
  sync();
  if (!recorder.rollback(tick)) {
    check();
    throw c_api::Reported(
        fmt::format("tick {} is not one of the last {} that were recorded", tick, limits::reorder_ticks));
  }
  if (!std::exchange(restoring_, true)) past_.push_back(frames.frame());
  while (past_.size() > 1 && past_.back().tick > tick) past_.pop_back();
  frames = FrameBuilder(past_.back());
  frames.begin(tick, 0);
}
