"""Random numbers for compiled code: the very ones that Python's `random.Random` would give.

numba cannot compile that class, but it can compile numpy's generators. One of those is the same
algorithm, the Mersenne Twister, so it only has to be given the same state and the same methods.
"""

from random import Random
from typing import Any

import numpy
from numba import types
from numba.extending import overload_method
from numba.np.random.generator_core import next_uint32


def generator_like(original: Random) -> numpy.random.Generator:
    *words, position = original.getstate()[1]
    twister: Any = numpy.random.MT19937(0)
    state = {"key": numpy.array(words, numpy.uint32), "pos": position}
    twister.state = {"bit_generator": "MT19937", "state": state}
    return numpy.random.Generator(twister)


@overload_method(types.NumPyRandomGeneratorType, "randrange", strict=False)
def _randrange(generator: Any, count: Any) -> Any:
    def randrange(generator: Any, count: int) -> int:
        if not 0 < count < 2**32:
            raise ValueError("There is nothing to choose from.")
        spare = 31  # the bits of a random word that are not needed
        while count >> 32 - spare:
            spare -= 1
        while True:
            number = int(next_uint32(generator.bit_generator)) >> spare
            if number < count:
                return int(number)

    return randrange


@overload_method(types.NumPyRandomGeneratorType, "choice", strict=False)
def _choice(generator: Any, items: Any) -> Any:
    return lambda generator, items: items[generator.randrange(len(items))]
