// Lag compensation for a game server: `History`, and `FrameBuilder` to feed it. Link `tickscope::lagcomp`.
#pragma once

#include "engine/lagcomp/history.h"
#include "engine/model/error.h"
#include "engine/model/frame_builder.h"
