"""The island's buildings, and its entities with their wires."""

import math

import bpy
import land
from land import CIRCLE, COTTAGE, MILL, SHRINE, TOWER, on_ground
from mathutils import Vector
from shapes import Shape, add, animate, begin, chance, material, save

QUARTER = math.pi / 2


def entity(name, classname, at, data=None, turn=0, **keys):
    made = add("Entities", name, data, at, turn, classname=classname, **keys)
    made.empty_display_type = "ARROWS"
    made.show_name = True
    return made


def camera(name, at, towards):
    made = add("Entities", name, bpy.data.cameras.new(name), at)
    made.rotation_euler = (Vector(towards) - Vector(at)).to_track_quat("-Z", "Y").to_euler()


def cottage():
    house = Shape("Cottage").box("Stone", (0, 0, 0.2), (5.3, 6.3, 0.8)).box("Plaster", (0, 0, 1.6), (5, 6, 2.8))
    house.gable("Plaster", (0, 0, 3), 5, 6, 2).box("Stone", (1.4, 1.5, 4.6), (0.8, 0.8, 2.2))
    house.box("Teal", (0, -3.15, 1.1), (1.1, 0.12, 2.1)).box("Dark wood", (0, -3.02, 3), (5.1, 0.12, 0.18))
    house.cone("Lamp", (0, -2.95, 3.85), 0.35, 0.35, 0.1, 8, (QUARTER, 0, 0))
    for side in (-1, 1):
        house.box("Roof", (side * 1.5, 0, 3.92), (3.95, 6.9, 0.2), (0, side * 0.675, 0))
        house.box("Dark wood", (side * 1.55, -3.02, 1.8), (1, 0.1, 1.1)).box("Lamp", (side * 1.55, -3.04, 1.8), (0.76, 0.1, 0.86))
        house.box("Dark wood", (side * 1.55, -3.06, 1.8), (0.06, 0.1, 0.9))
        for y in (-1, 1):
            house.box("Dark wood", (side * 2.5, y * 3, 1.7), (0.22, 0.22, 2.7))
            house.box("Teal", (side * 2.52, y * 1.4, 1.8), (0.1, 1.5, 1)).box("Lamp", (side * 2.54, y * 1.4, 1.8), (0.1, 0.7, 0.86))
    x, y, z, _ = COTTAGE
    add("Buildings", "Cottage", house, (x, y, z), 20)
    entity("Chimney", "env_effect", (x + 0.8, y + 1.9, z + 5.8), effect="smoke")
    entity("Keeper", "keeper", on_ground(-3.5, -25), turn=200, targetname="keeper", used="talk.play")
    entity("Conversation", "conversation", on_ground(-3.5, -25, 3), targetname="talk", finished="keeper.rest")

    rail = Shape("Fence").box("Wood", (0, 0, 0.4), (0.14, 0.14, 1.3))
    rail = rail.box("Wood", (1, 0, 0.8), (2, 0.06, 0.12)).box("Wood", (1, 0, 0.4), (2, 0.06, 0.12)).mesh()
    for step in range(4):
        add("Buildings", "Fence-convcol", rail, on_ground(-14 + step * 2, -28))


def lighthouse():
    tower = Shape("Lighthouse").cone("Stone", (0, 0, -1), 3.3, 3, 2, 12)
    for band in range(5):
        look = "Red" if band % 2 else "Plaster"
        tower.cone(look, (0, 0, 1 + band * 2.6), 2.7 - band * 0.2, 2.5 - band * 0.2, 2.6, 12)
        tower.box("Iron", (0, -2.55 + band * 0.2, 2.4 + band * 2.6), (0.5, 0.3, 0.9))
    tower.cone("Iron", (0, 0, 13.5), 1.7, 2.6, 0.7, 12).cone("Red", (0, 0, 16.6), 2.1, 0, 1.8, 12).ball("Gold", (0, 0, 18.5), 0.3)
    for post in range(12):
        angle = post / 12 * math.tau
        x, y = math.cos(angle), math.sin(angle)
        tower.box("Iron", (2.4 * x, 2.4 * y, 14.7), (0.08, 0.08, 1)).box("Iron", (2.4 * x, 2.4 * y, 15.2), (0.08, 1.3, 0.08), (0, 0, angle))
        if post % 2:
            tower.box("Iron", (1.4 * x, 1.4 * y, 15.4), (0.14, 0.14, 2.4))
    tower.ball("Teal", (0, 0, 15.4), 0.7, rough=0)
    x, y, z, _ = TOWER
    add("Buildings", "Lighthouse", tower, (x, y, z))

    material("Beam", alpha=0.3)
    beams = Shape("Beams").ball("Lamp", (0, 0, 0), 1, rough=0)
    for side in (-1, 1):
        beams.cone("Beam", (0, 0, 0), 0.5, 5, 70, 12, (0, side * QUARTER, 0))
    entity("Beams", "beams", (x, y, z + 15.4), beams, targetname="beams").display_type = "WIRE"
    bowl = Shape("Brazier").cone("Stone", (0, 0, -0.2), 0.6, 0.3, 1.1).cone("Gold", (0, 0, 0.9), 0.3, 0.75, 0.45)
    entity("Brazier", "brazier", (x, y - 4.8, z), bowl, lit="finale.play")
    entity("Finale", "finale", (x, y - 4.8, z + 3), targetname="finale", finished="victory.win")
    entity("Victory", "victory", (x + 1, y - 4.8, z + 3), targetname="victory")
    camera("near_shot", (x + 7, y - 20, z + 9), (x, y, z + 13))
    camera("far_shot", (30, -48, 24), (0, 10, 12))


