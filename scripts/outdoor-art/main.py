"""Makes the outdoor starter's .blend files and their exports afresh, over any edits made by hand:

    blender --background --factory-startup --python scripts/outdoor-art/main.py
"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))

import island
import keeper

keeper.make()
island.make()
