"""The one way from text to HTML: Jinja templates that escape every value. Nothing is read as Markdown.

In a template, `t("Undo", "撤销")` is a phrase in the visitor's language, and `does("say", text=...)`
gives the attributes that make an element run that action of its panel (see static/panel.js).
"""

import json
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from engine.text.language import Phrase

STATIC = Path(__file__).with_name("static")


@pass_context
def t(context: Context, en: str, zh: str, **values: object) -> str:
    return Phrase(en, zh)(context["visitor"].language, **values)


def does(action: str, **arguments: object) -> Markup:
    return Markup('data-action="{}" data-arguments="{}"').format(action, json.dumps(arguments))


_templates = Environment(
    loader=PackageLoader("demo"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(t=t, does=does)


def render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)
