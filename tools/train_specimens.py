"""Train the specimen reader's three models, and print how they do on sources that they have not seen.

python tools/train_specimens.py ../shared

It takes about four minutes on one core. The tagger and the splitter learn from the model-labelled lists of labels/ and
from generated ones. The confidence model learns from the mistakes that they make in cross-validation.
"""

import runpy
import sys
from pathlib import Path

from specimens import validation
from specimens.passages import labelled

from kgbuild.extract.records.cited.models import FOLDER


def main(shared: Path) -> None:
    passages = list(labelled(shared / "data"))
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))["records"]
    tried = validation.cross_validate(passages, scorer)
    print(*validation.report(passages, tried, scorer), sep="\n", flush=True)
    fields, starts = validation.fit_reader(passages)
    for name, model in {"fields": fields, "starts": starts, "confidence": validation.fit_confidence(tried)}.items():
        (FOLDER / f"{name}.crf").write_bytes(model)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
