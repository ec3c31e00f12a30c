"""What the example games' generators share: pixel art, Aseprite sheets, LDtk projects and sounds. Needs Pillow.

Run a generator from the repository's root: PYTHONPATH=tools games/NAME/generator/generate.py
"""
