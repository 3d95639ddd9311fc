"""What the deployments of one check share, so that a module with many callers is analysed once."""

from __future__ import annotations

from tflint_py.evaluator.variable_block import Variable
from tflint_py.memo import Memo
from tflint_py.model.features import Features
from tflint_py.providers import ProviderFacts
from tflint_py.syntax.nodes import Block


class SharedCache(Memo):
    def __init__(self, facts: ProviderFacts | None = None) -> None:
        super().__init__()
        self.facts = facts or ProviderFacts()

    def variable(self, block: Block, has: Features) -> Variable:
        return self.once((block, has), lambda: Variable(block, has))
