"""Which organ is part of which, where the text leaves it to the reader."""

from collections.abc import Sequence

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.core.tables import words

Path = tuple[Structure, ...]
"""An organ, then those that hold it, nearest first."""

REGIONS = words("""
    apex base tip margin edge face surface side middle end part portion area underside upperside interior exterior
    rest corner angle border region half third quarter dorsum venter
""")
COVERINGS = words("""
    hair trichome seta spine spinule prickle gland scale bristle tooth lobe segment rib ridge groove vein nerve
    venation midrib midvein spot stripe band dot pit puncture stria indumentum tomentum pubescence wing beak awn tube
    throat limb appendage stalk wall lenticel keel carina tubercle process collar crest sinus pore pile
""")
COLLECTIVES = words("array cluster pair row series tuft group whorl ring bundle rosette glomerule set")
SERIAL = words("""
    segment tergite sternite tergum sternum antennomere flagellomere tarsomere palpomere leg pereopod pereonite
    pleonite pleopod uropod gnathopod somite article ventrite chaetiger antenna maxilla maxilliped coxa femur tibia
    tarsus metatarsus interval
""")
_PARTS = {
    "leaf": "blade lamina petiole stipule leaflet sheath ligule rachis pinna petiolule auricle",
    "blade": "leaflet pinna",
    "leaflet": "blade petiolule",
    "stem": "branch node internode bark",
    "twig": "bark node internode",
    "trunk": "bark",
    "inflorescence": "peduncle bract branch rachis axis flower",
    "head": "involucre peduncle eye clypeus frons vertex gena mandible antenna labrum occiput ocellus temple",
    "involucre": "phyllary",
    "flower": "pedicel bracteole bud perianth calyx sepal corolla petal tepal androecium stamen ovary style stigma"
    " anther filament pistil",
    "floret": "corolla anther style ovary stamen",
    "corolla": "lamina lip",
    "androecium": "anther synandrium androphore column stamen",
    "stamen": "anther filament connective",
    "style": "branch stigma",
    "ovary": "ovule locule",
    "fruit": "pericarp seed valve",
    "capsule": "seed valve",
    "cypsela": "pappus body pericarp",
    "seed": "aril testa embryo endosperm",
    "antenna": "scape pedicel flagellum flagellomere antennomere arista club",
    "leg": "coxa trochanter femur patella tibia metatarsus tarsus claw",
    "palp": "femur patella tibia tarsus cymbium bulb embolus tegulum conductor",
    "valve": "interarea umbo beak",
}
_WHOLES = {
    part: {whole for whole, held in _PARTS.items() if part in held.split()}
    for parts in _PARTS.values()
    for part in parts.split()
}
_CLOTHING = ("hair", "trichome", "indumentum", "tomentum")
VAGUE = words("part portion area region side half third quarter end rest")
"""These mean nothing without the organ that holds them."""
_ALSO_ORGANS = ("wing", "segment", "spine", "scale", "tooth", "process", "appendage", "tube", "ridge", "vein")
"""Not taken for parts of an organ that another clause names: a wing is no part of the thorax described before it."""


def is_part(organ: str, whole: str) -> bool:
    return organ in REGIONS or organ in COVERINGS or whole in _WHOLES.get(organ, ())


def place(path: Path, recent: Sequence[Path], *, same_clause: bool, whole: str | None = None) -> Path:
    """Extend an organ's path by the latest of the `recent` organs that can hold it, or by its known `whole`."""
    outer = path[-1].organ
    generic = outer in REGIONS or (outer in COVERINGS and (same_clause or outer not in _ALSO_ORGANS))
    for earlier in reversed(recent):
        for depth, holder in enumerate(earlier):
            if holder.organ in (outer, WHOLE_ORGANISM):
                continue
            if (
                holder.organ == whole
                or holder.organ in _WHOLES.get(outer, ())
                or (generic and _can_hold(holder.organ, outer))
            ):
                return path + earlier[depth:]
    return (*path, Structure(whole)) if whole else path


def _can_hold(holder: str, part: str) -> bool:
    """A lobe has an apex, but in "lobes ovate, faces glabrous" the faces are those of the whole leaf."""
    if holder in REGIONS:
        return part in (("tooth", "lobe") if holder == "margin" else _CLOTHING if holder in ("surface", "face") else ())
    if holder in COVERINGS:
        return part in ("apex", "tip") and holder in ("lobe", "segment", "tooth", "appendage", "process")
    return holder not in COLLECTIVES and holder not in ("line", "mark")
