/* A server and a client in C, with 100 ms between them. Red walks, predicts its own moves, and shoots at
 * blue.
 *
 *     shooter SERVER_LOG CLIENT_LOG [FAULT]
 *
 * A log is a file or a collector's URL. FAULT plants a bug: "no-rewind" or "speed". */
#include <stdio.h>
#include <string.h>
#include <tickscope/tickscope.h>

enum { TICKS = 600, DELAY = 6, RED = 1, BLUE = 2 };

typedef struct {
  int move, fires, seen_tick;
  double aim_x, aim_y;
} Input;
typedef struct {
  int acked;
  double red_x, blue_y;
} Snapshot;

/* The network: what is sent at one tick is read DELAY ticks later. */
static Input inputs[TICKS];
static Snapshot snapshots[TICKS];

static const tickscope_shape player = {.radius = 0.4};
static const double blue_x = 10;

static int hits_blue(double x, const Input* input, double blue_y) {
  const double across = (blue_x - x) * input->aim_y - blue_y * input->aim_x;
  return across * across < 0.16 * (input->aim_x * input->aim_x + input->aim_y * input->aim_y);
}

static void log_step(tickscope_recorder* rec, int seq, double x, int replay) {
  const tickscope_field state = {.name = "x", .number = x};
  tickscope_step(rec, RED, seq, inputs[seq].move > 0 ? "1" : "-1", &state, 1, 0, replay);
}

static void serve(tickscope_recorder* rec, int tick, const char* fault) {
  const int seq = tick - DELAY, phase = tick % 160;
  Snapshot now = {seq, tick > 0 ? snapshots[tick - 1].red_x : 0,
                  0.1 * (phase < 80 ? phase : 160 - phase) - 4};
  tickscope_frame(rec, tick);
  if (seq >= 0) {
    const Input* input = &inputs[seq];
    tickscope_receive(rec, "red", "input", seq, 0);
    now.red_x += input->move * (strcmp(fault, "speed") == 0 && seq == 200 ? 0.2 : 0.05);
    log_step(rec, seq, now.red_x, 0);
    if (input->fires) {
      const int used = strcmp(fault, "no-rewind") == 0 ? tick : input->seen_tick;
      const double blue_y = used == tick ? now.blue_y : snapshots[used].blue_y;
      const tickscope_attack shot = {.shooter = RED,
                                     .key = seq,
                                     .x = now.red_x,
                                     .dx = input->aim_x,
                                     .dy = input->aim_y,
                                     .range = 50,
                                     .used_tick = used};
      tickscope_shot(rec, &shot, hits_blue(now.red_x, input, blue_y) ? BLUE : TICKSCOPE_NONE);
    }
  }
  tickscope_move(rec, RED, now.red_x, 0, 0);
  tickscope_move(rec, BLUE, blue_x, now.blue_y, 0);
  snapshots[tick] = now;
  tickscope_send(rec, "red", "snapshot", tick, 0);
}

static void play(tickscope_recorder* rec, int tick) {
  static double x = 0, blue_y = -4;
  Input* input = &inputs[tick];
  tickscope_frame(rec, tick);
  if (tick >= DELAY) {
    const Snapshot* snapshot = &snapshots[tick - DELAY];
    tickscope_receive(rec, "server", "snapshot", tick - DELAY, 0);
    blue_y = snapshot->blue_y;
    if (snapshot->acked >= 0) {
      x = snapshot->red_x;
      tickscope_correct(rec, RED, snapshot->acked, &(tickscope_field){.name = "x", .number = x}, 1);
      for (int seq = snapshot->acked + 1; seq < tick; ++seq)
        log_step(rec, seq, x += inputs[seq].move * 0.05, 1);
    }
  }
  input->move = tick % 100 < 50 ? 1 : -1;
  log_step(rec, tick, x += input->move * 0.05, 0);
  tickscope_move(rec, RED, x, 0, 0);
  tickscope_move(rec, BLUE, blue_x, blue_y, 0);
  if (tick % 40 == 30) {
    *input = (Input){input->move, 1, tick - DELAY, blue_x - x, blue_y};
    const tickscope_attack fire = {
        .shooter = RED, .key = tick, .x = x, .dx = input->aim_x, .dy = input->aim_y, .range = 50};
    tickscope_fire(rec, &fire, BLUE);
  }
  tickscope_send(rec, "server", "input", tick, 0);
}

static tickscope_recorder* open_log(const char* path, const char* peer, int role) {
  tickscope_recorder* rec = tickscope_open(path, &(tickscope_options){.peer = peer, .role = role});
  tickscope_spawn(rec, RED, &(tickscope_body){.name = "red"}, &player);
  tickscope_spawn(rec, BLUE, &(tickscope_body){.name = "blue"}, &player);
  return rec;
}

int main(int argc, char** argv) {
  if (argc < 3) {
    fputs("usage: shooter SERVER_LOG CLIENT_LOG [no-rewind|speed]\n", stderr);
    return 2;
  }
  tickscope_recorder* server = open_log(argv[1], "server", TICKSCOPE_SERVER);
  tickscope_recorder* client = open_log(argv[2], "red", TICKSCOPE_CLIENT);
  for (int tick = 0; tick < TICKS; ++tick) {
    serve(server, tick, argc > 3 ? argv[3] : "");
    play(client, tick);
  }
  return (tickscope_close(server) | tickscope_close(client)) != 0;
}
