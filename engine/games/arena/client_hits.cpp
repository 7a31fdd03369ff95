#include "engine/games/arena/client_hits.h"

namespace tickscope::arena {

void ClientHits::write(BodyId shooter, Tick acknowledged, Stage& stage) {
  for (const Note& note : stage.notes) {
    const Shot* shot = std::get_if<Shot>(&note);
    if (shot != nullptr && shot->shooter == shooter && shot->attack.projectile)
      open_shots_.push_back(*shot->attack.key);
  }
  for (const RocketEnd& end : std::exchange(waiting_, {})) {
    const Key key = key_of(end.command);
    if (std::erase(open_shots_, key) > 0) {
      stage.notes.emplace_back(ProjectileHit{
          .tick = stage.frame.tick, .shooter = shooter, .key = key, .hit = end.hit, .client = true});
    } else if (end.command > acknowledged) {
      waiting_.push_back(end);
    }
  }
}

void ClientHits::add_to(Digest& digest) const {
  digest.add(static_cast<std::uint32_t>(open_shots_.size()));
  for (const RocketEnd& end : waiting_) digest.add(end.command, end.hit);
}

}  // namespace tickscope::arena
