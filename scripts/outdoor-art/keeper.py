"""The keeper, who faces -Y as models do."""

from shapes import Shape, add, animate, begin, save


def make():
    begin()
    body = Shape("Body").cone("Gold", (0, 0, 0.3), 0.42, 0.24, 0.95, 10).cone("Red", (0, 0, 1.2), 0.28, 0.22, 0.14, 10)
    for side in (-1, 1):
        body.cone("Iron", (side * 0.15, 0, 0), 0.1, 0.11, 0.35).ball("Iron", (side * 0.15, -0.08, 0.06), 0.13, (0.9, 1.4, 0.6), 0)
    for height in (0.6, 0.8, 1):
        body.ball("Dark wood", (0, -0.47 + height * 0.19, height), 0.03, rough=0, detail=1)
    body.cone("Gold", (-0.24, 0, 1.15), 0.09, 0.08, 0.52, turn=(0, 3.65, 0)).ball("Skin", (-0.52, 0, 0.66), 0.08, rough=0)
    body.cone("Iron", (-0.52, 0, 0.5), 0.12, 0.02, 0.12, 6).cone("Lamp", (-0.52, 0, 0.3), 0.08, 0.1, 0.2, 6)
    trunk = add("Keeper", "Body", body)

    head = Shape("Head").ball("Skin", (0, 0, 0.2), 0.24, rough=0).ball("Skin", (0, -0.24, 0.19), 0.055, rough=0)
    head.ball("Plaster", (0, -0.11, 0.02), 0.21, (1, 0.8, 0.9), 0.06)
    head.cone("Teal", (0, 0, 0.34), 0.22, 0.27, 0.14, 10).cone("Iron", (0, -0.14, 0.33), 0.2, 0.2, 0.025, 10)
    for side in (-1, 1):
        head.ball("Iron", (side * 0.095, -0.21, 0.25), 0.028, rough=0, detail=1)
    neck = add("Keeper", "Head", head, (0, 0, 1.3), parent=trunk)
    arm = Shape("Arm").cone("Gold", (0, 0, -0.52), 0.08, 0.09, 0.52).ball("Skin", (0, 0, -0.57), 0.08, rough=0)
    shoulder = add("Keeper", "Arm", arm, (0.24, 0, 1.15), parent=trunk)

    animate(shoulder, "Wave", 1, [-2, -2.7, -2], 20)
    animate(shoulder, "Talk", 1, [-0.6, -1.2, -0.8, -1.1, -0.6], 48)
    animate(shoulder, "Idle", 1, [-0.45, -0.52, -0.45], 72)
    animate(neck, "Talk", 0, [0, 0.12, -0.05, 0.1, 0, 0.14, 0], 48)
    animate(neck, "Idle", 2, [0, 0.15, -0.15, 0], 72)
    save("art/keeper.blend", "assets/models/keeper.glb")
