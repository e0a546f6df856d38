"""CML: a natural-language interface to any API, built from seed commands and taught by its users."""

from engine.commands.app import BUNDLED, App
from engine.commands.commands import Commands
from engine.commands.impossible import Impossible
from engine.commands.learning.memory import Learned
from engine.commands.settings import Settings
from engine.commands.steps import Step

__all__ = ["BUNDLED", "App", "Commands", "Impossible", "Learned", "Settings", "Step"]
