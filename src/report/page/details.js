// One entry in full, with the structs and enums that it takes spelt out.
/* global entriesNamed, aliasesOf, derivedFrom, takersOf, findingsOf, START, element, code, link,
   nameLink, joined, typed, declaration, tagsOf, findingText */
/* exported detailsView */
"use strict";

// A longer list of relatives is folded.
const NAMES_AT_ONCE = 12;

const nameLinks = (names) => joined(names.map((name) => code(nameLink(name))), ", ");
const namesOf = (entries) => entries.map(({name}) => name);

// A table, a diagram or an example needs its columns kept.
function paragraphs(doc) {
    const isLaidOut = (text) => /^ *(\||```)|^ {2,}\S|\S {3,}\S/m.test(text);
    return doc.split(/\n\n+/).map((text) => element(isLaidOut(text) ? "pre" : "p", text));
}

function remarks({deprecated, deprecation, doc}) {
    return [
        deprecated && element("p.warning", `Deprecated${deprecation ? `: ${deprecation}` : "."}`),
        doc && element("div.doc", paragraphs(doc)),
    ];
}

// The recorded types that a typedef hides, and that the declaration therefore can't link to.
function hiddenTypes(member) {
    const hidden = [member, ...member.args || []].flatMap(({text = "", links = []}) =>
        links.some((name) => text.includes(name)) ? [] : links);
    return hidden.length && element("p.faint", "See ", nameLinks([...new Set(hidden)]));
}

function memberItem(member) {
    const documented = (member.args || []).filter(({doc}) => doc);
    return element("li", declaration(member), element("div.remarks",
        member.kind && element("span.tag", member.kind),
        remarks(member),
        documented.length && element("dl.facts", documented.map(({name, doc}) =>
            [element("dt", code(name)), element("dd.doc", doc)])),
        hiddenTypes(member)));
}

function section(title, items) {
    return items.length && element("section", element("h3", title), element("ul.members", items));
}

const membersSection = (title, members) => section(title, members.map(memberItem));

// What a caller needs to fill one in, its bases' part included.
function attributesSection(name) {
    const [entry] = entriesNamed(name);
    const parts = [...entry.bases].reverse().flatMap(entriesNamed).concat(entry);
    return membersSection(code(entry.kind === "enum" && "enum ", nameLink(name)), [
        ...entry.values,
        ...entry.constructors.filter(({args}) => args),
        ...parts.flatMap(({fields}) => fields).filter(({settable}) => settable),
        ...entry.options,
    ]);
}

function relatives(entries) {
    const links = nameLinks(namesOf(entries));
    const noun = entries.every(({isClass}) => isClass) ? "classes" : "entries";
    return entries.length > NAMES_AT_ONCE
        ? [element("details", element("summary", `${entries.length} ${noun}`), links)]
        : links;
}

function facts(entry) {
    const aliases = namesOf(aliasesOf(entry.name));
    const rows = [
        ["Defined in", entry.place ? [entry.place] : []],
        ["Include", entry.header ? [entry.header] : []],
        ["Stands for", entry.text ? [code(typed(entry))] : []],
        ["Skipped", entry.explanation ? [entry.explanation] : []],
        ["Derives from", nameLinks(entry.bases)],
        ["Also named", joined(aliases.map((name) => code(name)), ", ")],
        ["Base of", relatives(derivedFrom(entry.name))],
        ["Taken by", relatives(takersOf(entry.name))],
    ];
    return element("dl.facts", rows.filter(([, value]) => value.length)
        .map(([label, value]) => [element("dt", label), element("dd", value)]));
}

function findingItem(finding) {
    const {rule, severity} = finding;
    return element("li", link(`a.tag.${severity}`, {...START, view: "findings", rule}, rule),
        findingText(finding));
}

function leftOutItem({name, line, explanation}) {
    return element("li.faint", code(name), `, line ${line}: ${explanation}`);
}

function article(entry) {
    const isFilledIn = entry.initializers.length > 0;
    return element("article",
        element("h2", code(entry.name), " ", tagsOf({...entry, rules: []})),
        remarks(entry),
        entry.kind === "base" && element("p.faint", "The document has only this base's name."),
        facts(entry),
        section("Findings", findingsOf(entry.name).map(findingItem)),
        membersSection(entry.kind === "enum" ? "Values" : "Value", entry.values),
        membersSection("Constants", entry.constants),
        membersSection("Constructors", entry.constructors),
        membersSection("Builders", entry.builders),
        membersSection("Factories", entry.factories),
        membersSection(entry.overloads.length > 1 ? "Overloads" : "Function", entry.overloads),
        membersSection("Options", entry.options),
        isFilledIn && membersSection("Built from its fields", entry.fields),
        entry.attributes.map(attributesSection),
        !isFilledIn && membersSection("Fields", entry.fields),
        membersSection("Methods", entry.methods),
        section("Left out", entry.leftOut.map(leftOutItem)));
}

function detailsView(state) {
    const found = entriesNamed(state.name);
    return [
        element("p.back", link("a", {...state, name: ""}, "‹ Back to the list")),
        found.length ? found.map(article) : element("h2.faint", `Nothing is named ${state.name}.`),
    ];
}
