// The session's documents: opening, saving, branching and comparing.
#include "ui/model/session.h"

#include <fmt/core.h>

#include "engine/format/scene/scene_file.h"

namespace tickscope::ui {

Session::Session(GameFactory make_game, std::filesystem::path unsaved_folder)
    : services_{std::move(make_game), UnsavedFolder(std::move(unsaved_folder)), {}} {}

void Session::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    services_.say(Message::Level::error, error.what());
  }
}

std::vector<Job*> Session::running_jobs() {
  std::vector<Job*> jobs{&opening_, &errand_, &searching_, &plots.job()};
  const auto add = [&](const std::vector<Job*>& more) { jobs.insert(jobs.end(), more.begin(), more.end()); };
  add(document_ ? document_->jobs() : std::vector{&following_});
  if (eyes_take_) add(eyes_take_->jobs());
  if (ghost_) jobs.push_back(&ghost_->job());
  if (ghost_ && std::ranges::count(document_->takes(), ghost_->take()) == 0) add(ghost_->take()->jobs());
  std::erase_if(jobs, [](const Job* job) { return !job->running(); });
  return jobs;
}

void Session::close() {
  following_.cancel();
  followed_.reset();
  close_document();
}

void Session::close_document() {
  opening_.cancel();
  searching_.cancel();
  plots.clear();
  watches.clear();
  glitch_.reset();
  landing_.reset();
  ghost_.reset();
  body_.reset();
  focus_.reset();
  eyes_.reset();
  eyes_take_.reset();
  players_.clear();
  document_.reset();
  // An offer to follow a file is about the document that it came with.
  std::erase_if(services_.messages, [](const Message& message) { return message.offer.has_value(); });
  ++generation_;
}

void Session::adopt(std::unique_ptr<Document> document, Landing landing) {
  document->current()->growing ? close_document() : close();
  document_ = std::move(document);
  playhead = Playhead(header().tick_hz);
  playhead.seek(ticks().first, ticks());
  landing_ = landing;
  take().set_thresholds(landing.thresholds);
  try {
    if (header().scene) players_ = services_.make_game(*header().scene)->players();
  } catch (const InputError&) {
    players_.clear();  // A game that this build lacks. Verifying says so, and the frames can still be seen.
  }
  read_frames();
}

void Session::open(const std::filesystem::path& path, Landing landing) {
  opening_.start("Opening " + path.filename().string(),
                 [this, path, landing, make_game = services_.make_game,
                  unsaved = services_.unsaved](Progress& progress) -> Job::Finish {
                   const std::shared_ptr<File> file = File::open(path);
                   Warnings warnings;
                   std::optional<Scene> scene;
                   std::optional<Opened> opened;
                   if (kind_of(file) == FileKind::scene) {
                     scene = read_scene(file, warnings);
                     located(path, [&] { const Simulation check(*scene, make_game); });
                   } else {
                     opened = Opened::read(path, file, unsaved, warnings, progress);
                   }
                   return [this, path, landing, warnings, scene, opened] {
                     if (!services_.unsaved.holds(path) && std::filesystem::is_regular_file(path))
                       services_.used_files.push_back(path);
                     scene ? play(*scene, path.stem())
                           : adopt(std::make_unique<Document>(services_, *opened), landing);
                     services_.warn(warnings);
                     if (opened) opened->announce(services_);
                   };
                 });
}

void Session::play(const Scene& scene, const std::string& name) {
  attempt([&] {
    adopt(std::make_unique<Document>(services_, scene, name), {});
    if (!players_.empty()) live()->play_as(players_[0]);
    playhead.play(1);
  });
}

void Session::watch(const Scene& scene, const std::string& name, Tick last, Landing landing) {
  attempt([&] {
    adopt(std::make_unique<Document>(services_, scene, name, last), landing);
    if (!landing.first_dispute && !landing.glitch) playhead.play(1);
  });
}

void Session::save(const std::filesystem::path& path) {
  if (!take().growing) playhead.play(0);
  attempt([&] { document_->save(path); });
}

void Session::run_errand(std::string label, Job::Work work) {
  if (errand_.running()) {
    services_.say(Message::Level::warning,
                  errand_.label() + " is still going on. Wait for it, or cancel it, and try again.");
  } else {
    errand_.start(std::move(label), std::move(work));
  }
}

/// Whatever a person was steering or dragging at the tick of a take-over would stay held for ever.
void Session::release_held_controls(const InputLog& inputs) {
  std::map<std::optional<BodyId>, bool> held;
  for (const auto& [tick, actions] : inputs.by_tick()) {
    if (tick >= live()->tick()) break;
    for (const Action& action : actions) {
      if (action.verb != "control" && action.verb != "grab" && action.verb != "release") continue;
      const auto player = std::ranges::find_if(players_, [&](BodyId id) { return action.is_about(id); });
      held[player != players_.end() ? std::optional(*player) : std::nullopt] = action.verb != "release";
    }
  }
  for (const auto& [player, holding] : held) {
    if (holding) live()->queue(player ? Action{"release"}.with("body", *player) : Action{"release"});
  }
}

