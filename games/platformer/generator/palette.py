"""The game's colours."""

# Each colour is one letter, so that small pictures can be typed out.
PALETTE = {
    "k": "2b1f3aff",  # ink
    "w": "fffaf0ff", "c": "ffe3b8ff",  # white, cream
    "y": "ffd84dff", "Y": "e8a02eff",  # gold
    "o": "f58b3cff", "O": "bf542cff",  # fur
    "r": "ec4a5aff", "R": "a32b50ff",  # red
    "p": "b07ae0ff", "P": "7347b0ff", "q": "4a2f7dff",  # purple
    "t": "4a8fe0ff", "T": "2f56a3ff",  # blue
    "l": "b4e05aff", "g": "6fbf4aff", "G": "3f9450ff", "h": "2a6650ff",  # grass
    "e": "d9a066ff", "b": "a86c48ff", "B": "85503dff", "d": "5e3a3aff", "D": "46303cff",  # earth and wood
    "s": "d5dde8ff", "S": "98a3bdff", "z": "646b8cff",  # steel and stone
    "a": "4aa8e8b0", "A": "a8e4ffd0",  # water
    "1": "62b0f0ff", "2": "7cc2f5ff", "3": "98d3f7ff", "4": "b8e4f7ff", "5": "dcf3faff",  # sky
    "m": "9dbde3ff", "M": "88a6d6ff", "n": "93d1b4ff", "N": "7dbfa6ff", "v": "64ab8fff", "V": "559a85ff",  # distance
}
