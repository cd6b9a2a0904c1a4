"""The dice of `seeded`, for use inside compiled loops."""

from numpy import uint64

from sevenout.compiled import compiled
from sevenout.dice.seeded import DRAW_BITS, DRAW_MASK, GAMMA, LEFT_OVER, MIX_1, MIX_2, RUNS


@compiled
def _word(key: uint64, index: int) -> uint64:
    z = uint64(key) + uint64(index + 1) * uint64(GAMMA)
    z = (z ^ (z >> uint64(30))) * uint64(MIX_1)
    z = (z ^ (z >> uint64(27))) * uint64(MIX_2)
    return z ^ (z >> uint64(31))


@compiled
def stream_key(seed: uint64, stream: int) -> uint64:
    return _word(_word(seed, 0), stream)


@compiled
def draw(key: uint64, index: int) -> uint64:
    """The fraction that holds a stream's rolls from number `6 * index` on."""
    bits = _word(key, index)
    while (bits * uint64(RUNS)) & uint64(DRAW_MASK) < uint64(LEFT_OVER):
        bits = _word(bits, 0)
    return bits & uint64(DRAW_MASK)


@compiled
def take(fraction: uint64, base: int) -> tuple[uint64, uint64]:
    """The next digit of a draw, and the rest. Base 36 takes one roll, and 36**3 takes three."""
    scaled = fraction * uint64(base)
    return scaled >> uint64(DRAW_BITS), scaled & uint64(DRAW_MASK)
