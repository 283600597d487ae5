"""QR codes, drawn in the page itself."""

import segno
from markupsafe import Markup


def qr_svg(text: str, label: str = "QR code") -> Markup:
    """Black on white in either theme, which is what cameras read. Fills its container's width."""
    code = segno.make_qr(text, error="m")
    drawing = code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff")
    return Markup('<svg role="img" aria-label="{}"').format(label) + Markup(drawing.removeprefix("<svg"))
