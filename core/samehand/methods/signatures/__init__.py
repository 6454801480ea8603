"""Signatures, compared place by place along their centre lines, whatever their size and pen."""

from samehand.methods.signatures.finding import find_signatures
from samehand.methods.signatures.matching import laid_over
from samehand.methods.signatures.names import same_name
from samehand.methods.signatures.shape import Shape, complexity, shape_of
from samehand.methods.signatures.specimens import Place, Specimens
from samehand.methods.signatures.tracing import is_tracing

__all__ = [
    "Place",
    "Shape",
    "Specimens",
    "complexity",
    "find_signatures",
    "is_tracing",
    "laid_over",
    "same_name",
    "shape_of",
]
