#include "ui/model/comparer.h"

namespace tickscope::ui {

Comparer::Comparer(Services& services, const Document& document, const LiveRunner& live)
    : services_(&services),
      document_(&document),
      live_(&live),
      compared_(results_,
                {.label = "Comparing", .inputs = [this] { return inputs(); }, .compute = compare_pair}) {}

void Comparer::compare_with(RecordingRef other) {
  compared_.clear();
  other_ = other != document_->current() ? std::move(other) : nullptr;
}

void Comparer::compare_with_file(const std::filesystem::path& path) {
  opening_.start("Opening " + path.filename().string(),
                 [this, path, unsaved = services_->unsaved](Progress& progress) -> Job::Finish {
                   Warnings warnings;
                   const LoadedFile file =
                       LoadedFile::read(path, File::open(path), unsaved, warnings, progress);
                   return [this, warnings, file] {
                     compare_with(std::make_shared<OpenRecording>(file, services_->make_game));
                     services_->warn(warnings);
                   };
                 });
}

void Comparer::update() {
  opening_.poll();
  if (owns_other()) other_->update();
  results_.update();
}

void Comparer::list_jobs(JobList& jobs) {
  jobs.push_back(&opening_);
  results_.list_jobs(jobs);
  if (owns_other()) other_->list_jobs(jobs);
}

std::span<const ErrorSample> Comparer::errors() const {
  if (const Compared* compared = compared_.current()) return compared->errors;
  return {};
}

std::optional<Comparer::Pair> Comparer::inputs() const {
  const auto settled = [](const FrameSource& frames) { return frames.ready() && !frames.filling(); };
  if (document_->current()->loading()) return std::nullopt;
  const FrameSource& current = document_->current()->frames;
  if (!other_ || live_->running() || !settled(current) || !settled(other_->frames)) return std::nullopt;
  return Pair{*current.snapshot(), *other_->frames.snapshot()};
}

Comparer::Compared Comparer::compare_pair(const Pair& pair, Progress& progress) {
  constexpr std::size_t samples = 20'000;
  const Recording a = pair.first.copy();
  const Recording b = pair.second.copy();
  return {compare(a, b, 0, progress), position_error(a, b, samples, progress)};
}

}  // namespace tickscope::ui
