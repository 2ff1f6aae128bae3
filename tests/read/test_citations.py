from kgbuild.core.model import Source
from kgbuild.read.xml import read_xml

TREATMENT = """<tp:taxon-treatment xmlns:tp="http://www.plazi.org/taxpub"><tp:treatment-meta><mixed-citation>
<named-content content-type="treatment-title">Carex nigra</named-content>
<uri content-type="zenodo-doi">http://doi.org/10.5281/zenodo.1</uri>{}</mixed-citation></tp:treatment-meta>
<tp:nomenclature><tp:taxon-name>Carex nigra</tp:taxon-name></tp:nomenclature></tp:taxon-treatment>"""


def test_a_plazi_treatment_cites_its_article_or_else_itself():
    article = """<person-group><name><surname>Lid</surname><given-names>J.</given-names></name></person-group>
        <year>1952</year><article-title>Sedges</article-title><source>Sedge Notes</source>
        <uri content-type="publication-doi">10.1234/abc</uri>"""
    found = [read_xml("a.xml", TREATMENT.format(more).encode()).source for more in (article, "")]
    assert found == [
        Source("Sedges", "Lid, J.", 1952, "10.1234/abc", "Sedge Notes"),
        Source("Carex nigra", doi="10.5281/zenodo.1"),
    ]
