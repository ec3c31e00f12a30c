"""The game's colours."""
PALETTE = {
    "k": "1f1a2e", "K": "120f1f", "w": "fff8e8",                                              # Ink, void and white.
    "1": "353a55", "2": "4f5875", "3": "76819b", "4": "a3aebd", "5": "d5dde0", "6": "434a66",  # Stone.
    "7": "8b96ac",
    "d": "1d4a47", "e": "2c6e4f", "f": "4a9450", "g": "69ad55", "h": "8fc862", "i": "c4e07e",  # Leaves.
    "j": "5ca252",                                                                            # Long grass.
    "m": "4a2c33", "n": "74453a", "o": "a0663f", "p": "c99558", "q": "e5c283", "l": "d8ad6c",  # Wood and earth.
    "s": "f7cfa5", "t": "d9936f",                                                             # Skin.
    "A": "23407a", "B": "2f6bb0", "C": "4aa3d8", "D": "9fe0ee", "E": "3a86c4",                 # Water.
    "R": "8c2a45", "r": "d1453f", "O": "f08a3c", "y": "fcc74c", "Y": "fff0a0",                 # Fire.
    "U": "3d2a5c", "V": "6b3f94", "v": "a869c9", "P": "f29bb8",                                # Gloom.
    "X": "9c2f4a", "x": "dc4b48", "z": "f58a6a",  # A hero's cloak, which game.toml's palettes swap.
    "_": "1f1a2e48", ":": "fcc74c1c", ";": "fcc74c38",                                        # Shadow and glow.
}
