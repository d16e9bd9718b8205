"""The fonts that the build makes, for pages and printed cards."""

from django.contrib.staticfiles import finders
from PIL import ImageFont


def test_the_i_and_the_v_of_a_roman_numeral_stay_apart():
    width = ImageFont.truetype(finders.find("fonts/fredoka.ttf"), 1000).getlength
    assert width("IV") == width("I") + width("V")
