// The small pieces that every view is made of. Users' text only ever becomes text nodes.
/* global entriesNamed, severityOf, escaped, START, readAddress, addressOf */
/* exported element, code, link, nameLink, nameLinks, joined, anchorsIn, typed, declaration,
   tagsOf */
"use strict";

// `spec` is a tag and its classes, as in "p.faint". Children that are false or "" are left out.
function element(spec, ...children) {
    const [tag, ...classNames] = spec.split(".");
    const node = document.createElement(tag);
    if (classNames.length)
        node.className = classNames.join(" ");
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
function nameLink(name, spec = "a", text = name) {
    const [entry] = entriesNamed(name);
    if (!entry)
        return text;
    const target = entry.kind === "alias" && entriesNamed(entry.text).length ? entry.text : name;
    return link(spec, {...readAddress(), name: target}, text);
}

const nameLinks = (names) => joined(names.map((name) => code(nameLink(name))), ", ");

// A map from each piece of a type's text that can be a link, to the name that it leads to. An
// instance may be written in other ways than its name, and then its template's name is the link.
function anchorsIn({text = "", links = []}) {
    const anchorOf = (name) => [name, name.split("<")[0]].find((piece) => text.includes(piece));
    return new Map(links.filter(anchorOf).reverse().map((name) => [anchorOf(name), name]));
}

// C++ text, with its links.
function typed(member) {
    const anchors = anchorsIn(member);
    if (!anchors.size)
        return member.text;
    const pieces = [...anchors.keys()].sort((a, b) => b.length - a.length).map(escaped);
    // Unicode's own classes of letters are slow to compile.
    const letter = "[\\w:\\x80-\\uffff]";
    const whole = new RegExp(`(?<!${letter})(${pieces.join("|")})(?!${letter})`);
    return member.text.split(whole)
        .map((part, i) => i % 2 ? nameLink(anchors.get(part), "a", part) : part);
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
