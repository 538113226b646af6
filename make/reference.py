"""Writes the pages of the manual that only repeat what the program and the schema already say.

Usage: reference.py PROGRAM SCHEMA FOLDER
"""
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

Row = tuple[str, str]  # a term, and what it means
Schema = dict[str, Any]

# These sections of --help are the same for each command that has them.
SHARED = ["Input options", "What to record", "How to run", "Output options", "General options"]
ENVIRONMENT = "Environment"
ROW = re.compile(r"^  (\S.*?)\s{2,}(\S.*(?:\n {6,}.*)*)", re.M)


@dataclass
class Help:
    name: str
    usage: str
    summary: str
    sections: dict[str, list[Row]]
    notes: list[str]


def read_help(program: str, command: str) -> Help:
    text = subprocess.check_output([program, command, "--help"], encoding="utf-8")
    usage, summary, *rest = text.strip().split("\n\n")
    help = Help(command, usage.removeprefix("Usage: "), summary, {}, [])
    for paragraph in rest:
        title, _, body = paragraph.partition(":\n")
        if body.startswith("  "):
            help.sections[title] = [(term, " ".join(meaning.split()))
                                    for term, meaning in ROW.findall(body)]
        else:
            help.notes.append(paragraph)
    return help


def read_commands(program: str) -> list[Help]:
    extract = read_help(program, "extract")
    others = extract.sections.pop("Other commands, each with its own --help")
    return [extract, *(read_help(program, name) for name, _ in others)]


def shared_rows(commands: list[Help], title: str) -> Iterator[tuple[str, str, str]]:
    """Each row of a shared section, and the commands that have it."""
    for row in dict.fromkeys(row for each in commands for row in each.sections.get(title, [])):
        having = [each.name for each in commands if row in each.sections.get(title, [])]
        lacking = [each.name for each in commands if each.name not in having]
        if len(lacking) < len(having):
            yield *row, f"all but {', '.join(lacking)}" if lacking else "all"
        else:
            yield *row, ", ".join(having)


def own_sections(command: Help) -> dict[str, list[Row]]:
    return {title: rows for title, rows in command.sections.items()
            if title not in [*SHARED, ENVIRONMENT]}


# Markdown

def markdown(text: str) -> str:
    """Options become code, and nothing else is taken for markup."""
    parts = re.split(r"(`[^`]*`|(?<![\w-])--[a-z][a-z-]*)", text)
    return "".join(f"`{part.strip('`')}`" if i % 2 else re.sub(r"[*<$\\]", r"\\\g<0>", part)
                   for i, part in enumerate(parts))


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [headings, *(
        [cell.replace("|", "\\|") for cell in row] for row in rows)]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def page(source: str, parts: list[str]) -> str:
    return "\n\n".join([f"<!-- `make reference` writes this from {source}. -->", *parts]) + "\n"


def commands_page(commands: list[Help]) -> str:
    parts = ["# Commands and options", *map(markdown, commands[0].notes)]
    for command in commands:
        parts += [f"## {command.name}", f"    {command.usage}", markdown(command.summary)]
        for title, rows in own_sections(command).items():
            if (command.name, title) == ("diff", "Rules"):
                parts.append("[How `diff` judges](diff-reference.md) has its rules.")
            else:
                parts.append(table([title.split()[-1].capitalize()[:-1], "Meaning"], [
                    [re.sub(r"^(.*?)( \(\w+\))?$", r"`\1`\2", term), markdown(meaning)]
                    for term, meaning in rows]))
    for title in SHARED:
        parts += [f"## {title}", table(["Name", "Meaning", "Commands"], [
            [f"`{term}`", markdown(meaning), having]
            for term, meaning, having in shared_rows(commands, title)])]
    parts += [f"## {ENVIRONMENT}", table(["Variable", "Meaning"], [
        [f"`{term}`", markdown(meaning)] for term, meaning in commands[0].sections[ENVIRONMENT]])]
    return page("--help", parts)


# The man page

