#include "ui/model/document.h"

#include <fmt/core.h>

#include "engine/io/same_file.h"
#include "engine/timeline/copy.h"

namespace tickscope::ui {
namespace {

void remove_quietly(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

}  // namespace

std::shared_ptr<Take> Document::open_take(Services& services, const Recording& opened,
                                          const std::filesystem::path& path, bool growing) {
  auto take = std::make_shared<Take>(path.filename(), opened);
  take->growing = growing;
  (services.unsaved.holds(path) ? take->unsaved_path : take->path) = path;
  if (!growing) take->check(services.make_game);
  if (opened.header().has_frames) return take;
  const auto file = File::temporary(opened.name());
  take->fill(
      file, opened.ticks().last, "Simulating",
      [target = take.get(), opened, file, make_game = services.make_game](Progress& progress) -> Job::Finish {
        return [target, result = fill_frames(opened, make_game, file, progress)] {
          target->verification = result;
        };
      });
  return take;
}

Document::Document(Services& services, const Recording& opened, const std::filesystem::path& path,
                   bool growing)
    : services_(&services), takes_{open_take(services, opened, path, growing)}, current_(takes_[0]) {}

Document::Document(Services& services, const Scene& scene, const std::string& name) : services_(&services) {
  auto simulation = std::make_shared<Simulation>(scene, services.make_game);
  const UnsavedFolder::Claim claim = claim_file(name);
  live_ = std::make_unique<LivePlay>(
      std::move(simulation), make_writer(claim.file, Encoding::tickrec, replay_header(scene)), scene.tick_hz);
  takes_ = {current_ = std::make_shared<Take>(name, Recording(claim.file))};
  current_->unsaved_path = claim.path;
}

Document::Document(Services& services, const Scene& scene, const std::string& name, Tick last)
    : services_(&services) {
  const auto file = File::temporary(name);
  const auto simulation = std::make_shared<Simulation>(scene, services.make_game);
  const std::shared_ptr<RecordingWriter> writer = make_writer(file, Encoding::tickrec, replay_header(scene));
  takes_ = {current_ = std::make_shared<Take>(name, Recording(file))};
  current_->fill(
      file, last, "Playing the match", [simulation, writer, last](Progress& progress) -> Job::Finish {
        for (ReplayRecorder recorder(*simulation, *writer); simulation->tick() < last; recorder.step()) {
          progress.report(static_cast<double>(raw(simulation->tick())), static_cast<double>(raw(last)));
        }
        writer->finish({});
        return {};
      });
}

Document::~Document() {
  for (const auto& take : undone_) remove_quietly(take->unsaved_path);
  try {
    saving_.finish();
    if (live_) live_->finish();
    // Marks that were never saved are kept as play is: in a copy that the start screen offers.
    for (const auto& take : takes_) {
      if (!take->marks_unsaved) continue;
      take->update();
      Progress progress;
      save_copy(take->recording(),
                take->unsaved_path.empty() ? claim_file(take->name).path : take->unsaved_path,
                take->copy_options(), progress);
    }
  } catch (const std::exception&) {
    return;  // What was written stays readable, and is offered at the next start as incomplete.
  }
  if (live_ && live_->tick() == Tick{0}) remove_quietly(current_->unsaved_path);
}

UnsavedFolder::Claim Document::claim_file(const std::string& stem) {
  try {
    return services_->unsaved.create(stem);
  } catch (const FileError& error) {
    services_->say(
        Message::Level::warning,
        fmt::format("{}. This recording will not survive a crash; save it yourself.", error.what()));
    return {{}, File::temporary(stem)};
  }
}

std::vector<Job*> Document::jobs() {
  std::vector<Job*> all{&taking_over_, &saving_};
  for (const auto& take : takes_) std::ranges::copy(take->jobs(), std::back_inserter(all));
  return all;
}

void Document::update() {
  taking_over_.poll();
  saving_.poll();
  for (const auto& take : takes_) take->update();
}

void Document::switch_to(std::shared_ptr<Take> take) {
  if (take == current_) return;
  stop_recording();
  current_ = std::move(take);
}

void Document::stop_recording() {
  if (!live_) return;
  std::exchange(live_, nullptr)->finish();
  current_->update();
  current_->check(services_->make_game);
}

void Document::abandon_recording() {
  live_.reset();
  current_->update();
}

std::shared_ptr<TimeMachine> Document::machine() {
  if (!machine_) machine_ = std::make_shared<TimeMachine>(*current_->header().scene, services_->make_game);
  return machine_;
}

std::string Document::branch_obstacle() const {
  if (!current_->header().replayable())
    return "A capture holds no scene or game, so its past cannot be changed.";
  if (live_) return "Stop the recording to change its past.";
  if (current_->growing) return "Stop following the file to change its past.";
  const bool busy =
      taking_over_.running() || !current_->indexed() || std::ranges::any_of(takes_, &Take::filling);
  return busy ? "Wait for the simulation to finish, or cancel it." : "";
}

std::shared_ptr<Take> Document::add_branch(const std::string& name, Recording recording,
                                           const UnsavedFolder::Claim& claim, Tick fork) {
  if (!current_->gaps().empty()) {
    services_->say(Message::Level::warning,
                   "This recording is damaged, so the branch lacks any inputs that were lost with it.");
  }
  auto take = std::make_shared<Take>(name, std::move(recording));
  take->unsaved_path = claim.path;
  take->fork = fork;
  take->parent = current_;
  take->inherit_marks(*current_, fork);
  takes_.push_back(take);
  return current_ = take;
}

void Document::branch(const InputLog& inputs, const std::string& name) {
  if (const std::string obstacle = branch_obstacle(); !obstacle.empty()) throw InputError(obstacle);
  const auto fork = inputs.first_difference(current_->notes().inputs);
  if (!fork) return;
  const Recording source = current_->recording();
  // An input at the very end needs some ticks after it to show what it does.
  const Tick last =
      *fork < source.ticks().last ? source.ticks().last : *fork + std::llround(source.header().tick_hz) + 1;
  const UnsavedFolder::Claim claim = claim_file(name);
  const auto work = [services = services_, source, inputs, last, machine = machine(),
                     file = claim.file](Progress& progress) -> Job::Finish {
    return [services, refusals = simulate_branch(source, inputs, last, *machine, file, progress)] {
      if (!refusals.empty())
        services->say(Message::Level::warning,
                      fmt::format("{} of this branch's actions had no effect. The first: {}", refusals.size(),
                                  refusals[0]));
    };
  };
  add_branch(name, source, claim, *fork)->fill(claim.file, last, "Simulating the branch", work);
}

void Document::take_over(Tick tick, std::function<void()> started) {
  if (const std::string obstacle = branch_obstacle(); !obstacle.empty()) throw InputError(obstacle);
  const std::string name = fmt::format("Taken over at {}", tick);
  const UnsavedFolder::Claim claim = claim_file(name);
  const auto work = [this, name, claim, tick, started = std::move(started), parent = std::weak_ptr(current_),
                     source = current_->recording(), inputs = current_->notes().inputs,
                     machine = machine()](Progress& progress) -> Job::Finish {
    auto live = std::make_shared<std::unique_ptr<LivePlay>>();
    try {
      auto writer = make_writer(claim.file, Encoding::tickrec, replay_header(machine->scene()));
      Simulation& simulation = begin_branch(source, inputs, tick, *machine, *writer, progress);
      *live = std::make_unique<LivePlay>(std::shared_ptr<Simulation>(machine, &simulation), std::move(writer),
                                         source.header().tick_hz);
    } catch (...) {
      remove_quietly(claim.path);
      throw;
    }
    return [this, name, claim, tick, started, parent, live] {
      add_branch(name, Recording(claim.file), claim, tick)->parent = parent;
      live_ = std::move(*live);
      started();
    };
  };
  taking_over_.start("Going back to that tick", work);
}

void Document::undo() {
  if (takes_.size() < 2) return;
  saving_.poll();
  if (saving_.running()) throw InputError("Wait for the save to finish.");
  const std::shared_ptr<Take> dropped = takes_.back();
  if (dropped == current_) switch_to(dropped->parent.expired() ? takes_[0] : dropped->parent.lock());
  takes_.pop_back();
  undone_.push_back(dropped);
  // A branch that is cut short stays so. It must let go of the simulation, which the next one needs.
  taking_over_.cancel();
  dropped->stop_filling();
}

void Document::redo() {
  if (undone_.empty()) return;
  taking_over_.cancel();
  switch_to(undone_.back());
  takes_.push_back(undone_.back());
  undone_.pop_back();
}

void Document::save(const std::filesystem::path& path) {
  encoding_for(path);
  if (saving_.running()) throw InputError("Wait for the last save to finish.");
  if (current_->growing && same_file(path, current_->path))
    throw InputError("The game is still writing that file. Save a copy under another name.");
  if (current_->filling() || !current_->ready())
    throw InputError("Wait for the simulation to finish before saving, or cancel it.");
  stop_recording();
  saving_.start("Saving",
                [services = services_, take = current_.get(), copy = current_->recording(),
                 options = current_->copy_options(), path](Progress& progress) -> Job::Finish {
                  save_copy(copy, path, options, progress);
                  return [services, take, path] {
                    if (!same_file(path, take->unsaved_path)) remove_quietly(take->unsaved_path);
                    take->unsaved_path.clear();
                    take->marks_unsaved = false;
                    take->path = path;
                    take->name = path.filename();
                    services->used_files.push_back(path);
                    services->say(Message::Level::info, "Saved " + path.string());
                  };
                });
}

}  // namespace tickscope::ui
