"""Materials, a builder of faceted meshes, and saving: what the island and the keeper share."""

import math
import random
from pathlib import Path

import bmesh
import bpy
import numpy
from mathutils import Euler, Matrix, Vector

# Blender 3.4's exporter uses a name that later NumPys have dropped.
numpy.bool = bool

STARTER = Path(__file__).resolve().parents[2] / "starters/outdoor"
COLORS = {
    "Bark": "6b4a36", "Wood": "b98550", "Dark wood": "5a3d2b", "Stone": "b9b2a6", "Rock": "8d8a8c",
    "Plaster": "fbf1dc", "Red": "d8483a", "Roof": "b9553c", "Teal": "2f8f96", "Iron": "343a48", "Gold": "f2b83c",
    "Pine": "2f7350", "Light pine": "4a9058", "Leaves": "7db544", "Autumn": "f09a36", "Blossom": "f7a8b8",
    "Grass": "93bd48", "Lupin": "9b78e0", "Skin": "eab48e", "Far hills": "5f8a86", "Deep": "14608c",
}  # fmt: skip
GLOWING = {"Lamp": ("ffd98a", 1), "Cloud": ("ffe9dc", 0.6), "Beam": ("fff0b8", 1), "Runes": ("7ff5e8", 1)}
chance = random.Random(7)


def linear(code):
    parts = (int(code[at : at + 2], 16) / 255 for at in (0, 2, 4))
    return Vector([part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts])


def shader_of(made):
    return made.node_tree.nodes["Principled BSDF"]


def material(name, code=None, alpha=1, roughness=1):
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    code, glow = GLOWING.get(name, (code or COLORS.get(name), 0))
    made = bpy.data.materials.new(name)
    made.use_nodes = made.use_backface_culling = True
    made.diffuse_color = (*linear(code), alpha)
    inputs = shader_of(made).inputs
    inputs["Base Color"].default_value = (*(linear(code) * (1 - 0.8 * glow)), 1)
    inputs["Emission"].default_value = (*(linear(code) * glow), 1)
    inputs["Roughness"].default_value = roughness
    inputs["Alpha"].default_value = alpha
    if alpha < 1:
        made.blend_method = "BLEND"
    return made


class Shape:
    """Gathers boxes, cones and balls into one mesh. Each takes the name of its material first."""

    def __init__(self, name):
        self.name = name
        self.parts = bmesh.new()
        self.looks = []

    def place(self, look, vertices, at, turn, scale=(1, 1, 1)):
        if look not in self.looks:
            self.looks.append(look)
        matrix = Matrix.LocRotScale(Vector(at), Euler(turn), Vector(scale))
        for vertex in vertices:
            vertex.co = matrix @ vertex.co
            for face in vertex.link_faces:
                face.material_index = self.looks.index(look)
        return self

    def box(self, look, at, size, turn=(0, 0, 0)):
        return self.place(look, bmesh.ops.create_cube(self.parts, size=1)["verts"], at, turn, size)

    def cone(self, look, foot, below, above, height, sides=8, turn=(0, 0, 0), scale=(1, 1, 1)):
        lift = Matrix.Translation((0, 0, height / 2))
        made = bmesh.ops.create_cone(
            self.parts, cap_ends=True, segments=sides, radius1=below, radius2=above, depth=height, matrix=lift
        )
        return self.place(look, made["verts"], foot, turn, scale)

    def ball(self, look, at, radius, scale=(1, 1, 1), rough=0.12, detail=2):
        vertices = bmesh.ops.create_icosphere(self.parts, subdivisions=detail, radius=radius)["verts"]
        for vertex in vertices:
            vertex.co *= 1 + chance.uniform(-rough, rough)
        return self.place(look, vertices, at, (0, 0, chance.uniform(0, math.tau) if rough else 0), scale)

    def gable(self, look, at, width, depth, height):
        """A prism whose ridge runs along Y. `at` is the middle of its base."""
        x, y, z = at
        scale = (width / math.sqrt(3), height / 1.5, 1)
        return self.cone(look, (x, y + depth / 2, z + height / 3), 1, 1, depth, 3, (math.pi / 2, 0, 0), scale)

    def mesh(self):
        mesh = bpy.data.meshes.new(self.name)
        self.parts.to_mesh(mesh)
        for look in self.looks:
            mesh.materials.append(material(look))
        return mesh


def begin():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.preferences.filepaths.save_version = 0


def add(group, name, data, at=(0, 0, 0), turn=0, size=1, parent=None, **properties):
    """Puts an object in the collection `group`. `turn` is in degrees."""
    if group not in bpy.data.collections:
        bpy.context.scene.collection.children.link(bpy.data.collections.new(group))
    made = bpy.data.objects.new(name, data.mesh() if isinstance(data, Shape) else data)
    made.location = at
    made.rotation_euler.z = math.radians(turn)
    made.scale = (size,) * 3
    made.parent = parent
    for key, value in properties.items():
        made[key] = value
    bpy.data.collections[group].objects.link(made)
    return made


def animate(thing, clip, axis, angles, frames, interpolation="BEZIER"):
    """Turns an object through some angles, evenly over so many frames. Tracks of one name export as one clip."""
    for index, angle in enumerate(angles):
        thing.rotation_euler[axis] = angle
        thing.keyframe_insert("rotation_euler", frame=index * frames / (len(angles) - 1))
    action = thing.animation_data.action
    for curve in action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = interpolation
    track = thing.animation_data.nla_tracks.new()
    track.name = clip
    track.strips.new(clip, 0, action)
    thing.animation_data.action = None


def save(source, export):
    """The .blend remembers the exporter's settings, so that its next export is like this one."""
    settings = dict(export_extras=True, export_cameras=True, export_lights=True, export_apply=True)
    bpy.context.scene["glTF2ExportSettings"] = settings
    bpy.ops.export_scene.gltf(filepath=str(STARTER / export), **settings)
    bpy.ops.wm.save_as_mainfile(filepath=str(STARTER / source), compress=True)
