#include "ui/model/plots.h"

namespace tickscope::ui {

Plots::Plots(const Document& document, const Comparer& comparer, const Screens& screens)
    : document_(&document),
      comparer_(&comparer),
      screens_(&screens),
      reading_(results_, {.label = "Reading the plots",
                          .inputs = [this] { return inputs(); },
                          .compute = catch_up,
                          .if_inputs_change = IfInputsChange::finish_first,
                          .merge = [this](std::vector<Series>& read) { set(std::move(read)); }}),
      other_(results_, {.label = "Reading the plots",
                        .inputs = [this] { return other_inputs(); },
                        .compute = read_other}) {}

std::vector<Plotted> Plots::all_pinned() const {
  std::vector<Plotted> all(series().size());
  std::ranges::transform(series(), all.begin(), &Series::what);
  return all;
}

void Plots::set_pinned(const std::vector<Plotted>& all) {
  std::vector<Series> next;
  for (const Plotted& what : all) {
    const auto known = std::ranges::find(series(), what, &Series::what);
    if (next.size() < most) next.push_back(known != series().end() ? *known : Series(what));
  }
  set(std::move(next));
  reading_.invalidate();
}

void Plots::read_again() {
  const std::vector<Plotted> all = all_pinned();
  set({});
  set_pinned(all);
}

std::optional<Plots::Inputs> Plots::inputs() const {
  const auto frames = series().empty() ? std::nullopt : document_->current()->frames.snapshot();
  if (!frames) return std::nullopt;
  return Inputs{*frames, {series_}};
}

std::vector<Series> Plots::catch_up(const Inputs& inputs, Progress& progress) {
  const Recording recording = inputs.frames.copy();
  std::vector<Series> all = *inputs.so_far.value;
  for (Series& each : all) each.catch_up(recording, progress);
  return all;
}

std::optional<Plots::Other> Plots::other() const {
  const OpenRecording& current = *document_->current();
  if (const RecordingRef other = comparer_->other() ? comparer_->other() : current.parent.lock()) {
    const auto frames = other->frames.filling() ? std::nullopt : other->frames.snapshot();
    if (!frames || other->header().tick_hz != current.header().tick_hz) return std::nullopt;
    return Other{other->name, nullptr, *frames, other->recording().shared_ids()};
  }
  const MatchPeer* peer = screens_->chosen();
  if (peer == nullptr || screens_->mode == Screens::Mode::hidden || current.frames.growing)
    return std::nullopt;
  return Other{peer->name, peer, current.match.frames_of(*peer), peer->recording.shared_ids()};
}

std::optional<Plots::OtherInputs> Plots::other_inputs() const {
  const std::optional<Other> log = series().empty() ? std::nullopt : other();
  if (!log) return std::nullopt;
  OtherInputs inputs{log->frames, {}};
  for (const Series& each : series()) {
    if (const auto same = each.what().in_log(document_->current()->recording().ids(), *log->ids))
      inputs.wanted.emplace_back(each.what(), *same);
  }
  return inputs;
}

Plots::OtherSeries Plots::read_other(const OtherInputs& inputs, Progress& progress) {
  const Recording recording = inputs.frames.copy();
  OtherSeries all;
  for (const auto& [pinned, same] : inputs.wanted) {
    Series series(same);
    series.catch_up(recording, progress);
    if (series.has_text() || !series.extent(recording.ticks()).empty())
      all.emplace_back(pinned, std::move(series));
  }
  return all;
}

const Series* Plots::beside(const Plotted& what) const {
  const std::optional<Other> log = other();
  if (!log || other_.current() == nullptr || other_.started_on()->frames != log->frames) return nullptr;
  const auto found = std::ranges::find(*other_.current(), what, &OtherSeries::value_type::first);
  return found != other_.current()->end() ? &found->second : nullptr;
}

}  // namespace tickscope::ui
