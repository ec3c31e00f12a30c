"""The sound effects and the music, as mono WAV files."""
import math
import struct
import wave
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from pixels import noise

RATE = 11025
Samples = list[float]
Voice = Callable[[float], float]  # From a phase in cycles to a level from -1 to 1.


def reed(phase: float) -> float:
    """A square wave's first harmonics only, so that high notes do not alias."""
    return math.sin(phase * math.tau) + math.sin(3 * phase * math.tau) / 3.5


def triangle(phase: float) -> float:
    return abs(phase % 1 * 4 - 2) - 1


def hiss(phase: float) -> float:
    return noise(int(phase)) * 2 - 1


def hertz(note: str) -> float:
    return 440 * math.pow(2, ("C.D.EF.G.A.B".index(note[0]) - 9) / 12 + int(note[1]) - 4)


def tone(voice: Voice, start_hertz: float, end_hertz: float, seconds: float, volume: float = 0.4) -> Samples:
    count = round(seconds * RATE)
    samples, phase = [], 0.0
    for index in range(count):
        phase += start_hertz * math.pow(end_hertz / start_hertz, index / count) / RATE
        samples.append(voice(phase) * volume * min(1, index / 40) * math.pow(1 - index / count, 0.8))
    return samples


def tune(voice: Voice, notes: str, beat_samples: int, volume: float = 0.35) -> Samples:
    """Notes such as C5, each a beat longer for every dash after it; a dot rests."""
    samples: Samples = []
    for note in notes.split():
        length = beat_samples * (1 + note.count("-"))
        samples += [0.0] * length if note == "." else tone(voice, hertz(note), hertz(note), length / RATE, volume)
    return samples


def mix(*tracks: Samples) -> Samples:
    return [sum(levels) for levels in zip_longest(*tracks, fillvalue=0.0)]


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
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(samples), "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *(round(level * 32767) for level in samples)))
