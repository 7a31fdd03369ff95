#include "ui/model/plots.h"

namespace tickscope::ui {

Plots::Plots(const Document& document)
    : document_(&document),
      reading_(results_, {.label = "Reading the plots",
                          .inputs = [this] { return inputs(); },
                          .compute = catch_up,
                          .if_inputs_change = IfInputsChange::finish_first,
                          .merge = [this](std::vector<Series>& read) { set(std::move(read)); }}) {}

void Plots::toggle(Plotted what) {
  std::vector<Series> all = series();
  if (const auto found = std::ranges::find(all, what, &Series::what); found != all.end()) {
    all.erase(found);
  } else {
    if (all.size() == most) all.erase(all.begin());
    all.emplace_back(std::move(what));
  }
  set(std::move(all));
  reading_.invalidate();
}

void Plots::read_again() {
  std::vector<Series> blank;
  for (const Series& each : series()) blank.emplace_back(each.what());
  set(std::move(blank));
  reading_.invalidate();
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

}  // namespace tickscope::ui
