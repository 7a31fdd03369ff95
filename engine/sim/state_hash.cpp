#include "tickscope/game/state_hash.h"

#include <xxhash.h>

namespace tickscope {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t state_hash(const Frame& frame, std::uint64_t game_hash) {
  std::vector<BodyId> ids(frame.bodies().size());
  std::ranges::transform(frame.bodies(), ids.begin(), &LayoutBody::id);
  const std::uint64_t seed = XXH3_64bits_withSeed(ids.data(), ids.size() * sizeof(BodyId), game_hash);
  return XXH3_64bits_withSeed(frame.states.data(), frame.states.size() * sizeof(BodyState), seed);
}

}  // namespace tickscope
