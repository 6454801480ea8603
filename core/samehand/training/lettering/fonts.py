"""The openly licensed fonts that training draws with, found by their file names."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

SYSTEM_FOLDERS = (Path("/usr/share/fonts"),)
_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".pfa")
_OTHER_SCRIPTS = (
    "Bengali Gurmukhi Gujarati Oriya Tamil Telugu Malayalam Sinhala Thai Lao Myanmar Georgian Ethiopic "
    "Armenian Khmer Syriac Thaana"
)
_JAPANESE = "KleeOne-Regular kiloji kiloji_p setofont YuseiMagic-Regular"
CURSIVE = (
    "DancingScript-Regular Kristi Ecolier-court KaushanScript-Regular bad-script-latin-400-normal "
    "marck-script-latin-400-normal cedarville-cursive-latin-400-normal homemade-apple-latin-400-normal "
    "herr-von-muellerhoff-latin-400-normal mr-de-haviland-latin-400-normal"
)
"""Joined Latin hands, from which signatures are made too."""
_PLAIN = "DejaVuSans-ExtraLight NotoSans-Italic LiberationSans-Regular"
HANDS = {
    "latin": f"dkg Breip BecauseWe[CLM]* Rufscript010 Delphine SteveHand Purisa "
    f"ComicNeue-Light Chilanka-Regular NanumPen NanumBrush NanumBarunpenR {_JAPANESE} {_PLAIN} "
    "caveat-latin-400-normal kalam-latin-400-normal mansalva-latin-400-normal reenie-beanie-latin-400-normal",
    "cursive": CURSIVE,
    "greek": f"mansalva-greek-400-normal kiloji KleeOne-Regular NotoSerif-Italic FreeSerifItalic {_PLAIN}",
    "cyrillic": "*-cyrillic-400-normal NotoSerif-Italic NotoSans-Italic FreeSerifItalic",
    "arabic": "aref-ruqaa-arabic-400-normal Amiri-Regular NotoNaskhArabic-Regular NotoSansArabic-Regular "
    "NotoNastaliqUrdu-Regular KacstPen KacstFarsi KacstLetter KacstBook KacstNaskh ae_Tholoth ae_Cortoba "
    "ae_Nice ae_Rehan Harmattan-Regular nazli NafeesWeb DejaVuSans",
    "hebrew": "KtavYadCLM-MediumItalic KtavYadCLM-BoldItalic GanCLM-Bold NotoSansHebrew-Regular "
    "NotoRashiHebrew-Regular",
    "han": f"LXGWWenKai-Light {_JAPANESE}",
    "devanagari": "kalam-devanagari-400-normal NotoSansDevanagari-Regular Sarai Gargi",
    "hangul": "NanumPen NanumBrush NanumBarunpenR",
    **{name.lower(): f"NotoSans{name}-Regular" for name in _OTHER_SCRIPTS.split()},
}
"""For each script, the fonts whose centre lines can pass for a pen's path."""
CAPITALS_ONLY = "Humor-Sans TomsonTalks BecauseWeBuild* rock-salt-latin-400-normal"
TYPES = {
    "latin": "Liberation* DejaVuS* NotoSans-* NotoSerif-* Free[MS]* GNUTypewriter OCRB Blankenburg* lobster "
    "Amiri-[RS]* NanumSquare[RB] NanumGothicCoding wqy-microhei special-elite-latin-400-normal "
    "cutive-mono-latin-400-normal old-standard-tt-latin-400-normal",
    "ornate": "TypoScript Blankenburg* lobster FreeSerifBoldItalic DancingScript-Bold "
    "pinyon-script-latin-400-normal great-vibes-latin-400-normal italianno-latin-400-normal "
    "petit-formal-script-latin-400-normal unifrakturmaguntia-latin-400-normal",
    "greek": "NotoSans-* NotoSerif-* DejaVuSerif*",
    "cyrillic": "NotoSans-* NotoSerif-* Liberation*",
    "arabic": "Amiri-[RB]* Noto*Arabic-* ae_[A-K]* KacstOffice KacstBook KacstTitle",
    "hebrew": "DavidCLM* FrankRuehlCLM* MiriamCLM* NotoSansHebrew-*",
    "han": "wqy-microhei DroidSansFallbackFull LXGWWenKai-Regular",
    "devanagari": "Noto*Devanagari-*",
    "hangul": "NanumGothic NanumMyeongjo",
    **{name.lower(): f"NotoS*{name}-*" for name in _OTHER_SCRIPTS.split()},
}
"""The fonts of print. The URW families and all Kannada fonts are kept for judging."""
EMBLEMS = "fontawesome-webfont Symbola_hint"


@dataclass(frozen=True)
class Fonts:
    paths: tuple[Path, ...]

    @classmethod
    def in_folders(cls, folders: Sequence[Path]) -> "Fonts":
        found = {
            path.stem: path
            for folder in folders
            for path in sorted(folder.rglob("*"))
            if path.suffix in _SUFFIXES
        }
        wanted = " ".join([*HANDS.values(), *TYPES.values(), CAPITALS_ONLY, EMBLEMS])
        return cls(tuple(cls(tuple(found[stem] for stem in sorted(found))).named(wanted)))

    @property
    def have_hands(self) -> bool:
        return bool(self.named(HANDS["latin"]))

    def named(self, patterns: str) -> list[Path]:
        return [path for path in self.paths if any(fnmatchcase(path.stem, each) for each in patterns.split())]


@lru_cache(maxsize=256)
def font_at(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@cache
def has_letter(path: Path, letter: str) -> bool:
    drawn, missing = (bytes(font_at(path, 24).getmask(each)) for each in (letter, "\uffff"))
    return letter == " " or drawn != missing


@cache
def letters_of(script: str) -> tuple[str, str]:
    """A script's first letters in Unicode, which are its common ones, and its vowel signs."""
    points = map(chr, range(0x530, 0x1800))
    own = [each for each in points if unicodedata.name(each, "").startswith(script.upper())]
    letters = [each for each in own if unicodedata.category(each) in ("Lo", "Ll")]
    signs = [each for each in own if "VOWEL SIGN" in unicodedata.name(each)]
    return "".join(letters[3:48]), "".join(signs[:9])
