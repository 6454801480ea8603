"""What the program is, and whose handwriting it learned from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from samehand import __version__
from samehand_app.window import dialogs
from samehand_app.window.widgets import theme

ABOUT = """\
Offline handwriting comparison for forensic document examiners. It supports an examination, and does not \
replace one. MIT licence; uses Qt and PySide6 under the LGPL 3.

The networks and the background writers are fitted on openly licensed fonts and on these sets:
• CSAFE Handwriting Database. Crawford, Ray, Carriquiry, Kruse and Peterson, \
doi:10.25380/iastate.10062203 (CC BY 4.0)
• Copiste d'un jour. Bibliothèque et Archives nationales du Québec (CC BY 4.0)
• CREMMA-AN-TestamentsDePoilus. HTR-United; originals at the Archives nationales and the Archives des \
Yvelines (CC BY 4.0)
• The repositories Cross-media-Signatures (MIT) and kensanata/numbers (CC0)

Calibrations and error rates also rest on these, of which no page or profile is included:
• IAM (Marti and Bunke), ICDAR 2013 (Louloudis et al.), ICFHR 2012, KHATT (Mahmoud et al.) and UNIPEN
• SigComp 2011 and 4NSigComp2010 (Liwicki et al.), CEDAR (Kalera et al.) and BHSig260 (Pal et al.)
• J. D. Hooker's letters (Royal Botanic Gardens, Kew), and the Peraire collection (Chagué and Pérez, \
doi:10.5281/zenodo.7185907, CC BY 4.0; originals at the Bibliothèque Sébert, Espéranto-France, Paris)"""


def show_about(parent: QWidget) -> None:
    dialog, emblem, text = QDialog(parent), theme.label(), theme.label(ABOUT)
    dialog.setWindowTitle("About SameHand")
    emblem.setPixmap(parent.windowIcon().pixmap(72))
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    grid = QGridLayout(dialog)
    grid.setContentsMargins(20, 20, 20, 14)
    grid.setHorizontalSpacing(18)
    grid.setColumnStretch(1, 1)
    grid.addWidget(emblem, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
    grid.addWidget(theme.label(f"SameHand {__version__}", "title"), 0, 1)
    grid.addWidget(text, 1, 1)
    grid.addWidget(dialogs.button("Close", dialog.accept), 2, 1, Qt.AlignmentFlag.AlignRight)
    dialogs.size_to_fit(dialog, 760)
    dialogs.show(dialog)
