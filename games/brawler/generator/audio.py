"""The sound effects, as WAV files, and the music, as Ogg Vorbis."""
import math
import subprocess
from pathlib import Path

from art_kit.sound import Samples, hiss, mix, reed, tone, triangle, tune, write_wav

BEAT = 1250  # Samples in a sixteenth note.


def sine(phase: float) -> float:
    return math.sin(phase * math.tau)


def string(phase: float) -> float:
    return sine(phase) * 0.7 + sine(2 * phase) * 0.35 + sine(3 * phase) * 0.25


def gong(hertz: float, seconds: float) -> Samples:
    return mix(*(tone(sine, hertz * ratio, hertz * ratio * 0.98, seconds / ratio ** 0.5, 0.3 / ratio ** 0.7)
                 for ratio in (1, 1.51, 2.03, 2.74, 4.1)), tone(hiss, 3000, 500, 0.12, 0.15))


def blow(hertz: float, seconds: float) -> Samples:
    return mix(tone(sine, hertz, hertz / 4, seconds, 0.6), tone(hiss, hertz * 22, hertz * 3, seconds * 0.6, 0.4))


def music() -> Samples:
    """Sixteen bars for flute, strings and festival drums."""
    call = "D5-- F5-- G5- A5--- G5- F5-   G5-- F5-- D5- C5--- D5--- "
    melody = (call + "Bb4-- D5-- F5- G5--- F5- G5-   A5----- G5 F5 E5--- A4--- "
              + call + "Bb4-- D5-- G5- F5--- E5- C5-   D5----------- . . . . "
              + "Bb5--- A5- G5- F5--- G5---   A5-- G5-- E5- C5------- A5--- G5- F5- D5--- F5--- "
                "G5-- F5-- D5- A4------- Bb4- D5- F5- G5- Bb5--- A5- G5-   C6--- A5- G5- E5--- G5--- "
                "A5-- Bb5-- A5- G5- F5- E5- F5-   A5----------- . . . .")
    roots = "D D Bb A D D G D Bb C D D Bb C A A".split()
    fifths = {"D": "A", "Bb": "F", "A": "E", "G": "D", "C": "G"}
    bass = " ".join("{0}2- . {0}2 {0}3- {0}2- . {0}2 {1}2- {0}3- {1}2-".format(root, fifths[root]) for root in roots)
    picking = " ".join(". . {0}4 {1}4 . {0}4 {1}3 . ".format(root, fifths[root]) * 2 for root in roots)
    drums: dict[str, Samples] = {
        "O": tone(sine, 130, 48, 0.11, 0.34), "o": tone(sine, 190, 100, 0.07, 0.2),
        "x": tone(hiss, 6000, 2500, 0.08, 0.12), "t": tone(triangle, 1500, 1300, 0.02, 0.07), ".": []}
    rhythm = [level for hit in ("O.tOx.t.OoO.x.tt" * 3 + "O.tOx.t.OoOoxoxx") * 4
              for level in mix(drums[hit], [0.0] * BEAT)]
    lead = tune(reed, melody, BEAT, 0.15)
    echo = [level * 0.3 for level in lead[-3 * BEAT:] + lead[:-3 * BEAT]]
    tracks = (lead, echo, tune(triangle, bass, BEAT, 0.2), tune(string, picking, BEAT, 0.09), rhythm)
    assert all(abs(len(track) - 256 * BEAT) < BEAT for track in tracks), "every track must fill the bars"
    return mix(*tracks)


def effects() -> dict[str, Samples]:
    return {
        "swing": tone(hiss, 4000, 900, 0.05, 0.16)[::-1] + tone(hiss, 4500, 900, 0.08, 0.18),
        "hit": blow(260, 0.11),
        "smash": blow(170, 0.26),
        "guard": mix(tone(triangle, 900, 700, 0.06, 0.35), tone(hiss, 8000, 6000, 0.03, 0.25)),
        "thud": mix(tone(sine, 100, 35, 0.22, 0.7), tone(hiss, 700, 150, 0.2, 0.25)),
        "jump": tone(hiss, 700, 2600, 0.1, 0.14),
        "seize": tone(hiss, 1500, 700, 0.04, 0.35) + tone(triangle, 150, 260, 0.09, 0.5),
        "foxfire": mix(tone(string, 330, 1100, 0.3, 0.25), tone(hiss, 1200, 5000, 0.35, 0.15)),
        "quake": mix(tone(triangle, 80, 40, 0.5, 0.55), tone(hiss, 350, 900, 0.5, 0.3)),
        "special": mix(tone(reed, 180, 720, 0.22, 0.22), tone(hiss, 800, 6000, 0.22, 0.15)),
        "drum": blow(120, 0.16) * 2,
        "fight": gong(220, 0.9),
        "knockout": mix(gong(110, 1.5), blow(140, 0.4)),
        "victory": mix(tune(reed, "D5 F5 G5 A5- G5 A5 D6-----", 1100, 0.25),
                       tune(triangle, "D3-- F3- A3- D3-----", 1100)),
        "tick": tone(triangle, 1100, 1000, 0.03, 0.3),
        "accept": tune(string, "A4 D5--", 600, 0.3),
    }


def write_sounds(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, samples in effects().items():
        write_wav(samples, folder / f"{name}.wav")
    wav = folder / "festival.wav"
    write_wav(music(), wav)
    subprocess.run(["oggenc", "--quiet", "--quality", "1", "--serial", "1", wav], check=True)
    wav.unlink()
