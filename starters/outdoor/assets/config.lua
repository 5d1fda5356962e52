-- Settings that can be changed without a rebuild.
video = { fov = 65, antialias = true, maxPixelRatio = 1.5 }
volume = { master = 0.8, music = 0.5 }
