#!/usr/bin/env python3
"""Times whole commands, and prints the tables of docs/performance.md. Needs GNU time.

`scaling.py job PICTURE...` gives the wall time of the main job over some pictures.
`scaling.py growth [NAME...]` gives how processor time and memory grow with the work.
"""

import argparse
import array
import ctypes
import json
import math
import os
import resource
import shutil
import statistics
import struct
import subprocess
import tempfile
import time
import zipfile
from collections import namedtuple
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ART = ROOT / "examples/art"
Cost = namedtuple("Cost", "wall processor mebibytes")
Jobs = Iterator[tuple[str, Cost]]


def rigwright(*words: object, script: str | None = None) -> Cost:
    """Runs the program once, in a fresh `out` folder."""
    shutil.rmtree("out", ignore_errors=True)
    command = ["time", "-o", "peak", "-f", "%M", options.build / "bin/rigwright", *words]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), input=script, capture_output=True, text=True, check=False
    )
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(wall, processor, int(Path("peak").read_text()) / 1024)


def measured(summary: Callable[..., float], *words: object, script: str | None = None) -> Cost:
    runs = [rigwright(*words, script=script) for _ in range(options.runs)]
    return Cost(*map(summary, zip(*runs)))


def alone(*words: object, script: str | None = None) -> Cost:
    return measured(statistics.median, *words, "--threads", 1, script=script)


def lines(commands: list[dict]) -> str:
    return "\n".join(map(json.dumps, commands))


def write_tube(path: str, vertices: int, joints: int, keys: int) -> None:
    """A skinned GLB: a tube round a chain of joints, each with 30 keys a second."""
    data, views, accessors = bytearray(), [], []

    def add(kind: str, code: str, numbers: list, **more: list) -> int:
        packed = array.array(code, numbers)
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(bytes(packed))})
        data.extend(bytes(packed))
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "type": kind,
                "count": len(packed) // width,
                "componentType": {"f": 5126, "I": 5125, "H": 5123}[code],
                **more,
            }
        )
        return len(accessors) - 1

    around = round(math.sqrt(vertices) / 2)
    rings = vertices // around
    places, normals, pulls, weights, corners = [], [], [], [], []
    for v in range(rings * around):
        height, turn = v // around / (rings - 1), math.tau * v / around
        normals += [math.cos(turn), 0, math.sin(turn)]
        places += [normals[-3] / 8, height, normals[-1] / 8]
        first = min(int(height * joints), joints - 4)
        pulls += range(first, first + 4)
        weights += [0.125, 0.375, 0.375, 0.125]
        beside = v - v % around + (v + 1) % around
        if v >= around:
            corners += [v - around, v, beside, v - around, beside, beside - around]
    attributes = {
        "POSITION": add("VEC3", "f", places, min=[-1, 0, -1], max=[1, 1, 1]),
        "NORMAL": add("VEC3", "f", normals),
        "JOINTS_0": add("VEC4", "H", pulls),
        "WEIGHTS_0": add("VEC4", "f", weights),
    }
    times = add("SCALAR", "f", [k / 30 for k in range(keys)], min=[0], max=[(keys - 1) / 30])
    nodes, binds, samplers = [], [], []
    for j in range(joints):
        nodes.append({"name": f"joint{j}", "translation": [0, (j > 0) / joints, 0]})
        if j + 1 < joints:
            nodes[j]["children"] = [j + 1]
        binds += [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -j / joints, 0, 1]
        halves = [math.sin(k / 5 + 4 * j / joints) / joints for k in range(keys)]
        turns = [n for half in halves for n in (0, 0, math.sin(half), math.cos(half))]
        samplers.append({"input": times, "output": add("VEC4", "f", turns)})
    channels = [{"sampler": j, "target": {"node": j, "path": "rotation"}} for j in range(joints)]
    primitive = {"attributes": attributes, "indices": add("SCALAR", "I", corners)}
    skin = {"joints": list(range(joints)), "inverseBindMatrices": add("MAT4", "f", binds)}
    text = json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, joints]}],
            "nodes": nodes + [{"name": "tube", "mesh": 0, "skin": 0}],
            "skins": [skin],
            "meshes": [{"primitives": [primitive]}],
            "animations": [{"name": "sway", "samplers": samplers, "channels": channels}],
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{"byteLength": len(data)}],
        }
    )
    text = (text + " " * (-len(text) % 4)).encode()
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    Path(path).write_bytes(header + text + struct.pack("<I4s", len(data), b"BIN\0") + data)


def model(vertices: int = 10_000, joints: int = 60, keys: int = 60, weights: bool = True) -> Jobs:
    write_tube("tube.glb", vertices, joints, keys)
    yield "`animate`", alone("animate", "tube.glb", "--size", "256x256", "-o", "out")
    if weights:
        rigwright("rig", "tube.glb", "-o", "tube.rig")
        script = lines([{"do": "solve_weights", "mesh": "tube"}])
        yield "`solve_weights`", alone("edit", "tube.rig", "-", "-o", "out/a.rig", script=script)


