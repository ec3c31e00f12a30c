"""What the example games' generators share: a pixel canvas, Aseprite sheets and sound synthesis. Needs Pillow.

Run a generator from the repository's root: PYTHONPATH=tools games/NAME/generator/generate.py
"""
