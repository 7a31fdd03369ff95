#include "ui/model/body_names.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/model/limits.h"
#include "ui/model/changed.h"

namespace tickscope::ui {

BodyNames::BodyNames(const Document& document, const ShownFrames& shown)
    : document_(&document),
      shown_(&shown),
      sample_(results_, {.label = "Reading the names",
                         .inputs =
                             [this] {
                               const FrameSource& frames = document_->current()->frames;
                               const bool grows = frames.growing || frames.filling() ||
                                                  document_->current()->loading() ||
                                                  document_->live_play() != nullptr;
                               return grows ? std::nullopt : frames.snapshot();
                             },
                         .compute = take_sample,
                         .merge = [this](Sample& sample) { namesakes_.add(sample.namesakes); }}) {}

BodyNames::Sample BodyNames::take_sample(const RecordingSnapshot& frames, Progress& progress) {
  constexpr int steps = 16;
  const Recording recording = frames.copy();
  const TickRange all = recording.ticks();
  Sample sample;
  for (int i = 0; i <= steps; ++i) {
    progress.report(i, steps);
    const Frame frame =
        recording.foreground(i == steps ? all.last : all.first + (all.last - all.first) / steps * i);
    recording.forget_older_chunks();
    sample.namesakes.add(*frame.layout);
    for_each_body(frame, [&](const LayoutBody& body, const BodyState&) {
      if (!body.def->name.empty()) sample.names.try_emplace(body.id, body.def->name);
    });
  }
  return sample;
}

void BodyNames::update() {
  if (changed(seen_, shown_->frame().layout)) namesakes_.add(*seen_);
  if (changed(played_in_, document_->current()->index.input_ticks())) find_played();
  results_.update();
}

void BodyNames::find_played() {
  const OpenRecording& current = *document_->current();
  played_.clear();
  if (!current.header().replayable()) return;
  const Tick for_ever{limits::tick};
  const std::int64_t journey =
      std::llround(current.header().tick_hz);  // Its last shots may still be on their way.
  for (const auto& [tick, actions] : current.notes().inputs.by_tick()) {
    for (const Action& action : actions) {
      if (action.verb != "control" && action.verb != "release") continue;
      const auto body = action.params.values().find("body");
      const double* number =
          body != action.params.values().end() ? std::get_if<double>(&body->second) : nullptr;
      if (number == nullptr || !(*number >= 0 && *number <= UINT32_MAX)) continue;
      const BodyId id{static_cast<std::uint32_t>(*number)};
      const bool held = played_.contains(id) && played_[id].back().last == for_ever;
      if (action.verb == "control" && !held) played_[id].push_back({tick, for_ever});
      if (action.verb == "release" && held) played_[id].back().last = tick + journey;
    }
  }
}

bool BodyNames::is_you(BodyId id, Tick tick) const {
  const auto played = played_.find(id);
  return id == claimed ||
         (played != played_.end() &&
          std::ranges::any_of(played->second, [&](const TickRange& ticks) { return ticks.contains(tick); }));
}

std::string BodyNames::of(BodyId id, std::string_view name) const {
  const std::string written = document_->current()->recording().ids().text(id);
  return name.empty()              ? "body " + written
         : namesakes_.shared(name) ? name_with_id(name, written)
                                   : std::string(name);
}

std::string BodyNames::of(BodyId id) const {
  if (const BodyDef* def = shown_->frame().def_of(id)) return namesakes_.label(*def);
  const Sample* sample = sample_.latest();
  return of(id, sample != nullptr && sample->names.contains(id) ? sample->names.at(id) : "");
}

std::string BodyNames::of(JointId id) const {
  const std::string written = document_->current()->recording().ids().text(id);
  const JointDef* joint = shown_->frame().layout->find(id);
  if (joint == nullptr) return "joint " + written;
  return joint->name.empty() ? fmt::format("{} joint {}", name_of(joint->type), written)
                             : fmt::format("{} (joint {})", joint->name, written);
}

}  // namespace tickscope::ui
