"""Tapenade logs as lists of (kind, name, time, size)."""

import struct

BEGIN, END, ENDFWD, BEGINSNAP, ENDSNAP, ENDORIG = range(1, 7)
EVENT = struct.Struct("=IIqI")

CHECKPOINTED = [(BEGIN, "top_b", 0, 0), (BEGINSNAP, "f", 10, 0), (ENDSNAP, "f", 17, 256), (BEGIN, "f", 20, 256),
                (END, "f", 50, 256), (ENDORIG, "f", 51, 256), (ENDFWD, "top_b", 60, 300), (END, "top_b", 100, 0)]


def pack(events):
    ids = {name: 4000 * index + 7 for index, name in enumerate(dict.fromkeys(event[1] for event in events))}
    table = [struct.pack("=II", number, len(name.encode())) + name.encode() for name, number in ids.items()]
    packed = [EVENT.pack(ids[name], kind, time, size % 2**32) for kind, name, time, size in events]
    return struct.pack("=I", len(ids)) + b"".join(table[::-1] + packed)


def unpack(log):
    names = {}
    offset = 4
    for _ in range(struct.unpack_from("=I", log)[0]):
        number, length = struct.unpack_from("=II", log, offset)
        offset += 8 + length
        names[number] = log[offset - length:offset].decode()
    return [(kind, names[number], time, size) for number, kind, time, size in EVENT.iter_unpack(log[offset:])]
