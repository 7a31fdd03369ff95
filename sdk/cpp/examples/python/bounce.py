"""Records a bouncing ball through libtickscope and ctypes: python3 bounce.py LOG"""
import sys
from ctypes import CDLL, POINTER, Structure, c_char_p, c_double, c_int32, c_int64, c_uint32, c_void_p


class Shape(Structure):
    _fields_ = [("kind", c_int32), ("point_count", c_int32), ("points", c_void_p),
                *[(name, c_double) for name in ("radius", "width", "height", "x", "y", "angle")],
                ("part", c_char_p), ("category", c_uint32), ("mask", c_uint32), ("group", c_int32),
                ("sensor", c_int32), ("reserved", c_int64 * 8)]


lib = CDLL("./tickscope.dll" if sys.platform == "win32" else "libtickscope.so.0")
lib.tickscope_open.restype = c_void_p
lib.tickscope_error.restype = c_char_p
lib.tickscope_spawn.argtypes = [c_void_p, c_int64, c_void_p, POINTER(Shape)]
lib.tickscope_frame.argtypes = [c_void_p, c_int64]
lib.tickscope_move.argtypes = [c_void_p, c_int64, c_double, c_double, c_double]
lib.tickscope_close.argtypes = [c_void_p]

rec = lib.tickscope_open(sys.argv[1].encode(), None)
lib.tickscope_spawn(rec, 1, None, Shape(radius=0.5))
y, speed = 5.0, 0.0
for tick in range(120):
    speed = abs(speed) if y < 0.5 else speed - 10 / 60
    y += speed / 60
    print(y)
    lib.tickscope_frame(rec, tick)
    lib.tickscope_move(rec, 1, 0, y, 0)
if lib.tickscope_close(rec) != 0:
    sys.exit(lib.tickscope_error().decode())
