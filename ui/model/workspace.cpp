#include "ui/model/workspace.h"

namespace tickscope::ui {

Workspace::Workspace(Services& services, std::unique_ptr<Document> opened, const StartAt& start)
    : services_(&services),
      document_(std::move(opened)),
      start_(start),
      document(*document_),
      game(GameInfo::of(header(), services.make_game)) {
  document.on_switched = [this] { leave_previous_recording(); };
  live.before_step = [this](const LivePlay& play) { watches.before_step(play); };
  live.after_step = [this](const LivePlay& play) { watches.after_step(play); };
  current().glitches.set_thresholds(start.thresholds);
  if (!start.is_given() && !current().frames.growing) start_->subject = Subject::of_clip(header());
  if (const OpenMatch& match = current().match; match && start.peer && start.peer != match->main().name) {
    screens.choose(*start.peer);
    screens.mode = Screens::Mode::alone;
  }
  shown.update();
}

Workspace::~Workspace() = default;

void Workspace::go_to(const StartAt& start) {
  start_ = start;
  playback.forget_seeks();
  current().glitches.set_thresholds(start.thresholds);
}

void Workspace::update(double seconds) {
  services_->attempt([&] { watches.update(); });
  playback.update(seconds);
  services_->attempt([&] { branch_maker.update(); });
  services_->attempt([&] { document.update(!live.running()); });
  services_->attempt([&] { plots.update(); });
  services_->attempt([&] { drawings.update(); });
  services_->attempt([&] { screen.update(); });
  services_->attempt([&] { comparer.update(); });
  // Someone who has gone elsewhere meanwhile is left there.
  if (start_ && (playback.has_sought() || start_->try_to_reach(*this, *services_))) start_.reset();
  selection.update();
  services_->attempt([&] { shown.update(); });
  services_->attempt([&] { names.update(); });
  services_->attempt([&] { peer_fields.update(); });
  services_->attempt([&] { screens.update(selection.body()); });
  services_->attempt([&] { passes.update(); });
  link_plots.update(current().match);
  history.forget_lapsed();
}

void Workspace::list_jobs(JobList& jobs) {
  watches.list_jobs(jobs);
  plots.list_jobs(jobs);
  drawings.list_jobs(jobs);
  passes.list_jobs(jobs);
  branch_maker.list_jobs(jobs);
  document.list_jobs(jobs);
  screen.list_jobs(jobs);
  comparer.list_jobs(jobs);
  peer_fields.list_jobs(jobs);
  names.list_jobs(jobs);
}

void Workspace::save(const std::filesystem::path& path) {
  if (!current().frames.growing) playback.pause();
  services_->attempt([&] { document.save(path); });
}

void Workspace::leave_previous_recording() {
  watches.cancel_search();
  selection.drop_finding();
  plots.read_again();
  playhead.range.reset();
  if (comparer.other() == document.current()) comparer.compare_with(nullptr);
  screen.view(document.live_play() != nullptr ? std::nullopt : screen.viewed_player());
  playhead.seek(playhead.tick(), current().frames.planned());
}

}  // namespace tickscope::ui
