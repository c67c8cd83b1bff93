"""The help page of each rule, and docs/rules.md."""

from inspect import cleandoc

from levdes.engine.checks.facts.rule import Rule
from levdes.engine.checks.rules import all_rules


def help_page(rule: Rule) -> str:
    """In Markdown, without its heading."""
    return f"Family `{rule.family}`, usually {_article(rule.severity)}.\n\n{cleandoc(rule.help)}\n"


def reference() -> str:
    """The text of docs/rules.md."""
    listed = all_rules().values()
    rows = (
        f"| [{rule.name}](#{rule.name}) | {rule.family} | {rule.severity} | {summary(rule)} |"
        for rule in listed
    )
    table = "\n".join(["| Rule | Family | Severity | Finds |", "|---|---|---|---|", *rows])
    pages = "\n".join(f"## {rule.name}\n\n{help_page(rule)}" for rule in listed)
    return f"{_PREAMBLE}\n{table}\n\n{pages}"


def summary(rule: Rule) -> str:
    return cleandoc(rule.help).partition("\n")[0]


def _article(severity: str) -> str:
    return f"an {severity}" if severity == "error" else f"a {severity}"


_PREAMBLE = """\
# Rules

<!-- Made from the rules' docstrings: python -m levdes.engine.checks.rule_pages > docs/rules.md -->

Each rule is one kind of fault that [`levdes check`](checking.md) finds. A family is a group of
rules. `levdes check --explain RULE` prints any section below. [Words](words.md) explains roll and
closet.
"""

if __name__ == "__main__":
    print(reference(), end="")
