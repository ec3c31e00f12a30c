"""Synthesises sound effects and tunes, and writes them as mono WAV files."""
import math
import struct
import wave
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from .pixels import noise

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
    """Of a note such as C5, F#3 or Bb2."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * math.pow(2, (semitone - 9) / 12 + int(note.rstrip("-")[-1]) - 4)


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


def write_wav(samples: Samples, path: Path, bits: int = 16) -> None:
    """8 bits take half the room, and add a little hiss."""
    levels = [max(-1.0, min(level, 1.0)) for level in samples]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, bits // 8, RATE, len(levels), "NONE", ""))
        file.writeframes(bytes(128 + round(level * 127) for level in levels) if bits == 8 else
                         struct.pack(f"<{len(levels)}h", *(round(level * 32767) for level in levels)))
