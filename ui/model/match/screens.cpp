#include "ui/model/match/screens.h"

#include "ui/model/changed.h"

namespace tickscope::ui {

const MatchPeer* Screens::chosen() const {
  const OpenMatch& match = document_->current()->match;
  if (!match || match->peers.size() < 2) return nullptr;
  const MatchPeer* peer = match->find(chosen_);
  return peer != nullptr && peer != &match->main() ? peer : &match->peers[1];
}

void Screens::choose(const std::string& peer) {
  chosen_ = peer;
  all = false;
}

void Screens::choose_next(int direction) {
  if (chosen() == nullptr) return;
  const std::vector<MatchPeer>& peers = document_->current()->match->peers;
  const std::ptrdiff_t others = std::ssize(peers) - 1;
  choose(peers[1 + (chosen() - &peers[1] + others + direction) % others].name);
  if (mode == Mode::hidden) mode = Mode::ghost;
}

bool Screens::shows(const MatchPeer& peer) const {
  return mode != Mode::hidden && (&peer == chosen() || (all && mode != Mode::alone));
}

const ScreenLag* Screens::lag_on(const std::string& peer) const {
  const auto found = std::ranges::find(lags_, peer, &Lag::peer);
  return found != lags_.end() && found->lag ? &*found->lag : nullptr;
}

void Screens::update(std::optional<BodyId> selected) {
  const OpenMatch& match = document_->current()->match;
  if (!match) return;
  const auto others = std::span(match->peers).subspan(1);
  const Tick tick = playhead_->tick();
  const double share = playhead_->share() * static_cast<double>(playhead_->next() - tick);
  if (changed(shown_for_, std::tuple(match.snapshot(), tick, share, mode, all, chosen_))) {
    shown_.clear();
    for (const MatchPeer& peer : others) {
      if (!shows(peer)) continue;
      std::optional<Tick> own = peer.tick_with(match->main(), tick);
      // A client may draw several frames between two of the server's.
      if (own && peer.role == Role::client && share != 0) {
        const MatchPeer& main = match->main();
        own = peer.tick_at(std::lerp(main.match_ms(tick), main.match_ms(playhead_->next()), std::abs(share)));
      }
      shown_.push_back({peer.name, peer.role, screen_title(peer, own), own});
      if (own) shown_.back().frame = renumbered(peer.recording.foreground(*own), peer, match->main());
    }
  }
  if (!changed(lags_for_, std::tuple(match.snapshot(), tick, selected, playhead_->playing()))) return;
  lags_.clear();
  for (const MatchPeer& peer : others) {
    if (selected && (!playhead_->playing() || shows(peer)))
      lags_.push_back({peer.name, lag_of(peer, match->main(), tick, *selected)});
  }
}

}  // namespace tickscope::ui
