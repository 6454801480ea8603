"""Random words with the letter frequencies of each script."""

from samehand.simulation.synthetic.text import SENTENCES
from samehand.training.lettering.fonts import letters_of
from samehand.training.noise import Random, one_of

_LATIN = "eeeeeetttaaaaooooiiinnnsssrrrhhllldducmfpgwybvkxjqz"
_LETTERS = {
    "latin": _LATIN,
    "greek": "ααααάοοοόεεεέιιιίττττσσννννηηήυυύρρρππκκκμμμλλωώδδγγχθφβξζψςςςϑϐϖϰϱ",
    "cyrillic": "оооооеееаааииинннтттссррввллккммддппууяыьгзбчйхжшюцщэф",
    "arabic": "ااااااللللليييممموووننهررتتببععددةسفكقحجشصطخذضزثغظىأإ",
    "hebrew": "יייוווההההלללאאאררבבממתתששעעדדננכחקפםםסןגטזצךף",
}
_ENGLISH = " ".join(SENTENCES).split()
_KANJI = (
    "的一是不了人我在有他中大来上国到年同工也能下子地出道时会自生家"
    "学手方行事前所本日月水火山川田目心文書話語東京"
)
_KANA = "のにはをたがでてとしれさいるなかっもすらアイスンルトリ"
_HANGUL = "이다는을의에가한고하지로기사서은도를대정리자수시인어있일나부해적전구보그"


def word(script: str, kind: str, random: Random) -> str:
    """One word of `text`, `capitals` or `digits`."""
    length = int(random.integers(2, 9))

    def drawn(letters: str, count: int = length) -> str:
        return "".join(one_of(letters, random) for _ in range(count))

    if kind == "digits":
        return drawn("0123456789") + (drawn(".,-/", 1) + drawn("0123456789", 2)) * (random.random() < 0.2)
    if script in ("latin", "cursive", "ornate"):
        text = one_of(_ENGLISH, random) if random.random() < 0.5 else drawn(_LATIN)
        if kind == "capitals" and random.random() < 0.3:
            text = drawn("abcdefghijklmnopqrstuvwxyz")
    elif script == "arabic":
        text = "ال" * (random.random() < 0.3) + drawn(_LETTERS[script], min(length, 5))
    elif script in _LETTERS:
        text = drawn(_LETTERS[script])
    elif script == "han":
        text = drawn(_KANJI + _KANA * (random.random() < 0.3))
    elif script == "hangul":
        text = drawn(_HANGUL, length // 2)
    else:
        letters, signs = letters_of(script)
        text = "".join(
            drawn(letters, 1) + drawn(signs, bool(signs) and random.random() < 0.5)
            for _ in range(1 + length // 2)
        )
    if kind == "capitals":
        return text.upper()
    return text.capitalize() if random.random() < 0.12 else text
