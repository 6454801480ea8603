"""What the program is, and whose handwriting it learned from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from samehand import __version__
from samehand_app.window import dialogs

ABOUT = f"""SameHand {__version__}
Offline handwriting comparison for forensic document examiners. It supports an examination, and does not \
replace one. MIT licence; uses Qt and PySide6 under the LGPL 3.

The model, the codebook and the background writers are fitted on two sets, both under CC BY 4.0:
• CSAFE Handwriting Database. Crawford, Ray, Carriquiry, Kruse and Peterson, doi:10.25380/iastate.10062203
• Copiste d'un jour. Bibliothèque et Archives nationales du Québec

Calibrations and error rates also rest on research sets, of which no page or profile is included:
• IAM. Marti and Bunke, IJDAR 5, 2002
• ICDAR 2013 writer identification competition. Louloudis et al.
• ICFHR 2012 Arabic writer identification competition

Reading pages was also checked on the Peraire collection (Chagué and Pérez, doi:10.5281/zenodo.7185907, \
CC BY 4.0; originals at the Bibliothèque Sébert, Espéranto-France, Paris)."""


def show_about(parent: QWidget) -> None:
    box = QMessageBox(parent)
    box.setWindowTitle("About SameHand")
    box.setIconPixmap(parent.windowIcon().pixmap(64))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(ABOUT)
    dialogs.show(box)
