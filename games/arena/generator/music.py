"""The sound effects, and a galloping tune that loops."""
import math
from pathlib import Path

from art_kit.sound import Samples, hiss, mix, reed, tone, triangle, tune, write_wav

BEAT = 1300  # Samples in a sixteenth note.


def sine(phase: float) -> float:
    return math.sin(phase * math.tau)


def theme() -> Samples:
    melody = """E5----- B4 E5 G5--- F#5- E5- D5----- A4 D5 F#5--- E5- D5- C5----- G4 C5 E5--- G5- E5- D#5---
                F#5--- B4----- . . B5----- A5 G5 E5--- G5- B5- A5----- G5 F#5 D5--- F#5- A5-
                G5-- F#5-- E5- F#5-- D#5-- B4- E5----------- . . . ."""
    roots = "E2 D2 C2 B1 E2 D2 C2 E2".split()
    bass = " ".join(f"{root}- {root[0]}3 {root[0]}3 " * 4 for root in roots)
    hits = {"o": tone(sine, 160, 40, 0.1, 0.4), "x": tone(hiss, 5000, 2500, 0.09, 0.18),
            "t": tone(hiss, 9000, 9000, 0.02, 0.08)}
    drums = [level for mark in "o.ttx.tto.otx.tt" * 8 for level in mix(hits.get(mark, []), [0.0] * BEAT)[:BEAT]]
    whistle = tune(sine, melody, BEAT, 0.24)
    echo = [level * 0.35 for level in whistle[-3 * BEAT:] + whistle[:-3 * BEAT]]
    return mix(whistle, echo, tune(triangle, bass, BEAT, 0.3), drums)


def effects() -> dict[str, Samples]:
    return {
        "carbine": mix(tone(hiss, 7000, 1200, 0.08, 0.35), tone(reed, 420, 90, 0.07, 0.3)),
        "scatter": mix(tone(hiss, 5000, 300, 0.22, 0.55), tone(sine, 150, 40, 0.16, 0.45))
        + (tone(hiss, 2500, 4000, 0.03, 0.2) + [0.0] * 600) * 2,
        "rail": mix(tone(reed, 1700, 110, 0.35, 0.3), tone(sine, 2400, 900, 0.25, 0.2), tone(hiss, 9000, 3000, 0.1)),
        "launcher": mix(tone(hiss, 500, 3500, 0.3, 0.35), tone(sine, 190, 60, 0.12, 0.5)),
        "blast": mix(tone(hiss, 1400, 60, 0.65, 0.55), tone(sine, 100, 28, 0.5, 0.45)),
        "hurt": mix(tone(triangle, 330, 140, 0.07), tone(hiss, 1500, 700, 0.04, 0.2)),
        "down": mix(tone(reed, 400, 70, 0.3, 0.3), tone(hiss, 900, 200, 0.2, 0.2)),
        "roll": tone(hiss, 900, 3000, 0.14, 0.18),
        "heal": tune(sine, "E5 G5 B5 E6--", 550, 0.3),
        "arm": tone(hiss, 3000, 2000, 0.03) + [0.0] * 500 + tune(reed, "B4 E5-", 500, 0.25),
        "capture": mix(tune(reed, "E5 G5 B5 E6---", 900, 0.2), tune(triangle, "E4-- B4---", 900, 0.3)),
        "count": tune(reed, "B4-", 800, 0.25),
        "go": mix(tune(reed, "E5------", 800, 0.25), tune(reed, "B5------", 800, 0.15)),
        "finish": mix(tune(reed, "E5 E5 E5 G#5-- F#5 G#5 B5------", 1200, 0.24),
                      tune(triangle, "E3-- C#3-- D3- E3------", 1200, 0.35)),
        "blip": tone(triangle, 660, 620, 0.03, 0.2),
    }


def write_sounds(folder: Path) -> None:
    for name, samples in {"theme": theme(), **effects()}.items():
        write_wav(samples, folder / f"{name}.wav", bits=8)
