#include "ui/model/take.h"

namespace tickscope::ui {

void JudgedShots::add(const std::vector<Verdict>& more, const Header& header) {
  verdicts.insert(verdicts.end(), more.begin(), more.end());
  for (const Verdict& verdict : more) ticks[raw(verdict.outcome)].push_back(verdict.tick);
  summary = summarize(verdicts, header);
}

Take::Take(const Opened& opened, const GameFactory& make_game, bool still_growing)
    : Take(opened.name, opened.recording) {
  saved = opened.saved;
  unsaved = opened.unsaved;
  growing = still_growing;
  if (saved) marks_.set_saved(saved->marks());
  if (opened.exposed) {
    exposed_ = opened.exposed;
    in_place_ = header().has_frames;
    exposed_version_ = saved->version;
  }
  if (!growing) check(make_game);
  if (header().has_frames) return;
  inputs_only_ = recording_;
  const auto file = File::temporary(recording_.name());
  fill(file, recording_.ticks().last, "Simulating",
       [this, copy = recording_, file, make_game](Progress& progress) -> Job::Finish {
         return [this, result = fill_frames(copy, make_game, file, progress)] { verification = result; };
       });
}

void Take::fill(std::shared_ptr<File> file, Tick planned_last, std::string label, Job::Work work) {
  awaited_ = std::move(file);
  planned_last_ = planned_last;
  filling_.start(std::move(label), std::move(work));
}

TickRange Take::planned() const {
  const TickRange here = recording_.ticks();
  return {here.first, filling() ? std::max(here.last, planned_last_) : here.last};
}

void Take::check(const GameFactory& make_game) {
  checking_.start("Checking for damage", [this, copy = recording_](Progress& progress) -> Job::Finish {
    return [this, found = copy.find_gaps(&progress)] { gaps_ = found; };
  });
  if (!header().replayable() || !header().has_frames) return;
  verifying_.start("Verifying", [this, copy = recording_, make_game](Progress& progress) -> Job::Finish {
    Verification result;
    try {
      result = verify(copy, make_game, progress);
    } catch (const InputError& error) {
      result.stopped = error.what();  // The stored frames are still good to look at.
    }
    return [this, result] { verification = result; };
  });
}

void Take::stop_growing(const GameFactory& make_game) {
  growing = false;
  update();
  check(make_game);
}

std::vector<const Glitch*> Take::glitches_in(TickRange range, std::size_t most) const {
  std::vector<const Glitch*> found;
  if (!glitches_) return found;
  const std::vector<Glitch>& all = glitches_->glitches;
  for (std::size_t end = std::ranges::upper_bound(all, range.last, {}, &Glitch::tick) - all.begin();
       end > 0 && glitch_ends_[end - 1] >= range.first && found.size() < most; --end) {
    if (all[end - 1].end_tick >= range.first) found.push_back(&all[end - 1]);
  }
  return found;
}

void Take::set_what_if(const std::optional<Policy>& policy) {
  if (policy == what_if_) return;
  what_if_ = policy;
  rejudging_.cancel();
  rejudge_ = policy.has_value();
  if (!policy) rejudged_.reset();
  ++revision_;
}

void Take::start_tuning() {
  tuning_job_.start("Trying policies",
                    [this, copy = recording_, shots = notes_.shots](Progress& progress) -> Job::Finish {
                      return [this, result = tune(copy, shots, progress)] { tuning_ = result; };
                    });
}

void Take::look_for_glitches() {
  const Tick last = recording_.ticks().last;
  // Each search starts from the beginning, so a file that grows is searched again only when it is a tenth
  // longer.
  const bool recent = growing && searched_to_ &&
                      (detecting_.running() || (last - *searched_to_) * 10 < last - recording_.ticks().first);
  if (!ready() || filling() || recent || std::exchange(searched_to_, last) == last) return;
  detecting_.start("Looking for glitches",
                   [this, copy = recording_, thresholds = thresholds_](Progress& progress) -> Job::Finish {
                     return [this, report = find_glitches(copy, thresholds, progress)] {
                       glitches_ = report;
                       glitch_ends_.clear();
                       for (const Glitch& glitch : report.glitches)
                         glitch_ends_.push_back(
                             std::max(glitch.end_tick, glitch_ends_.empty() ? Tick{} : glitch_ends_.back()));
                     };
                   });
}

void Take::set_thresholds(const GlitchThresholds& thresholds) {
  thresholds_ = thresholds;
  searched_to_.reset();
}

void Take::edit_marks(const MarkEdits& edits) {
  marks_.edit(edits);
  ++revision_;
}

MarkEdits Take::rename_mark(std::size_t index, std::string text) {
  return marks_.rename(index, std::move(text));
}

void Take::set_saved_marks(const MarkEdits& all, const MarkEdits& written) {
  marks_.set_saved(all, written);
  ++revision_;
}

void Take::move_to(const SavedFile& file) {
  saved = file;
  compared.reset();
  name = file.path.filename();
  only_copy = false;
  plan.reset();
  inputs_only_.reset();
}

bool Take::frames_gone() const {
  return overwritten_ || (exposed_ && !exposed_version_.fingerprint.is_start_of(*exposed_));
}

void Take::check_exposed() {
  if (exposed_->stamp() == exposed_version_.stamp) return;
  overwritten_ = frames_gone();
  if (!overwritten_) {
    exposed_version_ = FileVersion::of(*exposed_);
    return;
  }
  throw FileError(std::exchange(exposed_, nullptr)->name() +
                  " has been overwritten. It was too large to copy when it was opened, so the earlier run's "
                  "frames are gone. Open it again to see the new run.");
}

void Take::adopt_awaited() {
  try {
    Recording fresh(awaited_);
    if (fresh.empty()) return;
    recording_ = std::move(fresh);
    awaited_.reset();
  } catch (const InputError&) {
    return;  // Its header is not written yet.
  }
}

void Take::start_indexing() {
  stale_ = false;
  indexing_.start("Judging shots",
                  [this, copy = recording_, from = notes_.chunks_read](Progress& progress) -> Job::Finish {
                    auto fresh = std::make_shared<Notes>();
                    fresh->chunks_read = from;
                    fresh->catch_up(copy, &progress);
                    return [this, fresh, verdicts = judge_all(copy, fresh->shots, std::nullopt, progress)] {
                      for (const auto& [tick, actions] : fresh->inputs.by_tick()) {
                        notes_.inputs.add(Input{tick, actions});
                        input_ticks_.push_back(tick);
                      }
                      notes_.value_names.merge(fresh->value_names);
                      std::ranges::move(fresh->shots, std::back_inserter(notes_.shots));
                      marks_.add_stored(std::move(fresh->marks));
                      notes_.chunks_read = fresh->chunks_read;
                      ++revision_;
                      if (verdicts.empty()) return;
                      decided_.add(verdicts, header());
                      rejudge_ = what_if_.has_value();
                    };
                  });
}

void Take::take_in_frames() {
  if (awaited_) adopt_awaited();
  // A file that is read in place is shown as it was opened, whatever is written there later.
  if (!awaited_ && !in_place_) stale_ = recording_.refresh() || stale_;
}

void Take::wind_up() {
  stop_filling();
  take_in_frames();
}

void Take::update() {
  for (Job* job : jobs()) job->poll();
  if (exposed_) check_exposed();
  take_in_frames();
  if (awaited_) return;
  if (stale_ && !indexing_.running()) start_indexing();
  if (!rejudge_ || rejudging_.running()) return;
  rejudge_ = false;
  rejudging_.start(
      "Judging anew",
      [this, copy = recording_, shots = notes_.shots, policy = what_if_](Progress& progress) -> Job::Finish {
        auto result = std::make_shared<JudgedShots>();
        result->add(judge_all(copy, shots, policy, progress), copy.header());
        return [this, result] {
          rejudged_ = std::move(*result);
          ++revision_;
        };
      });
}

}  // namespace tickscope::ui
