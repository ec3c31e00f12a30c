# The standard library. A game gets it with `import std`, and its own names come first.

## Easing

# Starts slowly. Like the other easings, it takes and gives a share from 0 to 1.
fn ease_in(t: fixed) -> fixed { return t * t }
