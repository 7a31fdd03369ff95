// All that the window shows and can do, without any drawing: the document, the playhead and the selection.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "engine/analysis/watches/watch.h"
#include "ui/model/document.h"
#include "ui/model/ghost.h"
#include "ui/model/playhead.h"
#include "ui/model/plots.h"

namespace tickscope::ui {

/// Where to go once a recording has opened.
struct Landing {
  std::optional<Tick> tick;
  std::optional<ShotId> shot;
  bool first_dispute = false;
  std::optional<GlitchKind> glitch;  ///< The first of this kind.
  GlitchThresholds thresholds;
};

/// No method throws for bad input or a failed write: the user gets a message, and what was open stays open.
class Session {
 public:
  Session(GameFactory make_game, std::filesystem::path unsaved_folder);

  /// Moves time on by this many real seconds, and takes in finished work.
  void update(double seconds);

  std::vector<Job*> running_jobs();
  Services& services() { return services_; }
  /// Runs `work`, and turns what it throws into a message.
  void attempt(const std::function<void()>& work);

  /// A recording, or a scene to play.
  void open(const std::filesystem::path& path, Landing landing = {});
  /// Shows a recording as another program writes it. The file need not exist yet.
  void follow(const std::filesystem::path& file);
  bool following() const { return following_.running(); }
  void stop_following() { following_.cancel(); }
  void play(const Scene& scene, const std::string& name);
  void watch(const Scene& scene, const std::string& name, Tick last, Landing landing);
  void save(const std::filesystem::path& path);
  /// Runs other long work, such as an export, one piece at a time.
  void run_errand(std::string label, Job::Work work);
  void close();

  // The rest needs a document.
  Document* document() const { return document_.get(); }
  /// Goes up when another document is opened.
  int generation() const { return generation_; }
  Take& take() const { return *document_->current(); }
  const Header& header() const { return take().header(); }
  LivePlay* live() const { return document_ ? document_->live() : nullptr; }
  /// Live, with the playhead on the newest tick.
  bool at_tip() const { return live() != nullptr && playhead.tick() == live()->tick(); }
  bool running_live() const { return at_tip() && playhead.direction() > 0; }
  /// Following a file, and keeping up with its end.
  bool tailing() const { return tailing_ && take().growing; }
  TickRange ticks() const;

  /// The frame at the playhead.
  const Frame& frame() const { return frame_; }
  /// The playhead's time on the recording's clock.
  double time_ms() const;
  /// What to draw: between ticks during playback, and a player's own view when playing or watching as one.
  const PlayerView& picture() const { return picture_; }
  bool shows_a_players_view() const { return players_view_; }

  void seek(Tick tick);
  /// In a file that is followed, it then keeps up.
  void go_to_end();
  void step(int ticks);
  void toggle_play(int direction);
  /// To the next or previous shot, glitch or mark; also to an input, in a recording that has no shots.
  void jump_to_event(int direction);

  /// Queues the action in live play. In a replay, it makes a branch that has it at this tick.
  void act(Action action);
  void edit_inputs(const InputLog& inputs, const std::string& name);
  void take_over();
  void stop_recording();
  void switch_to(std::shared_ptr<Take> take);
  void undo();
  void redo();
  void bring_back(const std::shared_ptr<Take>& take);

  void select_body(std::optional<BodyId> id);
  void select_shot(std::size_t index);
  std::optional<BodyId> selected_body() const { return body_; }
  /// Needs a selected shot. The playhead may come to rest between two ticks.
  void go_to(ShotMoment moment);
  bool is_at(ShotMoment moment) const;
  /// Whether the playhead is between the selected shot's earliest moment and its arrival.
  bool within_shot() const;
  ShotFocus* focus() { return focus_ ? &*focus_ : nullptr; }
  void select_glitch(const Glitch& glitch);
  const std::optional<Glitch>& glitch() const { return glitch_; }
  /// Goes up when another shot or glitch is selected.
  int focus_generation() const { return focus_generation_; }

  void compare_with(std::shared_ptr<Take> take);
  void compare_with_file(const std::filesystem::path& path);
  const Ghost* ghost() const { return ghost_ ? &*ghost_ : nullptr; }

  /// The bodies that have a client, if this is a replay of a game with a network.
  const std::vector<BodyId>& players() const { return players_; }
  void watch_through(std::optional<BodyId> player);
  std::optional<BodyId> eyes() const { return eyes_; }

  /// Goes to the next (1) or previous (-1) tick at which the watch fires, once that is found.
  void find(const Watch& watch, int direction);
  void add_mark();
  /// Minimises the replay in the background, and opens the result.
  void shrink(const Glitch& glitch, double budget_seconds);

  Playhead playhead;
  Plots plots;
  std::vector<Watch> watches;
  bool wants_contacts = true;

 private:
  void adopt(std::unique_ptr<Document> document, Landing landing);
  void close_document();
  void take_in_followed();
  void update_following();
  void change_takes(const std::function<void()>& change);
  void on_take_changed();
  void release_held_controls(const InputLog& inputs);
  void run_live(double seconds);
  void step_live();
  /// Runs work that writes the live recording, and ends the recording if it fails.
  void while_writing(const std::function<void()>& work);
  void check_watches(const Frame& before);
  void announce(const Watch& watch, Firing firing);
  void land();
  void read_frames();

  Services services_;
  std::unique_ptr<Document> document_;
  int generation_ = 0;
  std::optional<Landing> landing_;
  double unflushed_seconds_ = 0;

  Frame frame_, next_frame_;
  PlayerView picture_;
  bool players_view_ = false;
  std::optional<BodyId> body_;
  std::optional<ShotFocus> focus_;
  int focus_generation_ = 0;
  std::optional<Ghost> ghost_;
  std::vector<BodyId> players_;
  std::optional<BodyId> eyes_;
  std::unique_ptr<Take> eyes_take_;
  std::optional<Glitch> glitch_;
  struct Followed;
  std::shared_ptr<Followed> followed_;
  bool tailing_ = false;
  Job opening_, errand_, searching_, following_;
};

}  // namespace tickscope::ui
