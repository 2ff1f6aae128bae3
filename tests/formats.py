"""One text saved in each format that kgbuild reads."""

import csv
import gzip
import io
import re
import textwrap
import zipfile
from collections import Counter
from html import escape

import docx
import openpyxl
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

NAME = "Carex nigra (L.) Reichard"
SECTIONS = {
    "Description": "Leaves linear, 3–5 mm wide, glabrous. Stems erect, 10–50 cm. Fruits brown, ovoid.",
    "Distribution": "Norway and Sweden.",
    "Material examined": "NORWAY • 2 ♀♀; Bergen; 60.39° N, 5.32° E; 2 Jun. 1950; J. Lid leg.; ZMUB.",
}
PARAGRAPHS = [NAME, *(words for section in SECTIONS.items() for words in section)]


def text(paragraphs=PARAGRAPHS):
    return "\n\n".join(paragraphs).encode()


def wrapped(text, width=72, line_end="\n", gap=None, hyphenate=False):
    """Each paragraph on a new line, with no blank line before it unless `gap` has one."""
    paragraphs = (_hyphenated(each, width) if hyphenate else textwrap.wrap(each, width) for each in text.splitlines())
    return (gap or line_end).join(line_end.join(lines) for lines in paragraphs if lines) + line_end


def ragged(text):
    """As print in a proportional type, where an "m" takes more room than an "i"."""
    lines = []
    for paragraph in filter(str.strip, text.splitlines()):
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and pdfmetrics.stringWidth(f"{lines[-1]} {word}", "Times-Roman", 10) > 300:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return "\n".join(lines) + "\n"


def _hyphenated(paragraph, width):
    """A long word at the end of a line is broken before a consonant and a vowel."""
    lines, rest = [], paragraph.strip()
    while len(rest) > width:
        line = textwrap.wrap(rest[: 2 * width], width)[0]
        breaks = re.match(
            rf" (?=[A-Za-z]{{3}})([A-Za-z][a-z]{{2,{max(2, width - len(line) - 3)}}})(?=[^\Waeiouh][aeiou][a-z])",
            rest[len(line) :],
        )
        broken = breaks and len(line) + breaks.end() < width
        lines.append(f"{line} {breaks[1]}-" if broken else line)
        rest = rest[len(line) + (breaks.end() if broken else 0) :].lstrip()
    return [*lines, rest] if rest else lines


def ocr_pages(paragraphs=PARAGRAPHS, lines=6, feed="\f"):
    wrapped = [line for each in paragraphs for line in (*textwrap.wrap(each, 44), "")]
    pages = [wrapped[at : at + lines] for at in range(0, len(wrapped), lines)]
    return feed.join(
        f"{211 + i} SEDGES OF THE NORTH\n\n" + "\n".join(page) + "\n" for i, page in enumerate(pages)
    ).encode()


def pdf(paragraphs=PARAGRAPHS, columns=1, font="Helvetica", **style):
    if font.endswith(".ttf"):
        pdfmetrics.registerFont(ttfonts.TTFont(font, font))
    out, width = io.BytesIO(), 500 / columns

    def furnish(canvas, document):
        canvas.setFont(font, 8)
        canvas.drawString(56, 815, "Journal of Sedges, volume twelve")
        canvas.drawCentredString(300, 25, str(210 + document.page))

    frames = [Frame(50 + i * width, 50, width, 745) for i in range(columns)]
    look = ParagraphStyle("", **{"fontName": font, "fontSize": 9, "leading": 11, "spaceAfter": 6} | style)
    document = BaseDocTemplate(out, pageTemplates=[PageTemplate(frames=frames, onPage=furnish)])
    document.build([Paragraph(escape(each), look) for each in paragraphs])
    return out.getvalue()


def word(paragraphs=PARAGRAPHS):
    document, out = docx.Document(), io.BytesIO()
    for each in paragraphs:
        paragraph = document.add_paragraph(each[:3])
        paragraph.add_run(each[3:]).italic = True
    document.save(out)
    return out.getvalue()


def html():
    body = "".join(f"<h3>{title}</h3>\n<p>{words}" for title, words in SECTIONS.items())
    return f"""<title>Site</title><meta name=citation_title content="Sedges">
        <meta name=citation_doi content="10.1234/abc">
        <nav>Carex alba</nav>
        <h2><i>Carex\n nigra</i> (L.) Reichard</h2><script>Leaves red.</script>{body}""".encode()