void Session::on_take_changed() {
  searching_.cancel();
  glitch_.reset();
  playhead.range.reset();
  focus_.reset();
  if (ghost_ && ghost_->take() == document_->current()) ghost_.reset();
  watch_through(live() != nullptr ? std::nullopt : eyes_);
  playhead.seek(playhead.tick(), take().planned());
}

void Session::act(Action action) {
  if (at_tip()) {
    live()->queue(std::move(action));
    return;
  }
  InputLog inputs = take().notes().inputs;
  const std::string name = fmt::format("{} at {}", action.verb, playhead.tick());
  inputs.add(playhead.tick(), std::move(action));
  edit_inputs(inputs, name);
}

void Session::edit_inputs(const InputLog& inputs, const std::string& name) {
  attempt([&] {
    const std::shared_ptr<Take> before = document_->current();
    document_->branch(inputs, name);
    if (document_->current() == before) return;
    eyes_.reset();
    on_take_changed();
    compare_with(before);
  });
}

void Session::take_over() {
  playhead.play(0);
  attempt([&] {
    document_->take_over(playhead.tick(), [this] {
      const std::optional<BodyId> wanted = eyes_ ? eyes_ : body_;
      on_take_changed();
      if (const auto parent = take().parent.lock()) {
        release_held_controls(parent->notes().inputs);
        compare_with(parent);
      }
      if (!players_.empty())
        live()->play_as(std::ranges::count(players_, wanted) > 0 ? *wanted : players_[0]);
      playhead.follow(live()->tick());
      playhead.play(1);
    });
  });
}

void Session::stop_recording() {
  playhead.play(0);
  attempt([&] { document_->stop_recording(); });
}

void Session::switch_to(std::shared_ptr<Take> take) {
  // Switching to the ghost swaps the two, so that the comparison goes on.
  const std::shared_ptr<Take> before = document_->current();
  const bool swap = ghost_ && ghost_->take() == take;
  attempt([&] { document_->switch_to(std::move(take)); });
  if (document_->current() == before) return;
  on_take_changed();
  if (swap) compare_with(before);
}

void Session::change_takes(const std::function<void()>& change) {
  const std::shared_ptr<Take> before = document_->current();
  const std::size_t count = document_->takes().size();
  attempt(change);
  if (ghost_ && std::ranges::count(document_->set_aside(), ghost_->take()) > 0) ghost_.reset();
  if (document_->current() == before) return;
  on_take_changed();
  const std::shared_ptr<Take> parent = take().parent.lock();
  if (document_->takes().size() > count && std::ranges::count(document_->takes(), parent) > 0)
    compare_with(parent);
}

void Session::undo() {
  change_takes([&] { document_->undo(); });
}

void Session::redo() {
  change_takes([&] { document_->redo(); });
}

void Session::bring_back(const std::shared_ptr<Take>& take) {
  change_takes([&] { document_->bring_back(take); });
}

void Session::select_body(std::optional<BodyId> id) {
  body_ = id;
  glitch_.reset();
  focus_.reset();
}

void Session::select_shot(std::size_t index) {
  const Shot& shot = take().notes().shots[index];
  seek(shot.tick);
  select_body(std::nullopt);
  focus_.emplace(take().recording(), shot, take().what_if());
  ++focus_generation_;
}

void Session::compare_with(std::shared_ptr<Take> take) {
  ghost_.reset();
  if (take && take != document_->current()) ghost_.emplace(std::move(take));
}

void Session::compare_with_file(const std::filesystem::path& path) {
  opening_.start("Opening " + path.filename().string(),
                 [this, path, unsaved = services_.unsaved](Progress& progress) -> Job::Finish {
                   Warnings warnings;
                   const Opened opened = Opened::read(path, File::open(path), unsaved, warnings, progress);
                   return [this, warnings, opened] {
                     compare_with(std::make_shared<Take>(opened, services_.make_game));
                     services_.warn(warnings);
                   };
                 });
}

void Session::watch_through(std::optional<BodyId> player) {
  eyes_take_.reset();
  eyes_ = player;
  if (!player) return;
  attempt([&] {
    const Recording& source = take().recording();
    const auto file = File::temporary(source.name());
    eyes_take_ = std::make_unique<Take>("", source);
    eyes_take_->fill(
        file, source.ticks().last, "Replaying that player's client",
        [source, file, player, make_game = services_.make_game](Progress& progress) -> Job::Finish {
          record_view(source, make_game, *player, file, progress);
          return {};
        });
  });
}

}  // namespace tickscope::ui
