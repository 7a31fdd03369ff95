#include "ui/model/document.h"

#include <fmt/core.h>

namespace tickscope::ui {

Document::Document(Services& services, const Opened& opened, bool growing)
    : services_(&services),
      takes_{std::make_shared<Take>(opened, services.make_game, growing)},
      current_(takes_[0]),
      origin_(current_->path()) {}

Document::Document(Services& services, const Scene& scene, const std::string& name) : services_(&services) {
  auto simulation = std::make_shared<Simulation>(scene, services.make_game);
  const UnsavedFolder::Claim claim = keeper_.claim_file(name);
  live_ = std::make_unique<LivePlay>(
      std::move(simulation), make_writer(claim.file, Encoding::tickrec, replay_header(scene)), scene.tick_hz);
  takes_ = {current_ = std::make_shared<Take>(name, Recording(claim.file))};
  current_->unsaved = claim;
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
  const auto attempt = [&](const std::string& name, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      services_->say(Message::Level::error,
                     fmt::format("Not all of {} could be kept: {}", name, error.what()));
    }
  };
  keeper_.comparing().cancel();
  attempt(current_->name, [&] { keeper_.job().finish(); });
  attempt(current_->name, [&] {
    if (!live_) return;
    live_->finish();
    const bool blank = live_->tick() == Tick{0} && current_->marks().edits().empty();
    if (blank) Keeper::discard(*current_);
  });
  for (const auto& take : all_takes()) attempt(take->name, [&] { keeper_.put_away(*take); });
}

std::vector<std::shared_ptr<Take>> Document::all_takes() const {
  std::vector<std::shared_ptr<Take>> all = takes_;
  all.insert(all.end(), set_aside_.begin(), set_aside_.end());
  return all;
}

std::vector<Job*> Document::jobs() {
  std::vector<Job*> all{&taking_over_, &keeper_.job(), &keeper_.comparing()};
  for (const auto& take : all_takes()) std::ranges::copy(take->jobs(), std::back_inserter(all));
  return all;
}

void Document::update() {
  taking_over_.poll();
  keeper_.job().poll();
  keeper_.comparing().poll();
  for (const auto& take : all_takes()) take->update();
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
  take->unsaved = claim;
  take->fork = fork;
  take->parent = current_;
  // Its file gets only those marks before the fork that are in its parent's recording.
  take->edit_marks(current_->marks().edits().within({Tick{}, fork - 1}));
  history_.add({take, {}});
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
  const UnsavedFolder::Claim claim = keeper_.claim_file(name);
  const auto work = [services = services_, source, inputs, last, machine = machine(),
                     file = claim.file](Progress& progress) -> Job::Finish {
    return [services, refusals = simulate_branch(source, inputs, last, *machine, file, progress)] {
      if (!refusals.empty())
        services->say(Message::Level::warning,
                      fmt::format("{} of this branch's actions had no effect. The first: {}", refusals.size(),
                                  refusals[0].text()));
    };
  };
  BranchPlan plan{inputs, current_->marks().all(), last};
  current_->marks().edits().inverse().apply_to(plan.marks);
  std::erase_if(plan.marks, [&](const Mark& mark) { return mark.simulated || mark.tick >= *fork; });
  add_branch(name, source, claim, *fork)->fill(claim.file, last, "Simulating the branch", work);
  current_->plan = std::move(plan);
}

void Document::take_over(Tick tick, std::function<void()> started) {
  if (const std::string obstacle = branch_obstacle(); !obstacle.empty()) throw InputError(obstacle);
  const std::string name = fmt::format("Taken over at {}", tick);
  const UnsavedFolder::Claim claim = keeper_.claim_file(name);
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
      std::error_code ignored;
      std::filesystem::remove(claim.path, ignored);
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

void Document::put_aside(const std::shared_ptr<Take>& take) {
  taking_over_.cancel();
  if (take == current_) {
    const std::shared_ptr<Take> parent = take->parent.lock();
    switch_to(std::ranges::count(takes_, parent) > 0 ? parent : takes_[0]);
  }
  std::erase(takes_, take);
  set_aside_.push_back(take);
  // It goes on being simulated, so the next branch needs a simulation of its own.
  if (take->filling()) machine_.reset();
}

void Document::restore(const std::shared_ptr<Take>& take) {
  taking_over_.cancel();
  switch_to(take);
  takes_.push_back(current_);
  std::erase(set_aside_, current_);
}

void Document::bring_back(const std::shared_ptr<Take>& take) {
  restore(take);
  history_.add({current_, {}});
}

void Document::discard(const std::shared_ptr<Take>& take) {
  keeper_.comparing().cancel();
  keeper_.job().finish();
  take->stop_filling();
  Keeper::discard(*take);
  history_.forget_undone();
  std::erase(set_aside_, std::shared_ptr(take));
}

void Document::add_mark(const Mark& mark, bool into_live_file) {
  const MarkEdits edits{.added = {mark}};
  into_live_file ? live_->note(mark) : current_->edit_marks(edits);
  history_.add({current_, edits});
}

void Document::delete_mark(std::size_t index) {
  const MarkEdits edits{.removed = {current_->marks().all()[index]}};
  current_->edit_marks(edits);
  history_.add({current_, edits});
}

void Document::type_in_mark(std::size_t index, std::string text) {
  history_.add({current_, current_->rename_mark(index, std::move(text))}, true);
}

void Document::undo() {
  if (!can_undo()) return;
  const History::Step step = history_.undo();
  step.marks ? step.take->edit_marks(step.marks->inverse()) : put_aside(step.take);
  services_->say(Message::Level::info, fmt::format("Undid {}.{}", step.description(),
                                                   step.marks ? "" : " It is set aside, under Branches."));
}

void Document::redo() {
  if (!can_redo()) return;
  const History::Step step = history_.redo();
  step.marks ? step.take->edit_marks(*step.marks) : restore(step.take);
  services_->say(Message::Level::info, fmt::format("Redid {}.", step.description()));
}

void Document::save(const std::filesystem::path& path) {
  if (path != current_->path()) encoding_for(path);  // A bad name must not end the recording.
  stop_recording();
  keeper_.save(current_, path);
}

void Document::check_files() {
  for (const auto& take : all_takes()) keeper_.check_file(take);
}

void Document::rescue_original(const std::string& what_happened) {
  keeper_.comparing().cancel();
  keeper_.job().finish();
  keeper_.rescue(takes_[0], what_happened);
}

}  // namespace tickscope::ui