def taxpub(material=None):
    sections = SECTIONS | ({"Material examined": material} if material else {})
    body = "".join(
        f"<tp:treatment-sec><title>{title}</title><p>{words.replace('–', '&ndash;')}</p></tp:treatment-sec>"
        for title, words in sections.items()
    )
    return f"""<?xml version="1.0"?><!DOCTYPE article SYSTEM "absent.dtd">
    <article xmlns:tp="http://www.plazi.org/taxpub" xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
    <article-id pub-id-type="doi">10.1234/abc</article-id>
    <title-group><article-title>Sedges</article-title></title-group>
    <contrib-group><contrib contrib-type="author">
    <name><surname>Lid</surname><given-names>J.</given-names></name></contrib>
    </contrib-group><pub-date><year>1952</year></pub-date>
    <permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>
    </article-meta></front>
    <body><tp:taxon-treatment><tp:nomenclature><tp:taxon-name><tp:taxon-name-part taxon-name-part-type="genus"
    >Carex</tp:taxon-name-part><tp:taxon-name-part taxon-name-part-type="species">nigra</tp:taxon-name-part>
    </tp:taxon-name>
    <tp:taxon-authority>(L.) Reichard</tp:taxon-authority></tp:nomenclature>{body}
    <fig><caption><p>Leaves red, ovate.</p></caption></fig></tp:taxon-treatment><p>Leaves blue, round.</p></body>
    </article>""".encode()


def plazi(material=None):
    description, distribution, cited = SECTIONS.values()
    material = material or f"<materialsCitation>\n{cited[:-1]}\n</materialsCitation>\n."
    return f"""<document masterDocTitle="Sedges" docAuthor="Lid, J." docDate="1952" docSource="http://doi.org/10.1234/abc">
    <treatment><subSubSection type="nomenclature"><paragraph pageNumber="211">
<taxonomicName genus="Carex" species="nigra" rank="species" family="Cyperaceae" kingdom="Plantae">
<emphasis>C. nigra</emphasis>\n(L.) Reichard\n</taxonomicName></paragraph></subSubSection>
    <subSubSection type="description"><paragraph>{description}</paragraph></subSubSection>
    <subSubSection type="distribution"><paragraph>{distribution}</paragraph></subSubSection>
    <subSubSection type="materials_examined"><paragraph pageNumber="212">{material}</paragraph></subSubSection>
    </treatment></document>""".encode()


ROWS = [["Sedges of the North"], [], ["ID", "Scientific name", *SECTIONS], ["7", NAME, *SECTIONS.values()]]


def delimited(delimiter=",", rows=ROWS):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode()


def workbook(rows=ROWS):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in members.items():
            package.writestr(name, data)
    return out.getvalue()


SAVED = {
    "a.txt": text,
    "ocr.txt": ocr_pages,
    "a.pdf": lambda: pdf([each.replace("2 ♀♀", "2 females") for each in PARAGRAPHS]),
    "a.docx": word,
    "a.html": html,
    "taxpub.xml": taxpub,
    "plazi.xml": plazi,
    "a.csv": delimited,
    "semicolons.csv": lambda: delimited(";"),
    "a.tsv": lambda: delimited("\t"),
    "a.xlsx": workbook,
    "a.xlsx.gz": lambda: gzip.compress(workbook()),
    "a.zip": lambda: zipped(**{"in/a.xml.gz": gzip.compress(plazi()), "__MACOSX/._a.xml": b"\0", "photo.jpg": b"\0"}),
}


def facts(found):
    traits = [
        (clause.taxon.canonical, trait.structure, trait.character, trait.value, trait.min, trait.max)
        for clause in found.clauses
        for trait in clause.traits
        if clause.taxon
    ]
    terms = ("countryCode", "decimalLatitude", "eventDate", "individualCount", "occurrenceStatus")
    records = [
        (each.taxon.canonical, *map(each.terms.get, terms)) for each in (*found.occurrences, *found.distributions)
    ]
    return Counter(traits + records)


def printable(text):
    """The paragraphs, in the letters of Windows-1252, which are all that the standard fonts of PDF have."""
    text = re.sub("♂+", " males", re.sub("♀+", " females", text)).replace("′", "'").replace("″", '"')
    return [line for line in text.encode("cp1252", "ignore").decode("cp1252").splitlines() if line.strip()]
