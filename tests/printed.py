"""A small printed page, as a PDF with text and as pictures of it."""

import io

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SIZE = 300, 110
SEDGE = ["Carex nigra (L.) Reichard", "", "Stems 10–50 cm, erect. Leaves linear,", "glabrous, 12–30 × 1.5–3 mm, green."]
ASTER = ["Aster alpinus L.", "", "Stems 5–20 cm, hairy and unbranched.", "Leaves spatulate, entire, 3–5 cm long."]
PROSE = [
    "These plants grow along the shores of lakes and",
    "slow rivers, where water stands through winter.",
    "Cattle graze them early in the year, before their",
    "leaves harden, and several moths feed on them.",
]


def shifted(lines, by=3):
    """As a font with no table of its characters gives them."""
    return ["".join(chr(ord(letter) + by) if letter.isalpha() else letter for letter in line) for line in lines]


def pdf(*pages):
    """Each page is a dict, with any of: an `image`, lines of `text`, and `hidden` lines."""
    canvas = Canvas(out := io.BytesIO(), pagesize=SIZE, invariant=True)
    for page in pages:
        if "image" in page:
            canvas.drawImage(ImageReader(page["image"]), 0, 0, *SIZE)
        for key, mode in (("text", 0), ("hidden", 3)):
            text = canvas.beginText(20, 85)
            text.setFont("Times-Roman", 11, 14)
            text.setTextRenderMode(mode)
            text.textLines(page.get(key, []))
            canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def picture(lines):
    return pypdfium2.PdfDocument(pdf({"text": lines}))[0].render(2.5, grayscale=True).to_pil().copy()


def saved(image, kind="PNG", **how):
    image.save(out := io.BytesIO(), kind, **how)
    return out.getvalue()
