/* Records a game from C99, or from any language that can call C. Link libtickscope.
 *
 * - Use a recorder from one thread at a time. Nothing that is passed in is kept, and text is UTF-8.
 * - A call gives 0, or -1 with the reason in tickscope_error(). The game may always go on, even with a null
 *   recorder.
 * - In a struct, zero is the default. `reserved` is for later releases, and must be zero.
 * - Lengths are in the game's units, angles in radians, and times in milliseconds. */
#ifndef TICKSCOPE_TICKSCOPE_H
#define TICKSCOPE_TICKSCOPE_H

#include <stdint.h>

#if defined(_WIN32) && defined(TICKSCOPE_EXPORTS)
#define TICKSCOPE_API __declspec(dllexport)
#elif defined(_WIN32)
#define TICKSCOPE_API __declspec(dllimport)
#elif defined(__GNUC__)
#define TICKSCOPE_API __attribute__((visibility("default")))
#else
#define TICKSCOPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct tickscope_recorder tickscope_recorder;

/* A body's id, a player, or the key of a message or a shot: the game's own number, or what tickscope_text_id
 * gave. The lowest 2^32 values are reserved. */
typedef int64_t tickscope_id;
/* A miss, the world in place of a body, no player, or no input's number. */
#define TICKSCOPE_NONE INT64_MIN
/* In place of a hit: the game does not say, so Tickscope works it out. */
#define TICKSCOPE_UNKNOWN (INT64_MIN + 1)

enum { TICKSCOPE_SERVER, TICKSCOPE_CLIENT, TICKSCOPE_PEER };
enum { TICKSCOPE_REWIND_VIEW, TICKSCOPE_REWIND_FULL_RTT, TICKSCOPE_REWIND_HALF_RTT, TICKSCOPE_REWIND_NONE };

typedef struct tickscope_options {
  const char* peer;          /* What the other logs call this process. By default "game". */
  int32_t role;              /* TICKSCOPE_SERVER, _CLIENT, or _PEER for lockstep and rollback. */
  int32_t y_down;            /* Whether y points down. */
  double tick_hz;            /* By default 60. */
  double units_per_meter;    /* By default 1. */
  double keep_seconds;       /* Above 0, only this much is kept, and only tickscope_save writes. */
  double close_wait_seconds; /* How long tickscope_close waits for a collector. By default 5. */
  int64_t most_queued_bytes; /* Beyond it, ticks are left out and show as lost. By default 64 MB. */
  int32_t wait_for_disk;     /* Holds the game up instead. It never waits for a collector. */
  int32_t rewind_time;       /* The time that the server rewinds to: a TICKSCOPE_REWIND_ value. */
  double max_rewind_ms;      /* By default 500. */
  double history_ms;         /* By default 1000. */
  double tolerance_ms;       /* By default 200. */
  double offset_ms;
  const char* parts; /* The hitboxes that the server ranks, best first, such as "head,body". */
  /* Gets each error and warning once, on the game's thread, in place of stderr. It must not call back. */
  void (*on_problem)(const char* text, void* user);
  void* user;
  int64_t reserved[8];
} tickscope_options;

enum { TICKSCOPE_DYNAMIC, TICKSCOPE_KINEMATIC, TICKSCOPE_STATIC };

typedef struct tickscope_body {
  const char* name;
  const char* team;
  int32_t kind;      /* TICKSCOPE_DYNAMIC, _KINEMATIC or _STATIC. */
  int32_t no_rewind; /* The server tests shots against this body at the present. */
  double x, y, angle;
  int64_t reserved[8];
} tickscope_body;

enum {
  TICKSCOPE_CIRCLE,
  TICKSCOPE_BOX,
  TICKSCOPE_POLYGON,
  TICKSCOPE_CAPSULE,
  TICKSCOPE_EDGE,
  TICKSCOPE_CHAIN,
  TICKSCOPE_LOOP
};

/* In its body's frame. */
typedef struct tickscope_shape {
  int32_t kind;         /* TICKSCOPE_CIRCLE and so on. */
  int32_t point_count;  /* A capsule has two: the centres of its round ends. So has an edge. */
  const float* points;  /* x, y, x, y and so on, as in an array of b2Vec2. */
  double radius;        /* A circle's or a capsule's. It rounds a box or a polygon outward. */
  double width, height; /* A box's, in full. */
  double x, y, angle;
  const char* part;  /* A hitbox's name, such as "head". */
  uint32_t category; /* The bits that a shot's mask is tested against. By default 1. */
  uint32_t mask;     /* The categories that it collides with. By default all. */
  int32_t group;
  int32_t sensor;
  int64_t reserved[8];
} tickscope_shape;

