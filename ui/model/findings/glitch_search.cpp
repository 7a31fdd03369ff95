#include "ui/model/findings/glitch_search.h"

#include "engine/analysis/glitches/findings.h"

namespace tickscope::ui {

GlitchSearch::GlitchSearch(DerivedResults& results, const FrameSource& frames)
    : frames_(&frames),
      found_(results, {.label = "Looking for glitches",
                       .inputs = [this] { return inputs(); },
                       .compute = search,
                       .only_in_view = true}) {}

const FindingKind& GlitchSearch::kind() const { return glitch_kind; }

void GlitchSearch::set_thresholds(const GlitchThresholds& thresholds) {
  thresholds_ = thresholds;
  found_.invalidate();
}

const CureReport* GlitchSearch::cures_of(const Glitch& glitch) const {
  const auto found = std::ranges::find_if(cures_, [&](const auto& entry) { return entry.first == glitch; });
  return found != cures_.end() ? found->second.get() : nullptr;
}

void GlitchSearch::keep_cures(const Glitch& glitch, std::shared_ptr<const CureReport> report) {
  std::erase_if(cures_, [&](const auto& entry) { return entry.first == glitch; });
  cures_.emplace_back(glitch, std::move(report));
}

std::optional<GlitchSearch::Inputs> GlitchSearch::inputs() const {
  if (!frames_->ready() || frames_->filling()) return std::nullopt;
  // Each search starts from the beginning, so a file that grows is searched again only when it is a tenth
  // longer.
  if (const auto& searched = found_.started_on(); searched && frames_->growing) {
    const TickRange all = frames_->recording().ticks();
    const std::int64_t added = all.last - searched->frames.ticks().last;
    if (found_.running() || added * 10 < all.last - all.first) return std::nullopt;
  }
  return Inputs{*frames_->snapshot(), thresholds_};
}

GlitchSearch::Found GlitchSearch::search(const Inputs& inputs, Progress& progress) {
  const Recording recording = inputs.frames.copy();
  GlitchReport report = find_glitches(recording, inputs.thresholds, progress);
  return {
      std::make_shared<const FindingList>(findings_of(std::move(report.glitches), recording.shared_ids())),
      std::move(report.unchecked)};
}

}  // namespace tickscope::ui
