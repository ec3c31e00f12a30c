"""The game's colours."""
PALETTE = {
    "k": "2a1c2b", "K": "1a1220", "w": "fff6e0",                                # Ink, night and white.
    "a": "94684c", "b": "b58559", "c": "c49764", "d": "cda36d", "e": "dfbd85",  # Sand.
    "f": "8a7466", "g": "a08a75", "h": "ac9780", "i": "bba78c",                 # Paving.
    "m": "4f2e36", "n": "7a4338", "o": "a35d40", "p": "c47f50", "q": "f2dfb8",  # Clay, wood and whitewash.
    "l": "8e4e3b",
    "1": "35344a", "2": "504f66", "3": "757389", "4": "a3a0ad", "5": "d3d0d2",  # Steel.
    "D": "25463f", "E": "3a6b47", "F": "5c9149", "G": "96ba5a", "J": "6f9c4e",  # Leaves.
    "A": "1d5570", "B": "27839a", "C": "48b5b5", "H": "b5efdc",                 # Water.
    "R": "8a2638", "r": "d9452f", "O": "f28a30", "y": "fcc845", "Y": "fff3a8",  # Fire.
    "U": "3f2a52", "V": "6e3d6b", "v": "b0587a",                                # Dusk.
    "s": "f2c49b", "t": "cf8f68",                                               # Skin.
    "X": "77717f", "x": "b3adb3", "z": "ebe6e2",                                # A crew's, which palettes swap.
    "L": "91203a", "M": "e63c3c", "N": "ff9478",                                # The red crew's,
    "P": "223c94", "Q": "3379ec", "S": "8ccdff",                                # and the blue crew's.
    "_": "3a1c3a50", ":": "fff3a850", ";": "1a1220d8",                          # Shadow, glow and smoked glass.
}
PALETTE["Z"] = PALETTE["x"] + "28"  # A palette swaps a colour at any opacity.
