"""Imports glTF files, and prints what Blender made of each. After `--` come SECONDS, and then pairs of FILE and CLIP."""

import json
import sys

import bpy
import numpy

# Blender 3.4's importer still uses this alias, which NumPy has dropped.
numpy.bool = bool


def play(clip, seconds):
    """Gives the names of all the clips."""
    clips = set()
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        for track in owner.animation_data.nla_tracks if owner.animation_data else []:
            clips.add(track.name)
            if track.name == clip:
                owner.animation_data.action = track.strips[0].action
    bpy.context.scene.frame_set(round(seconds * bpy.context.scene.render.fps))
    return clips


def vertices_of(item):
    """In world space, with glTF's axes."""
    posed = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = [posed.matrix_world @ vertex.co for vertex in posed.to_mesh().vertices]
    return [number for x, y, z in points for number in (x, z, -y)]


seconds, *pairs = sys.argv[sys.argv.index("--") + 1 :]
for file, clip in zip(pairs[::2], pairs[1::2]):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=file)
    clips = play(clip, float(seconds))
    meshes = {
        each.name: vertices_of(each) for each in bpy.context.scene.objects if each.type == "MESH"
    }
    print("IMPORTED", json.dumps({"clips": len(clips), "meshes": meshes}))
