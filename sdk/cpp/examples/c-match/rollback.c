/* One peer of a rollback game in C. It guesses the other player's input, which comes four ticks late.
 *
 *     rollback LOG PLAYER [leak]
 *
 * PLAYER is 0 or 1. "leak" plants a bug: the wind is not restored. */
#include <stdio.h>
#include <tickscope/tickscope.h>

enum { TICKS = 300, LATE = 4 };

typedef struct {
  double x[2], wind;
} State;

static int true_input(int player, int tick) { return (tick / (30 + 17 * player)) % 2; }

static void log_state(tickscope_recorder* rec, const State* state) {
  for (int player = 0; player < 2; ++player) tickscope_move(rec, player, state->x[player], 2 * player, 0);
  tickscope_number(rec, TICKSCOPE_NONE, "wind", state->wind);
}

int main(int argc, char** argv) {
  if (argc < 3) {
    fputs("usage: rollback LOG PLAYER [leak]\n", stderr);
    return 2;
  }
  static State saved[TICKS + 1];
  State state = saved[0];
  const int me = argv[2][0] == '1';
  tickscope_recorder* rec =
      tickscope_open(argv[1], &(tickscope_options){.peer = argv[2], .role = TICKSCOPE_PEER});
  for (int player = 0; player < 2; ++player)
    tickscope_spawn(rec, player, NULL, &(tickscope_shape){.radius = 0.5});
  tickscope_frame(rec, 0);
  log_state(rec, &state);

  for (int now = 0, guess = 0; now < TICKS; ++now) {
    const int known = now - LATE;
    int tick = now;
    if (known >= 0 && true_input(!me, known) != guess) {
      const double wind = state.wind;
      guess = true_input(!me, known);
      state = saved[tick = known];
      if (argc > 3) state.wind = wind;
      tickscope_rollback(rec, tick);
      log_state(rec, &state);
    }
    for (; tick <= now; ++tick) {
      for (int player = 0; player < 2; ++player) {
        const int input = player == me ? true_input(me, tick) : guess;
        tickscope_input(rec, player, input ? "\"run\"" : NULL, player != me && tick > known);
        state.x[player] += 0.1 * input + state.wind;
      }
      state.wind += 0.0001;
      saved[tick + 1] = state;
      tickscope_frame(rec, tick + 1);
      log_state(rec, &state);
    }
    if (known >= 0) tickscope_confirm(rec, known + 1);
  }
  return tickscope_close(rec) != 0;
}