enum { TICKSCOPE_NUMBER, TICKSCOPE_BOOLEAN, TICKSCOPE_NULL };

/* One named value of a state. */
typedef struct tickscope_field {
  const char* name;
  double number;
  const char* text; /* If it is set, it is the value. */
  int32_t kind;     /* Otherwise: TICKSCOPE_NUMBER, _BOOLEAN (true unless `number` is 0) or _NULL. */
} tickscope_field;

/* These members of an attack count as not given if they are zero, unless `has` says that they are. */
enum {
  TICKSCOPE_HAS_PELLET = 1,
  TICKSCOPE_HAS_PROJECTILE = 2,
  TICKSCOPE_HAS_VIEW_MS = 4,
  TICKSCOPE_HAS_USED_MS = 8,
  TICKSCOPE_HAS_USED_TICK = 16
};

/* The shooter, the key and the pellet join a client's fire to the server's shot. */
typedef struct tickscope_attack {
  tickscope_id shooter, key;
  double x, y, dx, dy; /* Its origin and its direction. */
  double range, width;
  const char* weapon;           /* A name to group by. */
  const char* part;             /* The hitbox that was hit. */
  const char* refused;          /* Why the server did not test it. It then needs no ray. */
  const tickscope_shape* shape; /* A swing or a blast, in place of the ray. */
  tickscope_id projectile;      /* The body that flies. It has missed unless tickscope_hit follows. */
  double view_ms;               /* The server time that the client was drawing. */
  double used_ms;               /* The time that the server rewound to, */
  int64_t used_tick;            /* or the tick. */
  double rtt_ms, interp_ms;     /* By default they are worked out from the logs. */
  const tickscope_id* hits;     /* All that was hit, for `pierce` or a `shape`. */
  const tickscope_id* ignore;   /* Bodies to pass through. */
  int32_t hit_count, ignore_count;
  int32_t pellet; /* One ray of several with the same key, from 0. */
  int32_t pierce; /* The ray goes on through bodies until a static one stops it. */
  uint32_t mask;  /* The categories to test. By default all. */
  uint32_t has;   /* TICKSCOPE_HAS_ values. */
  int64_t reserved[8];
} tickscope_attack;

enum {
  TICKSCOPE_DRAW_LINE,
  TICKSCOPE_DRAW_ARROW,
  TICKSCOPE_DRAW_POLYGON,
  TICKSCOPE_DRAW_CIRCLE,
  TICKSCOPE_DRAW_TEXT
};

typedef struct tickscope_drawing {
  int32_t kind;        /* TICKSCOPE_DRAW_LINE and so on. */
  int32_t point_count; /* A circle or a text has one. */
  const float* points; /* In the world. */
  double radius;
  const char* text;
  uint32_t color; /* 0xRRGGBB. Black is 0x1000000, since 0 is the default colour. */
  uint32_t ticks; /* For how long it shows. By default 1. */
  int64_t reserved[4];
} tickscope_drawing;

/* `path` ends in .jsonl or .tickrec, and its folder is made. Or it is a collector's URL. `options` may be
 * null. It gives null if nothing can be recorded. */
TICKSCOPE_API tickscope_recorder* tickscope_open(const char* path, const tickscope_options* options);
/* Waits until all is written, and frees the recorder. It fails if an error had stopped the recording. */
TICKSCOPE_API int tickscope_close(tickscope_recorder* rec);
/* With keep_seconds: writes what is kept, in the background, to `path` or else to the recorder's own. */
TICKSCOPE_API int tickscope_save(tickscope_recorder* rec, const char* path);
/* Why this thread's latest failed call failed, or "". It is valid until the next failure. */
TICKSCOPE_API const char* tickscope_error(void);
/* What to pass for an id or a key that is a string. If it fails, it gives a value that every call refuses. */
TICKSCOPE_API tickscope_id tickscope_text_id(tickscope_recorder* rec, const char* text);

/* Sets the game's own clock, for the frames, messages and shots that follow. Without it, time is counted in
 * ticks. */
TICKSCOPE_API int tickscope_time(tickscope_recorder* rec, double now_ms);
/* Begins the frame of this tick, to which all that follows belongs. A body stays as it was until it is moved.
 */
TICKSCOPE_API int tickscope_frame(tickscope_recorder* rec, int64_t tick);

/* `body` and `shape` may be null. */
TICKSCOPE_API int tickscope_spawn(tickscope_recorder* rec, tickscope_id id, const tickscope_body* body,
                                  const tickscope_shape* shape);
