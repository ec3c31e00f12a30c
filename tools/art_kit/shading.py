"""Ways of shading pixel art. A ramp is a string of colours from dark to light. `k` is ink, and `_` shadow."""
import math

from .pixels import Canvas, noise


def pick(ramp: str, share: float) -> str:
    return ramp[max(0, min(int(share * len(ramp)), len(ramp) - 1))]


def dither(x: int, y: int) -> float:
    """An ordered threshold, from -0.5 to 0.5."""
    return (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)[y % 4 * 4 + x % 4] / 16 - 0.47


def ball(canvas: Canvas, x: float, y: float, radius_x: float, radius_y: float, ramp: str, rough: float = 0) -> None:
    """An oval that is lit from the upper left."""
    for row in range(math.floor(y - radius_y), math.ceil(y + radius_y)):
        for column in range(math.floor(x - radius_x), math.ceil(x + radius_x)):
            across, down = (column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y
            if math.hypot(across, down) <= 1:
                light = 1.02 - math.hypot(across + 0.35, down + 0.5) * 0.62
                canvas.dot(column, row, pick(ramp, light + (noise(column // 2, (row + column % 2) // 2) - 0.5) * rough))


def block(canvas: Canvas, x: int, y: int, width: int, height: int, ramp: str) -> None:
    """A bevelled slab with its corners knocked off. The ramp has three colours."""
    canvas.box(x + 1, y, width - 2, height, ramp[0])
    canvas.box(x, y + 1, width, height - 2, ramp[0])
    canvas.box(x + 1, y, width - 2, height - 1, ramp[2])
    canvas.box(x, y + 1, 1, height - 2, ramp[2])
    canvas.box(x + 1, y + 1, width - 2, height - 2, ramp[1])


def centred(picture: Canvas, width: int, height: int, lift: int = 1) -> Canvas:
    """Outlined, and standing on the bottom centre of a new canvas."""
    return Canvas(width, height).paste(picture, (width - picture.width) // 2, height - picture.height - lift).outlined()


def shadowed(picture: Canvas, radius: float, up: float = 2.5) -> Canvas:
    result = Canvas(picture.width, picture.height)
    result.oval(picture.width / 2, picture.height - up, radius, min(up, radius / 2), "_")
    return result.paste(picture)


def flame(canvas: Canvas, x: float, base: float, radius: float, height: float, phase: float,
          ramp: str = "rOyY") -> None:
    """Tongues within tongues. It loops as `phase` goes from 0 to 1."""
    for layer, colour in enumerate(ramp):
        scale = 1 - layer / (len(ramp) + 0.3)
        tall = height * scale * (1 + 0.1 * math.sin((phase + layer * 0.3) * math.tau))
        for step in range(round(tall)):
            share = step / tall
            half = radius * scale * (math.sqrt(share / 0.25 + 0.3) / 1.14 if share < 0.25 else (1 - share) / 0.75)
            middle = x + math.sin((share - phase) * math.tau) * share * radius * 0.45
            canvas.box(round(middle - half), round(base - step - layer * 0.4), max(round(half * 2), 1), 1, colour)
