video = { antialias = true, fov = 40, gamma = 1.1 }
bindings = { reverse = { "Space", "MouseLeft" } }

-- A sunflower: each seed is a golden angle on from the last.
game = { speed = 0.2, seeds = {} }
local turn = math.pi * (3 - math.sqrt(5))
for n = 1, 300 do
  local radius = 0.16 * math.sqrt(n)
  game.seeds[n] = { x = radius * math.cos(n * turn), y = radius * math.sin(n * turn), hue = 0.15 - n / 1200 }
end
