"""The sound effects and the music."""
from pathlib import Path

from art_kit.sound import Samples, hiss, mix, reed, tone, triangle, tune, write_wav


def music() -> Samples:
    beat = 2500  # An eighth note at 132 beats a minute.
    melody = """E5- G5 E5 C5- D5 E5   C5- A4- . A4 C5 E5   F5- A5 F5 C5- D5 E5   D5-- B4 G4- . .
                E5- G5 E5 C5- E5 G5   A5- E5- . E5 G5 A5   F5 E5 D5 C5 D5- B4 D5   C5--- . G4 C5 D5"""
    chords = ["C3 G3 E4 G3", "A2 E3 C4 E3", "F2 C3 A3 C3", "G2 D3 B3 D3"]
    bass = " ".join(chords[chord] for chord in (0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1, 2, 3, 0, 0))
    kick, brush, tap = tone(triangle, 140, 45, 0.09, 0.25), tone(hiss, 5000, 3000, 0.08, 0.08), tone(
        hiss, 9000, 9000, 0.02, 0.04)
    drums = [level for hit in (kick, tap, brush, tap) * 16 for level in mix(hit, [0.0] * beat)]
    return mix(tune(reed, melody, beat, 0.16), tune(triangle, bass, beat, 0.22), drums)


def write_sounds(folder: Path) -> None:
    sounds = {
        "jump": tone(reed, 260, 700, 0.15, 0.3),
        "coin": tune(reed, "G5 C6 E6---", 480, 0.3),
        "swing": tone(hiss, 1500, 7000, 0.05, 0.2)[::-1] + tone(hiss, 6000, 1200, 0.1, 0.25),
        "hit": mix(tone(hiss, 4000, 600, 0.12, 0.35), tone(reed, 330, 110, 0.1, 0.35)),
        "hurt": tone(reed, 620, 380, 0.08) + mix(tone(reed, 440, 120, 0.22), tone(hiss, 1500, 300, 0.15, 0.2)),
        "stomp": tone(triangle, 260, 70, 0.07, 0.7) + tone(triangle, 180, 560, 0.1, 0.5),
        "checkpoint": tune(reed, "G4 C5 E5 G5---", 800),
        "goal": mix(tune(reed, "C5 E5 G5 C6- G5 A5 B5 C6-----", 1200, 0.3),
                    tune(triangle, "C3-- E3-- G3- C3-----", 1200)),
        "music": music(),
    }
    for name, samples in sounds.items():
        write_wav(samples, folder / f"{name}.wav")