def windmill():
    x, y, z, _ = MILL
    mill = Shape("Windmill").cone("Plaster", (0, 0, -1), 2.7, 1.7, 8).cone("Roof", (0, 0, 7), 2.2, 0, 2.2)
    mill.box("Teal", (0, -2.3, 1), (1, 0.5, 2)).box("Dark wood", (0, -2, 6.8), (0.3, 1.6, 0.3))
    house = add("Buildings", "Windmill", mill, (x, y, z), 20)
    sails = Shape("Sails")
    for arm in range(4):
        angle = arm * QUARTER
        out, across = Vector((math.sin(angle), 0, math.cos(angle))), Vector((math.cos(angle), 0, -math.sin(angle)))
        sails.box("Dark wood", out * 2.4, (0.16, 0.16, 4.8), (0, angle, 0))
        sails.box("Plaster", out * 3 + across * 0.6, (1.1, 0.05, 3.5), (0, angle, 0))
    hub = add("Buildings", "Sails", sails, (0, -2.8, 6.8), parent=house)
    animate(hub, "Turn", 1, [0, math.tau], 240, "LINEAR")


def stone_circle():
    x, y, z, _ = CIRCLE
    for index in range(7):
        angle, tall = (index + 0.2) / 7 * math.tau, chance.uniform(3, 4.2)
        stone = Shape("Standing stone").cone("Rock", (0, 0, -0.4), 0.85, 0.5, tall, 5, scale=(0.7, 1, 1))
        stone.box("Runes", (-0.44, 0, 1.7), (0.16, 0.25, 0.25), (0.785, 0, 0))
        add("Buildings", "Stone-convcol", stone, (x + 5 * math.cos(angle), y + 5 * math.sin(angle), z), math.degrees(angle))
    entity("Spark on the hill", "spark", (x, y, z + 1.2), targetname="hill")


def jetty():
    deck = Shape("Jetty")
    for plank in range(30):
        deck.box("Wood", (chance.uniform(-0.06, 0.06), -plank * 0.5, -0.05), (2.6, 0.45, 0.1))
        for side in (-1, 1) if plank % 7 == 1 else ():
            deck.cone("Dark wood", (side * 1.4, -plank * 0.5, -5), 0.16, 0.14, 5.7, 6)
    y = next(y / 2 for y in range(-70, -120, -1) if land.height(4, y / 2) < 1)
    add("Buildings", "Jetty-nocol", deck, (4, y + 0.5, 1))
    floor = Shape("Deck").box("Wood", (0, -7.25, -0.15), (2.8, 15, 0.3))
    add("Limits", "Deck-colonly", floor, (4, y + 0.5, 1)).display_type = "WIRE"
    boat = Shape("Boat").cone("Red", (0, 0, -0.3), 0.6, 1, 0.9, 8, scale=(1, 2.5, 1))
    boat.cone("Wood", (0, 0, 0.6), 0.88, 0.88, 0.02, 8, scale=(1, 2.6, 1)).cone("Dark wood", (0, 0.7, 0), 0.07, 0.05, 5.4, 6)
    boat.cone("Plaster", (0, -0.3, 1.2), 1.4, 0, 4, 4, (-0.2, 0, 0), (0.06, 1, 1))
    animate(add("Buildings", "Boat", boat, (7.4, y - 10, 0)), "Rock", 1, [-0.06, 0.06, -0.06], 96)
    entity("Spark on the jetty", "spark", (4, y - 12, 2.2), targetname="jetty")