def soft_sheet(vertices: int) -> Jobs:
    """A soft sheet of about that many vertices, on eight bones that swing."""
    commands = [
        {
            "do": "add_mesh",
            "name": "sheet",
            "size": [800, 200],
            "offset": [400, 0],
            "spacing": math.sqrt(800 * 200 / vertices),
            "soft": True,
        }
    ]
    for j in range(8):
        place = {"parent": f"bone{j - 1}", "offset": [100, 0]} if j else {}
        commands.append({"do": "add", "kind": "bone", "name": f"bone{j}", **place})
        commands += [
            {
                "do": "key",
                "clip": "swing",
                "property": f"bone{j}.rotate",
                "time": k / 2,
                "value": angle,
                "curve": "bezier",
            }
            for k, angle in enumerate([0, 8, -8, 0])
        ]
    commands.append({"do": "solve_weights", "mesh": "sheet"})
    rigwright("new", "-o", "empty.rig")
    yield "mesh and bind", alone("edit", "empty.rig", "-", "-o", "a.rig", script=lines(commands))
    yield "`animate`", alone("animate", "a.rig", "--size", "256x256", "-o", "out")


def picture(pixels: int) -> Jobs:
    side = round(math.sqrt(pixels))
    rigwright("render", ART / "fox.png", "--size", f"{side}x{side}", "-o", "fox.png")
    yield "`rig`", alone("rig", "fox.png", "-o", "out/a.rig")
    yield "`animate`", alone("animate", "fox.png", "--size", side, "-o", "out")


def layered(layers: int) -> Jobs:
    """The knight, with that many small layers strewn over him."""
    rigwright("render", ART / "flower.png", "--size", "48x48", "-o", "spot.png")
    spots = "".join(
        f'<layer name="spot {i}" src="spot.png" x="{180 + i * 37 % 120}" y="{100 + i * 53 % 300}"/>'
        for i in range(layers)
    )
    with zipfile.ZipFile(ART / "knight.ora") as old, zipfile.ZipFile("art.ora", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "stack.xml":
                data = data.replace(b"<stack>", b"<stack>" + spots.encode(), 1)
            new.writestr(name, data)
        new.write("spot.png")
    yield "`animate`", alone("animate", "art.ora", "-o", "out")


def allocated() -> float:
    """The mebibytes that glibc's malloc has handed out in this process."""

    class Heap(ctypes.Structure):
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Heap
    _, _, _, _, mapped, _, _, in_heap, _, _ = mallinfo2().counts
    return (mapped + in_heap) / 2**20


def crowd(count: int) -> Jobs:
    """Makes that many foxes through the C API, and walks them for a second."""
    rigwright("rig", ART / "fox.png", "-o", "fox.rigz")
    library = ctypes.CDLL(str(options.build / "lib/librigwright.so"))

    def call(name: str, *arguments: object) -> None:
        if getattr(library, name)(*arguments) != 0:
            raise SystemExit(f"{name} failed")

    rig, instances = ctypes.c_uint32(), (ctypes.c_uint32 * count)()
    call("rw_rig_open", b"fox.rigz", ctypes.byref(rig))
    before, start = allocated(), time.process_time()
    for i in range(count):
        call("rw_instance_create", rig, 0, ctypes.byref(instances, 4 * i))
        call("rw_play", instances[i], b"walk", None)
    for _ in range(60):
        call("rw_step", instances, ctypes.c_size_t(count), ctypes.c_float(1 / 60))
    yield "60 frames", Cost(None, time.process_time() - start, allocated() - before)


# For each kind of work: its usual amount, and what measures an amount of it.
WORK = {
    "vertices": (10_000, lambda count: model(vertices=count)),
    "soft-vertices": (1_000, soft_sheet),
    "joints": (60, lambda count: model(joints=count)),
    "keys": (60, lambda count: model(keys=count, weights=False)),
    "instances": (100, crowd),
    "pixels": (512 * 512, picture),
    "layers": (20, layered),
}


def growth(names: list[str]) -> None:
    print(f"| work | usual | job | time | at {options.times}× | memory | at {options.times}× |")
    print("|---" * 7 + "|")
    for name in names or WORK:
        usual, measure = WORK[name]
        for (job, small), (_, large) in zip(list(measure(usual)), measure(usual * options.times)):
            print(
                f"| {name} | {usual:,} | {job} | {1000 * small.processor:.0f} ms "
                f"| {large.processor / small.processor:.1f}× | {small.mebibytes:.0f} MiB "
                f"| {large.mebibytes / small.mebibytes:.1f}× |",
                flush=True,
            )


def job(pictures: list[Path]) -> None:
    print("| command | median | worst | most memory |")
    print("|---" * 4 + "|")
    for command, output in [("rig", "out/a.rig"), ("export", "out/a.glb"), ("animate", "out")]:
        costs = {path: measured(min, command, path, "-o", output) for path in pictures}
        worst = max(costs, key=lambda path: costs[path].wall)
        median = statistics.median(cost.wall for cost in costs.values())
        print(
            f"| `{command}` | {1000 * median:.0f} ms | {1000 * costs[worst].wall:.0f} ms "
            f"({worst.name}) | {max(cost.mebibytes for cost in costs.values()):.0f} MiB |"
        )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("table", choices=["job", "growth"])
parser.add_argument("names", nargs="*", help="pictures; or some of " + ", ".join(WORK))
parser.add_argument("--times", type=int, default=10, help="how much more work (default: 10)")
parser.add_argument("--runs", type=int, default=3, help="of each command (default: 3)")
parser.add_argument("--build", type=lambda text: Path(text).resolve(), default=ROOT / "build")
options = parser.parse_intermixed_args()
if options.table == "growth" and not set(options.names) <= set(WORK):
    parser.error("the kinds of work are " + ", ".join(WORK))
paths = [Path(name).resolve() for name in options.names] or sorted(ART.glob("*.png"))
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    job(paths) if options.table == "job" else growth(options.names)
