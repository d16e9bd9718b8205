"""Arithmetic in finite fields, whose elements are numbered from 0."""

from itertools import product


def prime_powers(number: int) -> list[tuple[int, int]]:
    """Each prime factor with its exponent."""
    factors = []
    for prime in range(2, number + 1):
        exponent = 0
        while number % prime == 0:
            number, exponent = number // prime, exponent + 1
        if exponent:
            factors.append((prime, exponent))
    return factors


class Field:
    """An element is a polynomial, written as the digits of its number in base `prime`."""

    def __init__(self, prime: int, exponent: int) -> None:
        self.order: int = prime**exponent
        self._prime = prime
        self._digits = list(product(range(prime), repeat=exponent))
        self._numbers = {digits: number for number, digits in enumerate(self._digits)}
        attempts = (self._powers_of_x(overflow) for overflow in self._digits if overflow[-1])
        self._powers = next(powers for powers in attempts if len(powers) == self.order - 1)
        self._logarithms = {element: power for power, element in enumerate(self._powers)}

    def add(self, a: int, b: int) -> int:
        return self._plus_multiple(self._digits[a], 1, self._digits[b])

    def multiply(self, a: int, b: int) -> int:
        if not a or not b:
            return 0
        return self._powers[(self._logarithms[a] + self._logarithms[b]) % (self.order - 1)]

    def _powers_of_x(self, overflow: tuple[int, ...]) -> list[int]:
        """If x to the exponent is `overflow`. It makes a field when they are all there."""
        powers = [1]
        while True:
            top, *rest = self._digits[powers[-1]]
            if (following := self._plus_multiple((*rest, 0), top, overflow)) == 1:
                return powers
            powers.append(following)

    def _plus_multiple(self, a: tuple[int, ...], times: int, b: tuple[int, ...]) -> int:
        return self._numbers[
            tuple((x + times * y) % self._prime for x, y in zip(a, b, strict=True))
        ]
