import os
from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Place, Rule, Target


class StandardModuleStructure(Rule):
    """A module lacks `main.tf`, `variables.tf` or `outputs.tf`, or declares a variable or an output in another file.

    Readers look for a module's interface in these files, so they should exist even when they are empty. A `.tofu` file
    of the same name does as well. A module that is all JSON is taken to be generated, and is left alone.

    A missing file is reported under its own name, so only the configuration can silence that finding.
    """

    id = "standard-module-structure"
    preset = "hygiene"
    bad = [
        Example({"main.tf": 'variable "zone" {}', "outputs.tf": ""}),
        Example({"main.tf": "", "variables.tf": 'variable "zone" {}'}),
    ]
    good = [Example({"main.tf": "", "variables.tf": 'variable "zone" {}', "outputs.tf": ""})]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        stems = {
            file.source: os.path.splitext(name)[0] for name, file in module.files.items() if not file.source.is_json
        }
        if not stems or not module.is_complete:
            return
        for stem, blocks in (("main", {}), ("variables", module.variables), ("outputs", module.outputs)):
            if not blocks and stem not in stems.values():
                place = Place(os.path.join(module.folder, f"{stem}.tf"), 1, 1, 1, 1)
                yield Finding(self.id, self.level, f"this module has no {stem}.tf", place)
            for name, block in blocks.items():
                if stems.get(block.source, stem) != stem:
                    yield self.finding(block.header, f"the {block.type} {name} belongs in {stem}.tf")
