"""Latin names of body parts, and the first words of Latin descriptions. Both have the form of a species' name."""

from kgbuild.core import tables
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary

_PARTS = tables.words("""
    ala alae ampulla ampullae antenna antennae apertura apex apophysis appendix arcus area arteria arteriae atrium
    basis bulbus bursa bursae canalis capsula caput carina cartilago cauda cavitas cavum collum columna commissura
    cornu cornua corpora corpus costa crista cristae dens dentes discus diverticulum ductus facies fascia fenestra
    fissura foramen foramina fossa fossae fovea ganglia ganglion glandula glandulae incisura lamella lamina laminae
    ligamentum linea lineae lobi lobus macula margo medulla membrana musculi musculus nervi nervus nodus nucleus
    organum os ossa ostium papilla papillae pars partes penis pes pedes plexus plica plicae porus processus radix ramus
    receptacula receptaculum recessus regio rete sacculus saccus septum seta setae sinus spiculum spina stratum
    substantia sulcus sutura tela torus truncus tuba tuberculum tubuli tunica valva valvula vas vasa vena venae
    vesica vesicula vesiculae zona
    arbor arbores arbuscula frutex frutices fruticulus suffrutex herba herbae planta plantae caulis caules rami ramuli
    folia foliola folium petiolus stipulae inflorescentia inflorescentiae flos flores bracteae calyx corolla sepala
    petala stamina antherae ovarium stylus fructus bacca drupa semen semina pileus stipes sporae
""")
_QUALIFIERS = tables.words("""
    accessoria accessoriae acustica allata albuginea alutacea anterior basalis bursae caecum callosum cardiaca
    cerebri communis copulatrix cordis deferens deferentia distalis dorsalis efferens efferentia ejaculatorius externa
    externus genitalis inferior intercellularis interna internus lateralis longitudinalis lutea luteum magnum medialis
    mediana oblongata ovalis pellucida penis posterior propria prostatica proximalis retractor seminales seminalis
    seminis spermathecae superior terminalis transversa transversus ventrale ventralis
    alterna annua dioica erecta erectus glaber glabra opposita ovata parva parvus perennis scandens volubilis
""")
_OF_PARTS_ONLY = tables.words("bursae copulatrix deferens deferentia efferentia ejaculatorius seminis spermathecae")


def is_body_part(first: str, second: str) -> bool:
    """Where the first word is also a genus, as Bursa and Lamina are, the second must be an anatomist's word."""
    if second in _OF_PARTS_ONLY:
        return True
    if first.lower() in _PARTS:
        return second in _QUALIFIERS or not gazetteer.is_genus(first)
    return first.lower() in glossary().organs and not gazetteer.is_genus(first)
