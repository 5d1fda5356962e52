-- Settings that can be changed without a rebuild.
video = { fov = 75, antialias = true }
volume = { master = 1 }

-- The game's own values, read as this.game.config.game.
game = { map = "maps/garden.bsp" }