def shrine():
    """The gate is open while 50 kg lie on the scale. One crate of 25 is at hand, and the other is on a column."""
    x, y, z, _ = SHRINE
    hall = Shape("Shrine").box("Stone", (0, -0.6, 0), (7.6, 8, 0.3)).box("Stone", (0, 2.7, 2), (6, 0.6, 4))
    hall.box("Plaster", (0, -0.6, 4.25), (7.2, 7.8, 0.5)).gable("Teal", (0, -0.6, 4.5), 7.6, 8.2, 1.7)
    hall.box("Stone", (0, -2.7, 3.5), (2.6, 0.6, 1)).cone("Gold", (0, -4.68, 5.1), 0.4, 0.4, 0.1, 10, (QUARTER, 0, 0))
    for side in (-1, 1):
        hall.box("Stone", (side * 2.7, 0, 2), (0.6, 4.8, 4)).box("Stone", (side * 2.15, -2.7, 2), (1.7, 0.6, 4))
        hall.cone("Plaster", (side * 2.9, -4, 0), 0.38, 0.3, 4, 10).box("Runes", (side * 1.8, -3, 2), (0.35, 0.06, 0.35), (0, 0.785, 0))
    add("Buildings", "Shrine", hall, (x, y + 6.5, z))
    bars = Shape("Gate")
    for bar in range(7):
        bars.box("Iron", (bar * 0.38 - 1.14, 0, 1.5), (0.09, 0.09, 3))
    bars.box("Gold", (0, 0, 0.9), (2.6, 0.12, 0.1)).box("Gold", (0, 0, 2.2), (2.6, 0.12, 0.1))
    door = dict(angle=-2, speed=5.0, wait=-1, lip=0.0, noise="sounds/gate.wav", message="The scale holds this gate open.")
    entity("Gate", "func_door", (x, y + 3.8, z), bars, targetname="gate", **door)
    entity("Spark in the shrine", "spark", (x, y + 7, z + 1.3), targetname="shrine")

    plate = Shape("Scale").box("Gold", (0, 0, 0), (3.2, 3.2, 0.24))
    wires = dict(pressed="gate.open", released="gate.close")
    entity("Scale", "func_pressure_plate", (x - 3.5, y - 4, z), plate, targetname="scale", mass=50.0, **wires)
    add("Buildings", "Kerb", Shape("Kerb").box("Stone", (0, 0, 0), (4, 4, 0.12)), (x - 3.5, y - 4, z))
    line = Shape("Line").box("Runes", (0, 0, 0), (0.1, 3.4, 0.06)).box("Runes", (1.75, 1.7, 0), (3.6, 0.1, 0.06))
    add("Buildings", "Line-nocol", line.box("Runes", (3.5, 2, 0), (0.1, 0.6, 0.06)), (x - 3.5, y - 0.3, z))
    column = Shape("Column").box("Stone", (0, 0, 0.1), (1.1, 1.1, 0.5)).cone("Plaster", (0, 0, 0), 0.42, 0.33, 4, 10)
    add("Buildings", "Column", column, (x + 3, y - 3, z))

    crate = Shape("Crate").box("Wood", (0, 0, 0), (0.66, 0.66, 0.66))
    for a in (-0.3, 0.3):
        for b in (-0.3, 0.3):
            crate.box("Dark wood", (a, b, 0), (0.1, 0.1, 0.7)).box("Dark wood", (a, 0, b), (0.1, 0.5, 0.1))
            crate.box("Dark wood", (0, a, b), (0.5, 0.1, 0.1))
    mesh = crate.mesh()
    entity("Crate on the grass", "crate", (x + 1, y - 7, z + 0.36), mesh)
    entity("Crate on the column", "crate", (x + 3, y - 3, z + 4.36), mesh)


def make():
    begin()
    scene = bpy.context.scene
    air = dict(sky="#3f8fe0", horizon="#ffd9b0", ambient=1.0, fog=650.0, sun=3.4, sun_color="#ffdcae")
    for key, value in dict(air, sun_angle=325.0, sun_elevation=27.0, gravity=16.0, music="music/island.ogg").items():
        scene[key] = value
    for part in (land.terrain, land.surroundings, land.plants, cottage, lighthouse, windmill, stone_circle, jetty, shrine):
        part()
    entity("Start", "info_player_start", on_ground(1, -35), turn=4)
    save("art/island.blend", "assets/maps/island.glb")
