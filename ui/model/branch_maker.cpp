#include "ui/model/branch_maker.h"

#include <fmt/core.h>

#include "engine/sim/branch.h"
#include "ui/model/recording/unsaved_copy.h"

namespace tickscope::ui {

std::string BranchMaker::obstacle() const {
  const OpenRecording& current = *document_->current();
  if (!current.header().replayable())
    return "A capture holds no scene or game, so its past cannot be changed.";
  if (document_->live_play() != nullptr) return "Stop the recording to change its past.";
  if (current.loading()) return current.still_loading_text();
  if (current.frames.growing) return "Stop following the file to change its past.";
  const bool busy = going_back_.running() || !current.index.settled() ||
                    std::ranges::any_of(document_->recordings(),
                                        [](const RecordingRef& each) { return each->frames.filling(); });
  return busy ? "Wait for the simulation to finish, or cancel it." : "";
}

std::shared_ptr<TimeMachine> BranchMaker::machine() {
  const Scene& scene = *document_->current()->header().scene;  // A shrunk replay has its own.
  if (!machine_ || machine_->scene() != scene)
    machine_ = std::make_shared<TimeMachine>(scene, services_->make_game);
  return machine_;
}

RecordingRef BranchMaker::make_branch(const std::string& name, Recording recording,
                                      const UnsavedFolder::Claim& claim, Tick fork) const {
  const RecordingRef& parent = document_->current();
  if (!parent->integrity.gaps().empty()) {
    services_->say(Message::Level::warning,
                   "This recording is damaged, so the branch lacks any inputs that were lost with it.");
  }
  auto branch = std::make_shared<OpenRecording>(name, std::move(recording));
  branch->storage.unsaved = claim;
  branch->fork = fork;
  branch->parent = parent;
  // Its file gets only those marks before the fork that are in its parent's recording.
  branch->marks.edit(parent->marks.edits().within({Tick{}, fork - 1}));
  return branch;
}

RecordingRef BranchMaker::with_inputs(const InputLog& inputs, const std::string& name) {
  if (const std::string reason = obstacle(); !reason.empty()) throw InputError(reason);
  const OpenRecording& parent = *document_->current();
  const auto fork = inputs.first_difference(parent.notes().inputs);
  if (!fork) return nullptr;
  const Recording& source = parent.recording();
  // An input at the very end needs some ticks after it to show what it does.
  const Tick last =
      *fork < source.ticks().last ? source.ticks().last : *fork + std::llround(source.header().tick_hz) + 1;
  const UnsavedFolder::Claim claim = claim_unsaved_file(*services_, name);
  const auto work = [services = services_, source, inputs, last, machine = machine(),
                     file = claim.file](Progress& progress) -> Job::Finish {
    return [services, refusals = simulate_branch(source, inputs, last, *machine, file, progress)] {
      if (!refusals.empty())
        services->say(Message::Level::warning,
                      fmt::format("{} of this branch's actions had no effect. The first: {}", refusals.size(),
                                  refusals[0].text()));
    };
  };
  BranchPlan plan{inputs, parent.marks.all(), last};
  parent.marks.edits().inverse().apply_to(plan.marks);
  std::erase_if(plan.marks, [&](const Mark& mark) { return mark.simulated || mark.tick >= *fork; });
  RecordingRef branch = make_branch(name, source, claim, *fork);
  branch->frames.fill(claim.file, last, "Simulating the branch", work);
  branch->plan = std::move(plan);
  return branch;
}

void BranchMaker::live_from(Tick tick, Started started) {
  if (const std::string reason = obstacle(); !reason.empty()) throw InputError(reason);
  const RecordingRef& current = document_->current();
  const std::string name = fmt::format("Taken over at {}", tick);
  const UnsavedFolder::Claim claim = claim_unsaved_file(*services_, name);
  const auto work = [this, name, claim, tick, started = std::move(started), parent = std::weak_ptr(current),
                     source = current->recording(), inputs = current->notes().inputs,
                     machine = machine()](Progress& progress) -> Job::Finish {
    auto live = std::make_shared<std::unique_ptr<LivePlay>>();
    try {
      auto writer = make_writer(claim.file, Encoding::tickrec, replay_header(machine->scene()));
      Simulation& simulation = begin_branch(source, inputs, tick, *machine, *writer, progress);
      *live = std::make_unique<LivePlay>(std::shared_ptr<Simulation>(machine, &simulation), std::move(writer),
                                         source.header().tick_hz);
    } catch (...) {
      std::error_code ignored;
      std::filesystem::remove(claim.path, ignored);
      throw;
    }
    return [this, name, claim, tick, started, parent, live] {
      const RecordingRef branch = make_branch(name, Recording(claim.file), claim, tick);
      branch->parent = parent;
      started(branch, std::move(*live));
    };
  };
  going_back_.start("Going back to that tick", work);
}

}  // namespace tickscope::ui
