video = { fov = 70, antialias = true, maxPixelRatio = 1.5 }
volume = { master = 0.8, music = 0.5 }

-- To look down by pushing the mouse forward:
-- sensitivity = { lookY = -1 }
