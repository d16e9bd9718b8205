"""Compiles translations and subsets fonts at install time, so that users need no other tool."""

import runpy
import shutil
import unicodedata
from importlib.resources import files
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.varLib.hvar import add_HVAR
from fontTools.varLib.instancer import instantiateVariableFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Latin with its extensions for people's names, and typographic punctuation.
CHARACTERS = [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x2039, 0x203A, 0x20AC, 0x2212]

# For XIVᵉ, 1ᵉʳ, m² and CO₂. The fonts have few of them, so all are made from their usual letters.
SMALL_LETTERS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢₖₙₚₓ"
SMALL_SCALE = 0.64
RISES = {"<super>": 0.36, "<sub>": -0.13}  # in ems

FONTS: dict[str, tuple[str, dict[str, Any]]] = {
    "fredoka": ("Fredoka[wdth,wght].ttf", {"wdth": (75, 100), "wght": (400, 600)}),
    "fraunces": (
        "Fraunces[SOFT,WONK,opsz,wght].ttf",
        {"SOFT": 100, "WONK": 0, "opsz": 48, "wght": 700},
    ),
}


def unkern(font: TTFont, first: str, second: str) -> None:
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in (getattr(each, "ExtSubTable", each) for each in lookup.SubTable):
            if hasattr(table, "PairSet") and first in table.Coverage.glyphs:
                pairs = table.PairSet[table.Coverage.glyphs.index(first)]
                pairs.PairValueRecord = [
                    p for p in pairs.PairValueRecord if p.SecondGlyph != second
                ]


def add_small_letter(font: TTFont, letter: str) -> None:
    kind, code = unicodedata.decomposition(letter).split()
    usual, name = font.getBestCmap()[int(code, 16)], f"small{ord(letter):04X}"
    variations = font["gvar"].variations if "gvar" in font else {}
    pen = TTGlyphPen(font.getGlyphSet())
    rise = round(RISES[kind] * font["head"].unitsPerEm)
    pen.addComponent(usual, (SMALL_SCALE, 0, 0, SMALL_SCALE, 0, rise))
    font["glyf"][name] = pen.glyph()
    font.setGlyphOrder(font["glyf"].glyphOrder)
    font["hmtx"][name] = tuple(round(SMALL_SCALE * metric) for metric in font["hmtx"][usual])
    # Its width follows the weight as the usual letter's does: the last four points hold that.
    variations[name] = [
        TupleVariation(each.axes, [(0, 0), *(point or (0, 0) for point in each.coordinates[-4:])])
        for each in variations.get(usual, [])
    ]
    for each in variations[name]:
        each.scaleDeltas(SMALL_SCALE)
        each.roundDeltas()
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap[ord(letter)] = name


def subset_fonts(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (filename, axes) in FONTS.items():
        package = Path(str(files(f"fontpkg_{name}")))
        font = TTFont(package / "files" / filename)
        unkern(font, "I", "V")  # Fredoka runs them together: Henri IV would read « Henri N »
        # On paper, a letter that no font has must leave a box rather than a blank.
        subsetter = subset.Subsetter(subset.Options(notdef_outline=True))
        subsetter.populate(unicodes=CHARACTERS)
        subsetter.subset(font)
        font = instantiateVariableFont(font, axes)
        for letter in SMALL_LETTERS:
            add_small_letter(font, letter)
        if "HVAR" in font:
            add_HVAR(font)  # again, with their widths
        font.save(folder / f"{name}.ttf")  # for the printed decks: Typst reads no WOFF2
        font.flavor = "woff2"
        font.save(folder / f"{name}.woff2")
        shutil.copyfile(package / "LICENSE", folder / f"{name}-licence.txt")


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # By its path, since the project cannot be imported while it is being built.
        translations = runpy.run_path(str(root / "config" / "build_translations.py"))
        translations["compile_translations"](root / "locale")
        subset_fonts(root / "static" / "fonts")
        if version != "editable":
            # Inside a package, these folders cannot clash with another project's.
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][str(root / folder)] = f"config/{folder}"
