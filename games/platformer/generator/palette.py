"""The game's colours."""

# Each colour is one letter, so that small pictures can be typed out.
PALETTE = {
    "k": "2b1f3a",  # ink
    "w": "fffaf0", "c": "ffe3b8",  # white, cream
    "y": "ffd84d", "Y": "e8a02e",  # gold
    "o": "f58b3c", "O": "bf542c",  # fur
    "r": "ec4a5a", "R": "a32b50",  # red
    "p": "b07ae0", "P": "7347b0", "q": "4a2f7d",  # purple
    "t": "4a8fe0", "T": "2f56a3",  # blue
    "l": "b4e05a", "g": "6fbf4a", "G": "3f9450", "h": "2a6650",  # grass
    "e": "d9a066", "b": "a86c48", "B": "85503d", "d": "5e3a3a", "D": "46303c",  # earth and wood
    "s": "d5dde8", "S": "98a3bd", "z": "646b8c",  # steel and stone
    "a": "3a9ae090", "A": "a8e4ffd0",  # water
    "i": "c4fff0", "j": "5ee6d0", "J": "2fa8b0", "u": "236a8a",  # crystal
    "f": "ffb8d9", "F": "f56fb0", "x": "b0408f",  # pink
    "6": "5ee6d01c", "7": "ffb04d24", "8": "f56fb01c", "9": "ffffff38",  # glows
}


def ramp(name: str, colours: str) -> list[str]:
    """Adds a run of colours to the palette, and gives their keys."""
    added = {f"{name}{index}": colour for index, colour in enumerate(colours.split())}
    PALETTE.update(added)
    return list(added)


# What the ground is made of, and the walls behind it, from dark to light.
SOIL = ramp("soil", "4e3138 5e3a3a 85503d a86c48 c98c58 e8b478")
SOIL_BEHIND = ramp("soil_behind", "35262f 432f37 523a3e")
SLATE = ramp("slate", "17142b 201c3b 35305e 4b4a85 6670ab 8c9fd1")
SLATE_BEHIND = ramp("slate_behind", "1a2140 212b4d 29375c")
BRICK = ramp("brick", "33253f 3f2e4b 614666 876080 b0838f d9ae9f")
BRICK_BEHIND = ramp("brick_behind", "261c36 2f2340 3a2b4b")

# Skies, from the top down; and what stands against them, from far to near.
DAY = ramp("day", "56a4ee 62b0f0 7cc2f5 98d3f7 b8e4f7 dcf3fa")
PEAKS = ramp("peaks", "9dbde3 88a6d6")
HILLS = ramp("hills", "a5dbc0 8ecab2 74b99b 62a88e 4f967f 448672")
DEPTHS = ramp("depths", "161a38 1a2447 1e3158 22406a 27527c 2d668c")
PILLARS = ramp("pillars", "214670 295680 1b2f56 234069 161f40 1d2c52")
DUSK = ramp("dusk", "3d2f6e 58397f 7d458c a8528f d4658b f0837f fba878 ffcf87")
NIGHT = ramp("night", "120f2b 181538 201c48 2a2559 37306b 463c7d 594b8f 6f5ea3")
