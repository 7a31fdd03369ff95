// Lag compensation for a game server: `History`, and `FrameBuilder` to feed it. Link `tickscope::lagcomp`.
#pragma once

#include "tickscope/lagcomp/history.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"