def roff(text: str) -> str:
    return re.sub(r"^[.']", r"\\&\g<0>", text.replace("\\", r"\e").replace("-", r"\-"), flags=re.M)


def man_item(term: str, meaning: str) -> str:
    return f".TP\n\\fB{roff(term)}\\fR\n{roff(meaning)}"


def man_page(commands: list[Help]) -> str:
    lines = ['.\\" `make reference` writes this from --help.', ".TH OPEXTRACT 1", ".ad l", ".nh",
             ".SH NAME", r"opextract \- describe, audit, compare and bind the ops in C++ headers",
             ".SH SYNOPSIS", "\n.br\n".join(roff(command.usage) for command in commands),
             ".SH DESCRIPTION", "\n.PP\n".join(map(roff, commands[0].notes)), ".SH COMMANDS"]
    for command in commands:
        lines += [f".SS {command.name}", roff(command.summary)]
        for title, rows in own_sections(command).items():
            lines += [f".PP\n{title}:", *(man_item(*row) for row in rows)]
    for title in SHARED:
        lines.append(f".SH {title.upper()}")
        lines += [man_item(term, meaning if having == "all" else f"{meaning} (for {having})")
                  for term, meaning, having in shared_rows(commands, title)]
    lines += [".SH ENVIRONMENT", *(man_item(*row) for row in commands[0].sections[ENVIRONMENT])]
    lines += [".SH SEE ALSO", "The manual is in share/doc/opextract, and the document's JSON Schema"
              " in share/opextract,\nbelow the installation's prefix."]
    return "\n".join(lines) + "\n"


# The document's keys

def object_link(reference: str) -> str:
    name = reference.split("/")[2]
    return f"[{name}](#{name})"


def type_text(value: Schema) -> str:
    if "$ref" in value:
        return object_link(value["$ref"])
    if "items" in value:
        return f"list of {type_text(value['items'])}"
    if "properties" in value:
        return "{" + ", ".join(f"`{key}`" for key in value["properties"]) + "}"
    if "type" in value:
        return value["type"] if isinstance(value["type"], str) else ", ".join(value["type"])
    return ", ".join(f"`{json.dumps(each)}`" for each in value.get("enum", [value.get("const")]))


def object_section(name: str, definition: Schema) -> list[str]:
    """A key that is defined elsewhere is only named."""
    rows: list[list[str]] = []
    borrowed: dict[str, list[str]] = {}
    for key, value in definition["properties"].items():
        label = f"**`{key}`**" if key in definition.get("required", []) else f"`{key}`"
        if "/properties/" not in value.get("$ref", ""):
            rows.append([label, type_text(value), markdown(value.get("description", ""))])
        elif "description" in value:
            rows.append([label, f"as `{value['$ref'].split('/')[-1]}`",
                         markdown(value["description"])])
        else:
            borrowed.setdefault(object_link(value["$ref"]), []).append(label)
    parts = [f"## {name}", markdown(definition.get("description", "")),
             f"It has all the keys of {object_link(definition['$ref'])}." if "$ref" in definition
             else "", table(["Key", "Type", "Meaning"], rows) if rows else "",
             *(f"As in {link}: {', '.join(keys)}." for link, keys in borrowed.items())]
    return [part for part in parts if part]


def keys_page(schema: Schema) -> str:
    parts = ["# The document's keys",
             "[The document](document.md) is a list of [records](#record). A key in bold is always "
             "there. Those of\na record, an op, a constructor and an argument are all that a "
             "minimal document has."]
    for name, definition in schema["$defs"].items():
        parts += object_section(name, definition)
    return page("schema/opextract.schema.json", parts)


def main(program: str, schema: str, folder: str) -> None:
    commands = read_commands(program)
    pages = {"commands.md": commands_page(commands), "opextract.1": man_page(commands),
             "keys.md": keys_page(json.loads(Path(schema).read_text(encoding="utf-8")))}
    for name, text in pages.items():
        Path(folder, name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
