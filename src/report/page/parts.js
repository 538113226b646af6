// The small pieces that every view is made of. Users' text only ever becomes text nodes.
/* global entriesNamed, severityOf, START, readAddress, addressOf */
/* exported element, code, link, nameLink, joined, typed, declaration, tagsOf */
"use strict";

// `spec` is a tag and its classes, as in "p.faint". Children that are false or "" are left out.
function element(spec, ...children) {
    const [tag, ...classNames] = spec.split(".");
    const node = document.createElement(tag);
    node.classList.add(...classNames);
    for (const child of children.flat(Infinity)) {
        if (child)
            node.append(child);
    }
    return node;
}

const code = (...children) => element("code", children);
const joined = (items, separator) => items.map((item, i) => [i && separator, item]);

function link(spec, state, ...children) {
    return Object.assign(element(spec, children), {href: addressOf(state)});
}

// An alias leads straight to its class.
function nameLink(name, spec = "a") {
    const [entry] = entriesNamed(name);
    if (!entry)
        return name;
    const target = entry.kind === "alias" && entriesNamed(entry.text).length ? entry.text : name;
    return link(spec, {...readAddress(), name: target}, name);
}

// C++ text, in which each of the names is a link.
function typed({text = "", links = []}) {
    if (!links.length)
        return text;
    const names = [...links].sort((a, b) => b.length - a.length)
        .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const letter = "[\\p{L}\\p{N}_:]";
    const whole = new RegExp(`(?<!${letter})(${names.join("|")})(?!${letter})`, "u");
    return text.split(whole).map((part, i) => i % 2 ? nameLink(part) : part);
}

function withDefault(variable) {
    return [
        typed(variable),
        variable.default && [" = ", element("span.default", variable.default)],
        variable.value && element("span.faint", ` /* ${variable.value} */`),
        variable.required && element("span.faint", " (required)"),
    ];
}

// Of a variable, or of a function, whose arguments stand between its text and its tail. A line
// breaks between arguments, if it can.
function declaration(member) {
    if (!member.tail)
        return element("code.declaration", withDefault(member));
    const list = [...(member.args || []).map(withDefault), ...member.variadic ? ["..."] : []];
    const boxes = list.map((argument, i) =>
        element("span.argument", argument, i + 1 < list.length ? "," : member.tail));
    return element("code.declaration", typed(member),
        list.length ? joined(boxes, " ") : member.tail);
}

function tagsOf(entry) {
    return [
        entry.kind === "skipped" && element("span.tag", `skipped: ${entry.reason}`),
        !["op", "skipped"].includes(entry.kind) && element("span.tag", entry.kind),
        entry.deprecated && element("span.tag.warning", "deprecated"),
        entry.rules.map((rule) =>
            link(`a.tag.${severityOf.get(rule)}`, {...START, view: "findings", rule}, rule)),
    ];
}
