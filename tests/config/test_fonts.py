"""The fonts that the build makes, for pages and printed cards."""

import pytest
from django.contrib.staticfiles import finders
from PIL import ImageFont


def test_the_i_and_the_v_of_a_roman_numeral_stay_apart():
    width = ImageFont.truetype(finders.find("fonts/fredoka.ttf"), 1000).getlength
    assert width("IV") == width("I") + width("V")


@pytest.mark.parametrize("name", ["fredoka", "fraunces"])
def test_raised_and_lowered_letters_are_small_copies_of_the_fonts_own(name):
    font = ImageFont.truetype(finders.find(f"fonts/{name}.ttf"), 1000)
    if name == "fredoka":
        font.set_variation_by_axes([600, 75])
    for small, usual in zip("ᵉʳ²⁴₂", "er242", strict=True):
        assert font.getlength(small) == pytest.approx(0.64 * font.getlength(usual), abs=3)
        mask, (_, top) = font.getmask2(small, anchor="ls")
        rise = -top - mask.getbbox()[3]
        assert rise < -100 if small == "₂" else rise > 300
