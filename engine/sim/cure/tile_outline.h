// The chains that can stand for a surface of many static shapes.
#pragma once

#include <span>

#include "tickscope/model/body.h"

namespace tickscope::cure {

struct ShapePlace {
  std::size_t body = 0;  ///< In the list.
  std::size_t shape = 0;
};

struct TileOutline {
  std::vector<ShapePlace> tiles;  ///< In order.
  std::vector<Shape> chains;      ///< In the frame of the first tile's body.
};

/// The tiles are those that join up with `first` and are like it: edges or polygons, of its material. They
/// must meet side to side, within a few millimetres.
TileOutline outline_of_tiles(std::span<const BodyDef> bodies, ShapePlace first);

}  // namespace tickscope::cure
