"""Large compiled modules that SameHand's libraries import, for features that SameHand does not use."""

import sys
from types import ModuleType

ABSENT = (
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # pyqtgraph's drawing with OpenGL
    *("scipy.optimize._highspy._core", "scipy.optimize._highspy._highs_options"),  # Linear programming
    "scipy.optimize._highspy._core.simplex_constants",
    "scipy.sparse.linalg._eigen.arpack._arpacklib",  # Sparse eigenvalues
    "scipy.linalg._decomp_interpolative",
    "scipy.fft._pocketfft.pypocketfft",
)


class _Absent(ModuleType):
    """Any name can be imported from it, and be subclassed, but not called."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*_: object, **__: object) -> None:
            raise ImportError(f"{self.__name__} is left out of the bundle")

        return type(name, (), {"__init__": refuse})


def stand_in() -> None:
    sys.modules.update({name: _Absent(name) for name in ABSENT})
