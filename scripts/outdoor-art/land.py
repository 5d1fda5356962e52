"""The island's ground, its sea and sky, and all that grows on it."""

import math

import bmesh
import bpy
from mathutils import Vector, noise
from shapes import Shape, add, chance, linear, material, shader_of

SIDE, CELLS = 132, 110
# Level places: x, y, height and radius.
COTTAGE = (-9, -20, 2.8, 7)
SHRINE = (27, -8, 3, 12)
CIRCLE = (-32, 2, 8.5, 6)
MILL = (-17, 24, 8, 4)
TOWER = (11, 27, 12.5, 6)
CLEARINGS = [COTTAGE, SHRINE, CIRCLE, MILL, TOWER]
# x, y, height and width.
HILLS = [(11, 28, 10.5, 14), (-32, 2, 6.5, 10), (-18, 25, 4.5, 9), (36, 20, 3, 8), (-27, -25, 2, 7)]
PATHS = [
    [(4, -45), (1, -34), (-2, -26), (0, -16), (3, -8), (-1, 2), (1, 10), (8, 15), (11, 22)],
    [(-2, -26), (-8, -24)],
    [(0, -16), (10, -17), (19, -15), (27, -13), (27, -4)],
    [(3, -8), (-8, -6), (-18, -7), (-25, -2), (-31, 2)],
    [(1, 10), (-8, 14), (-16, 20)],
]


def ramp(low, high, value):
    part = min(1, max(0, (value - low) / (high - low)))
    return part * part * (3 - 2 * part)


def wobble(x, y, size):
    return noise.noise((x / size, y / size, size))


def height(x, y):
    land = ramp(62, 37, math.hypot(x, y) + 5 * wobble(x, y, 22))
    hills = sum(top * math.exp(-((x - hx) ** 2 + (y - hy) ** 2) / (2 * wide**2)) for hx, hy, top, wide in HILLS)
    z = -4 + land * (6.2 + hills + 1.1 * wobble(x, y, 11) + 0.25 * wobble(x, y, 4))
    for cx, cy, level, radius in CLEARINGS:
        z += (level - z) * ramp(radius + 8, radius, math.hypot(x - cx, y - cy))
    return z


def slope(x, y):
    return math.hypot(height(x + 0.5, y) - height(x - 0.5, y), height(x, y + 0.5) - height(x, y - 0.5))


def on_ground(x, y, above=0):
    return (x, y, height(x, y) + above)


def gap_to_path(x, y):
    point = Vector((x, y))

    def gap(start, end):
        way = end - start
        return (start + way * min(1, max(0, (point - start).dot(way) / way.length_squared)) - point).length

    return min(gap(Vector(a), Vector(b)) for path in PATHS for a, b in zip(path, path[1:]))


def color(x, y, z):
    paint = linear("5f9c3c").lerp(linear("b2c94e"), ramp(-0.45, 0.5, wobble(x, y, 9) + 0.4 * wobble(x, y, 2.5)))
    paint = paint.lerp(linear("968c82"), ramp(0.75, 1.05, slope(x, y)))
    paint = paint.lerp(linear("dcb878"), ramp(1.6, 0.7, gap_to_path(x, y)))
    paint = paint.lerp(linear("f4dca2"), ramp(1.5, 0.9, z + 0.5 * wobble(x, y, 5)))
    paint = paint.lerp(linear("8ff0d8"), ramp(0, -0.8, z))
    return paint.lerp(linear("14608c"), ramp(-0.8, -3.8, z))


def terrain():
    grid = bmesh.new()
    bmesh.ops.create_grid(grid, x_segments=CELLS, y_segments=CELLS, size=SIDE / 2)
    bmesh.ops.delete(grid, geom=[vertex for vertex in grid.verts if vertex.co.length > SIDE / 2 + 1])
    for vertex in grid.verts:
        vertex.co.z = height(vertex.co.x, vertex.co.y)
    for face in grid.faces:
        face.smooth = True
    mesh = bpy.data.meshes.new("Terrain")
    grid.to_mesh(mesh)
    # Blender 3.4 scrambles colours on face corners as it exports them, so these are on the vertices.
    layer = mesh.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    for vertex, point in zip(mesh.vertices, layer.data):
        point.color = (*color(*vertex.co), 1)
    mesh.color_attributes.active_color = layer
    mesh.color_attributes.render_color_index = 0
    ground = material("Ground", "ffffff")
    painted = ground.node_tree.nodes.new("ShaderNodeVertexColor")
    ground.node_tree.links.new(painted.outputs["Color"], shader_of(ground).inputs["Base Color"])
    mesh.materials.append(ground)
    add("Land", "Terrain", mesh)


def sheet(name, look, reach):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(-reach, -reach, 0), (reach, -reach, 0), (reach, reach, 0), (-reach, reach, 0)], [], [(0, 1, 2, 3)])
    mesh.materials.append(look)
    return mesh


