"""The sound effects, and four short tunes that loop."""
import math
from pathlib import Path

from art_kit.sound import Samples, hiss, mix, reed, tone, triangle, tune, write_wav


def flute(phase: float) -> float:
    return math.sin(phase * math.tau) + math.sin(2 * phase * math.tau) / 5


def harp(chords: str, beat: int, figure: tuple[int, ...], volume: float) -> Samples:
    """Each chord is its notes joined by commas, and is plucked in the order of `figure`."""
    return tune(triangle, " ".join(chord.split(",")[index] for chord in chords.split() for index in figure), beat,
                volume)


def drums(pattern: str, beat: int) -> Samples:
    hits = {"o": tone(flute, 150, 40, 0.1, 0.35), "x": tone(hiss, 5000, 3000, 0.07, 0.16),
            "t": tone(hiss, 9000, 9000, 0.02, 0.07)}
    return [level for mark in pattern for level in mix(hits.get(mark, []), [0.0] * beat)[:beat]]


def tunes() -> dict[str, Samples]:
    return {
        "village": mix(tune(flute, """B4-- D5- B4 A4-- G4- E4 G4- A4 B4- G4 A4----- B4-- D5- E5 D5-- B4- G4
                                      E4- G4 A4- F#4 G4-----""",
                            2900, 0.3),
                       harp("G2,D3,B3 C3,G3,E4 E3,B3,G4 D3,A3,F#4 G2,D3,B3 B2,G3,D4 C3,A3,E4 G2,D3,B3", 2900,
                            (0, 1, 2, 1, 2, 1), 0.22)),
        "wilds": mix(tune(reed, """A4-- E5-- D5 C5 B4- G4- E4--- F4-- A4-- C5 D5 E5----- . . A5-- G5-- E5 C5 D5- E5-
                                   B4--- C5- A4- B4- G#4- A4----- . .""", 2000, 0.2),
                     harp("A2,E3,C4 E2,B2,G3 F2,C3,A3 C3,G3,E4 A2,E3,C4 G2,D3,B3 E2,B2,E3 A2,E3,A3", 2000,
                          (0, 1, 2, 1, 0, 2, 1, 2), 0.3), drums("o.t.x.to" * 8, 2000)),
        "crypt": mix(tune(flute, "D5--- . F5 E5- C#5----- . . Bb4--- . D5 G4- A4----- . .", 3600, 0.2),
                     harp("D3,A3,F4 C#3,A3,E4 G2,D3,Bb3 A2,E3,C#4", 3600, (0, 1, 2, 1, 0, 2, 1, 2), 0.24)),
        "battle": mix(tune(reed, """D5- . D5 F5- E5 D5 A5-- G#5-- A5- Bb5- A5 G5 F5- E5 F5 E5-- C#5-- A4- D5- . D5 F5-
                                    E5 D5 A5-- C6-- A5- Bb5 A5 G5 F5 G5 F5 E5 C#5 D5----- . .""", 1450, 0.19),
                      harp("D2,D3 D2,D3 G2,G3 A2,A3 D2,D3 F2,F3 G2,A2 D2,D3", 1450, (0, 0, 1, 0, 0, 1, 0, 1), 0.36),
                      drums("otxtooxt" * 8, 1450)),
    }


def effects() -> dict[str, Samples]:
    return {
        "swing": tone(hiss, 2000, 7000, 0.1, 0.25),
        "hit": mix(tone(hiss, 3000, 600, 0.09, 0.35), tone(reed, 330, 110, 0.1, 0.3)),
        "hurt": mix(tone(reed, 520, 130, 0.22), tone(hiss, 1800, 400, 0.12, 0.2)),
        "poof": mix(tone(hiss, 1500, 200, 0.25, 0.35), tone(triangle, 200, 700, 0.14, 0.3)),
        "jump": tone(triangle, 260, 640, 0.13),
        "fall": tone(flute, 1100, 180, 0.5, 0.3),
        "splash": tone(hiss, 700, 2500, 0.06) + tone(hiss, 5000, 1200, 0.3, 0.28),
        "smash": mix(tone(hiss, 6000, 900, 0.16, 0.3), tune(triangle, "E6 A5 C6", 350, 0.15)),
        "coin": tune(flute, "A5 E6--", 620, 0.3),
        "heal": tune(flute, "C5 E5 G5 C6 E6--", 600, 0.3),
        "treasure": mix(tune(reed, "D5 F#5 A5 B5 D6----", 1050, 0.24), tune(triangle, "D4- G4- F#4----", 1050, 0.3)),
        "unlock": tone(reed, 900, 700, 0.04) + tone(reed, 450, 300, 0.07) + tone(hiss, 260, 120, 0.45, 0.3),
        "door": (tone(hiss, 700, 300, 0.05, 0.25) + [0.0] * 500) * 3,
        "spit": tone(reed, 240, 520, 0.08, 0.25),
        "slam": mix(tone(hiss, 600, 60, 0.45, 0.5), tone(flute, 110, 35, 0.4, 0.45)),
        "roar": mix(tone(reed, 75, 48, 0.8, 0.35), tone(reed, 81, 50, 0.8, 0.25), tone(hiss, 450, 150, 0.8, 0.25)),
        "victory": mix(tune(reed, "G4 B4 D5 G5-- E5 G5 A5 B5------", 1500, 0.24),
                       tune(triangle, "G3-- B3-- C4- D4 G3------", 1500, 0.35)),
        "blip": tone(triangle, 620, 580, 0.03, 0.2),
        "accept": tune(triangle, "E5 B5-", 450),
        "refuse": tune(reed, "D3 . C#3-", 520, 0.3),
    }


def write_sounds(folder: Path) -> None:
    for name, samples in (tunes() | effects()).items():
        write_wav(samples, folder / f"{name}.wav", bits=8)