/* 1 if the body exists, and otherwise 0. */
TICKSCOPE_API int tickscope_exists(tickscope_recorder* rec, tickscope_id id);
TICKSCOPE_API int tickscope_add_shape(tickscope_recorder* rec, tickscope_id id, const tickscope_shape* shape);
TICKSCOPE_API int tickscope_clear_shapes(tickscope_recorder* rec, tickscope_id id);
/* A number that is not finite is an error, but is recorded, since it is a fault to find. */
TICKSCOPE_API int tickscope_move(tickscope_recorder* rec, tickscope_id id, double x, double y, double angle);
/* Per second. Call it after tickscope_move. */
TICKSCOPE_API int tickscope_velocity(tickscope_recorder* rec, tickscope_id id, double vx, double vy,
                                     double spin);
/* Says that the body jumped into this frame. */
TICKSCOPE_API int tickscope_teleport(tickscope_recorder* rec, tickscope_id id);
TICKSCOPE_API int tickscope_despawn(tickscope_recorder* rec, tickscope_id id);
/* A point at which two bodies touch in this frame. The normal is from a to b. An overlap has a negative
 * separation. */
TICKSCOPE_API int tickscope_contact(tickscope_recorder* rec, tickscope_id a, tickscope_id b, double x,
                                    double y, double nx, double ny, double normal_impulse,
                                    double tangent_impulse, double separation);

/* State of a body's, or with TICKSCOPE_NONE of the world's. Only what has changed is written. */
TICKSCOPE_API int tickscope_fields(tickscope_recorder* rec, tickscope_id id, const tickscope_field* fields,
                                   int32_t count);
/* The same for one number. */
TICKSCOPE_API int tickscope_number(tickscope_recorder* rec, tickscope_id id, const char* name, double number);
TICKSCOPE_API int tickscope_mark(tickscope_recorder* rec, const char* text);
TICKSCOPE_API int tickscope_draw(tickscope_recorder* rec, const char* layer,
                                 const tickscope_drawing* drawing);

/* The two peers, the kind and the key name a message, so both ends must give the same. `bytes` may be 0. */
TICKSCOPE_API int tickscope_send(tickscope_recorder* rec, const char* to, const char* kind, tickscope_id key,
                                 int32_t bytes);
TICKSCOPE_API int tickscope_receive(tickscope_recorder* rec, const char* from, const char* kind,
                                    tickscope_id key, int32_t bytes);

/* The client fired, and the server judged. `hit` is a body, TICKSCOPE_NONE or TICKSCOPE_UNKNOWN. */
TICKSCOPE_API int tickscope_fire(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit);
TICKSCOPE_API int tickscope_shot(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit);
/* A projectile struck, on this side. Only the attack's shooter, key, pellet and part count. */
TICKSCOPE_API int tickscope_hit(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit);

/* Input number `seq` moved a body that a client predicts, and left it in `state`. `input` is JSON, or null.
 * `dt_ms` may be 0. `replay` says that the client steps that input again, after a correction. */
TICKSCOPE_API int tickscope_step(tickscope_recorder* rec, tickscope_id id, int64_t seq, const char* input,
                                 const tickscope_field* state, int32_t count, double dt_ms, int32_t replay);
/* The client took the server's word on a body as of input `seq`, and holds `state` before any replay. */
TICKSCOPE_API int tickscope_correct(tickscope_recorder* rec, tickscope_id id, int64_t seq,
                                    const tickscope_field* state, int32_t count);
/* On the server, something other than a step set a body's state. `why` may be null. */
TICKSCOPE_API int tickscope_override(tickscope_recorder* rec, tickscope_id id, const tickscope_field* state,
                                     int32_t count, const char* why);

/* An input that is applied to this frame, as JSON, or null for none. `predicted` says that it is a guess. */
TICKSCOPE_API int tickscope_input(tickscope_recorder* rec, tickscope_id player, const char* json,
                                  int32_t predicted);
/* The game went back to the frame of this tick, and so do the recorder's bodies. Moves, fields and a hash
 * before the next frame are the state as it was restored, which Tickscope checks. It needs a .jsonl or a URL.
 */
TICKSCOPE_API int tickscope_rollback(tickscope_recorder* rec, int64_t tick);
/* Every input before this tick is final. */
TICKSCOPE_API int tickscope_confirm(tickscope_recorder* rec, int64_t tick);
/* The game's own checksum of this frame. */
TICKSCOPE_API int tickscope_hash(tickscope_recorder* rec, uint64_t hash);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
