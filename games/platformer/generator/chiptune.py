"""The sound effects, as WAV files, and the music, as Ogg Vorbis."""
import math
import subprocess
from pathlib import Path

from art_kit.sound import Samples, Voice, hiss, mix, reed, tone, triangle, tune, write_wav

CHORDS = {"C": "C3 G3 E4", "Am": "A2 E3 C4", "F": "F2 C3 A3", "G": "G2 D3 B3", "Em": "E2 B2 G3", "Dm": "D3 A3 F4",
          "Bb": "Bb2 F3 D4", "A": "A2 E3 C#4", "Gm": "G2 D3 Bb3", "E": "E2 B2 G#3", "B": "B2 F#3 D#4", "D": "D3 A3 F#4"}
DRUMS: dict[str, Samples] = {"k": tone(triangle, 140, 45, 0.09, 0.28), "s": tone(hiss, 5000, 3000, 0.08, 0.09),
                             "t": tone(hiss, 9000, 9000, 0.02, 0.04), ".": []}


def bell(phase: float) -> float:
    return math.sin(phase * math.tau) + math.sin(2 * phase * math.tau) / 4


def song(beat: int, voice: Voice, melody: str, chords: str, picking: str, drums: str) -> Samples:
    """A bar is eight beats of so many samples, and has one chord, whose notes `picking` plays by number."""
    bars = chords.split()
    bass = " ".join(CHORDS[chord].split()[int(note)] for chord in bars for note in picking)
    lead = tune(voice, melody, beat, 0.16)
    assert abs(len(lead) - 8 * beat * len(bars)) < beat, "the melody must fill the bars"
    echo = [level * 0.3 for level in lead[-3 * beat:] + lead[:-3 * beat]]
    rhythm = [level for hit in drums * len(bars) for level in mix(DRUMS[hit], [0.0] * beat)]
    return mix(lead, echo, tune(triangle, bass, beat, 0.22), rhythm)


def songs() -> dict[str, Samples]:
    return {
        "meadow": song(2500, reed, """
            E5- G5 E5 C5- D5 E5   C5- A4- . A4 C5 E5   F5- A5 F5 C5- D5 E5   D5-- B4 G4- . .
            E5- G5 E5 C5- E5 G5   A5- E5- . E5 G5 A5   F5 E5 D5 C5 D5- B4 D5   C5--- . C5 D5 E5
            F5-- G5 A5- F5-   G5-- E5 C5- E5-   D5- F5 A5 G5- F5-   E5 F5 G5--- . .
            A5-- G5 F5- A5-   G5- E5 C5 E5- G5-   F5 E5 D5 E5 F5- D5-   D5--- . G4 C5 D5""",
                       "C Am F G C Am G C F C Dm C F C Dm G", "01210121", "ktstktst"),
        "grotto": song(3400, bell, """
            A4- E5- C5- B4 A4   B4-- G4 E4--- A4- C5- F5- E5 C5   E5----- . .
            D5- F5- A5- G5 F5   E5-- C5 A4- C5-   B4- E5- G#5- E5 B4   A4----- . .""",
                       "Am Em F C Dm Am E Am", "01212121", "k...t..t"),
        "keep": song(2300, reed, """
            D5-- A4 D5 E5 F5-   E5-- C5 G4- C5-   D5-- Bb4 F5- D5-   E5- C#5- A4- . .
            D5-- A4 D5 F5 A5-   G5-- E5 C5- E5-   F5- D5 Bb4 G5- F5-   E5--- A4 B4 C#5 E5
            G5-- D5 Bb4- G5-   F5-- D5 A4- F5-   F5 G5 F5 D5 Bb4- D5-   C#5- E5- A5--- """,
                     "Dm C Bb A Dm C Bb A Gm Dm Bb A", "00100121", "k.stkks."),
        "roost": song(1900, reed, """
            E5 . E5 G5 . E5 B5-   A5 G5 F#5 G5 E5- B4-   C5 . C5 E5 . C5 G5-   F#5 E5 D#5 F#5 B4- . .
            E5 . E5 G5 . E5 B5-   A5 B5 A5 F#5 D5- F#5-   G5- E5 C5 A5- G5 E5   D#5- F#5- B5--- """,
                      "Em Em C B Em D C B", "00100102", "ktskktss"),
    }


def effects() -> dict[str, Samples]:
    return {
        "hero/jump": tone(reed, 260, 700, 0.13, 0.25),
        "hero/land": mix(tone(triangle, 130, 60, 0.06, 0.4), tone(hiss, 900, 400, 0.05, 0.1)),
        "hero/swing": tone(hiss, 1500, 7000, 0.05, 0.2)[::-1] + tone(hiss, 6000, 1200, 0.1, 0.25),
        "hero/plunge": tone(reed, 900, 260, 0.16, 0.2),
        "hero/hurt": tone(reed, 620, 380, 0.08) + mix(tone(reed, 440, 120, 0.22), tone(hiss, 1500, 300, 0.15, 0.2)),
        "hero/splash": mix(tone(hiss, 3500, 900, 0.25, 0.2), tone(bell, 200, 520, 0.1, 0.25)),
        "hero/pop": tone(bell, 400, 1300, 0.07, 0.45),
        "enemies/hit": mix(tone(hiss, 4000, 600, 0.12, 0.35), tone(reed, 330, 110, 0.1, 0.35)),
        "enemies/stomp": tone(triangle, 260, 70, 0.07, 0.7) + tone(triangle, 180, 560, 0.1, 0.5),
        "enemies/snort": tone(hiss, 500, 900, 0.09, 0.3) * 2,
        "enemies/puff": mix(tone(hiss, 1200, 3000, 0.1, 0.2), tone(bell, 180, 420, 0.1, 0.35)),
        "enemies/squeak": tone(bell, 1500, 2200, 0.05, 0.2) * 2,
        "enemies/hoot": tone(bell, 370, 330, 0.16, 0.5) + tone(bell, 392, 290, 0.5, 0.5),
        "enemies/slam": mix(tone(triangle, 110, 30, 0.35, 0.6), tone(hiss, 900, 150, 0.35, 0.35)),
        "coin": tune(reed, "G5 C6 E6---", 480, 0.25),
        "gem": tune(bell, "E5 G5 B5 E6 B5 E6---", 600),
        "spring": tone(triangle, 150, 420, 0.06, 0.6) + tone(triangle, 220, 800, 0.18, 0.5),
        "crumble": tone(hiss, 1800, 500, 0.07, 0.4) + tone(hiss, 1100, 250, 0.16, 0.35),
        "checkpoint": tune(reed, "G4 C5 E5 G5---", 800),
        "goal": mix(tune(reed, "C5 E5 G5 C6- G5 A5 B5 C6-----", 1200, 0.3),
                    tune(triangle, "C3-- E3-- G3- C3-----", 1200)),
    }


def write_sounds(folder: Path) -> None:
    for name, samples in effects().items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_wav(samples, folder / f"{name}.wav")
    (folder / "music").mkdir(exist_ok=True)
    for name, samples in songs().items():
        wav = folder / "music" / f"{name}.wav"
        write_wav(samples, wav)
        subprocess.run(["oggenc", "--quiet", "--quality", "1", "--serial", "1", wav], check=True)
        wav.unlink()