def surroundings():
    add("Land", "Sea-water", sheet("Sea", material("Sea", "2ab0c8", alpha=0.55, roughness=0.08), 900))
    add("Land", "Seabed-nocol", sheet("Seabed", material("Deep"), 900), (0, 0, -4.05))
    fence = Shape("Limit").box("Deep", (0, 0, 10), (34, 1, 30)).mesh()
    for degrees in range(0, 360, 30):
        at = (-61 * math.sin(math.radians(degrees)), 61 * math.cos(math.radians(degrees)), 0)
        add("Limits", "Limit", fence, at, degrees, contents="playerclip").display_type = "WIRE"

    cloud, isle = Shape("Cloud"), Shape("Isle")
    for x, radius in [(-13, 5), (-6, 8), (3, 10), (12, 6.5), (19, 4)]:
        cloud.ball("Cloud", (x, chance.uniform(-3, 3), radius * 0.35), radius, (1.2, 1, 0.6), 0.07)
        isle.ball("Far hills", (x * 2, chance.uniform(-8, 8), 0), radius * 2, (1.3, 1.3, 0.8), 0.2)
    for shape, count, near, far, low, high in [(cloud, 20, 170, 330, 45, 115), (isle, 7, 230, 380, -3, -2)]:
        mesh = shape.mesh()
        for index in range(count):
            angle, gap = (index + chance.random() * 0.7) / count * math.tau, chance.uniform(near, far)
            at = (gap * math.cos(angle), gap * math.sin(angle), chance.uniform(low, high))
            add("Distance", f"{shape.name}-nocol", mesh, at, math.degrees(angle) + 90, chance.uniform(0.9, 1.8))


def scatter(group, name, mesh, count, suits, sizes, sink=0.1):
    """Sets linked copies where `suits(x, y, z)` holds."""
    placed = []
    while len(placed) < count:
        x, y = chance.uniform(-56, 56), chance.uniform(-56, 56)
        if suits(x, y, height(x, y)):
            at = [round(part, 2) for part in on_ground(x, y, -sink)]
            placed.append(add(group, name, mesh, at, chance.randrange(360), round(chance.uniform(*sizes) * 8) / 8))
    return placed


def is_wild(x, y, margin):
    is_outside = all(math.hypot(x - cx, y - cy) > radius + margin - 2 for cx, cy, _, radius in CLEARINGS)
    return is_outside and gap_to_path(x, y) > margin


def tuft(name, flower=None):
    shape = Shape(name)
    for index in range(12):
        x, y, tall = chance.uniform(-0.7, 0.7), chance.uniform(-0.7, 0.7), chance.uniform(0.3, 0.55)
        if flower and index % 2:
            shape.cone("Grass", (x, y, 0), 0.025, 0, tall + 0.2, 3)
            shape.ball(flower, (x, y, tall + 0.1), 0.06, (0.8, 0.8, 2.4) if flower == "Lupin" else (1.2, 1.2, 0.6), 0, 1)
        else:
            shape.cone("Grass", (x, y, 0), 0.05, 0, tall, 3, (chance.uniform(-0.4, 0.4), chance.uniform(-0.4, 0.4), index))
    mesh = shape.mesh()
    # With upright normals, blades are lit as the ground is.
    for face in mesh.polygons:
        face.use_smooth = True
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices([(0, 0, 1)] * len(mesh.vertices))
    return mesh


def plants():
    def wooded(x, y, z):
        # The view from the start to the lighthouse stays open.
        return z > 1.6 and slope(x, y) < 0.7 and is_wild(x, y, 4) and abs(x - 3) > 9 and wobble(x, y, 16) > -0.1

    pine = Shape("Pine").cone("Bark", (0, 0, -0.4), 0.3, 0.2, 3, 6)
    for tier in range(4):
        look = "Light pine" if tier % 2 else "Pine"
        pine.cone(look, (0, 0, 2 + tier * 1.15), 1.9 - tier * 0.38, 0, 2.3 - tier * 0.12, 7, (0, 0, tier))
    scatter("Trees", "Pine", pine.mesh(), 44, wooded, (0.9, 1.4))
    for look, count in [("Leaves", 14), ("Autumn", 12), ("Blossom", 5)]:
        tree = Shape(f"Tree, {look.lower()}").cone("Bark", (0, 0, -0.4), 0.36, 0.18, 3.8, 6)
        tree.ball(look, (0, 0, 4.4), 1.8).ball(look, (1.3, 0.4, 3.4), 1.2).ball(look, (-1.1, -0.6, 3.5), 1.3)
        mesh = tree.mesh()
        scatter("Trees", "Tree", mesh, count, wooded, (0.9, 1.3))
        x, y = {"Leaves": (-17, -17), "Autumn": (12, -23), "Blossom": (-5, -13)}[look]
        add("Trees", "Tree", mesh, on_ground(x, y), size=1.125)

    rock = Shape("Rock").ball("Rock", (0, 0, 0.2), 1, (1.2, 0.9, 0.8), 0.22, 1).mesh()
    scatter("Rocks", "Rock-convcol", rock, 26, lambda x, y, z: z > 1 and is_wild(x, y, 4), (0.5, 1.4))
    scatter("Rocks", "Rock-convcol", rock, 44, lambda x, y, z: -1.5 < z < 0.6 and is_wild(x, y, 8), (0.8, 3))
    bush = Shape("Bush").ball("Light pine", (0, 0, 0.3), 0.7).ball("Leaves", (0.7, 0.2, 0.2), 0.5).mesh()
    scatter("Plants", "Bush-nocol", bush, 40, lambda x, y, z: z > 1.6 and is_wild(x, y, 2.8), (0.7, 1.4))

    def grassy(x, y, z):
        # Most grows where the player will pass.
        gap = gap_to_path(x, y)
        is_paved = math.hypot(x - SHRINE[0], y - SHRINE[1] - 2) < 8
        return z > 1.6 and not is_paved and slope(x, y) < 0.5 and 1.7 < gap < 2 + chance.expovariate(1 / 4)

    for flower, count in [(None, 330), ("Plaster", 70), ("Lupin", 60), ("Red", 50)]:
        scatter("Plants", "Grass-nocol", tuft(f"Tuft {flower or ''}".strip(), flower), count, grassy, (0.9, 1.3), 0.08)
